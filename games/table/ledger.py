"""Where a replay writes down its findings and what it could not check."""

from array import array
from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Sequence
from typing import Protocol

from mypy_extensions import mypyc_attr

from games.findings import CODES, Finding, NotChecked
from games.log.events import Event
from games.log.vocabulary import Vocabulary
from games.money import Cents
from games.rulebooks.model import Citation, Rulebook, weakest
from games.table.layout import Terms, Wager
from games.table.people import People
from games.table.uncorrected import Uncorrected
from games.table.wording import REASONS, Wording

_LINES_KEPT = 20

# By reason for not checking: the check whose rule then goes untested.
_CHECKS_BEHIND = {"marker": "marker_wrong", "after_gap": "paid_without_wager"}


class Doubts(Protocol):
    def about(self, code: str, row: Event, wagers: Sequence[Wager]) -> str | None:
        """A sentence for a finding that may come of how the record was saved, and not of the dealing."""


@mypyc_attr(allow_interpreted_subclasses=True)
class _Count:
    def __init__(self) -> None:
        self.times = 0


@mypyc_attr(allow_interpreted_subclasses=True)
class Ledger:
    def __init__(self, book: Rulebook, people: People, vocabulary: Vocabulary, wording: Wording) -> None:
        self._vocabulary = vocabulary
        self._wording = wording
        self._book = book
        self._people = people
        self._checks = book.checks
        self._checks_run = {check for check, value in book.checks.items() if value.text == "yes"}
        self.findings: list[Finding] = []
        self._withdrawn: list[Finding] = []  # they stay in ``findings``, which only ever grows
        self.not_checked: dict[str, NotChecked] = {}
        # By rule: how often it was put to the test, and how often it could not be.
        self.tested: dict[str, int] = defaultdict(int)
        self.untested: dict[str, int] = defaultdict(int)
        self._wagers_tested: dict[Terms, _Count] = {}  # twice for nearly every wager, so it must be quick
        self.rounds = 0  # that were not void
        # For each round, void or not: its line, and ``rounds`` once it had begun. Arrays are quick to copy.
        self._round_lines = array("q")
        self._rounds_so_far = array("q")
        self.uncorrected = Uncorrected()
        # Where each round has its own bets, a finding about one belongs to the round that it was made for.
        self.takes_next_bets = False
        self._about_next_bets: list[Finding] = []
        self._played_on: list[tuple[Finding, int, int]] = []  # each with that round's count and line
        self.doubts: Doubts | None = None  # the game's, if it has any

    def count_round(self, row: Event, *, void: bool) -> None:
        if not void:
            self.rounds += 1
        self._round_lines.append(row.line)
        self._rounds_so_far.append(self.rounds)

    def void_round(self) -> None:
        """The last round has proved void."""
        self.rounds -= 1
        self._rounds_so_far[-1] = self.rounds
        for place in reversed(range(len(self._played_on))):
            finding, _, line = self._played_on[place]
            if line != self._round_lines[-1]:
                break
            self._played_on[place] = (finding, self.rounds, line)

    def close_betting(self, round_row: Event) -> None:
        """The round has been counted, and its stakes judged."""
        self.takes_next_bets = False
        for finding in self._about_next_bets:
            self._played_on.append((finding, self.rounds, round_row.line))
        self._about_next_bets.clear()

    def keep_in_this_round(self, bet: Event) -> None:
        self._about_next_bets = [finding for finding in self._about_next_bets if finding.line != bet.line]

    def forget_next_bets(self) -> None:
        self._about_next_bets.clear()

    def move_to_their_rounds(self) -> None:
        """Only at the end, as a live feed has told of each finding where its row was."""
        for finding, count, line in self._played_on:
            finding.roll = count
            finding.throw_line = line

    def report(
        self,
        code: str,
        row: Event,
        cited: Citation,
        message: str,
        *,
        wagers: Sequence[Wager] = (),
        player: str | None = None,
        expected: Cents | None = None,
        recorded: Cents | None = None,
        effect: Cents = 0,
    ) -> Finding:
        """Record a finding on a row. It is about ``wagers``, or else about whatever the row names."""
        if wagers:
            player = wagers[0].player
        elif not player:
            player = row.player
        name, number = _spot_of(row, wagers)
        labels = [wager.label for wager in wagers]
        if name and not wagers:
            labels = [self._vocabulary.label(name, number)]
        # Whoever starts a round is not the one who deals to each player.
        staff = None if row.kind in self._vocabulary.starts_round else row.staff
        patron = None
        if player:
            staff = staff or self._people.dealer(player, row.line)
            made_on = wagers[0].line if wagers else row.line
            # Someone who has left the table still owns the wagers that they left on it.
            patron = self._people.joined(player, made_on) or self._people.patron(player, row.line)
        elif self._vocabulary.has_one_dealer and row.kind in self._vocabulary.belongs_to_round:
            staff = staff or self._people.only_dealer(row.line)
        rounds_begun = bisect_right(self._round_lines, row.line)
        kind = self._wording.codes.get(code) or CODES[code]
        doubt = self.doubts.about(code, row, wagers) if self.doubts else None
        finding = Finding(
            code=code,
            line=row.line,
            severity=kind.severity,
            rule=cited.rule,
            basis=cited.basis,
            reference=cited.reference,
            message=f"{message} {doubt}" if doubt else message,
            player=player,
            patron=patron,
            staff=staff,
            wager=name,
            number=self._vocabulary.number_shown(name or "", number),
            spot=self._vocabulary.spot_shown(name or "", number),
            wagers=labels,
            expected=expected,
            recorded=recorded,
            effect=effect,
            time=row.time,
            note=row.note,
            roll=self._rounds_so_far[rounds_begun - 1] if rounds_begun else 0,
            throw_line=self._round_lines[rounds_begun - 1] if rounds_begun else None,
        )
        self.findings.append(finding)
        judged_as_a_round_starts = rounds_begun < len(self._round_lines)
        if self.takes_next_bets and (row.kind in ("bet", "standing") or judged_as_a_round_starts):
            self._about_next_bets.append(finding)
        if effect or code == "wager_not_permitted":  # whose effect comes later
            self.uncorrected.add(finding)
        return finding

    def correct(self, findings: Sequence[Finding]) -> None:
        for finding in findings:
            self.uncorrected.correct(finding)

    def withdraw(self, finding: Finding) -> None:
        """A later row has shown that it was no mistake."""
        self._withdrawn.append(finding)

    def upheld(self) -> list[Finding]:
        withdrawn = {id(finding) for finding in self._withdrawn}
        return [finding for finding in self.findings if id(finding) not in withdrawn]

    def tally(self) -> dict[str, dict[str, int]]:
        tested = dict(self.tested)
        for terms, count in self._wagers_tested.items():
            tested[terms.rule] = tested.get(terms.rule, 0) + count.times
        rules = sorted({*tested, *self.untested})
        return {rule: {"tested": tested.get(rule, 0), "not_checked": self.untested.get(rule, 0)} for rule in rules}

    def runs(self, check: str) -> bool:
        return check in self._checks_run

    def cite_check(self, check: str, settings: Sequence[Citation]) -> Citation:
        """For a finding of one of the rulebook's checks, which turns on these settings or on none."""
        if settings and self._wording.cites_settings_alone:
            return weakest(*settings)
        return weakest(*settings, self._book.cite(f"checks.{check}"))

    def breach(
        self, check: str, row: Event, message: str, *, wagers: Sequence[Wager] = (), player: str | None = None
    ) -> Finding | None:
        """Record a finding of procedure, if the rulebook has that check."""
        if not self.runs(check):
            return None
        return self.report(check, row, self._book.cite(f"checks.{check}"), message, wagers=wagers, player=player)

    def count_test(self, check: str, times: int = 1) -> None:
        """Count a test of the rule behind one of the rulebook's checks."""
        if times and self.runs(check):
            self.tested[self._checks[check].rule] += times

    def count_wager_test(self, wager: Wager) -> None:
        """Count a test of the rule behind a wager."""
        count = self._wagers_tested.get(wager.terms)
        if count is None:
            count = _Count()
            self._wagers_tested[wager.terms] = count
        count.times += 1

    def skip(
        self,
        check: str,
        line: int | None = None,
        *,
        wager: Wager | None = None,
        reason: str | None = None,
        count: int = 1,
    ) -> None:
        """Record that something could not be checked."""
        if wager:
            self.untested[wager.terms.rule] += count
        else:
            behind = self._wording.checks_behind.get(check) or _CHECKS_BEHIND.get(check)
            if behind in self._checks:
                self.untested[self._checks[behind].rule] += count
        entry = self.not_checked.get(check)
        if entry is None:
            entry = NotChecked(check, reason or self._wording.reasons.get(check) or REASONS[check])
            self.not_checked[check] = entry
        entry.count += count
        if line and len(entry.lines) < _LINES_KEPT and line not in entry.lines:
            insort(entry.lines, line)


def _spot_of(row: Event, wagers: Sequence[Wager]) -> tuple[str | None, int | None]:
    """The one wager that a finding is about, if it is about one."""
    if not wagers:
        return row.wager, row.number
    if len(wagers) == 1:
        return wagers[0].terms.name, wagers[0].number
    return None, None
