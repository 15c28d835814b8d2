"""Counting each dealer's checked settlements once for each run, so that no page replays anything."""

from collections import Counter

from django.db import transaction
from django.db.models import QuerySet

from audit.core import jobs
from audit.core.models import Job, Session
from audit.programme.selectors.error_rates import not_counted
from audit.review.models import Dealing
from audit.review.services.totals import count_mistakes
from games.findings import SETTLEMENT_CODES
from games.log.vocabulary import id_key

_OLDER_AT_ONCE = 500


class CountDealing:
    """It takes the census that a study of patterns would take, so the two agree, and the study need not."""

    def __init__(self, subject: int) -> None:
        self._session = Session.objects.select_related("table").get(pk=subject)
        self._settlements = Counter[str]()
        self._winners_only = False

    def prepare(self) -> None:
        # This loads NumPy, which a process that only serves pages can do without.
        from audit.patterns.services.censuses import censuses_of

        for studied in censuses_of([self._session]):
            self._winners_only = bool(studied.census.winners_only)
            for staff, dealt in studied.census.dealers.items():
                self._settlements[id_key(staff)] += sum(dealt.wagers.values())

    def store(self) -> None:
        session = Session.objects.select_for_update().get(pk=self._session.pk)
        run = session.run_id
        if run is None or run != self._session.run_id:
            return  # it is checked again, and that check asks for its own count
        wrong = session.findings.filter(run=run, code__in=SETTLEMENT_CODES)
        blamed = {id_key(staff or "") for staff in wrong.values_list("staff", flat=True)}
        dealers = sorted({"", *self._settlements, *blamed})
        session.dealings.all().delete()
        Dealing.objects.bulk_create(
            Dealing(
                session=session,
                run_id=run,
                dealer=dealer,
                day=session.day,
                settlements=self._settlements[dealer],
                winners_only=self._winners_only,
            )
            for dealer in dealers
        )
        count_mistakes(session)

    def fail(self, reason: str) -> None:
        """Whatever shows a rate goes on saying that the session is not counted."""


def count_missing(sessions: QuerySet[Session]) -> None:
    """For a job that needs the rate of these sessions now."""
    for session_id in list(not_counted(sessions).values_list("pk", flat=True)):
        counting = CountDealing(session_id)
        counting.prepare()
        with transaction.atomic():
            counting.store()


def ask_to_count_older_sessions() -> None:
    """Those that an earlier release checked, the latest first. One that could not be counted is left for a while."""
    asked = Job.objects.filter(kind="count_dealing")
    if asked.filter(state__in=(Job.State.QUEUED, Job.State.RUNNING)).exists():
        return
    given_up = asked.filter(state=Job.State.FAILED).values("subject")
    older = not_counted(Session.objects.exclude(pk__in=given_up)).order_by("-day")
    jobs.enqueue("count_dealing", older.values_list("pk", flat=True)[:_OLDER_AT_ONCE])
