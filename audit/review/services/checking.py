"""Checking a session, and storing the run."""

import json
from collections.abc import Iterable, Sequence

import games
from audit.alerts.services import raise_alerts
from audit.core import jobs
from audit.core.errors import ConflictError
from audit.core.models import LiveFinding, RulebookSnapshot, Run, Session
from audit.core.selectors.table_settings import settings_for
from audit.core.services import reviewers
from audit.core.services.time_on_record import store_time_on_record
from audit.core.trail import chain
from audit.core.turns import in_turns
from audit.review.services.cases import store_findings
from audit.review.services.money.reattaching import follow_payments
from audit.review.services.totals import save_with_totals
from audit.rulebooks.selectors.timeline import NoRulesError, Timeline
from games.findings import ENGINE_VERSION
from games.log.time_on_record import seconds_on_record

_IDLE = (Session.Status.CHECKED, Session.Status.FAILED)
_AS_QUEUED = {"status": Session.Status.QUEUED, "failure": "", "no_rules": False, "run": None}


@chain.audited()
def check_again(session: Session) -> None:
    """Queue a new run. The earlier ones stay."""
    idle = Session.objects.filter(pk=session.pk, status__in=_IDLE)
    if not idle.update(**_AS_QUEUED):
        raise ConflictError(f"{session} is still open, or is being checked already.")
    jobs.enqueue("check", [session.pk])


def check_all_again(sessions: Iterable[Session]) -> None:
    """One that someone else has just queued is passed over."""

    def queue(lot: Sequence[int]) -> None:
        idle = Session.objects.filter(pk__in=lot, status__in=_IDLE).order_by("pk")  # locks are taken in one order
        locked = list(idle.select_for_update().values_list("pk", flat=True))
        Session.objects.filter(pk__in=locked).update(**_AS_QUEUED)
        jobs.enqueue("check", locked)

    in_turns(sorted(session.pk for session in sessions), queue)


class CheckSession:
    def __init__(self, subject: int) -> None:
        self._row = Session.objects.filter(pk=subject)

    def prepare(self) -> None:
        self._row.filter(status=Session.Status.QUEUED).update(status=Session.Status.CHECKING)
        session = self._row.get()
        self._record = session.records.latest()
        try:
            self._ruling = Timeline().ruling(session)
        except NoRulesError as error:
            self._row.update(no_rules=True)
            raise jobs.PermanentError(str(error)) from None
        self._events = self._record.unpack()
        self._settings = settings_for(session)
        if self._settings:
            self._events.table_limits = self._settings.limits
        self._result = games.check_session(self._events, self._ruling.book)
        self._seconds = seconds_on_record(self._events)

    def store(self) -> None:
        session = self._row.select_for_update().get()
        result = self._result
        last_run = session.runs.order_by("id").last()
        run = Run.objects.create(
            session=session,
            record=self._record,
            rules=snapshot_of(result.rulebook),
            engine=ENGINE_VERSION,
            verdict=result.verdict,
            rolls=result.rolls,
            finding_count=len(result.findings),
            owed_to_players=result.owed_to_players,
            overpaid=result.overpaid,
            not_checked=[entry.as_dict() for entry in result.not_checked],
            tally=result.rules,
            remark=self._ruling.remark,
        )
        if self._settings:
            self._settings.run = run
            self._settings.save()
            chain.seal("table's settings taken", None, self._settings)
        stored = store_findings(session, run, self._events, result.findings)
        chain.seal("checked", None, run)
        if any(finding.spot is not None for finding in result.findings):
            chain.seal("findings placed", None, run, kind="run_spots")
        follow_payments(run)
        session.status = Session.Status.CHECKED
        session.failure = ""
        session.run = run
        store_time_on_record(session, self._seconds)
        if last_run and not stored.as_before:
            reviewers.reopen(session, None, "It was checked again, and its findings had changed.")
        save_with_totals(session)
        jobs.enqueue("count_dealing", [session.pk])
        jobs.enqueue("custody_play", [session.pk])
        # The first run of a live session finds again what its feed has told of already.
        told = set() if last_run else {live.key for live in session.live_findings.all()}
        untold = [finding for finding in stored.new if LiveFinding.key_of(finding) not in told]
        raise_alerts(session, untold)

    def fail(self, reason: str) -> None:
        session = self._row.select_for_update().get()
        session.status = Session.Status.FAILED
        session.failure = reason
        session.run = None
        chain.note("check failed", None, "session", session.pk, reason=reason)
        reviewers.reopen(session, None, "It could not be checked again.")
        save_with_totals(session)
        jobs.enqueue("custody_play", [session.pk])  # its sets need no rulebook
        raise_alerts(session, failure=reason)


def snapshot_of(book: games.Rulebook) -> RulebookSnapshot:
    document = json.dumps(book.snapshot(), ensure_ascii=False)
    defaults = {"name": book.name, "version": book.version, "document": document}
    snapshot, new = RulebookSnapshot.objects.get_or_create(digest=book.digest, defaults=defaults)
    if new:
        chain.seal("rules first used", None, snapshot)
    return snapshot
