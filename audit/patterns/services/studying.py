"""Studies of patterns, asked for or nightly, and the alerts that they raise."""

from datetime import date, timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from audit.core import calendar, jobs
from audit.core.calendar import GRACE
from audit.core.errors import RefusedError
from audit.core.models import Account, Session
from audit.core.selectors.sessions import counted_once, holding_play
from audit.core.trail import chain
from audit.patterns.models import PatternAlert, Study, subject_of
from audit.patterns.selectors import latest_alerts
from games.patterns.sessions import Data, StudiedSession
from games.registry import GAMES

MOST_DAYS = 366
_NIGHTLY_KEPT = timedelta(days=90)


def usual_period(last_day: date) -> tuple[date, date]:
    return last_day - timedelta(days=settings.PATTERN_DAYS - 1), last_day


@transaction.atomic
def ask_for_study(by: Account | None, first_day: date, last_day: date) -> Study:
    if by and not 0 <= (last_day - first_day).days < MOST_DAYS:
        raise RefusedError(f"A study covers from 1 to {MOST_DAYS} gaming days, with the first day first.")
    study = Study.objects.create(asked_by=by, first_day=first_day, last_day=last_day)
    jobs.enqueue("study", [study.pk])
    return study


def ask_nightly() -> None:
    """Once for each gaming day that has ended. Safe to call from many processes at once."""
    day_in_progress, _ = calendar.day_and_shift(timezone.now() - GRACE)
    first_day, last_day = usual_period(day_in_progress - timedelta(days=1))
    nightly = Study.objects.filter(asked_by=None)
    if nightly.filter(last_day=last_day).exists():
        return
    if not Session.objects.filter(day__range=(first_day, last_day)).exists():
        return
    try:
        ask_for_study(None, first_day, last_day)
    except IntegrityError:  # another process has just asked
        return
    nightly.filter(created__lt=timezone.now() - _NIGHTLY_KEPT).delete()  # an alert holds its own evidence


class MakeStudy:
    def __init__(self, subject: int) -> None:
        self._study = Study.objects.get(pk=subject)
        self._result: Data = {}
        self._studied: list[StudiedSession] = []
        self._new_alerts: list[PatternAlert] = []
        self._alerts_after: dict[int, list[Data]] = {}  # by a session's id; the alerts of one study share it

    def prepare(self) -> None:
        # These load SciPy, which a process that only serves pages can do without.
        from audit.patterns.services.censuses import censuses_of
        from games.patterns.study import study

        days = (self._study.first_day, self._study.last_day)
        period = Session.objects.filter(holding_play(), counted_once(None), day__range=days)
        sessions = list(period.select_related("table").order_by("played", "id"))
        self._studied = censuses_of(sessions)
        self._result = study(GAMES.values(), self._studied)
        self._result["looked_at"]["sessions_not_checked"] = len(sessions) - len(self._studied)
        self._new_alerts = self._alerts_to_raise()

    def _alerts_to_raise(self) -> list[PatternAlert]:
        last_session = max((int(session.name) for session in self._studied), default=0)
        latest = latest_alerts()
        by_subject: dict[str, PatternAlert] = {}
        for found in self._result["alerts"]:
            subject = subject_of(found)
            earlier = latest.get(subject)
            evidence = self._new_evidence(subject, earlier) if earlier else found
            if evidence is None or subject in by_subject:
                continue
            by_subject[subject] = PatternAlert(
                subject=subject,
                turn=earlier.turn + 1 if earlier else 1,
                last_session=last_session,
                first_day=self._study.first_day,
                last_day=self._study.last_day,
                found=evidence,
            )
        return list(by_subject.values())

    def _new_evidence(self, subject: str, earlier: PatternAlert) -> Data | None:
        """An open alert is not raised again. A decided one is, if the play since would raise it alone."""
        from games.patterns.study import alerts_in

        if earlier.decision is None:
            return None
        last_seen = earlier.last_session
        if last_seen not in self._alerts_after:
            since = [session for session in self._studied if int(session.name) > last_seen]
            self._alerts_after[last_seen] = alerts_in(since)
        return next((found for found in self._alerts_after[last_seen] if subject_of(found) == subject), None)

    def store(self) -> None:
        try:
            raised = PatternAlert.objects.bulk_create(self._new_alerts)
            chain.seal("pattern raised", None, *raised)
        except IntegrityError:  # another study raised one of them meanwhile
            raise jobs.NotYetError from None
        Study.objects.filter(pk=self._study.pk).update(status=Study.Status.DONE, failure="", result=self._result)

    def fail(self, reason: str) -> None:
        Study.objects.filter(pk=self._study.pk).update(status=Study.Status.FAILED, failure=reason)
