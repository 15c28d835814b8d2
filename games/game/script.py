"""What a game's simulator writes on: the rows of one session, and the mistakes planted in them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from typing import Any, NamedTuple

from games.log.events import Event
from games.log.vocabulary import Vocabulary
from games.money import Cents, format_money
from games.rulebooks.model import Rulebook

_PATIENCE = 12  # rounds for which a mistake waits for its chance before another takes its place


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """The sample play that is asked for."""

    rulebook: Rulebook
    seed: int = 1
    sessions: int = 1
    tables: int = 1
    first_table: int = 1
    rounds: int = 100  # in each session
    players: int = 6
    mistakes: int = 0  # in each session
    weights: tuple[float, ...] = ()  # for a crooked randomiser: how likely each of its results is
    start: datetime = datetime(2026, 3, 14, 20)
    bad_shuffle: str | None = None  # one of the simulator's, for a shoe that comes in halfway through each session


@dataclass(frozen=True, slots=True)
class Planted:
    """A mistake that was made on purpose, as the replay should find it."""

    line: int
    code: str
    effect: Cents
    player: str | None

    def as_dict(self) -> dict[str, Any]:
        return {"line": self.line, "code": self.code, "effect": format_money(self.effect), "player": self.player}


class _DueMistake(NamedTuple):
    code: str
    since_round: int


class Script:
    def __init__(self, plan: Plan, vocabulary: Vocabulary, random: Random, first_line: int, start: datetime) -> None:
        self.plan = plan
        self.book = plan.rulebook
        self.random = random
        self.now = start
        self.events: list[Event] = []
        self.planted: list[Planted] = []
        self._vocabulary = vocabulary
        self._first_line = first_line
        self._codes: Sequence[str] = ()
        self._schedule: list[int] = []  # the rounds at which mistakes will fall due, last first
        self._due: list[_DueMistake] = []

    def write(self, kind: str, **cells: Any) -> Event:
        line = self._first_line + len(self.events)
        row = self._vocabulary.event_type(line, self.now, kind, **cells)
        self.events.append(row)
        return row

    def wait(self, least: int, most: int) -> None:
        """Let some seconds pass."""
        self.now += timedelta(seconds=self.random.randint(least, most))

    def chance(self, percent: int) -> bool:
        return self.random.random() * 100 < percent

    def schedule_mistakes(self, codes: Sequence[str]) -> None:
        """Choose the rounds at which the plan's mistakes fall due. Each will be one of these."""
        self._codes = codes
        early_rounds = max(1, self.plan.rounds - _PATIENCE)
        self._schedule = [self.random.randrange(early_rounds) for _ in range(self.plan.mistakes)]
        self._schedule.sort(reverse=True)

    def rounds(self) -> Iterator[int]:
        """Counts the plan's rounds from 0. Mistakes fall due as it goes."""
        for this_round in range(self.plan.rounds):
            for place, mistake in enumerate(self._due):
                if this_round - mistake.since_round >= _PATIENCE:
                    self._due[place] = self._choose_mistake(this_round)
            while self._schedule and self._schedule[-1] <= this_round:
                self._due.append(self._choose_mistake(self._schedule.pop()))
            yield this_round

    def _choose_mistake(self, since_round: int) -> _DueMistake:
        return _DueMistake(self.random.choice(self._codes), since_round)

    def slips(self, code: str, findings: int = 1) -> bool:
        """Whether to make this mistake now. The caller then plants it. Further findings replace later mistakes."""
        further = findings - 1
        for mistake in self._due:
            if mistake.code == code and further <= len(self._schedule):
                self._due.remove(mistake)
                del self._schedule[:further]
                return True
        return False

    def plant(self, code: str, row: Event, effect: Cents = 0, player: str | None = None) -> None:
        """Say that the replay should find this on that row. ``effect`` is what the player gained."""
        self.planted.append(Planted(row.line, code, effect, player or row.player))
        if row.kind not in self._vocabulary.starts_round:
            camera = self.random.randint(11, 18)
            row.note = f"camera {camera} at {self.now:%H:%M:%S}"

    def plant_the_rest(self, wager: str, unit: Cents) -> None:
        """Mistakes that found no chance become payments to onlookers, which can be made at any time."""
        unplanted = len(self._due) + len(self._schedule)
        for onlooker in range(1, unplanted + 1):
            amount = unit * self.random.randint(5, 30)
            row = self.write("pay", player=f"seat-rail-{onlooker}", wager=wager, amount=amount)
            self.plant("paid_without_wager", row, amount)
        self._due = []
        self._schedule = []
