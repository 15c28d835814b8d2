"""The demo's tables, as the games declare them, and dealing and uploading play at them."""

import io
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

import games
from audit.core import jobs
from audit.core.models import Job, Session, Table
from audit.core.services.tables import save_table
from audit.intake.services.uploads import receive_log
from audit.rulebooks.models import Rulebook
from audit.rulebooks.services import versions
from compliance.sample_data.accounts import account
from games.custody.uses import KIND_OF_ITEM
from games.game import Game
from games.game.sample_floor import SampleTable
from games.game.script import Plan
from games.logs import write_log
from games.registry import GAMES
from games.simulation.run import simulate

_MINIMUM = 500  # cents
_MAXIMUM = 500_000
_ASSIGNED_FOR = timedelta(days=70)  # longer than any sample play goes back


@dataclass(frozen=True)
class DemoTable:
    game: Game
    declared: SampleTable

    @property
    def code(self) -> str:
        return self.game.load_simulator().table_code(self.declared.number)

    def open(self, *, in_use: bool = True) -> Table:
        """Put it on the floor, with its own rulebook if it has one. A demo from an earlier release gains it too."""
        settings = {"game": self.game.name, "pit": self.declared.pit, "in_use": in_use}
        table, is_new = Table.objects.get_or_create(code=self.code, defaults=settings)
        if is_new and in_use:
            table.minimum = _MINIMUM
            table.maximum = _MAXIMUM
            table.cameras = f"{self.declared.number}1, {self.declared.number}2"
            save_table(account("admin"), table)
        if is_new and self.declared.rulebook:
            versions.assign(
                account("compliance"),
                rulebook=Rulebook.objects.get(name=self.declared.rulebook),
                table=table,
                starts=timezone.now().replace(microsecond=0) - _ASSIGNED_FOR,
                reason="This table is dealt by the house's own rules.",
            )
        return table

    def deal(
        self,
        start: datetime,
        *,
        seed: int,
        mistakes: int = 0,
        rounds: int | None = None,
        players: int | None = None,
        weights: tuple[float, ...] = (),
        bad_shuffle: str | None = None,
    ) -> games.Session:
        """Its times are by the clock on the wall."""
        usual = self.game.load_simulator().sample_floor
        plan = Plan(
            rulebook=games.load_rulebook(self.declared.rulebook or self.game.rules.default_rulebook),
            seed=seed,
            first_table=self.declared.number,
            rounds=rounds or usual.rounds,
            players=usual.players if players is None else players,
            mistakes=mistakes,
            weights=weights,
            bad_shuffle=bad_shuffle,
            start=start.replace(tzinfo=None),
        )
        session, _ = next(simulate(self.game, plan))
        for row in session.events:
            if row.item in KIND_OF_ITEM:  # three digits alone would now and then put one set on two tables
                row.value = f"{row.value}-{seed % 1000:03d}"
        return session


def demo_tables() -> list[DemoTable]:
    """Those with everyday play."""
    return [DemoTable(game, table) for game in GAMES.values() for table in game.load_simulator().sample_floor.tables]


def seldom_audited_table() -> DemoTable:
    """It has no play in the last week, so that the plan has a table to ask for."""
    return DemoTable(demo_tables()[0].game, SampleTable(7, "Salon"))


def log_of(session: games.Session) -> bytes:
    out = io.StringIO()
    write_log(((session.table, event) for event in session.events), out)
    return out.getvalue().encode()


def upload(play: Iterable[games.Session], name: str) -> list[Session]:
    """Each session as a file of its own. They are checked at once."""
    ids = []
    for session in play:
        received = receive_log(log_of(session), f"{session.table}-{name}", account("recorder"))
        ids += received.sessions
    run_checks()
    return list(Session.objects.filter(pk__in=ids).order_by("id"))


def run_checks() -> None:
    for job in Job.objects.filter(kind="check", state=Job.State.QUEUED):
        jobs.run(job.pk)
