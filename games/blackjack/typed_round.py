"""A round of blackjack as the recorder follows it. No hand ends by itself: the reviewer says when the turn moves on."""

from collections import Counter
from collections.abc import Iterable

from games.blackjack.hands import Hand
from games.blackjack.house import house_of
from games.blackjack.rounds import Round
from games.blackjack.vocabulary import DEALER, INSURANCE, MAIN, PLAYS, UP_CARD_LAST
from games.cards.deck import NOT_SEEN, cards_of, hand_of
from games.cards.typed_round import DEAL_ORDER, NO_MORE_CARDS, Place, TypedRound
from games.game.shorthand import EntryError, RoundSoFar, Turn
from games.log.events import Event
from games.log.vocabulary import is_seat
from games.problems import quoted

_DEALERS = Place("", DEALER)
_MOST_HANDS = 4
_PLAY_KEYS = {"x": "double", "p": "split"}
_HOW_TO_PLAY = "A card is a hit. `/` goes on to the next hand, `x` doubles, `p` splits and `sur` surrenders."
_HOW_TO_NAME = "`3:k` gives a card to box 3 out of turn, and `d:k` to the dealer."


def boxes_with(bets: Iterable[Event]) -> list[str]:
    """Those that are dealt to, in their order."""
    return sorted((bet.player or "" for bet in bets if bet.wager == MAIN and is_seat(bet.player or "")), key=int)


