"""What is done by the clock. Each is safe to do at any time, and from many processes at once."""

from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from audit.core.casino import settings_held
from audit.core.models import Answer, Job, Pulse, UnsentForm
from audit.core.once.answers import KEPT_FOR as ANSWERS_KEPT
from audit.core.services.time_on_record import ask_to_measure_older_sessions
from audit.core.services.unsent import KEPT_FOR as UNSENT_KEPT
from audit.custody.services.judging import judge_what_is_due
from audit.custody.services.play import ask_to_read_older_sessions
from audit.incidents.services.alerting import alert_of_deadlines
from audit.intake.services.finishing import ask_to_finish_logs
from audit.patterns.services.studying import ask_nightly
from audit.programme.services.dealing import ask_to_count_older_sessions
from audit.reports.services.schedules import prepare_due_drafts
from audit.review.models import ProposedRevision

_DONE_KEPT = timedelta(days=1)
_FAILED_KEPT = timedelta(days=90)
_PROPOSALS_KEPT = timedelta(days=1)


@settings_held()
def keep_house() -> None:
    alert_of_deadlines()
    prepare_due_drafts()
    ask_nightly()
    ask_to_finish_logs()
    ask_to_measure_older_sessions()
    ask_to_count_older_sessions()
    ask_to_read_older_sessions()
    judge_what_is_due()
    now = timezone.now()
    for state, kept in ((Job.State.DONE, _DONE_KEPT), (Job.State.FAILED, _FAILED_KEPT)):
        Job.objects.filter(state=state, due__lt=now - kept).delete()  # what they made is the evidence
    Answer.objects.filter(created__lt=now - ANSWERS_KEPT).delete()
    UnsentForm.objects.filter(created__lt=now - UNSENT_KEPT).delete()
    ProposedRevision.objects.filter(created__lt=now - _PROPOSALS_KEPT).delete()
    SessionStore.clear_expired()
    note_pulse("chores")


def note_pulse(name: str) -> None:
    pulse = Pulse(name, timezone.now())
    Pulse.objects.bulk_create([pulse], update_conflicts=True, unique_fields=["name"], update_fields=["time"])
