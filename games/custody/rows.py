"""The rows of a custody log's sheet to entries, or to what is wrong with them."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime, time, timedelta
from typing import TypeVar

from games.custody.cells import (
    NAMES_OF_EVENTS,
    is_blank,
    read_count,
    read_event,
    read_kind,
    read_name,
    read_note,
    read_text,
)
from games.custody.entries import AS_ABOVE, BY_DAY, COLUMNS, Entry
from games.custody.moments import NO_ZONE
from games.log.amounts import Amounts
from games.log.cells import as_word
from games.log.dates import UnclearDateError
from games.log.margins import Margins
from games.log.options import ReadOptions
from games.log.sheet import Sheet
from games.log.sheet_problems import SheetProblems
from games.log.times import Clock
from games.problems import InputError, Problem, quoted

Value = TypeVar("Value")

_MIDNIGHT = re.compile(r"[T ]00:00(?::00)?$")  # which a spreadsheet may write after a date
_CLOCK = re.compile(r"(?i)[0-9][:h][0-9]|[T ]0?0\.?00|[0-9] ?a\.?m|^[0-9]{5}[.,]|^[0-9]{10}")  # any, at midnight
_OFFSET = re.compile(r"(?i):[0-9]{2}(?:\.[0-9]+)? ?(?:z|utc|gmt|[+-][0-9:]{1,5})$")


class RowReader:
    """A blank time is as the row above. No other blank is: a witness must never be carried down a column."""

    def __init__(self, sheet: Sheet, places: dict[str, int], options: ReadOptions) -> None:
        self._sheet = sheet
        self._zone = options.time_zone
        self._found = SheetProblems(sheet)
        # Every row gets one more, blank, cell, which stands for each column that the sheet lacks.
        self._width = len(sheet.header)
        self._at = {column: places.get(column, self._width) for column in (*COLUMNS, "date", "time_known")}
        self._clock = Clock(options, self._every_time, sheet.day_zero)
        amounts = Amounts(None, sheet.separator, lambda: iter(()))
        self._margins = Margins(sheet, amounts, [self._at["event"], self._at["set"]], self._names_an_event)
        self._read_cells: dict[str, dict[str, str]] = {column: {"": ""} for column in COLUMNS}  # by what was written
        self._above: datetime | None = None
        self._time_known = ""  # of the row last read
        self._has_bad_time = False
        self._has_asked_date_order = False
        self.in_repeated_hour: list[int] = []  # lines

    @property
    def problems(self) -> list[Problem]:
        return self._found.found

    def read(self) -> list[Entry]:
        """Those rows that have no problem."""
        try:
            entries = [entry for line, row in self._rows() if (entry := self._entry(line, row))]
        except InputError as error:
            self._found.found += error.problems
            return []
        self._margins.end()
        return entries

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        """Less blank rows, and what stands around the log."""
        margins = self._margins
        events_seen = self._read_cells["event"]
        for line, row in self._sheet.rows():
            if len(row) != self._width:
                self._sheet.drop_stray_cell(line, row)
                row += [""] * (self._width - len(row))
            if margins.held or not events_seen.get(row[self._at["event"]]):
                if margins.takes(line, row):
                    continue
                yield from ((held.line, held.cells) for held in margins.release())
            yield line, row

    def _names_an_event(self, row: list[str]) -> bool:
        return as_word(row[self._at["event"]]) in NAMES_OF_EVENTS

    def _entry(self, line: int, row: list[str]) -> Entry | None:
        if len(row) > self._width and not self._fit(line, row):
            return None
        row.append("")
        problems_before = len(self.problems)
        moment = self._time(line, row)
        entry = Entry(
            line,
            moment or datetime.min.replace(tzinfo=NO_ZONE),
            self._text(line, row, "event", read_event),
            self._text(line, row, "set", read_text),
            self._text(line, row, "kind", read_kind),
            self._text(line, row, "table", read_text),
            self._text(line, row, "staff", read_name),
            self._text(line, row, "witness", read_name),
            self._cell(line, row, "count", read_count),
            self._cell(line, row, "note", read_note) or "",
            time_known=self._time_known,
        )
        self._require_cells(line, row, entry)
        return entry if moment and len(self.problems) == problems_before else None

    def _fit(self, line: int, row: list[str]) -> bool:
        """Make a row as narrow as the header, unless that would lose a cell."""
        beyond = [cell for cell in row[self._width :] if cell.strip()]
        if beyond:
            message = (
                f"The row has {len(row)} cells and the header {self._width}, so {quoted(beyond[0])} is in no column. "
                f"A cell that holds {quoted(self._sheet.separator)} needs quotation marks around it."
            )
            self._found.add(line, None, message)
        del row[self._width :]
        return not beyond

    def _require_cells(self, line: int, row: list[str], entry: Entry) -> None:
        if not entry.event:
            if is_blank(row[self._at["event"]]):
                self._found.add(line, "event", "The cell is blank. Every row needs its event.")
        elif entry.event != "count":
            if not entry.set_id and is_blank(row[self._at["set"]]):
                self._found.add(line, "set", f"The cell is blank. Every {entry.event} row needs its set.")
        elif entry.set_id:
            self._found.add(line, "set", "A count is of the whole store, so it names no set. Leave the cell blank.")
        elif is_blank(row[self._at["count"]]):
            self._found.add(line, "count", "The cell is blank. A count gives the number of sets found in store.")

    def _text(self, line: int, row: list[str], column: str, reader: Callable[[str], str]) -> str:
        """Names repeat, so each is read once, and the entries share it."""
        written = row[self._at[column]]
        known = self._read_cells[column]
        if written not in known:
            text = self._cell(line, row, column, reader)
            if text is None:
                return ""
            known[written] = text
        return known[written]

    def _cell(self, line: int, row: list[str], column: str, reader: Callable[[str], Value]) -> Value | None:
        """``None`` if it is blank or wrong."""
        text = row[self._at[column]].strip()
        if not text or (column != "note" and is_blank(text)):
            return None
        try:
            return reader(text)
        except ValueError as error:
            self._found.add(line, column, str(error))
            return None

    # Times

    def _written_time(self, row: list[str]) -> str:
        """With the date before it, where that has a column of its own."""
        day = row[self._at["date"]].strip()
        clock = row[self._at["time"]].strip()
        return f"{_MIDNIGHT.sub('', day)} {clock}".strip() if day else clock

    def _every_time(self) -> Iterator[str]:
        if self._at["date"] == self._width:
            return self._sheet.cells_at([self._at["time"]])
        return self._sheet.cells_at([self._at["date"], self._at["time"]])

    def _time(self, line: int, row: list[str]) -> datetime | None:
        text = self._written_time(row)
        moment = self._read_time(line, text) if text else self._above
        if moment is None:
            if not text and not self._has_bad_time:
                self._found.add(line, "time", "The cell is blank, and no row above has a time.")
            self._has_bad_time = True
            return None
        stated = row[self._at["time_known"]]  # by an export
        if stated in (AS_ABOVE, BY_DAY):
            self._time_known = stated
        elif not text:
            self._time_known = self._time_known or AS_ABOVE
        elif moment.time() == time() and not _CLOCK.search(text):
            self._time_known = BY_DAY
            if self._above and self._above.date() == moment.date():
                moment = self._above
        else:
            self._time_known = ""
        self._above = moment
        if text and self._is_in_repeated_hour(moment, text):
            self.in_repeated_hour.append(line)
        return moment if moment.tzinfo else moment.replace(tzinfo=NO_ZONE)

    def _read_time(self, line: int, text: str) -> datetime | None:
        try:
            return self._clock.read(text, self._above)
        except UnclearDateError as unclear:
            if not self._has_asked_date_order:  # one answer settles every date in the file
                self._found.add(line, "time", str(unclear))
            self._has_asked_date_order = True
        except ValueError as error:
            self._found.add(line, "time", str(error))
        return None

    def _is_in_repeated_hour(self, moment: datetime, text: str) -> bool:
        if self._zone is None or _OFFSET.search(text):
            return False
        face = moment.replace(tzinfo=self._zone)
        first_offset = face.utcoffset() or timedelta()
        second_offset = face.replace(fold=1).utcoffset() or timedelta()
        return first_offset > second_offset
