"""Seeded sample custody logs: honest in every shipped jurisdiction, with breaches planted on request."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from operator import attrgetter
from random import Random
from typing import NamedTuple

from games.custody.breaches import CODES
from games.custody.entries import KINDS, WITNESSED, Entry
from games.custody.uses import Use

START = datetime(2026, 1, 5, 6, tzinfo=UTC)
_SHIFT = timedelta(hours=12)  # each table has a new set for each
_SHIFTS_BETWEEN_DELIVERIES = 14
_SHIFTS_BETWEEN_COUNTS = 56
_MINUTE = timedelta(minutes=1)
_HOUR = timedelta(hours=1)
_DAY = timedelta(days=1)
_STORE_STAFF = ("S-01", "S-02", "S-03", "S-04")
_PIT_STAFF = ("F-11", "F-12", "F-13", "F-14", "F-15", "F-16")
_AT_THE_TABLE = ("inspect", "in_play", "withdraw")


class Planted(NamedTuple):
    code: str
    set_id: str
    line: int


@dataclass(slots=True)
class Sample:
    entries: list[Entry] = field(default_factory=list)  # in order, with the lines that they would have in a file
    uses: list[Use] = field(default_factory=list)  # as sessions would name the sets
    planted: list[Planted] = field(default_factory=list)  # what ``example`` finds


class _Turn(NamedTuple):
    """One set's shift at a table."""

    set_id: str
    kind: str
    table: str
    delivered: datetime
    start: datetime


def sample_log(
    tables: int | Sequence[tuple[str, str]] = 2,
    days: int = 7,
    start: datetime = START,
    seed: int = 0,
    planted: Sequence[str] = (),
) -> Sample:
    """``tables`` is how many, or each one's id and kind. ``planted`` has a code for each breach.

    Every set's life is finished, so the log begins two days before ``start``, and ends some after the last play.
    """
    unknown = set(planted) - set(CODES)
    if unknown:
        raise ValueError(f"No breach is called {min(unknown)}.")
    if isinstance(tables, int):
        tables = [(f"T{number + 1}", KINDS[number % 2]) for number in range(tables)]
    return _Sampler(Random(seed), start.astimezone(UTC)).sample(tables, days, planted)


