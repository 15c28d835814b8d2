"""Checking a session, and storing the run."""

import json
from dataclasses import asdict

from django.db import transaction

import games
from audit.models import Finding, RulebookSnapshot, Run, Session
from audit.selectors.timeline import NoRulesError, Timeline
from audit.services import jobs
from audit.services.errors import ConflictError
from games.findings import ENGINE_VERSION


@transaction.atomic
def check_again(session: Session) -> None:
    """Queue a new run. The earlier ones stay."""
    idle = Session.objects.filter(pk=session.pk, status__in=(Session.Status.CHECKED, Session.Status.FAILED))
    if not idle.update(status=Session.Status.QUEUED, failure="", no_rules=False, run=None):
        raise ConflictError(f"{session} is being checked already.")
    jobs.enqueue("check", [session.pk])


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
            raise jobs.HopelessError(str(error)) from None
        self._result = games.check_session(self._record.unpack(), self._ruling.book)

    def store(self) -> None:
        result = self._result
        run = Run.objects.create(
            session_id=self._record.session_id,
            record=self._record,
            rules=snapshot_of(result.rulebook),
            engine=ENGINE_VERSION,
            verdict=result.verdict,
            rolls=result.rolls,
            finding_count=len(result.findings),
            owed_to_players=result.owed_to_players,
            overpaid=result.overpaid,
            not_checked=[entry.as_dict() for entry in result.not_checked],
            remark=self._ruling.remark,
        )
        Finding.objects.bulk_create((Finding(run=run, **asdict(each)) for each in result.findings), batch_size=1000)
        self._row.update(status=Session.Status.CHECKED, failure="", run=run)

    def fail(self, reason: str) -> None:
        self._row.update(status=Session.Status.FAILED, failure=reason, run=None)


def snapshot_of(book: games.Rulebook) -> RulebookSnapshot:
    document = json.dumps(book.snapshot(), ensure_ascii=False)
    defaults = {"name": book.name, "version": book.version, "document": document}
    return RulebookSnapshot.objects.get_or_create(digest=book.digest, defaults=defaults)[0]
