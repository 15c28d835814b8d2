"""What a census takes from wagers that last one round: the late ones, and whether the losers were recorded."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from games.game.census import LateBet
from games.game.census_taker import Forecast, Prospect
from games.game.patrons import Patrons
from games.log.events import Event
from games.replay import Replay
from games.table.betting import Act

LAST_MOMENT = timedelta(seconds=10)  # before the time of the result
_ENOUGH_LOSERS = 3  # to be expected, before their absence says anything
_FAR_TOO_FEW = 1 / 4  # of the losers that were to be expected


class _Chips(NamedTuple):
    """What one row put on one wager."""

    act: Act
    prospect: Prospect

    def gain(self, way: int) -> float:
        """If the round falls that way."""
        stake = self.act.wager.stake
        part = min(1, (self.act.row.amount or 0) / stake) if stake else 0
        return part * self.prospect.worth[way]


class _Losers:
    def __init__(self) -> None:
        self.seen = 0
        self.due = 0.0

    def are_under(self, share: float) -> bool:
        return self.due >= _ENOUGH_LOSERS and self.seen <= share * self.due


def is_marked_late(row: Event) -> bool:
    return row.kind == "bet" and "late" in (row.item or "")


class LastMoment:
    def __init__(self, replay: Replay, patrons: Patrons) -> None:
        self._replay = replay
        self._patrons = patrons
        self.late_bets: list[LateBet] = []
        self._losers = _Losers()
        self._losers_in_time = _Losers()  # a cheat's own winners must not make the record look partial
        self._chance_of_losing: dict[Prospect, float] = {}

    @property
    def losers_are_missing(self) -> bool:
        """Whether the record has left them out, though it does not say so."""
        return self._losers.are_under(0) or self._losers_in_time.are_under(_FAR_TOO_FEW)

    def take(self, row: Event, forecast: Forecast) -> None:
        """The row is about to start a round, and the one before has been judged."""
        prospects = {wager: prospect for wager, prospect in forecast.prospects if prospect}
        acts = [act for act in self._replay.betting.acts if act.wager in prospects and not act.after_result]
        marked_late = {act.wager for act in acts if is_marked_late(act.row)}
        for wager, prospect in prospects.items():
            self._count_loser(self._losers, prospect, forecast)
            if wager not in marked_late:
                self._count_loser(self._losers_in_time, prospect, forecast)
        late = [act for act in acts if is_marked_late(act.row) or _is_at_last_moment(act.row, row)]
        self.late_bets += self._by_patron([_Chips(act, prospects[act.wager]) for act in late], row, forecast)

    def _count_loser(self, losers: _Losers, prospect: Prospect, forecast: Forecast) -> None:
        if prospect not in self._chance_of_losing:
            ways = zip(forecast.chances, prospect.worth, strict=True)
            self._chance_of_losing[prospect] = sum(chance for chance, worth in ways if worth < 0)
        losers.due += self._chance_of_losing[prospect]
        losers.seen += prospect.worth[forecast.fell] < 0

    def _by_patron(self, late: list[_Chips], row: Event, forecast: Forecast) -> Iterator[LateBet]:
        """A patron's late chips in one round are one try, for they win or lose together."""
        by_patron = defaultdict(list)
        for chips in late:
            if patron := self._patrons.owner_of(chips.act.wager, row.line):
                by_patron[patron].append(chips)
        table = self._replay.table
        for patron, own in by_patron.items():
            marked = [chips for chips in own if is_marked_late(chips.act.row)]
            counted = marked or own
            first = counted[0].act
            gains = [sum(chips.gain(way) for chips in counted) for way in range(len(forecast.chances))]
            yield LateBet(
                round=table.ledger.rounds + 1,
                line=first.row.line,
                staff=first.row.staff or table.people.dealer(first.wager.player, first.row.line),
                patron=patron,
                is_marked=bool(marked),
                is_finding=first.finding is not None,
                chance=sum(chance for chance, gain in zip(forecast.chances, gains, strict=True) if gain > 0),
                won=gains[forecast.fell] > 0,
                gain=round(gains[forecast.fell]),
            )


def _is_at_last_moment(bet: Event, result: Event) -> bool:
    """A bet that bears the result's own time was only written down with it, so nothing says when it was made."""
    if bet.kind != "bet" or bet.time is None or result.time is None:
        return False
    if (bet.time.tzinfo is None) != (result.time.tzinfo is None):
        return False
    return timedelta(0) < result.time - bet.time <= LAST_MOMENT
