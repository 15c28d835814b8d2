"""A simulated session of sic bo."""

from typing import NamedTuple

from games.dice.simulation import choose_dice_set, throw_dice
from games.game.sample_floor import SampleFloor, SampleTable
from games.game.script import Script
from games.game.simulator import Simulator
from games.log.events import Event
from games.money import Cents, Rounding, format_money, parse_money
from games.rulebooks.model import Rulebook
from games.sic_bo.throws import FACES, Faces
from games.sic_bo.wagers.pay_table import pay_table_of
from games.simulation.floor import Floor
from games.table.terms import Terms

# In chips, each of which is the rulebook's unit, or 1.00 if that is more.
_MINIMUM = 10
_MAXIMUM = 1000
_STAKES_UNDER_POSTED_LIMITS = (10, 10, 20, 25, 50, 100)
_OTHER_STAKES = (2, 5, 5, 10, 20)
_POPULARITY = {"small": 5, "big": 5, "total": 4, "single": 3, "combination": 3}  # any other wager's is 1


class _Bet(NamedTuple):
    seat: str
    wager: str
    number: int | None


def _mistakes(book: Rulebook) -> list[str]:
    codes = ["overpaid", "overpaid", "underpaid", "underpaid", "win_not_paid", "loss_not_taken", "wrongly_paid"]
    if book.flag("checks.wager_late"):
        codes.append("wager_out_of_turn")
    if book.flag("checks.stake_outside_limits"):
        codes.append("stake_outside_limits")
    return codes


def _deal(script: Script) -> None:
    _Table(script).deal()


