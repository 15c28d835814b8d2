"""A whole log to its sessions. A file with any problem is refused whole."""

from collections.abc import Callable
from datetime import datetime
from operator import itemgetter
from typing import Any

from msgspec.structs import astuple

from games.log.amounts import Amounts
from games.log.events import Event, Session
from games.log.files import sheets_of
from games.log.limits import LONGEST_CELL, MOST_SESSIONS
from games.log.options import ReadOptions
from games.log.rows import Row, read_id
from games.log.sheet import Sheet, as_log_header
from games.log.times import Clock, UnclearDateError
from games.log.vocabulary import COLUMNS, EVENTS, GAMES
from games.problems import InputError, Problem, quoted, refusal

MOST_PROBLEMS = 200
_PROGRESS_EVERY = 20_000  # lines
_MOST_REMEMBERED = 50_000  # distinct rows
_ROW_COLUMNS = tuple(name for name in COLUMNS if name not in ("time", "table", "player", "staff", "note"))
_NEED_NOBODY = frozenset(kind for kind, needs in EVENTS.items() if not {"player", "staff"} & {*needs}) - {"shooter"}


def read_log(
    data: bytes, options: ReadOptions | None = None, progress: Callable[[int], object] | None = None
) -> list[Session]:
    """The sessions of a log, in the order they open. Raises ``InputError`` with every problem.

    ``progress`` is called now and then with the number of bytes read.
    """
    options = options or ReadOptions()
    sheets, sessions, problems = log_sheets(data, options), [], []
    for sheet in sheets:
        try:
            sessions += read_sheet(sheet, options, progress)
        except InputError as error:
            where = f"Sheet {sheet.name}: " if len(sheets) > 1 else ""
            problems += [Problem(each.line, each.column, where + each.message) for each in error.problems]
    if problems:
        raise InputError(problems)
    if not sessions:
        raise refusal("The file has a header and no events.", sheets[0].header_line)
    return sessions


def log_sheets(data: bytes, options: ReadOptions) -> list[Sheet]:
    """Of a workbook, every sheet that looks like a log: one that is nearly so is refused, not passed over."""
    profile = options.profile
    score = profile.score if profile else as_log_header
    scored = [(score(sheet.header), sheet) for sheet in sheets_of(data, score)]
    alike = [sheet for mark, sheet in scored if (mark * 2 > len(profile.needs) if profile else mark in (1, 3))]
    return alike or [max(scored, key=itemgetter(0))[1]]


def read_sheet(sheet: Sheet, options: ReadOptions, progress: Callable[[int], object] | None = None) -> list[Session]:
    if options.profile:
        from games.log.converting import Converted

        sheet = Converted(sheet, options.profile, options.decimal_mark)
    if "event" not in sheet.columns:
        raise refusal(
            f"No header row has a column named event. The file begins {quoted(sheet.separator.join(sheet.header))}. "
            f"The columns are {', '.join(COLUMNS)}; only event must be there. "
            "Another system's export needs an import profile.",
            sheet.header_line,
            "event",
        )
    return _Reader(sheet, options).read(progress)


