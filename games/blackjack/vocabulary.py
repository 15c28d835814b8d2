"""The words of blackjack."""

import re
from collections.abc import Mapping

from games.blackjack.exports import HandExports
from games.blackjack.names import DEALER, INSURANCE, MAIN, MAIN_SPELLINGS
from games.cards.deck import hand_of
from games.cards.vocabulary import DEALING_EVENTS, ROUND_EVENTS, SHUFFLING_EVENTS, CardVocabulary
from games.log.cells import Cells, as_word, one_of
from games.log.events import Event
from games.log.vocabulary import BETTING_EVENTS, CLOSING_EVENTS, OPENING_EVENTS, SETTLING_EVENTS, Events

__all__ = ["DEALER", "INSURANCE", "MAIN", "PLAYS", "UP_CARD_LAST", "VOCABULARY", "BlackjackVocabulary"]

PLAYS: Events = dict.fromkeys(("split", "double", "surrender", "even_money"), ("player",))
UP_CARD_LAST = "up_last"  # the dealer's first card from the shoe is the hole card

_HAND_SPELLINGS = {"d": DEALER, "dealers": DEALER, "croupier": DEALER, "house": DEALER}
_NUMBERED_HAND = re.compile(r"(?:hand|h)_?([0-9])")


class BlackjackVocabulary(CardVocabulary):
    game_spellings = ("black_jack", "bj", "twenty_one")

    belongs_to_round = ROUND_EVENTS | frozenset(PLAYS)
    may_be_unread = CardVocabulary.may_be_unread | {"double"}
    events = {
        **OPENING_EVENTS,
        **SHUFFLING_EVENTS,
        **BETTING_EVENTS,
        **DEALING_EVENTS,
        **PLAYS,
        **SETTLING_EVENTS,
        **CLOSING_EVENTS,
    }
    setup_items = {
        **CardVocabulary.setup_items,
        "deal_order": one_of("a place for the up card", ("up_first", UP_CARD_LAST)),
    }

    hands = (DEALER, "1", "2", "3", "4")
    takes_hand = frozenset(("deal", "note", *PLAYS, *SETTLING_EVENTS))

    wager_titles: Mapping[str, str] = {
        MAIN: "Main wager",
        INSURANCE: "Insurance",
        "perfect_pairs": "Perfect Pairs",
        "twenty_one_plus_3": "21+3",
    }
    wager_aliases: Mapping[str, str] = {
        **{spelling: MAIN for spelling in MAIN_SPELLINGS if spelling != MAIN},
        "ins": INSURANCE,
        "perfect_pair": "perfect_pairs",
        "pp": "perfect_pairs",
        "21+3": "twenty_one_plus_3",
        "21_+_3": "twenty_one_plus_3",
        "21_plus_3": "twenty_one_plus_3",
        "twenty_one_plus_three": "twenty_one_plus_3",
    }

    hints: Mapping[str, str] = {
        **CardVocabulary.hints,
        "hand": "dealer, or the box's hand 1 to 4 after a split. Blank is hand 1.",
    }

    exports_may_skip_rounds = True  # no wager outlives a round

    def __init__(self) -> None:
        super().__init__()
        self.exports = HandExports()

    def read_hand(self, text: str) -> str:
        word = as_word(text)
        numbered = _NUMBERED_HAND.fullmatch(word)
        return super().read_hand(numbered[1] if numbered else _HAND_SPELLINGS.get(word, text))

    def read_own_cells(self, cells: Cells, row: Event) -> None:
        super().read_own_cells(cells, row)
        is_dealers = hand_of(row) == DEALER
        is_unreadable = "hand" in cells.filled and hand_of(row) is None
        if row.kind == "deal" and not is_dealers and not is_unreadable:
            cells.need("player", "A deal needs its box here, or dealer in the hand column.")
        elif is_dealers and (row.kind in PLAYS or row.kind in SETTLING_EVENTS):
            cells.fault("hand", f"A row of {row.kind} is for one of a box's hands. Use 1 to 4, or leave it blank.")


VOCABULARY = BlackjackVocabulary()
