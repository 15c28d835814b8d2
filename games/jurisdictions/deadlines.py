"""What falls due, and when, after an incident."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, tzinfo
from operator import attrgetter
from typing import NamedTuple

from games.jurisdictions.model import Figure, Jurisdiction, least_basis
from games.money import Cents

KINDS = ("dispute", "cheating", "discrepancy", "other")
TITLES = {
    "tell_regulator": "Tell the regulator",
    "tell_patron_of_right": "Tell the patron of their right to an investigation",
    "answer_patron": "Answer the patron in writing",
    "keep_video": "Keep the video",
    "patron_gives_notice": "The patron gives written notice",
    "patron_files": "The patron may file with the regulator",
}
GRACE = timedelta(hours=1)  # in which "at once" is not yet missed

GRACE_NOTE = "At once is counted as missed after an hour. The hour is Boxperson's assumption, and is not law."
_TELLING_THE_REGULATOR = {
    "dispute": "disputes.tell_regulator",
    "cheating": "incidents.report_cheating",
    "discrepancy": "incidents.report_discrepancy",
}


@dataclass(frozen=True)
class Deadline:
    name: str
    due: datetime  # in UTC
    missed_after: datetime | None  # None: its passing is never the casino's miss
    rule: str
    basis: str
    period: str  # such as "14 days"
    party: str = "casino"  # or "patron"
    at_once: bool = False
    falls_away: bool = False  # when the dispute is resolved in time
    is_hold: bool = False  # something is kept until it is due, and not done before
    needs_approval: bool = False  # to destroy what was kept
    notes: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return TITLES[self.name]


class NotSet(NamedTuple):
    """A duty for which the jurisdiction has no figure. That does not show that there is no such duty."""

    name: str
    title: str


def deadlines_of(
    jurisdiction: Jurisdiction, *, kind: str, occurred: datetime, notified: datetime, amount: Cents | None, zone: tzinfo
) -> tuple[Deadline, ...]:
    """The casino's duties, and then the patron's own limits. ``amount`` is None where it is not known."""
    incident = _Incident(jurisdiction, kind, occurred, notified, amount, zone)
    if kind == "dispute":
        deadlines = [
            incident.tell_regulator(),
            incident.tell_patron_of_right(),
            incident.answer_patron(),
            incident.keep_video(),
            incident.patrons_limit("patron_gives_notice"),
            incident.patrons_limit("patron_files"),
        ]
    else:
        deadlines = [incident.report(), incident.keep_video()]
    return tuple(deadline for deadline in deadlines if deadline)


def not_set(jurisdiction: Jurisdiction, kind: str) -> tuple[NotSet, ...]:
    lacking = []
    if kind in _TELLING_THE_REGULATOR and not jurisdiction.figure(_TELLING_THE_REGULATOR[kind]):
        lacking.append("tell_regulator")
    if kind == "dispute" and not jurisdiction.figure("disputes.answer_patron"):
        lacking.append("answer_patron")
    if not _video_figures(jurisdiction, kind):
        lacking.append("keep_video")
    if kind == "dispute" and not jurisdiction.figure("disputes.patron_files"):
        lacking.append("patron_files")
    return tuple(NotSet(name, TITLES[name]) for name in lacking)


def _video_figures(jurisdiction: Jurisdiction, kind: str) -> list[Figure]:
    """A dispute may prove to be an error, and video that is erased cannot be had back. So it is kept as one."""
    keys = ["video.keep"] if kind == "other" else ["video.keep_errors", "video.keep"]
    return [figure for key in keys if (figure := jurisdiction.figure(key))]


@dataclass(frozen=True)
class _Incident:
    jurisdiction: Jurisdiction
    kind: str
    occurred: datetime
    notified: datetime
    amount: Cents | None
    zone: tzinfo

    def tell_regulator(self) -> Deadline | None:
        figure = self.jurisdiction.figure("disputes.tell_regulator")
        if figure is None:
            return None
        deadline = replace(self._timed("tell_regulator", figure, self.notified), falls_away=True)
        threshold = self.jurisdiction.figure("disputes.threshold")
        if threshold is None:
            return deadline
        if self.amount is None:
            deadline = _noting(deadline, f"The amount is not known. This is owed if it is {threshold.text} or more.")
        elif self.amount < threshold.amount:
            return None
        return replace(deadline, basis=least_basis(figure, threshold))

    def tell_patron_of_right(self) -> Deadline | None:
        figure = self.jurisdiction.figure("disputes.tell_patron_of_right")
        if figure is None:
            return None
        deadline = Deadline(
            name="tell_patron_of_right",
            due=self.notified.astimezone(UTC),
            missed_after=None,
            rule=figure.rule,
            basis=figure.basis,
            period="no time is set",
            at_once=True,
            falls_away=True,
        )
        deadline = _noting(deadline, figure.note, "No time is set for this, so it is never counted as missed.")
        threshold = self.jurisdiction.figure("disputes.threshold")
        if threshold is None:
            return deadline
        if self.amount is None:
            deadline = _noting(deadline, f"The amount is not known. This is owed if it is under {threshold.text}.")
        elif self.amount >= threshold.amount:
            return None
        return replace(deadline, basis=least_basis(figure, threshold))

    def answer_patron(self) -> Deadline | None:
        figure = self.jurisdiction.figure("disputes.answer_patron")
        if figure is None:
            return None
        deadline = replace(self._timed("answer_patron", figure, self.notified), falls_away=True)
        if form := self.jurisdiction.figure("disputes.tell_patron_of_form"):
            return _noting(deadline, f"The answer tells them of the regulator's form {form.source}.")
        return deadline

    def report(self) -> Deadline | None:
        figure = self.jurisdiction.figure(_TELLING_THE_REGULATOR.get(self.kind, ""))
        return self._timed("tell_regulator", figure, self.notified) if figure else None

    def keep_video(self) -> Deadline | None:
        figures = _video_figures(self.jurisdiction, self.kind)
        holds = [self._timed("keep_video", figure, self.occurred) for figure in figures]
        if not holds:
            return None
        longest = max(holds, key=attrgetter("due"))
        deadline = replace(longest, missed_after=None, is_hold=True)
        of_errors = self.jurisdiction.figure("video.keep_errors")
        if of_errors and of_errors not in figures:
            longer = f"If it shows an error or a violation, it is kept for {of_errors.text} {of_errors.source}."
            deadline = _noting(deadline, longer)
        approval = self.jurisdiction.figure("video.approval_after")
        if approval is None:
            return deadline
        is_kept_longer = deadline.due > self.jurisdiction.due(approval, self.occurred, self.zone)
        warning = f"Video kept longer than {approval.text} is destroyed only with approval {approval.source}."
        return replace(_noting(deadline, warning), needs_approval=is_kept_longer)

    def patrons_limit(self, name: str) -> Deadline | None:
        figure = self.jurisdiction.figure(f"disputes.{name}")
        if figure is None:
            return None
        return replace(self._timed(name, figure, self.occurred), missed_after=None, party="patron", falls_away=True)

    def _timed(self, name: str, figure: Figure, start: datetime) -> Deadline:
        period = figure.period
        due = self.jurisdiction.due(figure, start, self.zone)
        deadline = Deadline(name, due, due, figure.rule, figure.basis, figure.text)
        deadline = _noting(deadline, figure.note, self.jurisdiction.caveat(figure, start, self.zone))
        if period.is_at_once:
            return replace(_noting(deadline, GRACE_NOTE), missed_after=due + GRACE, at_once=True)
        if period.is_in_hours:
            return deadline
        return replace(deadline, missed_after=due.replace(microsecond=999_999))  # its last second is still in time


def _noting(deadline: Deadline, *notes: str) -> Deadline:
    return replace(deadline, notes=(*deadline.notes, *filter(None, notes)))