class _Reader:
    def __init__(self, sheet: Sheet, options: ReadOptions) -> None:
        self._sheet = sheet
        self._options = options
        self._clock = Clock(options, lambda: sheet.cells("time"))
        self._amounts = Amounts(options.decimal_mark, sheet.separator, lambda: sheet.cells("amount", "commission"))
        self._width = len(sheet.header)
        self._unknown = _unknown_columns(sheet)
        self._problems: list[Problem] = []
        self._date_order_asked = False
        self._sessions: list[Session] = []
        self._open: dict[str | None, Session] = {}
        # Play repeats itself, so most rows have been read before but for when, where and who.
        self._remembered: dict[tuple[str, ...], tuple[Any, ...]] = {}
        self._players: dict[str, str | None] = {"": None}
        self._staff: dict[str, str | None] = {"": None}

    def read(self, progress: Callable[[int], object] | None) -> list[Session]:
        try:
            self._read_rows(progress)
        except InputError as error:
            self._problems += error.problems
        if self._problems:
            raise InputError(self._problems)
        return self._sessions

    def _read_rows(self, progress: Callable[[int], object] | None) -> None:
        # Every row gets one more, blank, cell, which stands for each column that the file lacks.
        width, columns, remembered = self._width, self._sheet.columns, self._remembered
        own_cells = itemgetter(*(columns.get(name, width) for name in _ROW_COLUMNS))
        time_at, table_at, player_at, staff_at, note_at = (
            columns.get(name, width) for name in ("time", "table", "player", "staff", "note")
        )
        players, staff = self._players, self._staff
        table: str | None = None
        time: datetime | None = None
        session: Session | None = None
        for line, row in self._sheet.rows():
            if len(row) != width and not self._fit(line, row):
                continue
            row.append("")
            cells, player, dealer = own_cells(row), row[player_at], row[staff_at]
            fields = remembered.get(cells)
            if fields is None and not "".join(row).strip():
                continue
            before = time
            if row[table_at] and row[table_at] != table:
                table = self._table(line, row[table_at]) or table
                session = self._open.get(table)
                before = session.ended if session else None
                time = self._clock.as_above(before)
            if row[time_at]:
                time = self._time(line, row[time_at], before) or time
            if (
                fields is None
                or player not in players
                or dealer not in staff
                or (players[player] is None and fields[2] not in _NEED_NOBODY)
                or fields[2] == "crew"
            ) and (fields := self._fields(line, cells, player, dealer)) is None:
                continue
            event = Event(*fields)
            event.line, event.time, event.player, event.staff = line, time, players[player], staff[dealer]
            if row[note_at]:
                event.note = self._text(line, "note", row[note_at]).strip() or None
            if self._unknown:
                event.extra = {
                    name: self._text(line, name, row[at]) for at, name in self._unknown.items() if row[at]
                } or None
            if session is None or event.kind == "open":
                session = self._start(table, event)
            session.events.append(event)
            if event.kind == "close":
                session = None
                del self._open[table]
            if progress and not line % _PROGRESS_EVERY:
                progress(self._sheet.bytes_read)

    def _start(self, table: str | None, event: Event) -> Session:
        if len(self._sessions) == MOST_SESSIONS:
            raise refusal(f"A file holds at most {MOST_SESSIONS:,} sessions. Send it in parts.", event.line)
        game = event.value if event.kind == "open" and event.value else GAMES[0]
        self._open[table] = session = Session(table, game, [])
        self._sessions.append(session)
        return session

    def _fit(self, line: int, row: list[str]) -> bool:
        beyond = [cell for cell in row[self._width :] if cell.strip()]
        if beyond:
            self._refuse(
                line,
                None,
                f"The row has {len(row)} cells and the header {self._width}, so {quoted(beyond[0])} is in no column. "
                f"A cell that holds {quoted(self._sheet.separator)} needs quotation marks around it.",
            )
            return False
        row[:] = row[: self._width] + [""] * (self._width - len(row))
        return True

    def _fields(self, line: int, cells: tuple[str, ...], player: str, staff: str) -> tuple[Any, ...] | None:
        named = (*zip(_ROW_COLUMNS, cells, strict=True), ("player", player), ("staff", staff))
        if any(len(self._text(line, name, cell)) < len(cell) for name, cell in named):
            return None
        row = Row({name: cell.strip() for name, cell in named if cell.strip()}, self._amounts, self._options.wagers)
        event = row.event()
        for column, message in sorted(row.faults, key=lambda fault: COLUMNS.index(fault[0])):
            self._refuse(line, column, message)
        if row.faults:
            return None
        if len(self._remembered) >= _MOST_REMEMBERED:
            self._remembered.clear()
        self._players[player], self._staff[staff] = event.player, event.staff
        self._remembered[cells] = fields = astuple(event)
        return fields

    def _text(self, line: int, column: str, text: str) -> str:
        if len(text) <= LONGEST_CELL:
            return text
        self._refuse(line, column, f"The cell has {len(text):,} characters, and the limit is {LONGEST_CELL:,}.")
        return ""

    def _table(self, line: int, text: str) -> str | None:
        try:
            return read_id(text.strip())
        except ValueError as error:
            self._refuse(line, "table", str(error))
            return None

    def _time(self, line: int, text: str, table_time: datetime | None) -> datetime | None:
        try:
            return self._clock.read(text.strip(), table_time) if text.strip() else None
        except UnclearDateError as error:
            if not self._date_order_asked:  # one answer settles every date in the file
                self._refuse(line, "time", str(error))
            self._date_order_asked = True
        except ValueError as error:
            self._refuse(line, "time", str(error))
        return None

    def _refuse(self, line: int, column: str | None, message: str) -> None:
        if len(self._problems) == MOST_PROBLEMS:
            raise refusal(f"There are more problems from here on. Only the first {MOST_PROBLEMS} are listed.", line)
        problem = Problem(line, self._sheet.as_written(column), message)
        if problem not in self._problems:  # one row of an export may give several of ours
            self._problems.append(problem)


def _unknown_columns(sheet: Sheet) -> dict[int, str]:
    """A distinct name for each column that the format does not have, by its place."""
    names: dict[int, str] = {}
    taken: set[str] = set()
    for place, cell in enumerate(sheet.header):
        if place not in sheet.columns.values():
            name = cell.strip()
            names[place] = name if name and name not in taken else f"{name} (column {place + 1})".strip()
            taken.add(name)
    return names