class TypedHands(TypedRound):
    def __init__(self, so_far: RoundSoFar) -> None:
        self._round = Round(house_of(so_far.book))
        self._up_card_last = so_far.setup.get(DEAL_ORDER) == UP_CARD_LAST
        self._is_complete = so_far.is_complete
        self._hands = {box: ["1"] for box in boxes_with(so_far.wagers)}  # each box's, in the order of play
        self._held: Counter[Place] = Counter()
        self._dealt_in: set[Place] = set()  # those that wait for none of the round's first cards
        self._doubled_on: dict[Place, int] = {}  # how many cards each hand then had
        self._in_play: Place | None = None  # until play has begun, it is the first hand
        super().__init__(so_far)

    # Following the rows

    def see(self, row: Event) -> None:
        place = Place(row.player or "", hand_of(row) or "1")
        if row.kind == "deal" or row.kind in PLAYS:
            self._round.take(row)
            if place.player:
                self._hands.setdefault(place.player, ["1"])
        if row.kind == "deal":
            self._see_cards(place, len(cards_of(row)))
        elif row.kind == "split":
            self._see_split(place)
        elif row.kind == "double":
            self._doubled_on[place] = self._held[place]
            self._in_play = place
        elif row.kind == "note" and row.value == NO_MORE_CARDS and place.player:
            self._see_end_of(place)

    def is_for_next_round(self, bet: Event) -> bool:
        return bet.wager != INSURANCE and super().is_for_next_round(bet)

    def _see_cards(self, place: Place, count: int) -> None:
        self._held[place] += count
        at_first = 1 if place == _DEALERS else 2
        if self._held[place] >= at_first:
            self._dealt_in.add(place)
        if self._held[place] > at_first:
            self._in_play = place

    def _see_split(self, place: Place) -> None:
        """The new hand lies next to the one that was split, and is played after it."""
        hands = self._hands[place.player]
        new = Place(place.player, str(len(hands) + 1))
        hands.insert(hands.index(place.hand) + 1, new.hand)
        self._held[place] -= 1
        self._held[new] = 1
        self._in_play = place

    def _see_end_of(self, place: Place) -> None:
        if self._opening_place() == place:
            self._dealt_in.add(place)  # it was dealt short
            return
        places = self._places()
        self._in_play = places[places.index(place) + 1]

    def _places(self) -> list[Place]:
        in_boxes = [Place(box, hand) for box in sorted(self._hands, key=int) for hand in self._hands[box]]
        return [*in_boxes, _DEALERS]

    def _opening_place(self) -> Place | None:
        boxes = [place for place in self._places() if place.hand == "1" and place not in self._dealt_in]
        without_a_card = [place for place in boxes if not self._held[place]]
        dealers = [] if _DEALERS in self._dealt_in else [_DEALERS]
        in_order = [*without_a_card, *boxes, *dealers] if self._up_card_last else [*without_a_card, *dealers, *boxes]
        return in_order[0] if in_order else None

    def _current(self) -> Place:
        return self._opening_place() or self._in_play or self._places()[0]

    # Taking keys

    def place_named(self, name: str) -> Place:
        box, _, hand = name.removesuffix(":").partition(".")
        if box == "d":
            return _DEALERS
        if not is_seat(box):
            raise EntryError(f"{quoted(box)} is not a box. Use 1 to 20, or d for the dealer.")
        hands = self._hands.get(box, ["1"])
        if hand and hand not in hands:
            raise EntryError(f"Box {box} has no hand {hand}. If it was split, enter that first: {box} split.")
        if not hand and len(hands) > 1:
            raise EntryError(f"Box {box} has been split, so name the hand: {box}.1 or {box}.2.")
        return Place(box, hand or "1")

    def next_place(self, card: str) -> Place:
        if not self._hands:
            raise EntryError("No box has a bet, so none is dealt to. Enter the bets before n: 3m25, or 3m? if unread.")
        place = self._current()
        if self._opening_place():
            return place
        named = f"{self._typed(place)}:{card.lower()}"
        if card == NOT_SEEN and self._in_play is None and self._round.house.hole_card:
            raise EntryError(f"The hole card is typed when it is turned. For a hit that was not seen, type {named}")
        if self._is_finished(place):
            way_on = "Begin the next round with n" if place == _DEALERS else "Type / to go on to the next hand"
            raise EntryError(f"{self._title(place)} takes no more. {way_on}. If it got this card anyway, type {named}")
        return place

    def press(self, key: str, named: Place | None) -> None:
        if key in _PLAY_KEYS:
            self.play(_PLAY_KEYS[key], named)
            return
        if self.is_over:
            raise EntryError("This round is over. Begin the next with n.")
        place = named or self._current()
        if place == _DEALERS:
            self.record(event="note", value=NO_MORE_CARDS)
        elif place in self._places():
            self.record(event="note", player=place.player, hand=place.hand, value=NO_MORE_CARDS)
        else:
            raise EntryError(f"Box {place.player} is not in this round.")

    def play(self, kind: str, named: Place | None, amount: str = "") -> None:
        """Whether it is allowed is for the check to say."""
        place = named or self._current()
        if place == _DEALERS or (named is None and (self.is_over or self._opening_place())):
            raise EntryError(f"No box has the turn, so name one: 3 {kind.replace('_', ' ')}.")
        if self._held[place] < 2:
            raise EntryError(f"{self._title(place)} has not had two cards. Enter them first, with ? if not seen.")
        if kind == "split" and len(self._hands[place.player]) == _MOST_HANDS:
            raise EntryError(f"A log holds {_MOST_HANDS} hands for a box. Describe this in a note, and type gap.")
        self.record(event=kind, player=place.player, hand=place.hand, amount=amount)

    def _is_finished(self, place: Place) -> bool:
        """A card that is typed for such a hand is most likely the next one's."""
        hand = self._hand(place)
        if hand is None or self._held[place] < 2:
            return False
        if place in self._doubled_on:
            return self._held[place] > self._doubled_on[place]
        return hand.surrendered or hand.took_even_money or not (self.blind or hand.may_draw)

    # Saying where it stands

    def turn(self) -> Turn:
        place = self._current()
        title = self._title(place)
        if self._opening_place():
            card = "up card" if place == _DEALERS else f"{'second' if self._held[place] else 'first'} card"
            advice = "Leave out any hole card until it is turned. `?` is a card that was not seen."
            return Turn(f"Next: {title}, {card}", advice, place, is_opening=True)
        if place == _DEALERS:
            return self._dealers_turn()
        if self._is_finished(place):
            return Turn(f"{title} takes no more", f"`/` goes on to the next hand. {_HOW_TO_NAME}")
        if self._held[place] < 2:
            return Turn(f"Next: {title}, second card", _HOW_TO_NAME, place)
        if place in self._doubled_on:
            return Turn(f"Next: {title}, card for the double", _HOW_TO_NAME, place)
        return Turn(f"{title} to play", f"{_HOW_TO_PLAY} {_HOW_TO_NAME}", place)

    def _dealers_turn(self) -> Turn:
        if self._is_finished(_DEALERS):
            way_on = "`n` starts the next round" if self._is_complete else "`/` ends the round"
            return Turn("The dealer takes no more", f"If another card was drawn, `d:k` records it. {way_on}.")
        advice = f"`/` says that the dealer drew no more. {_HOW_TO_NAME}"
        place = None if self._is_complete else _DEALERS
        if self._held[_DEALERS] < 2:
            return Turn(f"Next: Dealer, {'hole' if self._round.house.hole_card else 'second'} card", advice, place)
        return Turn("Next: Dealer, any further card", advice, place)

    def _hand(self, place: Place) -> Hand | None:
        if place == _DEALERS:
            return self._round.dealer
        box = self._round.boxes.get(place.player)
        return next((hand for hand in box.hands if str(hand.number) == place.hand), None) if box else None

    def _is_split(self, place: Place) -> bool:
        return len(self._hands.get(place.player, ())) > 1

    def _title(self, place: Place) -> str:
        if place == _DEALERS:
            return "Dealer"
        return f"Box {place.player}, hand {place.hand}" if self._is_split(place) else f"Box {place.player}"

    def _typed(self, place: Place) -> str:
        return f"{place.player}.{place.hand}" if self._is_split(place) else place.player or "d"
