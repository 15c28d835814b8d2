"""A box's rows, laid out as hands.

Cards may be written as they fall or hand by hand, and a play's row may stand before or after them. So the hands are
laid out afresh from all the rows, and where two readings fit, the one that is correct dealing is taken.
"""

from mypy_extensions import mypyc_attr

from games.blackjack.hands import Hand, Move
from games.blackjack.house import House
from games.cards.deck import UNKNOWN, Card, Dealt
from games.log.events import Event


@mypyc_attr(allow_interpreted_subclasses=True)
class Box:
    __slots__ = ("_hands", "_house", "_is_muddled", "_opening", "dealt", "moves", "player")

    def __init__(self, player: str, house: House) -> None:
        self.player = player
        self._house = house
        self.dealt: dict[int, list[Dealt]] = {1: []}  # by the hand that each row names
        self.moves: list[Move] = []
        self._hands: list[Hand] | None = None
        self._opening: list[Dealt] = []
        self._is_muddled = False

    def deal(self, number: int, cards: tuple[Card, ...], row: Event) -> None:
        dealt = self.dealt.get(number)
        if dealt is None:
            dealt = self.dealt[number] = []
        for card in cards:
            dealt.append((card, row))
        self._hands = None

    def play(self, number: int, row: Event) -> None:
        self.moves.append(Move(row, number, len(self.dealt.get(number, []))))
        self._hands = None

    @property
    def hands(self) -> list[Hand]:
        return self._laid_out()

    @property
    def opening(self) -> list[Dealt]:
        """Its first two cards, or as many of them as the record has."""
        self._laid_out()
        return self._opening

    @property
    def first_two(self) -> tuple[Card, Card]:
        cards = [card for card, _ in self.opening] + [UNKNOWN, UNKNOWN]
        return (cards[0], cards[1])

    @property
    def is_muddled(self) -> bool:
        """Whether the rows do not show which cards made which hand, as where a split's row is missing."""
        self._laid_out()
        return self._is_muddled

    def _laid_out(self) -> list[Hand]:
        hands = self._hands
        if hands is not None:
            return hands
        self._is_muddled = False
        self._opening = self.dealt[1][:2]
        if self.moves or len(self.dealt) > 1:
            hands = self._lay_out_plays()
        else:
            hands = [Hand(1, self.dealt[1])]
            hands[0].recount()
        self._hands = hands
        return hands

    def _lay_out_plays(self) -> list[Hand]:
        splits = [move for move in self.moves if move.kind == "split"]
        if splits and self._is_written_as_it_lay(splits):
            hands = self._as_they_lay(splits)
        else:
            hands = self._as_they_fell(splits)
        named = [*self.dealt, *[move.number for move in self.moves]]
        if max(named) > len(hands):
            self._is_muddled = True
        for hand in hands:
            self._finish(hand, len(hands))
        return hands

    def _is_written_as_it_lay(self, splits: list[Move]) -> bool:
        """Whether each hand is written whole, with the card from the split first."""
        hands = [self.dealt.get(number, []) for number in range(1, len(splits) + 2)]
        if any(len(dealt) < 2 for dealt in hands):
            return False
        if len({dealt[0][0].points for dealt in hands} - {0}) > 1:
            return False
        first = hands[0]
        split_follows_pair = splits[0].dealt_before == 2
        if len(first) == 2:  # read as they fell, it would be left with one card
            is_pair = first[0][0].points == first[1][0].points
            self._is_muddled = is_pair and split_follows_pair
            return True
        if split_follows_pair:
            return False
        one = first[0][0].points
        other = first[1][0].points
        if one and other and one != other:
            return True
        pair_has_own_row = first[1][1] is not first[2][1]
        self._is_muddled = not pair_has_own_row  # both readings are correct dealing, and their totals differ
        return not pair_has_own_row

    def _as_they_lay(self, splits: list[Move]) -> list[Hand]:
        hands = [Hand(number, self.dealt[number]) for number in range(1, len(splits) + 2)]
        self._opening = [hands[0].dealt[0], hands[1].dealt[0]]
        are_aces = all(card.points == 1 for card, _ in self._opening)
        for place, move in enumerate(splits):
            pair = Hand(1, [hands[0].dealt[0], hands[place + 1].dealt[0]])
            pair.from_split = place > 0
            pair.split_aces = place > 0 and are_aces
            move.made_on(pair, 2, place + 1)
        for hand in hands:
            hand.from_split = True
            hand.split_aces = are_aces
        return hands

    def _as_they_fell(self, splits: list[Move]) -> list[Hand]:
        hands = [Hand(1, list(self.dealt[1]))]
        waiting = list(splits)
        while waiting:
            move = next((move for move in waiting if move.number <= len(hands)), None)
            if move is None:
                break
            waiting.remove(move)
            hands.append(self._split(hands[move.number - 1], move, len(hands)))
        return hands

    def _split(self, hand: Hand, move: Move, hands: int) -> Hand:
        own_cards = self.dealt.get(hands + 1, [])
        following = self._dealt_after(move)
        written_afterwards = not following and bool(own_cards)
        held = 2 if written_afterwards else max(2, len(hand.dealt) - following)
        move.made_on(hand, held, hands)
        if len(hand.dealt) < 2:
            self._is_muddled = self._is_muddled or bool(own_cards)
            new = Hand(hands + 1, list(own_cards))
        else:
            new = Hand(hands + 1, [hand.dealt.pop(1), *own_cards])
            new.split_aces = hand.dealt[0][0].points == 1 and new.dealt[0][0].points == 1
        hand.split_aces = hand.split_aces or new.split_aces
        hand.from_split = True
        new.from_split = True
        return new

    def _dealt_after(self, move: Move) -> int:
        return len(self.dealt.get(move.number, [])) - move.dealt_before

    def _finish(self, hand: Hand, hands: int) -> None:
        """Take its other plays, and count it."""
        most = 2 if hand.split_aces and not self._house.hit_split_aces else 0
        double_at = 0
        hand.recount()
        drawn = hand.count.counted
        for move in self.moves:
            if move.number != hand.number or move.kind == "split":
                continue
            following = self._dealt_after(move)
            held = max(2, min(drawn, len(hand.dealt) - following))
            if move.kind == "double" and not following:
                held = max(2, held - 1)  # its row was written after its card
            move.made_on(hand, held, hands)
            if move.kind == "double":
                hand.doubles = (*hand.doubles, move.row)
                double_at = held
            elif move.kind == "surrender":
                hand.surrendered = True
                most = held
            else:
                hand.took_even_money = True
        hand.recount(double_at=double_at, most=most)
