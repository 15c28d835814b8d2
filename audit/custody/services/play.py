"""Holding the sets that sessions name against the custody log, whichever of the two comes first."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Exists, OuterRef
from django.utils import timezone

from audit.core import jobs
from audit.core.models import Job, Record, Session
from audit.custody.models import Breach, NamedSet, SetsRead, Stay
from audit.custody.selectors import log
from audit.custody.selectors.coverage import Coverage
from audit.custody.selectors.rules import rules
from audit.custody.selectors.uses import uses_in_record
from audit.custody.services import telling
from audit.custody.services.breaches import Cause, keep
from audit.custody.services.drafting import Drafter
from audit.custody.services.locking import lock
from games.custody import breaches
from games.custody.life import Stint
from games.custody.uses import Span, Use, judge_use
from games.log.vocabulary import id_key

JOB = "custody_play"
AWAITS_FILE = "A custody file is still being checked."
_OLDER_AT_ONCE = 500


def judge_sessions(ids: Collection[int], cause: Cause) -> None:
    named_sets = NamedSet.objects.filter(session__in=ids)
    if log.is_half_judged():
        named_sets.update(not_checked=AWAITS_FILE)
        return
    stints = defaultdict(list)
    for stay in Stay.objects.filter(set_key__in=named_sets.values("set_key")).order_by("id"):
        stints[stay.set_key].append(Stint(stay.table, stay.since, stay.until, line=0, is_rough=stay.is_rough))
    coverage = Coverage()
    in_force = rules()
    drafter = Drafter()
    found = []
    changed = defaultdict(list)  # ids, by their new reason for not being checked
    for named in named_sets.order_by("id"):
        use = Use(named.set_id, named.kind, named.table, named.line, named.time, named.first, named.last)
        verdict = judge_use(use, stints[named.set_key], _span_kept(named, coverage), in_force)
        if isinstance(verdict, breaches.Breach):
            found.append(drafter.of_session(verdict, named))
        reason = verdict.reason if isinstance(verdict, breaches.NotChecked) else ""
        if reason != named.not_checked:
            changed[reason].append(named.pk)
    for reason, chosen in changed.items():
        NamedSet.objects.filter(pk__in=chosen).update(not_checked=reason)
    keep(found, Breach.objects.filter(session__in=ids), cause)


def _span_kept(named: NamedSet, coverage: Coverage) -> Span | None:
    moment = named.first or named.time
    if moment and coverage.covers(named.kind, moment):
        return moment, max(moment, timezone.now())
    return None


class ReadSets:
    """After each check of a session, and so after each revision."""

    def __init__(self, subject: int) -> None:
        self._session = subject
        self._records = Record.objects.filter(session=subject)

    def prepare(self) -> None:
        self._record = self._records.latest()
        self._uses = uses_in_record(self._record)

    def store(self) -> None:
        lock()
        if self._records.filter(revision__gt=self._record.revision).exists():
            return  # the check of that revision asks for its own
        SetsRead.objects.get_or_create(session_id=self._session)
        dropped, _ = NamedSet.objects.filter(session=self._session).delete()
        NamedSet.objects.bulk_create(self._named(use) for use in self._uses)
        if dropped or self._uses:
            cause = Cause()
            judge_sessions([self._session], cause)
            telling.tell(cause.found)

    def fail(self, reason: str) -> None:
        """The session goes on being counted among those whose sets are not checked."""
        SetsRead.objects.filter(session=self._session).delete()

    def _named(self, use: Use) -> NamedSet:
        return NamedSet(
            session_id=self._session,
            set_id=use.set_id,
            set_key=id_key(use.set_id),
            kind=use.kind,
            table=use.table,
            line=use.line,
            time=use.named or use.first,
            first=use.first,
            last=use.last,
        )


def ask_to_read_older_sessions() -> None:
    """Those that an earlier release checked, the latest first. One that could not be read is left for a while."""
    asked = Job.objects.filter(kind=JOB)
    if asked.filter(state__in=(Job.State.QUEUED, Job.State.RUNNING)).exists():
        return
    is_read = Exists(SetsRead.objects.filter(session=OuterRef("pk")))
    older = Session.objects.filter(~is_read, status=Session.Status.CHECKED).order_by("-day")
    older = older.exclude(pk__in=asked.filter(state=Job.State.FAILED).values("subject"))
    jobs.enqueue(JOB, older.values_list("pk", flat=True)[:_OLDER_AT_ONCE])
