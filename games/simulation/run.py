"""A plan for sample play, and the sessions that it gives."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from games.log.events import Session
from games.rulebooks.model import Rulebook
from games.simulation import craps, hazard
from games.simulation.floor import Floor
from games.simulation.script import Planted, Script

MOST_PLAYERS = 14


class _Simulator(NamedTuple):
    table_prefix: str
    mistakes: Callable[[Rulebook], Sequence[str]]
    deal: Callable[[Script, Floor, Rulebook, int], None]


_SIMULATORS = {
    "craps": _Simulator("CR", craps.mistakes_for, craps.deal),
    "hazard": _Simulator("HZ", hazard.mistakes_for, hazard.deal),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    rulebook: Rulebook
    seed: int = 1
    sessions: int = 1
    tables: int = 1
    first_table: int = 1
    rolls: int = 100  # in each session
    players: int = 6
    mistakes: int = 0  # in each session
    weights: tuple[float, ...] = ()  # of the six faces, for loaded dice
    start: datetime = datetime(2026, 3, 14, 20)


def simulate(plan: Plan) -> Iterator[tuple[Session, list[Planted]]]:
    """Each session with its planted mistakes. Lines are those of one file that holds the sessions in turn."""
    simulator = _SIMULATORS[plan.rulebook.game]
    line = 2
    free_from: dict[str, datetime] = {}
    for index in range(plan.sessions):
        table = f"{simulator.table_prefix}-{plan.first_table + index % plan.tables}"
        script = Script(Random(f"{plan.seed}/{index}"), line, free_from.get(table, plan.start), plan.weights)
        script.schedule(plan.mistakes, plan.rolls, simulator.mistakes(plan.rulebook))
        script.write("open", value=plan.rulebook.game, note="Sample data")
        script.write("setup", item="settlements", value="all")
        simulator.deal(script, Floor(script, plan.players), plan.rulebook, plan.rolls)
        script.wait(20, 60)
        script.write("close")
        line += len(script.events)
        free_from[table] = script.now + timedelta(minutes=30)
        yield Session(table, plan.rulebook.game, script.events), sorted(script.planted, key=lambda each: each.line)
