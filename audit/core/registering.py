"""This subject's seals and jobs."""

from django.db.models import Exists, OuterRef, Q

from audit.core import jobs
from audit.core.models import (
    Attachment,
    CasinoSettings,
    Copy,
    Finding,
    Log,
    PinnedSettings,
    Record,
    ReviewStep,
    RulebookSnapshot,
    Run,
    TableChange,
)
from audit.core.services.time_on_record import MeasureOlderSessions
from audit.core.trail import seals
from audit.core.trail.seals import Parts

_FINDING = (
    "id created session run added_by identity origin code line severity rule basis reference message player patron "
    "staff wager number wagers expected recorded effect corrected time note roll throw_line"
)


def register() -> None:
    seals.register("log", Log, "created name content size sha256 sent_by read_with confidential accepted problems")
    seals.register("record", Record, "created session revision log events digest event_count reason revised_by")
    seals.register("rules", RulebookSnapshot, "created name version digest document")
    # A run whose findings have spots gets this seal as well as the next, whose columns are fixed.
    has_spots = Exists(Finding.objects.filter(run=OuterRef("pk"), spot__isnull=False))
    seals.register("run_spots", Run, "created", only=Q(has_spots), parts=Parts(Finding, "run", "id spot"))
    seals.register(
        "run",
        Run,
        "created session record rules engine verdict rolls finding_count owed_to_players overpaid "
        "not_checked remark tally",
        parts=Parts(Finding, "run", _FINDING),
    )
    seals.register("pinned_settings", PinnedSettings, "created run pit minimum maximum cameras")
    seals.register("table_change", TableChange, "created table game pit minimum maximum limits_since cameras in_use by")
    seals.register("finding", Finding, _FINDING, only=Q(run=None, spot=None))  # one added by hand has no spot
    seals.register("settings", CasinoSettings, "created edition name licence time_zone currency shifts paper by")
    seals.register("copy", Copy, "created session original")
    seals.register("attachment", Attachment, "created name content content_type size sha256 sent_by")
    seals.register("review_step", ReviewStep, "created session run act note by")

    jobs.register("measure", MeasureOlderSessions, queue="reports")
