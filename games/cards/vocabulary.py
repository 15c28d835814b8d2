"""The words of a game that is dealt from a shoe."""

from collections.abc import Mapping, Sequence
from functools import partial

from games.cards.deck import cards_of, hand_of
from games.cards.events import CardEvent
from games.cards.reading import read_cards
from games.log.cells import Cells, one_of, read_id, whole_number
from games.log.events import Event
from games.log.vocabulary import COMMON_SETUP_ITEMS, Events, SetupItems, Vocabulary

SHUFFLING_EVENTS: Events = {"shuffle": (), "burn": ()}
DEALING_EVENTS: Events = {"round": (), "deal": ("cards",), "void": ()}
ROUND_EVENTS = frozenset(("deal", "void"))  # a game adds its own to these
FIRST_HAND = "1"  # of a box, where a row names none

CONTINUOUS = "continuous"
SHUFFLERS = ("hand", "batch", "automatic", "machine", "preshuffled", "none", CONTINUOUS)
SHOE_ITEMS: SetupItems = {
    "decks": whole_number("a number of decks", 1, 99),
    "card_set": read_id,
    "card_count": whole_number("a count of cards", 0, 9999),
    "shuffler": one_of("a way to shuffle", SHUFFLERS),
}

NONCONFORMING = "shoe_nonconforming"
NOT_SHUFFLED = "shoe_not_shuffled"
REPEATED = "shoe_repeated"
COUNTED = "counted"  # its shuffle was on the record, and no gap since
_read_any_cards = partial(read_cards, ten_values=True)
# With these a feed takes a shoe into its next session.
CARRIED_ITEMS: SetupItems = {
    "last_shoe": _read_any_cards,
    "this_shoe": _read_any_cards,
    "this_shoe_unplaced": _read_any_cards,
    "this_shoe_is": one_of("what is known of a shoe", (COUNTED, NONCONFORMING, NOT_SHUFFLED, REPEATED)),
}


class CardVocabulary(Vocabulary):
    """A game gives its ``events``, its wagers and ``read_hand``."""

    starts_round = frozenset({"round"})
    belongs_to_round = ROUND_EVENTS
    voids_own_round = frozenset({"void"})
    ends_round = frozenset({"shuffle"})
    has_one_dealer = True
    as_result_came = "As the cards came out"

    event_type = CardEvent
    column_spellings = {"card": "cards"}
    setup_items = {**SHOE_ITEMS, **COMMON_SETUP_ITEMS}
    hints: Mapping[str, str] = {"cards": "Such as 8H 10C. Suits may be left out, and ? is a card that was not seen."}
    text_columns: tuple[str, ...] = ("cards",)

    hands: tuple[str, ...] = ()  # the words of the ``hand`` column
    takes_hand = frozenset({"deal"})  # the events that may name one
    takes_cards = frozenset({"deal", "burn"})
    has_ten_values = False  # whether 0 is a card

    def __init__(self) -> None:
        self.own_columns = {"hand": self.read_hand, "cards": self.read_cards}
        self.result_name = self.round_name
        self.setup_items = {**self.setup_items, **CARRIED_ITEMS}
        super().__init__()

    def read_hand(self, text: str) -> str:
        return one_of("a hand", self.hands)(text)

    def read_cards(self, text: str) -> str:
        return read_cards(text, ten_values=self.has_ten_values)

    def choices(self) -> dict[str, list[str]]:
        choices = super().choices()
        items = [item for item in choices["item"] if item not in CARRIED_ITEMS]
        return choices | {"hand": [*self.hands], "item": items}

    def read_own_cells(self, cells: Cells, row: Event) -> None:
        super().read_own_cells(cells, row)
        if not row.kind:
            return
        if cards_of(row) and row.kind not in self.takes_cards:
            cells.fault("cards", f"A row of {row.kind} has no cards. Put them on a deal row.")
        if hand_of(row) and row.kind not in self.takes_hand:
            cells.fault("hand", f"A row of {row.kind} has no hand. Leave the cell blank.")

    def result_of(self, rows: Sequence[Event]) -> tuple[object, ...]:
        """Each hand's cards, and the round's other rows. It is the same however the cards are spread over rows."""
        hands: dict[tuple[str, str], list[str]] = {}
        others = []
        for row in rows[1:]:
            hand = (row.player or "", hand_of(row) or FIRST_HAND)
            if row.kind == "deal":
                hands.setdefault(hand, []).extend(card.text for card in cards_of(row))
            else:
                declared = "" if row.kind in self.voids_own_round else row.value or ""
                others.append((row.kind, *hand, declared))
        dealt = [("deal", *hand, " ".join(cards)) for hand, cards in hands.items()]
        return tuple(fact for entry in sorted(dealt + others) for fact in entry)
