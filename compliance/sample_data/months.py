"""Two months of a programme: a short audit every other day, picks each week, and coaching."""

from collections import defaultdict
from datetime import date, datetime, timedelta
from random import Random

from django.utils import timezone

import games
from audit.core import calendar
from audit.core.errors import RefusedError
from audit.core.models import Finding, Session, Staff
from audit.programme.models import FollowUp, Pick
from audit.programme.services import coaching, picks
from compliance.sample_data.accounts import account
from compliance.sample_data.casino import LEAST_MINUTES
from compliance.sample_data.floor import DemoTable, upload
from compliance.sample_data.reviews import review

_DAY = timedelta(days=1)
_WEEK = timedelta(days=7)
_HOUR = timedelta(hours=1)
# A short audit, at a quiet table.
_ROUNDS = 32
_MORE_ROUNDS = 10
_LEAST_LENGTH = timedelta(minutes=LEAST_MINUTES + 1)
_PLAYERS = 3
_SEEDS = 10**6
_SKIPPED_ONE_IN = 5
_MISTAKES_COACHED = 3


class Programme:
    def __init__(self, tables: list[DemoTable], today: date) -> None:
        self._tables = {table.code: table for table in tables}
        self._today = today

    def audit_between(self, first_day: date, last_day: date) -> None:
        day = first_day
        while day <= last_day:
            if day.weekday() == 0:
                self._work_through(self._draw(calendar.start_of(day), most=2))
            if day.toordinal() % 2:
                self._audit(day)
            day += _DAY

    def leave_picks_waiting(self) -> None:
        """One is overdue, and the rest were drawn as the demo first started."""
        now = timezone.now()
        self._draw(now - 4 * _DAY, most=1)
        self._draw(now, most=4)

    def coach(self) -> None:
        """The two dealers with the most mistakes. The first has been followed up, and the second is nearly due."""
        pit_boss = account("pit_boss")
        most_mistaken = self._most_mistaken(before=self._today - 3 * _WEEK)
        for (code, mistakes), days_ago in zip(most_mistaken, (21, 12), strict=False):
            day = self._today - days_ago * _DAY
            coached = coaching.coach(
                Staff.objects.get(code=code),
                pit_boss,
                findings=mistakes[-_MISTAKES_COACHED:],
                covered="We watched each mistake on the video, and worked the payments through with chips.",
                agreed="To say each payment aloud before handing it over.",
                day=day,
                follow_up_on=day + 2 * _WEEK,
            )
            if coached.follow_up_on < self._today:
                note = "Watched for twenty minutes. Every payment was right."
                coaching.follow_up(coached, pit_boss, outcome=FollowUp.Outcome.IMPROVED, note=note)

    def _most_mistaken(self, before: date) -> list[tuple[str, list[Finding]]]:
        confirmed = Finding.objects.filter(case__state="confirmed", session__day__lt=before).order_by("id")
        by_dealer = defaultdict(list)
        for finding in confirmed:
            if finding.staff:
                by_dealer[finding.staff].append(finding)
        return sorted(by_dealer.items(), key=lambda pair: len(pair[1]), reverse=True)

    def _audit(self, day: date) -> None:
        random = Random(day.toordinal())
        table = random.choice(list(self._tables.values()))
        shift_start = calendar.moment_in(day, random.choice(list(calendar.shifts().values())))
        play = _short_audit(table, shift_start + random.randrange(4) * _HOUR, random)
        self._send_and_review(play, day, random)

    def _draw(self, now: datetime, most: int) -> list[Pick]:
        try:
            draw = picks.make_draw(
                account("surveillance"), to=account("recorder"), most=most, seed=f"sample-{now:%Y%m%d}", now=now
            )
        except RefusedError:  # nothing was needed just then
            return []
        return list(draw.picks.order_by("id"))

    def _work_through(self, drawn: list[Pick]) -> None:
        for pick in drawn:
            table = self._table_for(pick)
            if table is None or pick.pk % _SKIPPED_ONE_IN == 0:
                reason = "The dealer was on leave." if pick.dealer else "The table was closed."
                picks.skip(pick, account("recorder"), reason=reason)
                continue
            random = Random(pick.pk)
            play = _short_audit(table, pick.starts, random)
            if pick.dealer:
                _bring_in(pick.dealer.code, play)
            self._send_and_review(play, pick.day, random)

    def _table_for(self, pick: Pick) -> DemoTable | None:
        if pick.table:
            return self._tables.get(pick.table.code)
        at_the_time = Session.objects.filter(opened__lt=pick.starts + _HOUR, ended__gt=pick.starts)
        busy = set(at_the_time.values_list("table__code", flat=True))
        return next((table for code, table in self._tables.items() if code not in busy), None)

    def _send_and_review(self, play: games.Session, day: date, random: Random) -> None:
        sessions = upload([play], f"sample-{day}.csv")
        review(sessions, (self._today - day).days, random)


def _short_audit(table: DemoTable, start: datetime, random: Random) -> games.Session:
    """With as many rounds as make it count, for some games are quicker than others."""
    seed = random.randrange(_SEEDS)
    mistakes = random.choice((0, 0, 1, 1, 2))
    rounds = min(_ROUNDS, table.game.load_simulator().sample_floor.rounds)
    while True:
        play = table.deal(timezone.localtime(start), seed=seed, mistakes=mistakes, rounds=rounds, players=_PLAYERS)
        if play.opened and play.ended and play.ended - play.opened >= _LEAST_LENGTH:
            return play
        rounds += _MORE_ROUNDS


def _bring_in(dealer: str, play: games.Session) -> None:
    """They change places with the first dealer."""
    first = next(row.staff for row in play.events if row.staff)
    swapped: dict[str | None, str | None] = {first: dealer, dealer: first}
    for row in play.events:
        row.staff = swapped.get(row.staff, row.staff)
