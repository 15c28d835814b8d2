"""A simulated craps crew: it books wagers, throws and settles, and slips when the script says so.

It asks the rulebook's mechanics what a throw means, but keeps its own layout, apart from the replay's.
"""

from dataclasses import dataclass
from fractions import Fraction

from games.craps.wagers import mechanics_of
from games.craps.wagers.base import SEVEN, Dice, Position, Turn, next_point
from games.craps.wagers.odds import Odds
from games.log.events import Event
from games.log.vocabulary import DEALERS
from games.money import Cents, Rounding, parse_money
from games.registry import GAMES
from games.rulebooks.model import Rulebook
from games.simulation.floor import Floor
from games.simulation.script import Script
from games.table.outcomes import Fate, Outcome


@dataclass(slots=True)
class Chips:
    player: str
    wager: str
    number: int | None
    stake: Cents = 0
    call: str | None = None
    progress: frozenset[int] | None = None
    just_won: bool = False


class CrapsDealer:
    def __init__(self, script: Script, floor: Floor, book: Rulebook) -> None:
        self.script = script
        self.book = book
        self.mechanics = mechanics_of(book)
        self.terms = GAMES[book.game].terms(book)
        self.unit = parse_money(book.text("money.unit"))
        self.minimum = self.unit * script.random.choice((5, 10, 10, 15, 25))
        self.maximum = self.minimum * 200
        self.turn = Turn(None, new_shooter=True, after_seven=True)
        self.chips: dict[tuple[str, str, int | None], Chips] = {}
        self._floor = floor
        self._rounding = Rounding(self.unit, book.text("money.winnings_rounding"))
        self._puck_slipped = False

    def find(self, player: str, wager: str, number: int | None = None) -> Chips | None:
        return self.chips.get((player, wager, number))

    def held(self, player: str, *wagers: str) -> list[Chips]:
        return [each for each in self.chips.values() if each.player == player and (not wagers or each.wager in wagers)]

    def may_bet(self, wager: str, number: int | None) -> bool:
        mechanic = self.mechanics.get(wager)
        return mechanic is not None and number in mechanic.numbers and not mechanic.out_of_turn(number, self.turn)

    def bet(self, player: str, wager: str, stake: Cents, number: int | None = None) -> Event | None:
        """Book a wager, or add to one. None where the rules do not allow it now."""
        if not self.may_bet(wager, number):
            return None
        chips = self.chips.setdefault((player, wager, number), Chips(player, wager, number))
        terms, old = self.terms[wager], chips.stake
        chips.stake += stake
        row = self._write("bet", chips, amount=stake)
        if terms.marker != "none" and not old:
            row.marker = terms.marker
        if terms.commission and not terms.commission.on_win_only:
            row.commission = terms.commission.owed_on_raise(number, old, chips.stake, None)[0]
        self._slip_on_bet(row, chips)
        return row

    def back_with_odds(self, base: Chips) -> None:
        name, number = f"{base.wager}_odds", base.number or self.turn.point
        odds = self.mechanics.get(name)
        if number is None or not isinstance(odds, Odds) or self.find(base.player, name, base.number):
            return
        most = odds.most(number, base.stake)
        step = odds.win(number).ratio.denominator * self.unit
        too_much = self.script.slips("odds_over_limit")
        row = self.bet(base.player, name, most + 5 * step if too_much else most - most % step, base.number)
        if row and too_much:
            self.script.plant("odds_over_limit", row)

    def take_down(self, chips: Chips) -> None:
        self._write("remove", chips)
        del self.chips[chips.player, chips.wager, chips.number]

    def call(self, chips: Chips, call: str) -> None:
        if self.terms[chips.wager].callable:
            chips.call = None if call == "normal" else call
            self._write("call", chips, value=call, marker=chips.call or "none")

    def throw(self) -> None:
        script, point = self.script, self.turn.point
        die1, die2 = script.throw()
        total = die1 + die2
        roll = script.write("roll", die1=die1, die2=die2, total=total, puck=str(point or "off"))
        self._puck_slipped = bool(point) and not self._puck_slipped and script.slips("puck_wrong")
        if self._puck_slipped:
            roll.puck = "off"
            script.plant("puck_wrong", roll)
        script.wait(3, 12)
        self._settle(roll, Dice(total, min(die1, die2)))
        following = next_point(point, total, self.book.numbers("play.points"))
        self.turn = Turn(following, bool(point) and total == SEVEN, total == SEVEN)

    def _slip_on_bet(self, row: Event, chips: Chips) -> None:
        script = self.script
        if row.commission and script.slips("commission_wrong"):
            script.plant("commission_wrong", row, row.commission)
            row.commission = 0
        elif row.marker and script.slips("marker_wrong"):
            row.marker = "none"
            script.plant("marker_wrong", row)
        elif chips.wager == "field" and row.amount and row.amount >= self.minimum:
            for code, manner in (("wager_out_of_turn", "late"), ("wager_verbal", "verbal")):
                if row.item is None and script.slips(code):
                    row.item = manner
                    script.plant(code, row)

    def _settle(self, roll: Event, dice: Dice) -> None:
        point = self.turn.point
        decided: dict[tuple[Fate, str], list[tuple[Chips, Outcome]]] = {}
        moving = []
        for key, chips in list(self.chips.items()):
            chips.just_won = False
            mechanic = self.mechanics[chips.wager]
            share = Fraction(1, 2) if self.terms[chips.wager].divided else None
            outcome = mechanic.outcome(Position(chips.number, share, chips.progress), point, dice)
            if outcome is None or outcome.fate is Fate.STANDS_OFF:
                continue
            if chips.call == "off" or (mechanic.off_on_come_out and not point and chips.call is None):
                if isinstance(mechanic, Odds):
                    self._write("return", self.chips.pop(key))
            elif outcome.fate is Fate.MOVES:
                chips.progress = outcome.progress
                moving += [(self.chips.pop(key), outcome.number)] if outcome.number else []
            else:
                decided.setdefault((outcome.fate, chips.player), []).append((self.chips.pop(key), outcome))
        for (fate, player), wagers in sorted(decided.items(), key=lambda entry: entry[0][0] is Fate.WINS):
            (self._pay if fate is Fate.WINS else self._take)(player, wagers, roll)
        for chips, number in moving:
            chips.number = number
            self.chips[chips.player, chips.wager, chips.number] = chips

    def _take(self, player: str, losers: list[tuple[Chips, Outcome]], roll: Event) -> None:
        script = self.script
        if len(losers) > 1 and script.chance(60):
            script.write("take", player=player, staff=self._floor.dealer(player))
            return
        for chips, outcome in losers:
            lost = -self._due(chips, outcome)
            if script.slips("loss_not_taken"):
                script.plant("loss_not_taken", self._write("return", chips), lost)
            elif chips.wager == "field" and script.slips("wrongly_paid"):
                script.plant("wrongly_paid", self._write("pay", chips, amount=chips.stake), chips.stake + lost)
            else:
                self._write("take", chips, amount=lost)

    def _pay(self, player: str, winners: list[tuple[Chips, Outcome]], roll: Event) -> None:
        script = self.script
        if (
            len(winners) > 1
            and not any(self.terms[chips.wager].commission for chips, _ in winners)
            and script.chance(50)
        ):
            stack = sum(self._due(chips, outcome) for chips, outcome in winners)
            script.write("pay", player=player, amount=stack, staff=self._floor.dealer(player))
            for chips, _ in winners:
                self._leave_up(chips)
            return
        for chips, outcome in winners:
            terms, due = self.terms[chips.wager], self._due(chips, outcome)
            plain = terms.commission is None and due > 2 * self.unit
            if plain and script.slips("win_not_paid"):
                script.plant("win_not_paid", roll, -due, player)
            elif plain and script.slips("wrongly_taken"):
                script.plant("wrongly_taken", self._write("take", chips), -due - chips.stake)
                continue
            else:
                row = self._write("pay", chips, amount=due)
                if terms.commission and (terms.left_up or terms.commission.on_win_only):
                    row.commission = terms.commission.owed(chips.number, chips.stake)[0]
                if player == DEALERS:  # a tip goes into the box
                    row.value = "down"
                if plain:
                    self._slip_on_pay(row, due)
                if row.value:
                    continue
            self._leave_up(chips)

    def _slip_on_pay(self, row: Event, due: Cents) -> None:
        script = self.script
        for code, sign in (("overpaid", 1), ("underpaid", -1)):
            if script.slips(code):
                chips = [count for count in (1, 2, 5, 10, 25) if count * self.unit < due]
                error = sign * self.unit * script.random.choice(chips)
                row.amount = due + error
                script.plant(code, row, error)
                if script.chance(20):
                    script.write("adjust", player=row.player, amount=-error, staff=row.staff)
                return

    def _leave_up(self, chips: Chips) -> None:
        if self.terms[chips.wager].left_up:
            chips.just_won = True
            self.chips[chips.player, chips.wager, chips.number] = chips

    def _due(self, chips: Chips, outcome: Outcome) -> Cents:
        return outcome.right_amounts(chips.stake, self._rounding)[0]

    def _write(self, kind: str, chips: Chips, **cells: object) -> Event:
        if chips.wager == "hop" and chips.number:
            cells["die1"], cells["die2"] = faces = divmod(chips.number, 10)
            cells["total"] = sum(faces)
        staff = self._floor.dealer(chips.player)
        return self.script.write(
            kind, player=chips.player, wager=chips.wager, number=chips.number, staff=staff, **cells
        )
