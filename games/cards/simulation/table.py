"""A simulated card table: its session, its stakes and its payments. A game gives the rounds."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import NamedTuple

from games.cards.simulation.shoe import Shoe
from games.game.script import Script
from games.log.events import Event
from games.money import Cents, Rounding, format_money, parse_money
from games.rulebooks.kinds import parse_ratio
from games.rulebooks.model import Rulebook
from games.simulation.floor import Floor

# In chips, each of which is the rulebook's unit, or 1.00 if that is more.
_MINIMUM = 10
_MAXIMUM = 5000
_MAIN_STAKES = (10, 15, 20, 25, 25, 35, 50, 100, 200)
_SIDE_STAKES = (5, 5, 10)
_VOID_PERCENT = 1


class Due(NamedTuple):
    """What one wager comes to."""

    wager: str
    stake: Cents
    amount: Cents  # to the player
    commission: Cents = 0  # that has been kept out of the amount


def common_mistakes(book: Rulebook) -> list[str]:
    codes = ["overpaid", "overpaid", "underpaid", "win_not_paid", "loss_not_taken", "wrongly_paid", "wrongly_taken"]
    return codes + checked(book, "stake_outside_limits", "draw_wrong", "draw_wrong")


def checked(book: Rulebook, *codes: str) -> list[str]:
    return [code for code in codes if book.flag(f"checks.{code}")]


class CardTable(ABC):
    def __init__(self, script: Script, shoe: Shoe, floor: Floor) -> None:
        book = script.book
        unit = parse_money(book.text("money.unit"))
        self.script = script
        self.book = book
        self.shoe = shoe
        self.floor = floor
        self.rounding = Rounding(unit, book.text("money.winnings_rounding"))
        self.chip = max(unit, 100)
        self.stakes: dict[str, dict[str, Cents]] = {}  # by seat and wager
        self.writes_each_card = script.chance(50)  # as it falls; or else each hand is written afterwards
        self._most_payout = parse_money(book.text("money.most_payout", "0"))
        # The most that a round pays is one stack. If the result is unknown too, the next round cannot be judged.
        self.may_spoil_result = not self._most_payout

    @abstractmethod
    def choose_wagers(self, seat: str) -> list[str]:
        """For the next round."""

    @abstractmethod
    def play_round(self, round_row: Event) -> None:
        """Deal the cards, and settle every wager."""

    @abstractmethod
    def deal_first_card(self) -> None:
        """Of a round that is about to be void."""

    def deal_session(self, usual_wager: str) -> None:
        script = self.script
        script.write("setup", item="minimum", value=format_money(_MINIMUM * self.chip))
        script.write("setup", item="maximum", value=format_money(_MAXIMUM * self.chip))
        self.shoe.write_setup()
        self.floor.seat_everyone()
        for this_round in script.rounds():
            self.floor.rotate_when_due()
            self.shoe.shuffle_when_due(this_round)
            if script.chance(3) and self.floor.seats:
                self.floor.seat_someone(script.random.choice(self.floor.seats))
            if script.chance(_VOID_PERCENT) and not script.plan.bad_shuffle:
                self._misdeal()
            self._take_bets()
            self.play_round(script.write("round"))
        script.plant_the_rest(usual_wager, self.chip)

    def write(
        self, kind: str, seat: str, wager: str | None = None, amount: Cents | None = None, **cells: object
    ) -> Event:
        staff = self.floor.dealer(seat)
        return self.script.write(kind, player=seat, wager=wager, amount=amount, staff=staff, **cells)

    def _misdeal(self) -> None:
        self._take_bets(may_slip=False)
        self.script.write("round")
        self.deal_first_card()
        self.script.write("void", value="A card was exposed")
        for seat, stakes in self.stakes.items():
            for wager in stakes:
                self.write("return", seat, wager)

    # Betting

    def _take_bets(self, *, may_slip: bool = True) -> None:
        self.script.wait(8, 20)
        self.stakes = {}
        for seat in self.floor.seats:
            for wager in self.choose_wagers(seat):
                self._book(seat, wager, may_slip=may_slip)
        self.script.wait(11, 18)

    def _book(self, seat: str, wager: str, *, may_slip: bool) -> None:
        script = self.script
        has_posted_limits = self.book.flag(f"wagers.{wager}.handling.posted_limits")
        chips = script.random.choice(_MAIN_STAKES if has_posted_limits else _SIDE_STAKES)
        stake = self.within_limits(wager, chips * self.chip)
        is_too_small = may_slip and has_posted_limits and script.slips("stake_outside_limits")
        if is_too_small:
            stake = _MINIMUM * self.chip // 2
        self.stakes.setdefault(seat, {})[wager] = stake
        row = self.write("bet", seat, wager, stake)
        if is_too_small:
            script.plant("stake_outside_limits", row)

    def within_limits(self, wager: str, stake: Cents) -> Cents:
        """The nearest stake that the rulebook allows."""
        least = parse_money(self.book.text(f"wagers.{wager}.stake.least", "0"))
        most = parse_money(self.book.text(f"wagers.{wager}.stake.most", "0"))
        stake = max(stake, least)
        return min(stake, most or stake)

    # Paying

    def winnings(self, wager: str, won_with: object, stake: Cents) -> Cents:
        return self.rounding.apply(stake * self.price(wager, won_with))

    def price(self, wager: str, won_with: object) -> Fraction:
        """``won_with`` is a key of the wager's pay table."""
        entry = self.book.entry(f"wagers.{wager}.pays", won_with)
        return parse_ratio(entry.text) if entry else Fraction(-1)

    def settle(self, seat: str, dues: list[Due], round_row: Event, *, may_slip: bool = True) -> None:
        """Losers are cleared first. A player has one mistake at most, as two could cancel or look like netting."""
        if self.is_over_most_payout(dues):
            for due in dues:
                if due.amount <= 0:
                    self.settle_rightly(seat, due)
            self.write("pay", seat, amount=self._most_payout)
            return
        for due in sorted(dues, key=lambda due: due.amount):
            if may_slip and self.slip(seat, due, round_row):
                may_slip = False
            else:
                self.settle_rightly(seat, due)

    def is_over_most_payout(self, dues: list[Due]) -> bool:
        won = sum(due.amount for due in dues if due.amount > 0)
        return 0 < self._most_payout < won

    def settle_rightly(self, seat: str, due: Due) -> None:
        """A stand-off needs no row."""
        if due.amount > 0:
            self.write("pay", seat, due.wager, due.amount)
        elif due.amount < 0:
            self.write("take", seat, due.wager, -due.amount)

    def slip(self, seat: str, due: Due, round_row: Event) -> bool:
        """Settle it wrongly, if such a mistake is due. Gives whether one was."""
        script = self.script
        wager, stake, amount, _ = due
        if amount > 0:
            return self._slip_on_winner(seat, due, round_row)
        if amount == -stake and script.slips("loss_not_taken"):
            script.plant("loss_not_taken", self.write("return", seat, wager), stake)
        elif amount in (0, -stake) and script.slips("wrongly_paid"):
            script.plant("wrongly_paid", self.write("pay", seat, wager, stake), stake - amount)
        else:
            return False
        return True

    def _slip_on_winner(self, seat: str, due: Due, round_row: Event) -> bool:
        script = self.script
        wager, stake, won, commission = due
        # The usual slips are a commission that is forgotten, a price that is one out, and a chip too many or too few.
        error = commission or (stake if won >= 2 * stake else 5 * self.chip)
        if script.slips("overpaid"):
            script.plant("overpaid", self.write("pay", seat, wager, won + error), error)
        elif won > error and script.slips("underpaid"):
            script.plant("underpaid", self.write("pay", seat, wager, won - error), -error)
        elif script.slips("wrongly_taken"):
            script.plant("wrongly_taken", self.write("take", seat, wager, stake), -won - stake)
        elif script.slips("win_not_paid"):
            script.plant("win_not_paid", round_row, -won, seat)
        else:
            return False
        return True
