"""A coup as the recorder follows it."""

from games.baccarat.checks.coup import Coup
from games.baccarat.tableau import BANKER, HANDS, PLAYER, TIE
from games.baccarat.vocabulary import IN_PAIRS
from games.cards.typed_round import DEAL_ORDER, NO_MORE_CARDS, Place, TypedRound
from games.game.shorthand import EntryError, RoundSoFar, Turn
from games.log.events import Event

_BY_LETTER = {"p": PLAYER, "b": BANKER, "t": TIE}
_PAIRS = ("player_pair", "banker_pair")  # some houses settle these before any third card
_NAME_IT = "`p5` or `b5` gives a card to that hand"
_END_IT = "`wp`, `wb` or `wt` is the result that was declared, and `/` says that no more were dealt"


class TypedCoup(TypedRound):
    def __init__(self, so_far: RoundSoFar) -> None:
        self._coup = Coup()
        self._in_pairs = so_far.setup.get(DEAL_ORDER) == IN_PAIRS
        super().__init__(so_far)

    def see(self, row: Event) -> None:
        if row.kind == "deal":
            self._coup.take(row)
        elif row.kind == "result" or (row.kind in ("pay", "take", "return") and row.wager not in _PAIRS):
            self.is_over = True

    def place_named(self, name: str) -> Place:
        return Place("", _BY_LETTER[name[0]])

    def next_place(self, card: str) -> Place:
        hand = self._opening_hand() or self._third_card_due()
        if hand:
            return Place("", hand)
        if self.blind or len(self._coup.next_hands()) > 1:
            raise EntryError(f"Say whose third card it is: p{card.lower()} for Player, or b{card.lower()} for Banker.")
        raise EntryError(
            f"The rules call for no more cards. If one was dealt, say whose: p{card.lower()} or b{card.lower()}. "
            "Begin the next coup with n."
        )

    def deal(self, card: str, named: Place | None) -> None:
        if named and self.rows and len(self._coup.hands[named.hand]) >= 3:
            raise EntryError(f"That gives {named.hand.title()} a fourth card. If it was dealt, enter it by itself.")
        super().deal(card, named)

    def press(self, key: str, named: Place | None) -> None:
        if key == "/":
            self.record(event="note", value=NO_MORE_CARDS)
        else:
            self.record(event="result", value=_BY_LETTER[key[-1]])

    def turn(self) -> Turn:
        if hand := self._opening_hand():
            card = "second" if self._coup.hands[hand] else "first"
            advice = "`p8k b3q` gives the cards hand by hand, and `?` is one that was not seen."
            return Turn(f"Next: {hand.title()}'s {card} card", advice, ("", hand), is_opening=True)
        if hand := self._third_card_due():
            advice = f"If it went otherwise, {_NAME_IT}; {_END_IT}."
            return Turn(f"Next, by the rules: {hand.title()}'s third card", advice, ("", hand))
        if self.blind or len(self._coup.next_hands()) > 1:
            return Turn("Any third cards, then the result", f"{_NAME_IT}; {_END_IT}.")
        return Turn("Next: the result", f"`wp`, `wb` or `wt`, as it was declared. If more were dealt, {_NAME_IT}.")

    def _opening_hand(self) -> str | None:
        counts = {hand: len(self._coup.hands[hand]) for hand in HANDS}
        lacking = [hand for hand in HANDS if counts[hand] < 2]
        if not lacking:
            return None
        return lacking[0] if self._in_pairs else min(lacking, key=lambda hand: counts[hand])

    def _third_card_due(self) -> str | None:
        hands = self._coup.next_hands()
        return hands[0] if len(hands) == 1 and not self.blind else None