class _Sampler:
    def __init__(self, random: Random, start: datetime) -> None:
        self._random = random
        self._start = start
        self._entries: list[Entry] = []
        self._uses: list[Use] = []
        self._planted: list[tuple[str, Entry | Use]] = []
        # What is really in the store, by kind: when each set came in, and when each went out.
        self._came_in: dict[str, list[datetime]] = {kind: [] for kind in KINDS}
        self._went_out: dict[str, list[datetime]] = {kind: [] for kind in KINDS}

    def sample(self, tables: Sequence[tuple[str, str]], days: int, planted: Sequence[str]) -> Sample:
        shifts = days * 2
        turns = self._turns(tables, shifts)
        mistakes = self._share_out(planted, turns)
        for turn in turns:
            self._live(turn, mistakes.get(turn))
        kinds = [kind for kind in KINDS if any(kind == of_table for _, of_table in tables)]
        self._count(kinds, shifts, planted.count("count_differs"))

        self._entries.sort(key=attrgetter("time"))
        for line, entry in enumerate(self._entries, start=2):
            entry.line = line
        found = [Planted(code, row.set_id, row.line) for code, row in self._planted]
        return Sample(self._entries, self._uses, sorted(found))

    def _turns(self, tables: Sequence[tuple[str, str]], shifts: int) -> list[_Turn]:
        turns: list[_Turn] = []
        for shift in range(shifts):
            delivered = self._start + (shift - shift % _SHIFTS_BETWEEN_DELIVERIES) * _SHIFT - 2 * _DAY
            for table, kind in tables:
                set_id = f"{kind[0].upper()}-{10_001 + len(turns)}"
                turns.append(_Turn(set_id, kind, table, delivered, self._start + shift * _SHIFT))
        return turns

    def _share_out(self, planted: Sequence[str], turns: list[_Turn]) -> dict[_Turn, str]:
        """A set has one mistake at most. Only dice have a time to be cancelled in, so those are placed first."""
        mistakes: dict[_Turn, str] = {}
        in_lives = [code for code in planted if code != "count_differs"]
        for code in sorted(in_lives, key=lambda code: code != "set_not_cancelled"):
            kinds = ("dice",) if code == "set_not_cancelled" else KINDS
            free = [turn for turn in turns if turn.kind in kinds and turn not in mistakes]
            if not free:
                raise ValueError(f"There are too few sets for another {code}.")
            mistakes[self._random.choice(free)] = code
        return mistakes

    # One set

    def _live(self, turn: _Turn, mistake: str | None) -> None:
        self._leave_the_store(turn, mistake)
        withdrawn = self._play(turn, mistake)
        self._be_cancelled(turn, withdrawn, mistake)

    def _leave_the_store(self, turn: _Turn, mistake: str | None) -> None:
        issued = turn.start - self._minutes(30, 50)
        if mistake == "set_unknown":
            self._plant(mistake, self._write(turn, "issue", issued))
            return
        self._write(turn, "receive", turn.delivered)
        self._came_in[turn.kind].append(turn.delivered)
        if self._random.random() < 0.03:  # as a spare for the shift before
            taken = turn.start - _SHIFT - self._minutes(30, 50)
            self._write(turn, "issue", taken)
            self._write(turn, "return", taken + 8 * _HOUR, note="Spare, not opened")
            self._went_out[turn.kind].append(taken)
            self._came_in[turn.kind].append(taken + 8 * _HOUR)
        issue = self._write(turn, "issue", issued)
        self._went_out[turn.kind].append(issued)
        if mistake == "witness_missing":
            issue.witness = self._random.choice(("", issue.staff))
            self._plant(mistake, issue)

    def _play(self, turn: _Turn, mistake: str | None) -> datetime:
        """Gives the time at which it is last withdrawn."""
        if mistake != "set_not_inspected":
            self._write(turn, "inspect", turn.start - self._minutes(3, 10))
        in_play = self._write(turn, "in_play", turn.start)
        withdrawn = turn.start + _SHIFT
        use = Use(turn.set_id, turn.kind, turn.table, len(self._uses) + 1, turn.start, turn.start, withdrawn)
        self._uses.append(use)
        match mistake:
            case "set_not_inspected":
                self._plant(mistake, in_play)
            case "set_too_long_in_play":
                withdrawn = turn.start + _DAY + self._minutes(1, 600)
                self._plant(mistake, in_play)
            case "set_in_two_places":
                elsewhere = turn._replace(table=f"{turn.table}B")
                self._plant(mistake, self._write(elsewhere, "in_play", turn.start + 2 * _HOUR))
            case "set_reused":
                self._write(turn, "withdraw", withdrawn, note="Table closed")
                self._plant(mistake, self._write(turn, "in_play", withdrawn + 3 * _HOUR))
                withdrawn += 6 * _HOUR
            case "set_not_in_play":
                use.table = f"{turn.table}B"
                self._plant(mistake, use)
        self._write(turn, "withdraw", withdrawn)
        return withdrawn

    def _be_cancelled(self, turn: _Turn, withdrawn: datetime, mistake: str | None) -> None:
        collection = self._write(turn, "collect", withdrawn + self._minutes(20, 120))
        cancelled = collection.time + self._minutes(600, 4 * 24 * 60)
        if mistake == "set_not_cancelled":
            cancelled = collection.time + 9 * _DAY
            self._plant(mistake, collection)
        elif self._random.random() < 0.01:
            self._write(turn, "hold", collection.time + _HOUR, note="For examination")
            self._write(turn, "release", collection.time + 10 * _DAY, note="Nothing found")
            cancelled += 10 * _DAY
        self._write(turn, "cancel", cancelled)

    # The store

    def _count(self, kinds: list[str], shifts: int, wrong: int) -> None:
        """Every four weeks. Each wrong count is an extra one, which a right one follows."""
        for times in (*self._came_in.values(), *self._went_out.values()):
            times.sort()
        half_past = _HOUR + timedelta(seconds=30)  # so that nothing else happens at that moment
        for shift in range(0, shifts, _SHIFTS_BETWEEN_COUNTS):
            for kind in kinds:
                self._write_count(kind, self._start + shift * _SHIFT + half_past)
        for number in range(wrong):
            kind = self._random.choice(kinds)
            moment = self._start + half_past + (2 * number + 1) * _MINUTE
            miscount = self._write_count(kind, moment)
            miscount.count = miscount.count - 1 if miscount.count else 1
            self._plant("count_differs", miscount)
            self._write_count(kind, moment + _MINUTE).note = "Counted again"

    def _write_count(self, kind: str, moment: datetime) -> Entry:
        found = bisect_left(self._came_in[kind], moment) - bisect_left(self._went_out[kind], moment)
        staff, witness = self._random.sample(_STORE_STAFF, 2)
        entry = Entry(0, moment, "count", kind=kind, staff=staff, witness=witness, count=found)
        self._entries.append(entry)
        return entry

    def _write(self, turn: _Turn, event: str, moment: datetime, note: str = "") -> Entry:
        is_at_table = event in _AT_THE_TABLE
        staff, witness = self._random.sample(_PIT_STAFF if is_at_table else _STORE_STAFF, 2)
        entry = Entry(0, moment, event, turn.set_id, staff=staff, note=note)
        if event in WITNESSED or event == "cancel":
            entry.witness = witness
        if event in ("receive", "issue"):
            entry.kind = turn.kind
        if is_at_table:
            entry.table = turn.table
        self._entries.append(entry)
        return entry

    def _plant(self, code: str, row: Entry | Use) -> None:
        self._planted.append((code, row))

    def _minutes(self, least: int, most: int) -> timedelta:
        return self._random.randint(least, most) * _MINUTE
