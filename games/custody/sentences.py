"""Each breach in words."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, tzinfo
from typing import Any, NamedTuple

from games.custody.entries import TITLES
from games.custody.moments import in_words, length_in_words, local
from games.problems import counted, listed

_FEW = 5
_STEPS = {"receive": "receipt", "issue": "issue", "inspect": "inspection"}
_USED_UP = {"withdraw": "withdrawn", "collect": "collected", "cancel": "cancelled", "hold": "taken off for examination"}
_LATE_ENDS = {"cancel": "cancelled", "hold": "put on hold", "in_play": "put in play again"}


class Told(NamedTuple):
    """What a sentence is made from."""

    set_id: str
    kind: str
    table: str
    time: datetime
    facts: Mapping[str, Any]
    zone: tzinfo | None

    @property
    def at_table(self) -> str:
        return f" at table {self.table}" if self.table else ""

    def moment(self, fact: str) -> datetime:
        return datetime.fromisoformat(self.facts[fact])

    def when(self, fact: str) -> str:
        if fact in self.facts.get("dates_alone", ()):
            return f"some time on {local(self.moment(fact), self.zone):%Y-%m-%d}"
        return in_words(self.moment(fact), self.zone)


def first_few(things: Sequence[object]) -> str:
    shown = [*things[:_FEW]]
    if len(things) > _FEW:
        shown.append(f"{len(things) - _FEW:,} more")
    return listed(shown)


def _unknown(told: Told) -> str:
    first = TITLES[told.facts["event"]].lower()
    return f"Set {told.set_id} was {first}{told.at_table}, and the log has no receipt of it before that."


def _not_inspected(told: Told) -> str:
    since = f" since its issue at {told.when('issued')}" if told.facts["issued"] else ", and no issue from the store"
    return f"Set {told.set_id} was put in play{told.at_table} with no inspection{since}."


def _in_two_places(told: Told) -> str:
    return (
        f"Set {told.set_id} was put in play{told.at_table} while it was in play at table {told.facts['other_table']}, "
        f"where it had been since {told.when('since')}."
    )


def _reused(told: Told) -> str:
    how = _USED_UP[told.facts["after"]]
    return f"Set {told.set_id} was put in play{told.at_table} after it was {how} at {told.when('since')}."


def _too_long_in_play(told: Told) -> str:
    allowed = f"The most allowed is {told.facts['allowed']}."
    if not told.facts["ended"]:
        return (
            f"Set {told.set_id} was put in play{told.at_table} at {told.when('since')}, "
            f"and had not been withdrawn by {in_words(told.time, told.zone)}. {allowed}"
        )
    length = length_in_words(told.moment("ended") - told.moment("since"))
    if told.facts["dates_alone"]:
        length = f"at least {length}"
    return f"Set {told.set_id} was in play{told.at_table} for {length}, from {told.when('since')}. {allowed}"


def _not_cancelled(told: Told) -> str:
    held = " apart from its time on hold" if told.facts["was_held"] else ""
    owed = (
        f"Set {told.set_id} was collected at {told.when('since')}, and had to be cancelled within "
        f"{told.facts['allowed']}{held}: by {in_words(told.time, told.zone)}."
    )
    if not told.facts["ended"]:
        return f"{owed} It has not been."
    return f"{owed} It was {_LATE_ENDS[told.facts['ended_by']]} at {told.when('ended')}."


def _witness_missing(told: Told) -> str:
    step = f"The {_STEPS[told.facts['event']]} of set {told.set_id}"
    if told.facts["staff"] and told.facts["witness"]:
        return f"{step} names {told.facts['staff']} as their own witness. It takes two people."
    if told.facts["witness"]:
        return f"{step} names a witness, and nobody who did it. It takes two people."
    return f"{step} has no witness."


def _count_differs(told: Told) -> str:
    found = told.facts["found"]
    expected = told.facts["expected"]
    side = "fewer" if found < expected else "more"
    sentence = (
        f"The count found {counted(found, 'set')} of {told.kind} in store, and the log has {expected:,}: "
        f"{abs(found - expected):,} {side}."
    )
    before = told.facts["difference_before"]
    if before:
        sentence += f" The count before it had {abs(before):,} {'fewer' if before < 0 else 'more'}."
    return sentence


def _not_in_play(told: Told) -> str:
    named = f"The session uses set {told.set_id}{told.at_table} at {in_words(told.time, told.zone)}."
    match told.facts["why"]:
        case "elsewhere":
            sentence = f"{named} The custody log has it in play at table {told.facts['other_table']} then."
        case "ended":
            sentence = f"{named} The custody log has it taken out of play at {told.when('until')}."
        case "not_yet":
            sentence = f"{named} The custody log does not have it in play until {told.when('since')}."
        case _:
            sentence = f"{named} The custody log has no entry that puts it in play."
    return sentence


def _moved_on_hold(told: Told) -> str:
    step = TITLES[told.facts["event"]].lower()
    return (
        f"Set {told.set_id} was {step}{told.at_table} while it was on hold for examination. "
        "Only surveillance or compliance ends a hold."
    )


SENTENCES: dict[str, Callable[[Told], str]] = {
    "set_unknown": _unknown,
    "set_not_inspected": _not_inspected,
    "set_in_two_places": _in_two_places,
    "set_reused": _reused,
    "set_too_long_in_play": _too_long_in_play,
    "set_not_cancelled": _not_cancelled,
    "witness_missing": _witness_missing,
    "count_differs": _count_differs,
    "set_not_in_play": _not_in_play,
    "set_moved_on_hold": _moved_on_hold,
}
