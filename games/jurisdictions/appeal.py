"""What a patron's letter says of their right of appeal."""

from dataclasses import dataclass, replace
from datetime import date, datetime, tzinfo

from games.jurisdictions.calendar import long_date
from games.jurisdictions.model import Figure, Jurisdiction
from games.money import Cents

_HAS_THE_RIGHT = "You have the right to ask it to investigate"
_CAN_ASK = "You can ask it to investigate"


@dataclass(frozen=True)
class Appeal:
    regulator: str
    contact: str
    file_within: Figure | None  # from the incident
    file_by: date | None
    may_be_later: bool  # as the list of holidays does not cover the business days
    form: Figure | None
    investigation: Figure | None  # the patron may ask for one
    regulator_told: Figure | None  # the casino must refer an unresolved claim of this size

    def sentences(self) -> list[str]:
        """A patron may act on these, so only law is stated as a right or as a time limit."""
        sentences = [f"If you do not agree with our decision, you can contact {self.regulator}."]
        if self.investigation and self.investigation.is_law:
            sentences.append(f"{_HAS_THE_RIGHT} ({self.investigation.rule}).")
        elif self.investigation:
            sentences.append(f"{_CAN_ASK}.")
        if self.regulator_told and self.regulator_told.is_law:
            sentences.append(f"We must tell it of such a dispute if it is not resolved ({self.regulator_told.rule}).")
        if self.form and self.form.is_law:
            sentences.append(f"It has a form on which you can make your complaint ({self.form.rule}).")
        elif self.form:
            sentences.append("Ask it for the form on which to make your complaint.")
        sentences += self._time_limit()
        if self.contact:
            sentences.append(f"You can reach it at: {self.contact}")
        return sentences

    def _time_limit(self) -> list[str]:
        if self.file_within is None or self.file_by is None:
            return ["There may be a time limit, so please ask it without delay."]
        limit = f"within {self.file_within.text} of the incident, which is by {long_date(self.file_by)}"
        if not self.file_within.is_law:
            return [
                f"We understand that a complaint is to be filed {limit}.",
                "We have not confirmed that limit and it may be shorter, so please ask without delay.",
            ]
        sentences = [f"A complaint must be filed {limit} ({self.file_within.rule})."]
        if self.may_be_later:
            sentences.append("A public holiday may make that date later.")
        return sentences


def tells_of_investigation(letter: str) -> bool:
    """Only the suggested sentence is known to say so. Other words might say the opposite."""
    words = " ".join(letter.split())
    return _HAS_THE_RIGHT in words or _CAN_ASK in words


def appeal_of(jurisdiction: Jurisdiction, *, occurred: datetime, amount: Cents | None, zone: tzinfo) -> Appeal:
    file_within = jurisdiction.figure("disputes.patron_files")
    file_by = None
    may_be_later = False
    if file_within:
        file_by = jurisdiction.due(file_within, occurred, zone).astimezone(zone).date()
        may_be_later = bool(jurisdiction.caveat(file_within, occurred, zone))

    investigation = jurisdiction.figure("disputes.tell_patron_of_right")
    regulator_told = jurisdiction.figure("disputes.tell_regulator")
    if threshold := jurisdiction.figure("disputes.threshold"):
        reaches_threshold = amount is not None and amount >= threshold.amount
        if reaches_threshold:
            investigation = None
        else:
            regulator_told = None
        if not threshold.is_law:  # then neither is what hangs on it
            investigation = investigation and replace(investigation, basis=threshold.basis)
            regulator_told = regulator_told and replace(regulator_told, basis=threshold.basis)

    return Appeal(
        regulator=jurisdiction.regulator or "the gaming regulator",
        contact=jurisdiction.contact,
        file_within=file_within,
        file_by=file_by,
        may_be_later=may_be_later,
        form=jurisdiction.figure("disputes.tell_patron_of_form"),
        investigation=investigation,
        regulator_told=regulator_told,
    )
