"""A simulated session of blackjack."""

from fractions import Fraction

from games.blackjack.simulation import strategy
from games.blackjack.simulation.hands import ACE, Hand, kind_of_pair, poker_hand
from games.cards.deck import CARDS_IN_DECK, Card
from games.cards.schema import decks_of
from games.cards.simulation.shoe import Shoe, written
from games.cards.simulation.table import CardTable, Due, checked, common_mistakes
from games.game.script import Script
from games.log.events import Event
from games.money import Cents
from games.rulebooks.model import Rulebook
from games.simulation.floor import Floor

_SIDE_WAGERS = ("perfect_pairs", "twenty_one_plus_3")
_BOXES = 7
# So that no round runs out of cards.
_BOXES_FOR_EACH_DECK = 4
_CARDS_KEPT_FOR_EACH_HAND = 7
_HARD_DOUBLES = {"hard_9_to_11": (9, 10, 11), "hard_10_or_11": (10, 11), "nothing": ()}
# In percent of their chances.
_SITS_OUT = 5
_SIDE_BETS = 20
_INSURES = 30
_SPLITS_ON_A_WHIM = 4
_DOUBLES_FOR_LESS = 10


def mistakes_for(book: Rulebook) -> list[str]:
    return common_mistakes(book) + checked(book, "play_not_allowed")


def deal(script: Script) -> None:
    _Table(script).deal_session("main")


