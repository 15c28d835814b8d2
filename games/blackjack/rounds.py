"""The cards and plays of one round, as far as its rows go."""

from collections.abc import Iterable
from typing import Final

from mypy_extensions import mypyc_attr

from games.blackjack.boxes import Box
from games.blackjack.hands import Hand, Move
from games.blackjack.house import House
from games.blackjack.plays import UNSURE, refusal
from games.blackjack.totals import AT_ANY_17, AT_HARD_17
from games.blackjack.verdicts import verdict_of, waits_for_dealer
from games.blackjack.vocabulary import DEALER, PLAYS
from games.cards.deck import UNKNOWN, Card, cards_of, hand_of
from games.log.events import Event

_NUMBERS: Final[dict[str | None, int]] = {None: 1, "1": 1, "2": 2, "3": 3, "4": 4}


def hand_number(row: Event) -> int:
    return _NUMBERS.get(hand_of(row), 1)


@mypyc_attr(allow_interpreted_subclasses=True)
class Round:
    def __init__(self, house: House) -> None:
        self.house = house
        self.boxes: dict[str, Box] = {}  # by player, in the order of their first rows
        self._dealer = Hand(0, [])
        self._dealer_is_counted = False

    def take(self, row: Event) -> None:
        """A ``deal``, or a play."""
        hand = hand_of(row)
        if hand == DEALER:
            for card in cards_of(row):
                self._dealer.dealt.append((card, row))
            self._dealer_is_counted = False
            return
        player = row.player or ""
        box = self.boxes.get(player)
        if box is None:
            box = self.boxes[player] = Box(player, self.house)
        if row.kind == "deal":
            box.deal(_NUMBERS[hand], cards_of(row), row)
        else:
            box.play(_NUMBERS[hand], row)

    @property
    def dealer(self) -> Hand:
        if not self._dealer_is_counted:
            self._dealer.recount(AT_HARD_17 if self.house.dealer_hits_soft_17 else AT_ANY_17)
            self._dealer_is_counted = True
        return self._dealer

    @property
    def up_card(self) -> Card:
        dealt = self._dealer.dealt
        return dealt[0][0] if dealt else UNKNOWN

    def waiting(self) -> list[bool | None]:
        """For each hand, whether it waits for the dealer to draw."""
        return [None if box.is_muddled else waits_for_dealer(hand) for box in self.boxes.values() for hand in box.hands]

    @property
    def dealer_must_draw(self) -> bool:
        """The dealer's hand lacks a card, and a hand may be waiting for it."""
        return self.dealer.must_draw and any(waits is not False for waits in self.waiting())

    def verdict(self, hand: Hand) -> str | None:
        if any(box.is_muddled and hand in box.hands for box in self.boxes.values()):
            return None
        return verdict_of(hand, self.dealer.count)

    def plays_open(self, player: str, hand: Hand) -> list[str]:
        """The plays that the house allows on one of a box's hands now. An unseen card rules none out."""
        if len(hand.dealt) != 2:
            return []
        allowed = []
        for kind in PLAYS:
            move = Move(Event(0, None, kind, player), hand.number, 0)
            move.made_on(hand, 2, len(self.boxes[player].hands))
            if refusal(self.house, move, self.up_card) in (None, UNSURE):
                allowed.append(kind)
        return allowed


def round_of(rows: Iterable[Event], house: House) -> Round:
    """From any of a round's rows. Those that are no card or play are passed over."""
    dealt = Round(house)
    for row in rows:
        if row.kind == "deal" or row.kind in PLAYS:
            dealt.take(row)
    return dealt
