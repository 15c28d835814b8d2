"""What a table system's export, with a row for each hand, can say about a round of blackjack."""

from collections.abc import Callable, Collection

from games.blackjack.exports.cells import DEALER_CARDS, HAND_CARDS, PLAY_WORDS, read_hand_cells
from games.blackjack.exports.rounds import ExportedRound
from games.cards.exports import CARD_WORDS, SHOE, CardExports
from games.log.exports import Lines, Meanings
from games.money import Cents

_SHOWING_DOUBLES = ("play", "doubled")


class HandExports(CardExports):
    read_apart = (HAND_CARDS, DEALER_CARDS)
    seen_with_wager = (
        SHOE, "hand", "play", "doubled", "surrendered", "total_stake", "insurance_stake", "insurance_paid",
    )  # fmt: skip
    needed_for_wager = ("player", "throw", "paid")
    titles = {
        **CardExports.titles,
        HAND_CARDS: "hand_cards: a blackjack hand, or one card of it",
        DEALER_CARDS: "dealer_cards: the up card first",
        "play": "play: double, split, surrender, even money",
        "doubled": "doubled: yes or no",
        "surrendered": "surrendered: yes or no",
        "stake": "stake: before any double",
        "total_stake": "total_stake: with any double",
    }
    choices = {"play": PLAY_WORDS, **dict.fromkeys(read_apart, CARD_WORDS)}

    def __init__(self) -> None:
        super().__init__(self.read_apart)

    def spell_out(self, cells: Meanings, in_file: Callable[[str], Collection[str]]) -> None:
        super().spell_out(cells, in_file)
        if HAND_CARDS in cells:
            read_hand_cells(cells)

    def rows_of_round(self, rows: Lines, cents: Callable[[int, str], Cents]) -> Lines:
        return ExportedRound(rows, cents).cards_and_plays()

    def wagers_of_round(self, rows: Lines, cents: Callable[[int, str], Cents], paid_is: str) -> Lines:
        return ExportedRound(rows, cents).wagers(paid_is)

    def why_no_row_for_round(self) -> str | None:
        return "A round of blackjack has several hands. Say that each row is a wager, and give each hand a row."

    def result_lacking(self, given: Collection[str]) -> str | None:
        stakes_given = [meaning for meaning in ("stake", "total_stake") if meaning in given]
        if not all(meaning in given for meaning in self.read_apart):
            return f"Say which columns hold the cards: {HAND_CARDS} and {DEALER_CARDS}."
        if not stakes_given:
            return "Say which column holds the stake, or the total_stake if a double is counted in."
        if len(stakes_given) == 1 and not any(meaning in given for meaning in _SHOWING_DOUBLES):
            return "Say which column shows a double: play, doubled, or total_stake beside stake."
        if ("insurance_stake" in given) != ("insurance_paid" in given):
            return "Insurance on a hand's row needs both insurance_stake and insurance_paid."
        return None
