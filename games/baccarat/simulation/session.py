"""A simulated session of baccarat."""

from fractions import Fraction

from games.baccarat.simulation.hands import LOSES, STANDS_OFF, Hands
from games.cards.simulation.shoe import Shoe, written
from games.cards.simulation.table import CardTable, Due, checked, common_mistakes
from games.game.script import Script
from games.log.events import Event
from games.money import Cents, Rounding, parse_money
from games.rulebooks.model import Rulebook
from games.simulation.floor import Floor

_HANDS = ("player", "banker")
_BEHIND_CUT_CARD = 14
# In percent of their chances.
_SITS_OUT = 10
_SIDE_BETS = 30


def mistakes_for(book: Rulebook) -> list[str]:
    has_commission = _commission_rate(book, "banker") > 0
    return common_mistakes(book) + checked(book, "result_wrong") + ["commission_wrong"] * has_commission


def deal(script: Script) -> None:
    _Table(script).deal_session("banker")


def _commission_rate(book: Rulebook, wager: str) -> Fraction:
    return Fraction(book.text(f"wagers.{wager}.commission.rate", "0%").removesuffix("%")) / 100


class _Table(CardTable):
    def __init__(self, script: Script) -> None:
        shoe = Shoe(script, behind_cut_card=_BEHIND_CUT_CARD, burns_by_first_card=True)
        super().__init__(script, shoe, Floor(script))
        book = self.book
        self._main_wagers = [wager for wager in book.wagers_judged if wager in _HANDS]
        self._side_wagers = [wager for wager in book.wagers_judged if wager not in _HANDS]
        self._commission_rounding = Rounding(self.rounding.unit, book.text("money.commission_rounding"))
        # One table takes commission out of the winnings. Another pays them whole, and collects it or marks it up.
        self._commission_note = script.random.choice((None, None, "Commission collected", "Commission marked"))
        self._hands = Hands()
        self._last_rows: dict[str, Event] = {}  # by hand

    def choose_wagers(self, seat: str) -> list[str]:
        script = self.script
        wagers = []
        if self._main_wagers and not script.chance(_SITS_OUT):
            wagers.append(script.random.choice(self._main_wagers))
        if self._side_wagers and script.chance(_SIDE_BETS):
            wagers.append(script.random.choice(self._side_wagers))
        return wagers

    def deal_first_card(self) -> None:
        self.script.write("deal", hand="player", cards=self.shoe.draw().text)

    def play_round(self, round_row: Event) -> None:
        is_known = self._deal_coup()
        self._declare(may_slip=is_known)
        self.script.wait(3, 8)
        for seat, stakes in self.stakes.items():
            dues = [self._due(wager, stake) for wager, stake in stakes.items()]
            self.settle(seat, dues, round_row, may_slip=is_known)

    # The cards

    def _deal_coup(self) -> bool:
        """Gives whether the right result is known, as it is not if Banker is denied a card."""
        script = self.script
        hands = self._hands = Hands()
        for hand in _HANDS * 2:
            self._draw(hand)
        if hands.player_draws:
            self._draw("player")
        should_draw = hands.banker_draws
        # It is Player's third card that makes the rule hard to remember.
        may_slip = len(hands.cards["player"]) == 3 and (self.may_spoil_result or not should_draw)
        slips = may_slip and script.slips("draw_wrong")
        if should_draw != slips:
            self._draw("banker")
        if not self.writes_each_card:
            for hand in _HANDS:
                self._write_cards(hand, first=0)
        if not slips:
            return True
        script.plant("draw_wrong", self._last_rows["banker"])
        del hands.cards["banker"][2:]  # a card too many is noticed, and the coup is paid as it stood
        return not should_draw

    def _draw(self, hand: str) -> None:
        self._hands.cards[hand].append(self.shoe.draw())
        if self.writes_each_card:
            self._write_cards(hand, first=-1)

    def _write_cards(self, hand: str, first: int) -> None:
        cards = self._hands.cards[hand][first:]
        self.script.wait(len(cards), 3 * len(cards))
        self._last_rows[hand] = self.script.write("deal", hand=hand, cards=written(cards))

    def _declare(self, *, may_slip: bool) -> None:
        script = self.script
        winner = self._hands.winner
        row = script.write("result", value=winner)
        if may_slip and script.slips("result_wrong"):
            row.value = "player" if winner == "banker" else "banker"
            script.plant("result_wrong", row)

    # The money

    def _due(self, wager: str, stake: Cents) -> Due:
        book = self.book
        verdict = self._hands.verdict_on(book.text(f"wagers.{wager}.play.mechanic"))
        bars_dragon_7 = book.text(f"wagers.{wager}.play.stands_off_on") == "three_card_7"
        if verdict == STANDS_OFF or (bars_dragon_7 and self._hands.wins_with_three_cards("banker", 7)):
            return Due(wager, stake, 0)
        if verdict == LOSES:
            return Due(wager, stake, -stake)
        commission = self._commission_on(wager, stake)
        return Due(wager, stake, self.winnings(wager, verdict, stake) - commission, commission)

    def _commission_on(self, wager: str, stake: Cents) -> Cents:
        rate = _commission_rate(self.book, wager)
        if not rate:
            return 0
        least = parse_money(self.book.text(f"wagers.{wager}.commission.least", "0"))
        return max(least, self._commission_rounding.apply(stake * rate))

    def settle_rightly(self, seat: str, due: Due) -> None:
        if due.commission and self._commission_note:
            self._pay_whole(seat, due)
        else:
            super().settle_rightly(seat, due)

    def slip(self, seat: str, due: Due, round_row: Event) -> bool:
        script = self.script
        if due.commission and script.slips("commission_wrong"):
            row = self._pay_whole(seat, due)
            row.commission = 2 * due.commission
            script.plant("commission_wrong", row, -due.commission)
            return True
        return super().slip(seat, due, round_row)

    def _pay_whole(self, seat: str, due: Due) -> Event:
        won = due.amount + due.commission
        return self.write("pay", seat, due.wager, won, commission=due.commission, note=self._commission_note)