class _Table:
    def __init__(self, script: Script) -> None:
        book = script.book
        unit = parse_money(book.text("money.unit"))
        self._script = script
        self._floor = Floor(script)
        self._pay_table = pay_table_of(book)
        self._rounding = Rounding(unit, book.text("money.winnings_rounding"))
        self._most_payout = parse_money(book.text("money.most_payout", "0"))
        self._chip = max(unit, 100)
        self._offered = list(self._pay_table.terms.values())
        self._popularity = [_POPULARITY.get(terms.name, 1) for terms in self._offered]
        self._spots = {terms.name: sorted(terms.numbers, key=lambda number: number or 0) for terms in self._offered}
        self._stakes: dict[_Bet, Cents] = {}

    def deal(self) -> None:
        script = self._script
        script.write("setup", item="minimum", value=format_money(_MINIMUM * self._chip))
        script.write("setup", item="maximum", value=format_money(_MAXIMUM * self._chip))
        script.write("setup", item="settlements", value="all")
        script.write("setup", item="dice_set", value=choose_dice_set(script))
        self._floor.seat_everyone()
        for _ in script.rounds():
            self._floor.rotate_when_due()
            if script.chance(3):
                self._floor.seat_someone(script.random.choice(self._floor.seats))
            self._take_bets()
            throw, roll = self._shake()
            script.wait(5, 15)
            self._settle(throw, roll)
        script.plant_the_rest("small", self._chip)

    def _take_bets(self) -> None:
        script = self._script
        script.wait(15, 35)
        self._stakes = {}
        if not self._offered:
            return
        for seat in self._floor.seats:
            wagers = script.random.choices(self._offered, self._popularity, k=script.random.randint(0, 4))
            for terms in wagers:
                bet = _Bet(seat, terms.name, script.random.choice(self._spots[terms.name]))
                if bet not in self._stakes:
                    self._book(bet, terms)

    def _book(self, bet: _Bet, terms: Terms) -> None:
        script = self._script
        stake = self._choose_stake(terms)
        is_too_small = terms.posted_limits and script.slips("stake_outside_limits")
        if is_too_small:
            stake = _MINIMUM * self._chip // 2
        self._stakes[bet] = stake
        row = self._write("bet", bet, stake)
        if is_too_small:
            script.plant("stake_outside_limits", row)

    def _choose_stake(self, terms: Terms) -> Cents:
        chips = self._script.random.choice(_STAKES_UNDER_POSTED_LIMITS if terms.posted_limits else _OTHER_STAKES)
        stake = max(chips * self._chip, terms.least_stake)
        return min(stake, terms.most_stake or stake)

    def _shake(self) -> tuple[Faces, Event]:
        script = self._script
        script.wait(5, 10)
        if script.chance(1):
            script.write("no_roll", value="A die did not lie flat")
            script.wait(5, 10)
        dice = throw_dice(script, 3)
        die1, die2, die3 = dice
        roll = script.write("roll", die1=die1, die2=die2, die3=die3, total=sum(dice))
        return tuple(sorted(dice)), roll

    def _settle(self, throw: Faces, roll: Event) -> None:
        """Losers are cleared first. A player has one mistake at most, as two could cancel or look like netting."""
        losers: dict[str, list[_Bet]] = {seat: [] for seat in self._floor.seats}
        winners: dict[str, dict[_Bet, Cents]] = {seat: {} for seat in self._floor.seats}
        for bet, stake in self._stakes.items():
            due = self._due(bet, stake, throw)
            if due < 0:
                losers[bet.seat].append(bet)
            else:
                winners[bet.seat][bet] = due
        wronged = {seat for seat, lost in losers.items() if self._clear(lost)}
        for seat, won in winners.items():
            if self._most_payout and sum(won.values()) > self._most_payout:
                self._script.write("pay", player=seat, amount=self._most_payout, staff=self._floor.dealer(seat))
            elif seat in wronged:
                self._pay_rightly(won)
            elif won:
                self._pay(won, roll)
            elif not self._most_payout:
                self._perhaps_pay_late_bet(seat, throw)

    def _due(self, bet: _Bet, stake: Cents, throw: Faces) -> Cents:
        return self._pay_table.outcome(bet.wager, bet.number, throw).due(stake, self._rounding)

    def _clear(self, losers: list[_Bet]) -> bool:
        """Gives whether a mistake was made."""
        script = self._script
        if not losers:
            return False
        *others, last = losers
        for bet in others:
            self._write("take", bet, self._stakes[bet])
        stake = self._stakes[last]
        if script.slips("loss_not_taken"):
            script.plant("loss_not_taken", self._write("return", last), stake)
        elif script.slips("wrongly_paid"):
            script.plant("wrongly_paid", self._write("pay", last, stake), 2 * stake)
        else:
            self._write("take", last, stake)
            return False
        return True

    def _pay_rightly(self, winners: dict[_Bet, Cents]) -> None:
        for bet, won in winners.items():
            self._write("pay", bet, won)

    def _pay(self, winners: dict[_Bet, Cents], roll: Event) -> None:
        script = self._script
        bet, won = winners.popitem()
        self._pay_rightly(winners)
        if won and script.slips("win_not_paid"):
            script.plant("win_not_paid", roll, -won, bet.seat)
            return
        row = self._write("pay", bet, won)
        stake = self._stakes[bet]
        # The usual slip is a price that is one out.
        error = stake if won > stake else self._chip
        if script.slips("overpaid"):
            row.amount = won + error
            script.plant("overpaid", row, error)
        elif won > error and script.slips("underpaid"):
            row.amount = won - error
            script.plant("underpaid", row, -error)

    def _perhaps_pay_late_bet(self, seat: str, throw: Faces) -> None:
        """Chips that went on the winning total once the dice were seen."""
        script = self._script
        terms = self._pay_table.terms.get("total")
        bet = _Bet(seat, "total", sum(throw))
        if terms is None or bet.number not in terms.numbers or not script.slips("wager_out_of_turn", findings=2):
            return
        stake = self._choose_stake(terms)
        won = self._due(bet, stake, throw)
        late = self._write("bet", bet, stake)
        late.item = "late"
        script.plant("wager_out_of_turn", late)
        script.plant("wrongly_paid", self._write("pay", bet, won), won)

    def _write(self, kind: str, bet: _Bet, amount: Cents | None = None) -> Event:
        staff = self._floor.dealer(bet.seat)
        return self._script.write(kind, player=bet.seat, wager=bet.wager, number=bet.number, amount=amount, staff=staff)


SIMULATOR = Simulator(
    table_prefix="SB",
    mistakes=_mistakes,
    deal=_deal,
    sample_floor=SampleFloor(tables=[SampleTable(1, "Salon")], rounds=24, players=4),
    results=lambda book: [str(face) for face in FACES],
)
