"""A run's rounds, each with its rows and findings."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import islice

from django.db.models import Q

import games
from audit.core.drawing.picture import is_about
from audit.core.drawing.result import Result, result_of
from audit.core.models import Finding, Record, Run
from games.game import Game
from games.log.vocabulary import BETTING_EVENTS
from games.registry import GAMES
from games.trace import STACKS, Settled, Step, step_starts, trace


@dataclass(frozen=True)
class Round:
    """One step of the replay. The first holds the rows before any round."""

    game: Game
    step: Step
    findings: list[Finding]
    earlier_rows: Sequence[games.Event] = ()  # that its findings are on: a bet comes before its round

    @property
    def rows_shown(self) -> list[games.Event]:
        return [*self.earlier_rows, *self.step.rows]

    @property
    def is_opening(self) -> bool:
        return self.step.throw is None

    @property
    def is_void(self) -> bool:
        return not self.is_opening and self.game.vocabulary.is_void(self.step.rows)

    @property
    def title(self) -> str:
        name = self.game.vocabulary.round_name
        if self.is_opening:
            return "Opening"
        if self.is_void:
            return f"Void {name}" if self.step.deal else f"No {name}"
        return f"{name.capitalize()} {self.step.roll}"

    @property
    def state(self) -> str:
        """As the betting closed. Blank where it has no bearing on the round."""
        return "" if self.is_opening or self.game.cloth.rounds_stand_alone else self.step.state

    @cached_property
    def result(self) -> Result | None:
        return result_of(self.game, self.step.rows, self.step.deal)

    @property
    def story(self) -> str:
        """How the cards fell, less what a finding has said already."""
        said = {finding.message for finding in self.findings}
        sentences = self.step.deal.story if self.step.deal else ()
        return " ".join(sentence for sentence in sentences if sentence not in said)

    @property
    def marked_lines(self) -> set[int | None]:
        return {finding.line for finding in self.findings}

    @cached_property
    def paid(self) -> int:
        return sum(row.amount or 0 for row in self.step.rows if row.kind == "pay")

    @property
    def settled(self) -> list[tuple[Settled, Finding | None]]:
        """Each line by player, with the finding on it if there is one."""
        by_player = sorted(self.step.settled, key=lambda line: (len(line.player), line.player))
        return [(line, self._finding_on(line)) for line in by_player]

    def is_best_seen_after(self, finding: Finding) -> bool:
        """A finding about a bet is best seen once that bet is down."""
        before = self.step.before
        after = self.step.after
        if before is None or after is None:
            return before is None
        if before.deal and (before.deal.is_about(finding.line) or not self._is_on_a_bet(finding)):
            return False
        was_made_for_this_round = (finding.line or 0) < (finding.throw_line or 0)
        if was_made_for_this_round or any(is_about(finding, chips) for chips in before.late):
            return False
        was_up = any(is_about(finding, chips) for chips in before.chips)
        is_up = any(is_about(finding, chips) for chips in after.chips)
        return is_up and not (was_up and finding.is_settlement)

    def _is_on_a_bet(self, finding: Finding) -> bool:
        return any(row.line == finding.line and row.kind in BETTING_EVENTS for row in self.step.rows)

    def _finding_on(self, line: Settled) -> Finding | None:
        for finding in self.findings:
            if finding.player == line.player and finding.is_settlement and self._is_on(finding, line):
                return finding
        return None

    def _is_on(self, finding: Finding, line: Settled) -> bool:
        if line.result:  # a wager's line, and not a stack's
            return line.label in finding.wagers
        rows = [row for row in self.step.rows if row.line == finding.line]
        if line.label == STACKS["net"]:  # its pay rows may name their wagers
            return len(finding.wagers) > 1 and any(row.kind == "pay" for row in rows)
        return any(not row.wager and STACKS.get(row.kind) == line.label for row in rows)


class Rounds:
    def __init__(self, run: Run, events: games.Session | None = None) -> None:
        """``events`` stand in for its record's, as those with pseudonyms do."""
        self._run = run
        events = events or _events(run.record_id, run.record.digest)
        self.events = replace(events, table_limits=run.table_limits)
        self._game = GAMES[self.events.game]
        self.starts = step_starts(self._game, self.events)

    def __len__(self) -> int:
        return len(self.starts)

    def holding(self, line: int) -> int:
        """The step that holds a line of the log."""
        return bisect_right(self.starts, line, lo=1, key=lambda row: row.line) - 1

    def nearest(self, moment: datetime) -> int:
        distances = [(abs(row.time - moment), index) for index, row in enumerate(self.starts) if row.time]
        if not distances:
            return 0
        _, index = min(distances)
        return index

    def step_of(self, finding: Finding) -> int:
        """One that was added by hand has no line, and may have no time."""
        if finding.line:
            return self.holding(max(finding.line, finding.throw_line or 0))  # a bet comes before its round
        if finding.time:
            return self.nearest(finding.time)
        return 0

    def in_detail(self, index: int) -> Round:
        return self.between(index, index + 1, detailed=True)[0]

    def between(self, first: int, stop: int, *, detailed: bool = False) -> list[Round]:
        wanted = range(first, stop)
        book = self._run.rules.rulebook
        replayed = trace(self._game, self.events, book, wanted if detailed else (), self._run.engine, wanted)
        steps = list(islice(replayed, first, stop))
        findings = self._findings_by_round(steps)
        return [self._round(step, findings[step.throw.line if step.throw else None]) for step in steps]

    def _round(self, step: Step, findings: list[Finding]) -> Round:
        start = step.throw.line if step.throw else 0
        lines = {finding.line for finding in findings if finding.line and finding.line < start}
        earlier_rows = [row for row in self.events.events if row.line in lines] if lines else []
        return Round(self._game, step, findings, earlier_rows)

    def _findings_by_round(self, steps: list[Step]) -> dict[int | None, list[Finding]]:
        """By the line on which their round starts."""
        lines = [row.line for step in steps for row in step.rows] or [0]
        findings = defaultdict(list)
        span = (min(lines), max(lines))
        for finding in self._run.findings.filter(Q(line__range=span) | Q(throw_line__range=span)).select_related(
            "case"
        ):
            findings[finding.throw_line].append(finding)
        return findings


@lru_cache(maxsize=4)  # someone who steps through a session asks for it again at every key
def _events(record: int, digest: str) -> games.Session:
    return Record.objects.get(pk=record).unpack()
