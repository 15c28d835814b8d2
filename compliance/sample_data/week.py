"""A sample week of play, in every state of review."""

from collections.abc import Iterator
from datetime import date, timedelta
from random import Random

from django.utils import timezone

import games
from audit.core import calendar
from audit.core.models import Session
from compliance.sample_data.floor import DemoTable, upload
from compliance.sample_data.reviews import review

DAYS = 7
_TABLES_IN_A_SHIFT = 2  # however many games there are, so that the demo starts as soon
_SEEDS = 10**6


def fill_in(today: date, tables: list[DemoTable]) -> None:
    """Each of the last seven gaming days that has no play yet."""
    for days_ago in reversed(range(DAYS)):
        day = today - timedelta(days=days_ago)
        if not Session.objects.filter(day=day).exists():
            play = filter(_has_ended, _play_of(day, tables))
            sessions = upload(play, f"sample-{day}.csv")
            review(sessions, days_ago, Random(day.toordinal()))


def _play_of(day: date, tables: list[DemoTable]) -> Iterator[games.Session]:
    """Some of the ordinary tables in each shift, and each with a rulebook of its own in the first."""
    random = Random(day.toordinal())
    shift_starts = [calendar.moment_in(day, start) for start in calendar.shifts().values()]
    ordinary = [table for table in tables if not table.declared.rulebook]
    for shift_start in shift_starts:
        for table in random.sample(ordinary, min(_TABLES_IN_A_SHIFT, len(ordinary))):
            start = shift_start + timedelta(minutes=random.randrange(0, 20, 5))
            session = table.deal(start, seed=random.randrange(_SEEDS), mistakes=random.choice((0, 0, 1, 2, 3, 4)))
            if random.random() < 0.2:  # nobody filled in the checklist
                checklist = table.game.load_simulator().sample_floor.checklist
                session.events = [row for row in session.events if row.item not in checklist]
            yield session
    for table in tables:
        if table.declared.rulebook:
            yield table.deal(shift_starts[0], seed=random.randrange(_SEEDS), mistakes=random.choice((0, 1, 2)))


def _has_ended(session: games.Session) -> bool:
    now = timezone.localtime().replace(tzinfo=None)
    return session.ended is not None and session.ended < now
