"""Any run of roulette entries and undos gives the log that a simple model expects, and no finding."""

from copy import deepcopy
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import replace

from games import Session, check_session
from games.game.shorthand import EntryError
from games.log.events import NO_LIMITS
from games.recorder.entries import events_of
from games.recorder.ordering import in_log_order
from games.recorder.undoing import UndoableTable
from tests.games.test_recording_roulette import ONE_ZERO, ROULETTE, WORDS

START = datetime(2026, 3, 14, 20, tzinfo=UTC)
SEATS = st.sampled_from("12")
# What is typed, with its label, the numbers that it wins on here, and its price.
INSIDE = {
    "n17": ("Straight Up 17", {17}, 35),
    "n17-20": ("Split 17-20", {17, 20}, 17),
    "n16-21": ("Six Line 16-21", {17, 20}, 5),
}
WAGERS = INSIDE | {"b": ("Black", {17, 20}, 1)}


@dataclass
class Spin:
    number: int
    bets: list  # each a seat, what was typed, and cents
    takes_winners: bool
    is_settled: bool = False


@dataclass
class Model:
    every_wager: bool = False
    values: dict = field(default_factory=dict)
    spins: list = field(default_factory=list)
    down: list = field(default_factory=list)  # bets for the next spin

    def paid(self):
        settled = [spin for spin in self.spins if spin.is_settled]
        won = [(name, cents) for spin in settled for _, name, cents in spin.bets if spin.number in WAGERS[name][1]]
        return sum(cents * WAGERS[name][2] for name, cents in won)

    def log(self):
        rows = []
        for spin in self.spins:
            rows += [*_as_rows(spin.bets), spin.number]
        return rows + _as_rows(self.down)


def _as_rows(bets):
    return [(seat, WAGERS[name][0], cents) for seat, name, cents in bets]


def _as_the_model_has_it(row):
    return (row.player, WORDS.label(row.wager, row.number), row.amount) if row.wager else row.number


class Recorder(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.opening = [WORDS.event_type(0, START, "setup", item="settlements", value="some")]
        self.table = UndoableTable(ROULETTE, ONE_ZERO, self.opening, blind=False)
        self.model = Model()
        self.earlier = []  # for each act, the model before it and how many entries there were

    def enter(self, text):
        time = START + timedelta(seconds=len(self.table.entries))
        self.table.add([replace(row, time=time) for row in events_of(text, self.table.so_far(NO_LIMITS))])

    def act(self):
        self.earlier.append((deepcopy(self.model), len(self.table.entries)))

    def refused(self, text):
        with pytest.raises(EntryError):
            self.enter(text)

    @initialize(number=st.sampled_from([17, 20]))
    def begin(self, number):
        self.set_value("1", 5)
        self.spin(number)

    @rule(seat=SEATS, value=st.sampled_from([1, 5, 25]))
    def set_value(self, seat, value):
        self.act()
        self.enter(f"{seat}v{value}")
        self.model.values[seat] = value * 100

    @rule(seat=SEATS)
    def leave(self, seat):
        self.spin(17)
        self.act()
        self.enter(f"{seat} leave")
        self.model.values.pop(seat, None)

    @rule(every_wager=st.booleans())
    def change_the_way(self, every_wager):
        self.act()
        self.enter("all" if every_wager else "wins")
        self.model.every_wager = every_wager

    @rule(number=st.sampled_from([17, 20, 5]))
    def spin(self, number):
        self.act()
        self.enter(str(number))
        self.model.spins.append(Spin(number, self.model.down, not self.model.every_wager))
        self.model.down = []

    @rule(seat=SEATS, names=st.lists(st.sampled_from([*WAGERS]), min_size=1, max_size=3), cash=st.booleans())
    def chips(self, seat, names, cash):
        model = self.model
        last = model.spins[-1] if model.spins else None
        text = f"{seat} " + " ".join(f"{name} {'$' if cash else ''}2" for name in names)
        has_a_spin = model.every_wager or (last and last.takes_winners)
        if not has_a_spin or not (cash or seat in model.values):
            self.refused(text)
        elif model.every_wager or not last.is_settled:
            self.act()
            self.enter(text)
            bets = model.down if model.every_wager else last.bets
            bets += [(seat, name, 200 if cash else 2 * model.values[seat]) for name in names]

    @precondition(lambda self: self.model.spins)
    @rule()
    def confirm_all(self):
        self.act()
        while self.table.so_far(NO_LIMITS).questions():
            self.enter(".")
        self.model.spins[-1].is_settled = True

    @precondition(lambda self: self.earlier)
    @rule(acts=st.integers(1, 2))
    def undo(self, acts):
        for _ in self.earlier[-acts:]:
            self.model, entries = self.earlier.pop()
            while len(self.table.entries) > entries:
                self.table.undo()

    @invariant()
    def gives_the_log_of_the_model(self):
        rows = in_log_order(WORDS, [*self.opening, *(row for entry in self.table.entries for row in entry)])
        play = [row for row in rows if row.kind in ("bet", "spin")]
        assert [_as_the_model_has_it(row) for row in play] == self.model.log()
        assert sum(row.amount for row in rows if row.kind == "pay") == self.model.paid()
        assert self.table.so_far(NO_LIMITS).colours.values == self.model.values

        result = check_session(Session("R-1", "roulette", rows), ONE_ZERO)
        assert result.findings == []
        if any(spin.takes_winners for spin in self.model.spins):
            assert "losers" in [entry.check for entry in result.not_checked]


TestRecorder = Recorder.TestCase
TestRecorder.settings = settings(max_examples=40, stateful_step_count=25, deadline=None, derandomize=True)
