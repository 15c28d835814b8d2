"""This subject's seals and jobs."""

from audit.core import jobs
from audit.core.trail import seals
from audit.core.trail.seals import Parts
from audit.custody.models import (
    Breach,
    BreachNote,
    CustodyEntry,
    CustodyFile,
    CustodyStep,
    FileStriking,
    Hold,
    Judging,
    Witnessing,
)
from audit.custody.services import files, play

_ENTRY = (
    "id created time event set_id set_key kind table count note staff staff_known witness witness_known "
    "line corrects origin struck_out time_known"
)
_BREACH = (
    "id created identity code severity set_id set_key kind table time entry session staff witness message "
    "rule basis jurisdiction version"
)


def register() -> None:
    seals.register(
        "custody_file",
        CustodyFile,
        "created name content size sha256 sent_by read_with remarks row_count first_time last_time",
    )
    seals.register(
        "custody_step", CustodyStep, "created by file reason awaits", parts=Parts(CustodyEntry, "step", _ENTRY)
    )
    seals.register("file_striking", FileStriking, "created file reason by")
    seals.register("witnessing", Witnessing, "created step entry agrees note by")
    seals.register("hold", Hold, "created entry alert finding reason by")
    seals.register("judging", Judging, "created step", parts=Parts(Breach, "judging", _BREACH))
    seals.register("breach_note", BreachNote, "created breach act text supersedes step by")

    jobs.register(files.JOB, files.CheckFile, queue="reports")
    jobs.register(play.JOB, play.ReadSets, queue="checks")
