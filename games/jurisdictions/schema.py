"""The figures that a jurisdiction can have. The reader, the form and the pages all follow this list."""

from typing import NamedTuple

from games.jurisdictions.calendar import AT_ONCE, PERIOD_PATTERN, Period
from games.rulebooks.kinds import CHIP, Kind


def _period(text: str) -> str:
    return str(Period.read(text))


def _yes(_: str) -> str:
    return "yes"


DEADLINE = Kind(
    f"a period such as 24 hours, 14 days, 5 business days or 3 months, or {AT_ONCE}", PERIOD_PATTERN, _period
)
PERIOD = Kind(
    "a period such as 24 hours, 14 days, 5 business days or 3 months", f"(?!(?i:{AT_ONCE})){PERIOD_PATTERN}", _period
)
PERIOD_KINDS = (DEADLINE, PERIOD)
AMOUNT = CHIP
DUTY = Kind("yes, or leave it out if there is no such duty", "(?i:yes|true)", _yes, choices=("yes",))


class Slot(NamedTuple):
    """A place for one figure."""

    key: str  # section.name
    title: str
    kind: Kind

    @property
    def section(self) -> str:
        return self.key.partition(".")[0]

    @property
    def name(self) -> str:
        return self.key.partition(".")[2]


SECTIONS = {
    "disputes": "Disputes",
    "incidents": "Other incidents",
    "video": "Video",
    "dice": "Dice",
    "cards": "Cards",
}


def _custody_slots(kind: str) -> list[Slot]:
    return [
        Slot(f"{kind}.receive_witnessed", f"Two people inspect {kind} on receipt", DUTY),
        Slot(f"{kind}.issue_witnessed", "Two people issue them", DUTY),
        Slot(f"{kind}.inspected_before_play", "A set is inspected before play", DUTY),
        Slot(f"{kind}.inspect_witnessed", "That inspection has a witness", DUTY),
        Slot(f"{kind}.longest_in_play", "A set in play is changed within", PERIOD),
        Slot(f"{kind}.not_reused", "A set is not used again", DUTY),
        Slot(f"{kind}.cancel_within", "From its collection, a set is cancelled within", PERIOD),
        Slot(f"{kind}.count_every", "The store is counted every", PERIOD),
    ]


_SLOTS = [
    Slot("disputes.tell_regulator", "From the patron's notice, the regulator is told within", DEADLINE),
    Slot("disputes.threshold", "The regulator is told only of a claim of at least", AMOUNT),
    Slot("disputes.tell_patron_of_right", "Below that, the patron is told of their right to an investigation", DUTY),
    Slot("disputes.patron_gives_notice", "From the incident, the patron gives written notice within", PERIOD),
    Slot("disputes.answer_patron", "From the patron's notice, the casino answers in writing within", DEADLINE),
    Slot("disputes.tell_patron_of_form", "The answer tells the patron of the regulator's form", DUTY),
    Slot("disputes.patron_files", "From the incident, the patron may file with the regulator within", PERIOD),
    Slot("incidents.report_cheating", "From notice of cheating, the regulator is told within", DEADLINE),
    Slot("incidents.report_discrepancy", "From notice of a discrepancy, the regulator is told within", DEADLINE),
    Slot("video.keep", "Video is kept for", PERIOD),
    Slot("video.keep_errors", "Video of errors and violations is kept for", PERIOD),
    Slot("video.approval_after", "It is destroyed only with approval if kept longer than", PERIOD),
    *_custody_slots("dice"),
    *_custody_slots("cards"),
]
SLOTS = {slot.key: slot for slot in _SLOTS}


def slots_of(section: str) -> list[Slot]:
    return [slot for slot in _SLOTS if slot.section == section]
