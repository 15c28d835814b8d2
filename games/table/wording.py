"""How a game's findings, and what it leaves unchecked, are put into words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.findings import Code
from games.money import Cents
from games.table.claims import Claim

# Why something was not checked, at any table.
REASONS = {
    "commission": "The commission on a wager that owes one was not recorded.",
    "net_and_commission": (
        "Winnings were written net, with their commission beside them. They were read as paid rightly, "
        "but the record does not show that it was charged only once."
    ),
    "refund": "A refund of commission, or the charge behind it, was not recorded.",
    "marker": "The marker button that a wager or call needs was not recorded.",
    "settlement": "A wager was decided, and the record does not show how it was settled.",
    "limits": "The posted minimum or maximum was not recorded.",
    "wagers": "The session has no wagers.",
    "losers": "The record leaves out losing wagers, so their stakes, their timing and their taking were not judged.",
    "rolls": "The session has no rounds.",
    "close": "The session has no close, so the record may be cut short.",
    "gap": "The record has a gap.",
    "after_gap": "After a gap, it is not known which wagers stood.",
    "unread": "An amount was seen but could not be read.",
    "unread_wager": "A wager's stake or history is not known, so its settlement was not judged.",
    "wager_unchecked": "The rulebook offers this wager, but does not check it.",
    "netting": "A payment may have kept losing wagers up, and the record does not show whether it did.",
    "time": "The time goes back in an hour that repeats in some places. State the time zone to have it judged.",
}

# What went unchecked, as a report heads it.
CHECK_TITLES = {
    "commission": "Commissions",
    "net_and_commission": "Commission beside net winnings",
    "refund": "Refunds of commission",
    "marker": "Marker buttons",
    "settlement": "Settlements not recorded",
    "limits": "Table limits",
    "wagers": "Wagers",
    "losers": "Losing wagers",
    "rolls": "Play",
    "close": "The end of the session",
    "gap": "Gaps in the record",
    "after_gap": "Wagers after a gap",
    "unread": "Amounts not read",
    "unread_wager": "Wagers of unknown stake",
    "wager_unchecked": "Wagers that are never checked",
    "netting": "Losing wagers kept up",
    "time": "The order of times",
    "unused_number": "Stray numbers in the record",
    "unused_item": "Stray items in the record",
    "unused_value": "Stray values in the record",
}


class Listing(NamedTuple):
    """A stored sentence that ends in a list of names from the log, and how a report words it."""

    stored_start: str
    plain_start: str
    words: Mapping[str, str]  # by name


@dataclass(frozen=True, kw_only=True, eq=False)
class Wording:
    codes: Mapping[str, Code] = field(default_factory=dict)  # the game's own findings
    reasons: Mapping[str, str] = field(default_factory=dict)  # its own reasons for not checking
    checks_behind: Mapping[str, str] = field(default_factory=dict)  # by reason: the check that then goes untested
    check_titles: Mapping[str, str] = field(default_factory=dict)  # by reason: what went unchecked
    listings: tuple[Listing, ...] = ()
    round: str = "round"  # as in "won on a round of 7"
    played_for: str = "played for"  # as in "had not been played for"
    too_late: str = "after the betting had closed"
    no_such_spot: str = "it is not made on that number"
    # Whether a breach of a setting has that setting's basis, whatever the basis of the check that looks for it.
    cites_settings_alone: bool = False
    # A stack's arithmetic in the dealer's words, from its wagers and what the player's chips are worth.
    work_stack: Callable[[Sequence[Claim], Cents | None], str] | None = None

    def __deepcopy__(self, memo: object) -> "Wording":
        return self
