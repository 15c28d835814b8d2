"""How findings are put into words at a card table. A game adds its own to each of these."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from games.cards.deck import Card
from games.findings import Code
from games.table.wording import Wording

CARD_WORDING = Wording(
    codes={
        "draw_wrong": Code("Wrong draw", "high"),
        "shoe_nonconforming": Code("Shoe does not conform", "high"),
        "shoe_not_shuffled": Code("Shoe not shuffled", "high"),
        "shoe_repeated": Code("Shoe repeated", "high"),
    },
    reasons={
        "cards": "A card was not seen or not recorded, and what turns on it was not judged.",
        "suits": "A card's suit or rank was not recorded, and this wager turns on it.",
        "wrong_draw": "After a wrong draw, the right result cannot be known.",
        "no_round": "A row of the deal came with no round in progress, so it was not judged.",
        "shoe_start": (
            "The shoe's shuffle is not on the record, or a gap has come since. Its cards were not counted, "
            "and it may not have been compared with the last shoe."
        ),
        "shoe_order": "Some cards, or their places in the shoe, are not known. A run among them may have been missed.",
        "shoe_suits": "Some cards have no suit or no rank, so the shoe's cards were counted only by rank or value.",
    },
    check_titles={
        "cards": "Cards not seen",
        "suits": "Suits and ranks",
        "wrong_draw": "Wagers after a wrong draw",
        "no_round": "Cards outside a round",
        "shoe_start": "Shoes with no shuffle on the record",
        "shoe_order": "The order of the shoe",
        "shoe_suits": "The suits in the shoe",
    },
    checks_behind={"shoe_start": "shoe_nonconforming", "shoe_order": "shoe_not_shuffled"},
    cites_settings_alone=True,
    too_late="after the cards were out",
)

_LARGE_NUMBERS = ((10**12, "trillion"), (10**9, "billion"), (10**6, "million"))


class Extent(NamedTuple):
    cards: int
    first_line: int
    last_line: int
    rounds: int


AS_NEW_DECK = "came in the order of a new deck"


def as_last_shoe(line: int, *, is_reversed: bool) -> str:
    """``line`` is the one on which the run starts in the last shoe."""
    how = "in reverse" if is_reversed else "in the same order"
    return f"had come {how} in the last shoe (from line {line})"


def proof_of_run(cards: Sequence[Card], chance: Fraction) -> str:
    return f"The first {len(cards)} were {_shown(cards)}. {_by_chance(chance)}"


def describe_run(extent: Extent, how: str, round_name: str) -> str:
    lines = f"lines {extent.first_line} to {extent.last_line}"
    if extent.first_line == extent.last_line:
        lines = f"line {extent.first_line}"
    run = f"{extent.cards} cards, on {lines}, {how}."
    if not extent.rounds:
        return run
    return f"{run} They touched {extent.rounds} {round_name}{'' if extent.rounds == 1 else 's'}."


def _shown(cards: Sequence[Card]) -> str:
    return " ".join(card.shown for card in cards)


def _by_chance(chance: Fraction) -> str:
    """Rounded down to one figure, so that it stays a bound."""
    figures = str(int(1 / chance))
    shoes = int(figures[0]) * 10 ** (len(figures) - 1)
    size, name = next(large for large in _LARGE_NUMBERS if shoes >= large[0])
    return f"The chance of such a run is less than 1 in {shoes // size:,} {name} shuffled shoes."