class _Table(CardTable):
    def __init__(self, script: Script) -> None:
        book = script.book
        boxes = min(script.plan.players, _BOXES_FOR_EACH_DECK * decks_of(book))
        a_quarter = decks_of(book) * CARDS_IN_DECK // 4
        behind_cut_card = max(a_quarter, _CARDS_KEPT_FOR_EACH_HAND * (boxes + 1))
        shoe = Shoe(script, behind_cut_card=behind_cut_card, burns_by_first_card=False)
        super().__init__(script, shoe, Floor(script, places=_BOXES))
        self.floor.seats = self.floor.seats[:boxes]
        self._has_hole_card = book.flag("play.hole_card")
        self._takes_all_stakes = book.text("play.dealer_blackjack_takes") == "all_stakes"
        self._dealer = Hand([])
        self._boxes: dict[str, list[Hand]] = {}
        self._side_dues: dict[str, list[Due]] = {}

    def choose_wagers(self, seat: str) -> list[str]:
        script = self.script
        if seat != self.floor.seats[0] and script.chance(_SITS_OUT):
            return []
        offered = [wager for wager in _SIDE_WAGERS if wager in self.book.wagers_judged]
        return ["main", *(wager for wager in offered if script.chance(_SIDE_BETS))]

    def deal_first_card(self) -> None:
        self.script.write("deal", player=next(iter(self.stakes)), cards=self.shoe.draw().text)

    def play_round(self, round_row: Event) -> None:
        self._deal_two_cards_each()
        self._side_dues = {seat: self._side_wagers_of(seat) for seat in self._boxes}
        if self._dealer.cards[0].points == ACE:
            self._offer_insurance()
        # Where a blackjack takes only the original stakes, a dealer with a hole card looks at it first.
        ends_at_once = self._dealer.is_blackjack and not self._takes_all_stakes
        if not ends_at_once:
            for seat in list(self._boxes):
                self._play_box(seat)
                self._clear_if_bust(seat, round_row)
        is_known = self._play_dealers_hand()
        self.script.wait(3, 8)
        for seat in reversed(self._boxes):
            self._settle_box(seat, round_row, may_slip=is_known)

    # The cards

    def _deal_two_cards_each(self) -> None:
        self._boxes = {seat: [Hand([], stakes["main"])] for seat, stakes in self.stakes.items()}
        self._dealer = Hand([])
        first_hands = {seat: hands[0] for seat, hands in self._boxes.items()}
        for seat, hand in first_hands.items():
            self._deal_first_cards(seat, hand)
        self._deal_first_cards(None, self._dealer)
        for seat, hand in first_hands.items():
            self._deal_first_cards(seat, hand)
        if self._has_hole_card:
            self._dealer.cards.append(self.shoe.draw())
        if not self.writes_each_card:
            for seat, hand in first_hands.items():
                self._write_cards(seat, hand, hand.cards)
            self._write_cards(None, self._dealer, self._dealer.cards[:1])

    def _deal_first_cards(self, seat: str | None, hand: Hand) -> None:
        card = self.shoe.draw()
        hand.cards.append(card)
        if self.writes_each_card:
            self._write_cards(seat, hand, [card])

    def _hit(self, seat: str | None, hand: Hand) -> Event:
        card = self.shoe.draw()
        hand.cards.append(card)
        return self._write_cards(seat, hand, [card])

    def _write_cards(self, seat: str | None, hand: Hand, cards: list[Card]) -> Event:
        self.script.wait(1, 2)
        name = _name_of(hand) if seat else "dealer"
        return self.script.write("deal", player=seat, hand=name, cards=written(cards))

    # The players' turns

    @property
    def _up(self) -> int:
        points = self._dealer.cards[0].points
        return 11 if points == ACE else points

    def _offer_insurance(self) -> None:
        book = self.book
        has_even_money = book.flag("play.even_money") and self.price("main", "blackjack") == Fraction(3, 2)
        for seat, (hand,) in self._boxes.items():
            if hand.is_blackjack and has_even_money and self.script.chance(50):
                hand.took_even_money = True
                self.script.write("even_money", player=seat)
            elif "insurance" in book.wagers_judged and self.script.chance(_INSURES):
                self._insure(seat, hand)

    def _insure(self, seat: str, hand: Hand) -> None:
        stake = self._half_in_chips(hand.stake)
        if stake and stake == self.within_limits("insurance", stake):
            self.stakes[seat]["insurance"] = stake
            self.write("bet", seat, "insurance", stake)

    def _half_in_chips(self, stake: Cents) -> Cents:
        unit = self.rounding.unit
        return stake // 2 // unit * unit

    def _play_box(self, seat: str) -> None:
        hands = self._boxes[seat]
        first = hands[0]
        if self.book.flag("play.surrender") and strategy.wants_to_surrender(first, self._up):
            first.has_surrendered = True
            self.script.write("surrender", player=seat)
            return
        for hand in hands:  # a split adds to them
            self._play_hand(seat, hand)

    def _play_hand(self, seat: str, hand: Hand) -> None:
        script = self.script
        if len(hand.cards) == 1:
            self._hit(seat, hand)
        while self._may_split(seat, hand) and self._chooses_to_split(hand):
            self._split(seat, hand)
        if hand.is_split_ace and not self.book.flag("play.hit_split_aces"):
            return
        if self._may_double(hand) and strategy.wants_to_double(hand, self._up):
            self._double(seat, hand)
            return
        while strategy.wants_a_card(hand, self._up):
            if len(hand.cards) > 2 and script.slips("play_not_allowed"):
                script.plant("play_not_allowed", self._double(seat, hand))
                return
            self._hit(seat, hand)

    def _may_split(self, seat: str, hand: Hand) -> bool:
        if hand.is_split_ace and not self.book.flag("play.resplit_aces"):
            return False
        return hand.is_pair and len(self._boxes[seat]) < int(self.book.text("play.most_hands"))

    def _chooses_to_split(self, hand: Hand) -> bool:
        return strategy.wants_to_split(hand, self._up) or self.script.chance(_SPLITS_ON_A_WHIM)

    def _split(self, seat: str, hand: Hand) -> None:
        hands = self._boxes[seat]
        self.script.write("split", player=seat, hand=_name_of(hand))
        hand.is_split = True
        hands.append(Hand([hand.cards.pop()], hand.stake, number=len(hands) + 1, is_split=True))
        self._hit(seat, hand)

    def _may_double(self, hand: Hand) -> bool:
        if hand.is_split_ace or (hand.is_split and not self.book.flag("play.double_after_split")):
            return False
        totals = _HARD_DOUBLES.get(self.book.text("play.double_on"))
        return totals is None or (hand.total in totals and not hand.is_soft)

    def _double(self, seat: str, hand: Hand) -> Event:
        less = None
        if self.book.flag("play.double_for_less") and self.script.chance(_DOUBLES_FOR_LESS):
            less = self._half_in_chips(hand.stake) or None
        row = self.script.write("double", player=seat, hand=_name_of(hand), amount=less)
        hand.stake += less or hand.stake
        self._hit(seat, hand)
        return row

    def _clear_if_bust(self, seat: str, round_row: Event) -> None:
        """A box with nothing else to wait for is taken before the next one plays."""
        hands = self._boxes[seat]
        if len(hands) == 1 and hands[0].is_bust and len(self.stakes[seat]) == 1:
            self._settle_box(seat, round_row, may_slip=True)
            del self._boxes[seat]

    # The dealer's turn

    def _play_dealers_hand(self) -> bool:
        """Gives whether the right result is known, as it is not if the dealer stops too soon."""
        script = self.script
        dealer = self._dealer
        hands = [hand for box in self._boxes.values() for hand in box]
        if not self._has_hole_card:
            dealer.cards.append(self.shoe.draw())
        last_row = self._write_cards(None, dealer, dealer.cards[1:])
        if not any(map(_waits_for_dealer, hands)):
            return True
        while self._dealer_must_draw():
            if dealer.total >= 16 and self.may_spoil_result and script.slips("draw_wrong"):
                script.plant("draw_wrong", last_row)
                return False
            last_row = self._hit(None, dealer)
        if dealer.total == 17 and script.slips("draw_wrong"):
            script.plant("draw_wrong", self._hit(None, dealer))
            dealer.cards.pop()  # it is noticed, and the hand is paid as it stood
        return True

    def _dealer_must_draw(self) -> bool:
        dealer = self._dealer
        if dealer.total == 17 and dealer.is_soft:
            return self.book.flag("play.dealer_hits_soft_17")
        return dealer.total < 17

    # The money

    def _side_wagers_of(self, seat: str) -> list[Due]:
        first, second = self._boxes[seat][0].cards
        winning = {
            "perfect_pairs": kind_of_pair(first, second),
            "twenty_one_plus_3": poker_hand([first, second, self._dealer.cards[0]]),
        }
        return [self._side_due(seat, wager, winning[wager]) for wager in _SIDE_WAGERS if wager in self.stakes[seat]]

    def _side_due(self, seat: str, wager: str, won_with: str | None) -> Due:
        stake = self.stakes[seat][wager]
        return Due(wager, stake, self.winnings(wager, won_with, stake) if won_with else -stake)

    def _settle_box(self, seat: str, round_row: Event, *, may_slip: bool) -> None:
        hands = self._boxes[seat]
        dues = list(self._side_dues[seat])
        if "insurance" in self.stakes[seat]:
            dues.append(self._side_due(seat, "insurance", "any" if self._dealer.is_blackjack else None))
        amounts = self._amounts_by_hand(seat)
        main = Due("main", sum(hand.stake for hand in hands), sum(amounts))
        if len(hands) == 1 or self.is_over_most_payout([*dues, main]):
            self.settle(seat, [*dues, main], round_row, may_slip=may_slip)
            return
        for hand, amount in zip(hands, amounts, strict=True):
            if amount:
                self.write("pay" if amount > 0 else "take", seat, "main", abs(amount), hand=_name_of(hand))
        self.settle(seat, dues, round_row, may_slip=False)

    def _amounts_by_hand(self, seat: str) -> list[Cents]:
        hands = self._boxes[seat]
        amounts = [self._amount_on(hand) for hand in hands]
        if self._dealer.is_blackjack and not self._takes_all_stakes:
            beaten = [place for place, hand in enumerate(hands) if _waits_for_dealer(hand)]
            for place in beaten:
                amounts[place] = -self.stakes[seat]["main"] if place == beaten[0] else 0
        return amounts

    def _amount_on(self, hand: Hand) -> Cents:
        dealer = self._dealer
        if hand.took_even_money:
            return hand.stake
        if hand.is_blackjack:
            return 0 if dealer.is_blackjack else self.winnings("main", "blackjack", hand.stake)
        if hand.is_bust or dealer.is_blackjack:
            return -hand.stake
        if hand.has_surrendered:
            return self.rounding.divide(-hand.stake, 2)
        if dealer.is_bust or hand.total > dealer.total:
            return self.winnings("main", "win", hand.stake)
        return 0 if hand.total == dealer.total else -hand.stake


def _waits_for_dealer(hand: Hand) -> bool:
    return not (hand.is_bust or hand.has_surrendered or hand.is_blackjack)


def _name_of(hand: Hand) -> str | None:
    return str(hand.number) if hand.is_split else None
