"""A pack's findings as plain data. The attachments and the printed pages are both made from this, so they agree."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from audit.core.models import Session
from audit.reports.document.evidence import ChangedError, Evidence, gather, in_order_of_play
from audit.reports.document.pseudonyms import WITHHELD
from audit.reports.models import Report
from audit.reports.pack.stills import Stills, stills_of
from audit.review.models import Case
from audit.verifying.bundle import Data

_CAMERA_OR_TIME = re.compile(r"[A-Za-z]{0,3}-?[0-9][0-9:;.-]*")


@dataclass
class Selection:
    cases: Sequence[Case]  # in the order of play
    sessions: list[Session]
    evidence: Evidence  # each session with only the chosen findings, and their payments
    stills: dict[int, Stills]  # by finding
    about: Data = field(default_factory=dict)


def select(report: Report, cases: Sequence[Case]) -> Selection:
    rows = Session.objects.filter(pk__in={case.session_id for case in cases})
    sessions = in_order_of_play(rows)
    evidence = gather(sessions, pseudonyms=report.pseudonyms)
    selection = choose(report, cases, sessions, evidence)
    selection.about = {
        "title": _unless_withheld(report, report.pack.title),
        "chosen_by": _unless_withheld(report, report.pack.chosen_by),
        "findings": [case.finding_id for case in cases],
    }
    return selection


def choose(report: Report, cases: Sequence[Case], sessions: list[Session], whole: Evidence) -> Selection:
    """From the evidence of their sessions, which is left as it is."""
    stills = stills_of(report, cases)
    added = {case.finding_id: _seen_on_video(report, case, stills[case.finding_id]) for case in cases}
    evidence = replace(whole, sessions=[_with_only(added, session) for session in whole.sessions])
    held = sum(len(session["findings"]) for session in evidence.sessions)
    if held != len(cases):
        raise ChangedError
    return Selection(cases, sessions, evidence, stills)


def _with_only(chosen: dict[int, Data], session: Data) -> Data:
    """Nothing of the review of its other findings goes out."""
    findings = [finding | chosen[finding["id"]] for finding in session["findings"] if finding["id"] in chosen]
    payments = [payment for payment in session["payments"] if payment["finding"] in chosen]
    return session | {"findings": findings, "payments": payments, "earlier_findings": [], "steps": []}


def _seen_on_video(report: Report, case: Case, stills: Stills) -> Data:
    return {
        "camera": _place_in_video(report, case.camera),
        "time_code": _place_in_video(report, case.time_code),
        "video_saved": case.video_saved,
        "stills": [{"name": still.name, "sha256": still.sha256} for still in stills.shown],
    }


def _place_in_video(report: Report, text: str) -> str | None:
    """With pseudonyms, only figures stay: anything else that was typed there could name a player."""
    parts = text.replace(",", " ").split()
    if report.pseudonyms and not all(_CAMERA_OR_TIME.fullmatch(part) for part in parts):
        return WITHHELD
    return text or None


def _unless_withheld(report: Report, text: str) -> str | None:
    if not text:
        return None
    return WITHHELD if report.pseudonyms else text
