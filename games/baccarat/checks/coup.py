"""One coup as the record shows it, and as it should have stood."""

from typing import Final

from mypy_extensions import mypyc_attr

from games.baccarat.ruling import Ruling, Showing, next_hands, ruling_on
from games.baccarat.tableau import BANKER, PLAYER, Score
from games.cards.deck import Card, Dealt, cards_of, hand_of
from games.log.events import Event

_NO_CARDS: Final = Showing(0, None, None)


def total_of(cards: list[Card]) -> int | None:
    """None if one of them was not seen."""
    total = 0
    for card in cards:
        if not card.seen:
            return None
        total += card.points
    return total % 10


@mypyc_attr(allow_interpreted_subclasses=True)
class Coup:
    def __init__(self) -> None:
        self.hands: dict[str, list[Dealt]] = {PLAYER: [], BANKER: []}  # every card, with its row
        self.results: list[Event] = []
        self.is_whole = False  # it has ended, with all its rows
        self._ruling: Ruling | None = None

    def take(self, row: Event) -> None:
        """A ``deal`` or a ``result``."""
        if row.kind == "result":
            self.results.append(row)
            return
        dealt = self.hands[hand_of(row) or PLAYER]
        for card in cards_of(row):
            dealt.append((card, row))
        self._ruling = None

    def end(self, is_whole: bool) -> None:
        self.is_whole = is_whole
        self._ruling = None

    @property
    def has_cards(self) -> bool:
        return bool(self.hands[PLAYER] or self.hands[BANKER])

    @property
    def ruling(self) -> Ruling:
        ruling = self._ruling
        if ruling is None:
            ruling = ruling_on(self.showing(PLAYER), self.showing(BANKER), self.is_whole)
            self._ruling = ruling
        return ruling

    def showing(self, hand: str) -> Showing:
        dealt = self.hands[hand]
        count = len(dealt)
        if count < 2:
            return Showing(count, None, None) if count else _NO_CARDS
        first = dealt[0][0]
        second = dealt[1][0]
        first_two = (first.points + second.points) % 10 if first.seen and second.seen else None
        third = dealt[2][0].points % 10 if count > 2 and dealt[2][0].seen else None
        return Showing(min(count, 4), first_two, third)

    def next_hands(self) -> tuple[str | None, ...]:
        """Whose card is next, where None is nobody's. There is more than one answer only if a card was not seen."""
        return next_hands(self.showing(PLAYER), self.showing(BANKER))

    def cards(self, hand: str) -> list[Card]:
        return [card for card, _ in self.hands[hand]]

    def counted(self, hand: str) -> list[Card]:
        """Its cards, less any that are disregarded."""
        ruling = self.ruling
        wrong = ruling.wrong_draw
        if wrong and wrong.hand == hand:
            return self.cards(hand)[: wrong.right_cards]
        neither_draws = wrong is not None and wrong.hand == PLAYER and bool(ruling.falls)
        return self.cards(hand)[:2] if neither_draws else self.cards(hand)

    def total(self, hand: str) -> int | None:
        """Of the cards that count. None if there are none, or one was not seen."""
        cards = self.counted(hand)
        return total_of(cards) if cards else None

    def score(self, hand: str) -> Score | None:
        """How the hand should have ended, if that is known."""
        scores = {fall.player if hand == PLAYER else fall.banker for fall in self.ruling.falls}
        return scores.pop() if len(scores) == 1 else None

    def lacks_card(self, hand: str) -> bool:
        """Whether it should have drawn, and did not."""
        wrong = self.ruling.wrong_draw
        return wrong is not None and wrong.hand == hand and len(self.hands[hand]) < wrong.right_cards

    @property
    def declared(self) -> str | None:
        """None if no result was declared, or two that differ."""
        declared = {row.value for row in self.results}
        return declared.pop() if len(declared) == 1 else None

    @property
    def winner(self) -> str | None:
        """By the cards. Where they leave it open, it is what was declared, if that can be so."""
        ruling = self.ruling
        if ruling.winner is not None:
            return ruling.winner
        declared = self.declared
        return declared if declared in ruling.winners else None
