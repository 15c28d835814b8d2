"""A simulated session of Hazard."""

from games.dice.simulation import CREW, choose_dice_set, faces, throw_dice
from games.game.sample_floor import SampleFloor, SampleTable
from games.game.script import Script
from games.game.simulator import Simulator
from games.hazard.throws import Ending, Round, throw
from games.log.events import Event
from games.money import Cents
from games.rulebooks.model import Rulebook
from games.simulation.floor import Floor

_CHIP = 100


def _mistakes(book: Rulebook) -> list[str]:
    checked = [code for code in ("stake_not_covered", "knock_missing") if book.flag(f"checks.{code}")]
    return ["overpaid", "underpaid", "win_not_paid", "loss_not_taken", *checked]


def _deal(script: Script) -> None:
    _Table(script).deal()


class _Table:
    def __init__(self, script: Script) -> None:
        self._script = script
        self._floor = Floor(script, CREW)
        self._casters_beaten = 0
        self._stakes: dict[str, Cents] = {}  # against the caster, by seat

    @property
    def _caster(self) -> str:
        seats = self._floor.seats
        return seats[self._casters_beaten % len(seats)]

    def deal(self) -> None:
        script = self._script
        script.write("setup", item="dice_set", value=choose_dice_set(script))
        self._floor.seat_everyone()
        state: Round | Ending | None = None
        for throws_so_far in script.rounds():
            self._floor.rotate_when_due()
            forgot_to_knock = False
            if not isinstance(state, Round):
                self._stake()
                state = self._start_round()
                # The first round always has its knock, or the record would not seem to hold knocks at all.
                forgot_to_knock = throws_so_far > 0 and script.slips("knock_missing")
                if not forgot_to_knock:
                    script.write("knock")
            script.wait(8, 25)
            die1, die2 = throw_dice(script)
            roll = script.write("roll", die1=die1, die2=die2, total=die1 + die2)
            if forgot_to_knock:
                script.plant("knock_missing", roll, player=self._caster)
            state = throw(script.book, state, die1 + die2)
            if isinstance(state, Ending):
                self._end_round(roll, state)
        script.plant_the_rest("against", _CHIP)

    def _stake(self) -> None:
        script = self._script
        self._stakes = {}
        for seat in self._floor.seats:
            if seat != self._caster and script.chance(70):
                self._stakes[seat] = _CHIP * script.random.choice((5, 10, 20, 25))
        falls_short = bool(self._stakes) and script.slips("stake_not_covered")
        spare_chips = -2 if falls_short else script.random.choice((5, 10, 20))
        cover = sum(self._stakes.values()) + spare_chips * _CHIP

        script.wait(10, 30)
        script.write("shooter", player=self._caster)
        last_bet = self._write("bet", self._caster, "caster", cover)
        for seat, stake in self._stakes.items():
            last_bet = self._write("bet", seat, "against", stake)
        if falls_short:
            script.plant("stake_not_covered", last_bet)

    def _start_round(self) -> Round:
        script = self._script
        if not script.book.flag("play.main_called"):
            return Round()
        main = script.random.choice(script.book.numbers("play.mains"))
        script.write("setup", item="main", value=str(main))
        return Round(main)

    def _end_round(self, roll: Event, ending: Ending) -> None:
        self._script.wait(3, 12)
        to_caster = 1 if ending.caster_wins else -1
        self._settle(roll, self._caster, "caster", to_caster * sum(self._stakes.values()))
        for seat, stake in self._stakes.items():
            self._settle(roll, seat, "against", -to_caster * stake)
        if not ending.caster_wins:
            self._casters_beaten += 1

    def _settle(self, roll: Event, seat: str, wager: str, due: Cents) -> None:
        if due > 0:
            self._pay(roll, seat, wager, due)
        elif due < 0:
            self._take(seat, wager, -due)

    def _pay(self, roll: Event, seat: str, wager: str, won: Cents) -> None:
        script = self._script
        if script.slips("win_not_paid"):
            script.plant("win_not_paid", roll, -won, seat)
            return
        row = self._write("pay", seat, wager, won)
        for code, error in (("overpaid", 2 * _CHIP), ("underpaid", -2 * _CHIP)):
            if script.slips(code):
                row.amount = won + error
                script.plant(code, row, error)
                return

    def _take(self, seat: str, wager: str, lost: Cents) -> None:
        if self._script.slips("loss_not_taken"):
            row = self._write("return", seat, wager)
            self._script.plant("loss_not_taken", row, lost)
        else:
            self._write("take", seat, wager, lost)

    def _write(self, kind: str, seat: str, wager: str, amount: Cents | None = None) -> Event:
        return self._script.write(kind, player=seat, wager=wager, amount=amount, staff=self._floor.dealer(seat))


SIMULATOR = Simulator(
    table_prefix="HZ",
    mistakes=_mistakes,
    deal=_deal,
    sample_floor=SampleFloor(tables=[SampleTable(1, "Salon")]),
    results=faces,
)
