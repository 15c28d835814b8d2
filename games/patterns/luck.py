"""How far chance carried each player from what the exact edges give.

Before a round, each wager has a worth for each way the round can fall: what it is paid, or what it is worth from then
on. Luck is that worth less its mean. Wagers are added up before squaring, so hedges cancel and like wagers compound.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from games.game.census import Census, Tally, Winnings
from games.game.census_taker import CensusTaker, Forecast, Prospect
from games.game.patrons import Patrons
from games.log.events import Event
from games.money import Cents
from games.replay import Replay
from games.table.claims import Claim
from games.table.settlement import Settlement


class _Round(NamedTuple):
    """One forecast's. A game may give several for the round on one line."""

    line: int
    fell: int
    tallies: list[Tally]  # that count its results


class _Holding(NamedTuple):
    """One owner's wagers in one round."""

    round: int
    owner: str | None


class Luck:
    """Fills in a census's winnings, by whichever way the game gives."""

    def __init__(self, replay: Replay, taker: CensusTaker, census: Census, patrons: Patrons) -> None:
        self._replay = replay
        self._taker = taker
        self._census = census
        self._patrons = patrons
        self.marked: Mapping[str, int] = {}  # the numbers on the table as the round in progress started
        # Forecasts are gathered, and added up all at once at the end. Each is known by its place in these.
        self._chances: Sequence[float] = ()
        self._rounds: list[_Round] = []
        self._holdings: list[_Holding] = []
        self._prospects: dict[Prospect, int] = {}
        self._wagers: list[tuple[int, int]] = []  # each one's holding and prospect

    def forecast(self, row: Event, forecast: Forecast, tallies: list[Tally]) -> None:
        """The row is about to start a round."""
        self._chances = forecast.chances
        holding_of: dict[str | None, int] = {}  # by owner
        for wager, prospect in forecast.prospects:
            if prospect is None:
                self._census.left_out += 1
                continue
            owner = self._patrons.owner_of(wager, row.line)
            if owner not in holding_of:
                holding_of[owner] = len(self._holdings)
                self._holdings.append(_Holding(len(self._rounds), owner))
            prospect_place = self._prospects.setdefault(prospect, len(self._prospects))
            self._wagers.append((holding_of[owner], prospect_place))
            cash = prospect.cash[forecast.fell]
            if cash is not None:
                self._count_decided(owner, wager.stake, cash)
        if holding_of:
            self._rounds.append(_Round(row.line, forecast.fell, tallies))

    def _count_decided(self, owner: str | None, stake: Cents, cash: Cents) -> None:
        decided = Winnings(staked=stake, won=cash)
        self._census.table.add(decided)
        if owner:
            self._winnings_of(owner).add(decided)

    def reckon(self, settlement: Settlement) -> None:
        """The round has been judged."""
        reckon = self._taker.reckon
        if reckon is None or settlement.round_row is None:
            return
        decided: list[Claim] = []
        by_owner: dict[str, list[Claim]] = defaultdict(list)
        for claim in settlement.claims.values():
            if claim.blind:
                self._census.left_out += 1
            elif claim.decided:
                decided.append(claim)
                if owner := self._patrons.owner_of(claim.wager, settlement.round_row.line):
                    by_owner[owner].append(claim)
        book = self._replay.table.book
        for owner, claims in by_owner.items():
            self._winnings_of(owner).add(reckon(book, self.marked, claims))
        if decided and self._replay.game.rules.has_house:
            self._census.table.add(reckon(book, self.marked, decided))

    def forget(self) -> None:
        """The record has proved unfit to show luck."""
        self._wagers.clear()
        self._census.table = Winnings()
        self._census.patrons.clear()

    def finish(self) -> None:
        """Add up the forecasts. Each ``luck_`` array has a column for each way in which a round can fall."""
        if not self._wagers:
            return
        chances = np.array(self._chances)
        luck_by_prospect = np.array([_less_mean(prospect.worth, chances) for prospect in self._prospects])

        holding_of_wager, prospect_of_wager = np.array(self._wagers).T
        luck_by_holding = np.zeros((len(self._holdings), len(chances)))
        np.add.at(luck_by_holding, holding_of_wager, luck_by_prospect[prospect_of_wager])

        round_of_holding = np.array([holding.round for holding in self._holdings])
        luck_by_round = np.zeros((len(self._rounds), len(chances)))
        np.add.at(luck_by_round, round_of_holding, luck_by_holding)

        fell = np.array([played.fell for played in self._rounds])
        lines = np.array([played.line for played in self._rounds])
        self._census.table.add(_moments(luck_by_round, fell, chances, lines))
        for played, luck in zip(self._rounds, luck_by_round, strict=True):
            for tally in played.tallies:
                tally.luck += float(luck[played.fell])
        for owner, holdings in self._holdings_by_owner().items():
            their_rounds = round_of_holding[holdings]
            moments = _moments(luck_by_holding[holdings], fell[their_rounds], chances, lines[their_rounds])
            self._winnings_of(owner).add(moments)

    def _holdings_by_owner(self) -> dict[str, list[int]]:
        by_owner = defaultdict(list)
        for place, holding in enumerate(self._holdings):
            if holding.owner:
                by_owner[holding.owner].append(place)
        return by_owner

    def _winnings_of(self, patron: str) -> Winnings:
        return self._census.patrons.setdefault(patron, Winnings())


def _less_mean(worth: Sequence[float], chances: np.ndarray) -> list[float]:
    mean = float(chances @ worth)
    return [amount - mean for amount in worth]


def _moments(luck: np.ndarray, fell: np.ndarray, chances: np.ndarray, lines: np.ndarray) -> Winnings:
    """``luck`` has a row for each round, and ``fell`` says which of its columns came about."""
    came_about = luck[np.arange(len(fell)), fell]
    squares = luck * luck
    cubes = squares * luck
    return Winnings(
        rounds=len(np.unique(lines)),
        luck=float(came_about.sum()),
        variance=float((squares @ chances).sum()),
        third_moment=float((cubes @ chances).sum()),
    )
