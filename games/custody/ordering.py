"""The order in which one set's entries are judged. Those of the very same time cannot show which came first."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from games.custody.entries import Entry

_LIFE = ("receive", "issue", "inspect", "in_play", "hold", "release", "withdraw", "return", "collect", "cancel")
_HOLDING = ("hold", "release")
# The steps that each may follow when a set is rightly handled. Blank is the start of its log.
_FOLLOWS = {
    "receive": ("", "cancel"),
    "issue": ("receive", "return"),
    "inspect": ("issue", "inspect"),
    "in_play": ("inspect",),
    "hold": _LIFE,
    "release": _LIFE,
    "withdraw": ("in_play",),
    "return": ("issue", "inspect"),
    "collect": ("in_play", "withdraw"),
    "cancel": ("receive", "return", "in_play", "withdraw", "collect"),
}


def in_order(entries: Iterable[Entry]) -> list[Entry]:
    """By time. Those of one time are as they were written, unless another order makes more sense of them."""
    written = sorted(entries, key=attrgetter("order"))
    if len({entry.time for entry in written}) == len(written):
        return written
    ordered: list[Entry] = []
    last_step = ""
    for _, of_one_time in groupby(written, key=attrgetter("time")):
        steps = _most_sensible(list(of_one_time), last_step)
        ordered += steps
        last_step = next((step.event for step in reversed(steps) if step.event not in _HOLDING), last_step)
    return ordered


def _most_sensible(written: list[Entry], last_step: str) -> list[Entry]:
    if len(written) == 1 or not _out_of_turn(written, last_step):
        return written
    if any(entry.by_hand and entry.event in _HOLDING for entry in written):
        return written  # whether a set was moved while it was held rests on the order of entry
    orders = [written, *_other_orders(written)]
    best = min(orders, key=lambda order: _out_of_turn(order, last_step))
    # They share out the same places, so that a count made at that time still falls where it was written.
    return [replace(entry, place=was.place or was.line) for entry, was in zip(best, written, strict=True)]


def _other_orders(written: list[Entry]) -> Iterator[list[Entry]]:
    """A life goes round, as a set is returned or its id is used again, so it may be taken up at any step."""
    as_in_life = sorted(written, key=lambda entry: _LIFE.index(entry.event))
    untimed = _untimed(written)
    for start, entry in enumerate(as_in_life):
        if start == 0 or entry.event != as_in_life[start - 1].event:
            order = as_in_life[start:] + as_in_life[:start]
            if _untimed(order) == untimed:
                yield order


def _untimed(entries: list[Entry]) -> list[int]:
    """The lines of those with no time of their own. Their order is all that the log says of when they were."""
    return [entry.line for entry in entries if entry.time_known]


def _out_of_turn(entries: list[Entry], last_step: str) -> int:
    misplaced = 0
    for entry in entries:
        misplaced += last_step not in _FOLLOWS[entry.event]
        if entry.event not in _HOLDING:
            last_step = entry.event
    return misplaced
