"""Replaying a feed: what is wrong so far, and where one session ends and the next begins."""

import dataclasses
from collections.abc import Callable, Hashable, Iterable
from copy import deepcopy
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from games.findings import Finding
from games.game import Game
from games.live.carrying import carried_rows
from games.log.events import NO_LIMITS, Event, Session, TableLimits
from games.replay import Replay
from games.rulebooks.model import Rulebook
from games.table.undertakings import Undertakings


class InForce(NamedTuple):
    """What holds at a moment."""

    rulebook: Rulebook
    period: Hashable  # it differs wherever a new session is due, as the shift does


RulesAt = Callable[[datetime | None], InForce]
LimitsOf = Callable[[Session], TableLimits]  # those of the table's settings, for a session as far as it has come


def _no_limits(session: Session) -> TableLimits:
    return NO_LIMITS


class FeedReplay:
    """Each session's events are numbered from 1, as the lines of its own log.

    ``undertakings`` are the feed's. Its ``settlements`` are blank where it has stated none.
    """

    _replay: Replay  # of the session that is going on

    def __init__(self, game: Game, table: str, undertakings: Undertakings, rules_at: RulesAt) -> None:
        self.rules_at = rules_at
        self.limits_of: LimitsOf = _no_limits
        self.session = Session(table, game.name, [])
        self._game = game
        self._undertakings = undertakings
        self._ended: list[Session] = []
        self._cut_is_due = False

        words = game.vocabulary
        self._new_row = words.event_type
        self._rows_of_round = words.starts_round | words.belongs_to_round
        self._rows_that_end_round = words.starts_round | words.voids_round | {"gap"}
        self._rows_of_hand = self._rows_of_round | words.settles | {"remove", "adjust"}

    def take(self, events: Iterable[Event]) -> list[Session]:
        """Gives the sessions that these events ended."""
        for event in events:
            if self.session.events and event.kind == "open":
                self._end_session()
            elif self._is_cut_before(event):
                self._cut(event)
            self._add(event)
            if event.kind == "close":
                self._end_session()
        return self._hand_over_ended()

    def resume(self, events: Iterable[Event]) -> None:
        """Take back the events of a session that was begun earlier."""
        for event in events:
            self._add(event, has_its_opening=True)

    def stop(self, *, whole: bool) -> list[Session]:
        """Where the record is not ``whole``, it gets no ``close``, and a missing payment proves nothing."""
        if self.session.events:
            if whole:
                self._add(self._new_row(0, self.session.ended, "close"))
            self._end_session()
        return self._hand_over_ended()

    def findings(self) -> list[Finding]:
        """So far. The last round is judged on the rows that have come, so a later row may withdraw one."""
        if not self.session.events:
            return []
        self._follow_table_limits()
        people = self._replay.table.people  # their history is long, and judging a round only reads it
        trial = deepcopy(self._replay, {id(people): people})
        trial.judge_so_far()
        return trial.table.ledger.upheld()

    def _follow_table_limits(self) -> None:
        """They hold for a whole session, so when they change it is replayed from its start, as its run will be."""
        limits = self.limits_of(self.session)
        if limits != self._replay.table.limits.of_table:
            self._replay = self._replayed(self.session.events, limits)

    def _replayed(self, events: list[Event], limits: TableLimits) -> Replay:
        replay = self._new_replay()
        replay.take_table_limits(limits)
        for event in events:
            replay.feed(event)
        return replay

    def _add(self, event: Event, *, has_its_opening: bool = False) -> None:
        if not self.session.events:
            self._begin_session(event, has_its_opening)
            if event.kind == "open":
                return
        self._append(event)
        if event.kind in self._rows_that_end_round:
            self._cut_is_due = False
        if event.kind in self._rows_of_round and self._replay.play.ends_hand:
            _, period = self.rules_at(event.time)
            self._cut_is_due = period != self._period

    def _begin_session(self, first: Event, has_its_opening: bool) -> None:
        self._book, self._period = self.rules_at(first.time)
        self._replay = self._new_replay()
        if first.kind == "open":
            self._append(first)
        else:
            self._append(self._new_row(0, first.time, "open", value=self._game.name))
        settlements = self._undertakings.settlements
        if settlements and not has_its_opening:
            self._append(self._new_row(0, first.time, "setup", item="settlements", value=settlements))

    def _new_replay(self) -> Replay:
        """It learns of the settlements from the session's own row, as a replay of the stored log will."""
        undertakings = dataclasses.replace(self._undertakings, settlements="some")
        return Replay(self._game, self._book, undertakings, self.session.table)

    def _append(self, event: Event) -> None:
        numbered = replace(event, line=len(self.session.events) + 1)
        self.session.events.append(numbered)
        self._replay.feed(numbered)

    def _end_session(self) -> None:
        self._ended.append(self.session)
        self.session = Session(self.session.table, self._game.name, [])
        self._cut_is_due = False

    def _hand_over_ended(self) -> list[Session]:
        ended = self._ended
        self._ended = []
        return ended

    def _is_cut_before(self, event: Event) -> bool:
        """Only at the next round is it known which row was the hand's last."""
        if not self._cut_is_due or event.kind not in self._rows_that_end_round:
            return False
        return not self._replay.play.goes_on_after(event)

    def _cut(self, next_round: Event) -> None:
        """End the session with the hand's last row. Later bets belong to the new session."""
        events = self.session.events
        last_line = max(event.line for event in events if event.kind in self._rows_of_hand)
        last_line = max(last_line, self._replay.last_line_staked_in_round)
        kept = events[:last_line]
        moved = events[last_line:]
        self.session.events = [*kept, self._new_row(last_line + 1, kept[-1].time, "close")]
        self._end_session()

        start = moved[0].time if moved else next_round.time
        opening = self._new_row(0, start, "open", value=self._game.name)
        carried = [replace(row, time=start) for row in self._rows_to_carry(kept, moved)]
        self.resume([opening, *carried, *moved])

    def _rows_to_carry(self, events: list[Event], moved: list[Event]) -> list[Event]:
        """The live replay has taken later rows too, so this one stops where the hand did."""
        limits = self.limits_of(Session(self.session.table, self._game.name, events))
        replay = self._replayed(events, limits)
        replay.end_round(whole=True)
        for row in moved:
            if row.kind == "setup" and row.item == "minimum":  # only this session knows who was playing already
                replay.feed(row)
        return carried_rows(replay, events)
