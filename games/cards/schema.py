"""What the rulebooks of the card games have in common."""

from games.rulebooks import kinds
from games.rulebooks.model import Rulebook
from games.rulebooks.settings import Setting, check, shared_settings

_DECKS_PATTERN = r"[1-9]|1[0-2]"
DECKS = kinds.Kind("a number of decks from 1 to 12", _DECKS_PATTERN)
OTHER_DECKS = kinds.list_of("numbers of decks from 1 to 12, such as [6, 8]", _DECKS_PATTERN, kinds.in_rising_order)

SECTION_TITLES = {"shoe": "The shoe"}


def card_settings(round_name: str = "round", *, has_commission: bool = True) -> tuple[Setting, ...]:
    return (
        *shared_settings(round_name, too_late="the cards are out", has_commission=has_commission),
        Setting("shoe.decks", DECKS, "Decks in the shoe"),
        Setting("shoe.other_decks", OTHER_DECKS, "Other numbers of decks that are allowed", required=False),
        check("draw_wrong", "Cards are drawn as the rules say"),
        check("shoe_nonconforming", "A shoe holds whole decks, and as many as are allowed"),
        check("shoe_not_shuffled", "New cards are shuffled before play"),
        check("shoe_repeated", "A shuffle leaves no run of the last shoe"),
    )


def decks_of(book: Rulebook) -> int:
    """Those for which the edges are worked out."""
    return int(book.text("shoe.decks"))


def decks_allowed(book: Rulebook) -> list[int]:
    return sorted({decks_of(book), *book.numbers("shoe.other_decks")})
