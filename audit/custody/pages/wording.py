"""What the pages call each step and each place, and what each step asks."""

from typing import NamedTuple

from audit.custody.models import CustodySet


class StepPage(NamedTuple):
    title: str
    purpose: str
    asks: tuple[str, ...]  # fields of ``StepForm``
    then: tuple[str, ...] = ()  # the steps that come naturally after it


STEP_PAGES = {
    "receive": StepPage("Receive", "New sets come into the store.", ("sets", "kind", "witness"), ("issue",)),
    "issue": StepPage(
        "Issue", "Sets leave the store for the pit.", ("sets", "table", "witness"), ("inspect", "return")
    ),
    "inspect": StepPage(
        "Inspect", "Sets are examined before play.", ("sets", "table", "witness"), ("in_play", "return", "hold")
    ),
    "in_play": StepPage("Put in play", "Sets go on to a table.", ("sets", "table"), ("withdraw",)),
    "withdraw": StepPage("Withdraw", "Sets come off their table.", ("sets",), ("collect", "hold")),
    "collect": StepPage("Collect", "Used sets are taken from the pit.", ("sets", "witness"), ("cancel",)),
    "cancel": StepPage("Cancel", "Used sets are marked or destroyed.", ("sets", "witness")),
    "return": StepPage("Return", "Unused sets go back into the store.", ("sets", "witness"), ("issue",)),
    "hold": StepPage("Hold", "Sets are kept for examination, and their clocks stop.", ("sets", "reason")),
    "count": StepPage(
        "Count", "Count the sets in the store. The figure that you enter is recorded.", ("kind", "count", "witness")
    ),
}

PLACES = {
    "in_store": "In store",
    "issued": "Issued",
    "in_play": "In play",
    "withdrawn": "Withdrawn",
    "collected": "Awaiting cancellation",
    "cancelled": "Cancelled",
}
ON_HOLD = "on_hold"  # among the lists of sets; a held set is in no other

_STEPS_FROM = {
    "in_store": ("issue",),
    "issued": ("inspect", "in_play", "return"),
    "in_play": ("withdraw",),
    "withdrawn": ("collect",),
    "collected": ("cancel",),
}


def step_pages(events: tuple[str, ...]) -> dict[str, StepPage]:
    return {event: STEP_PAGES[event] for event in events}


def steps_from(place: str) -> dict[str, StepPage]:
    return step_pages(_STEPS_FROM.get(place, ()))


def steps_for(one: CustodySet) -> dict[str, StepPage]:
    """A held set may only be taken out of the pit, and a used one only to its cancellation."""
    if one.on_hold:
        return steps_from(one.place) if one.place in ("in_play", "withdrawn") else {}
    if one.used and one.place in ("in_store", "issued"):
        return step_pages(("collect", "cancel"))
    return steps_from(one.place)
