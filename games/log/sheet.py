"""Rows of cells under a header, whatever kind of file they came from."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from enum import IntEnum

from games.log.cells import as_word
from games.log.limits import MOST_COLUMNS
from games.log.serials import DAY_ZERO
from games.log.skipped import Reason, Skipped
from games.problems import InputError, Problem, quoted, refusal

HEADER_WITHIN = 50  # lines; a title may stand above the header
LISTS_SHEET = "Lists"  # of the blank workbook, where its drop-down lists are kept
_LONGEST_COLUMN_NAME = 50
_ENOUGH_COLUMNS = 4  # for a row that lacks the event column to be a header all the same

Rows = Iterator[tuple[int, list[str]]]  # each with the line on which it starts
Score = Callable[[Sequence[str]], int]  # how like the wanted header a row is; the first of the best is taken


class Likeness(IntEnum):
    """How like a log's header a row is."""

    NONE = 0
    HEADER_WITHOUT_EVENT = 1
    EVENT_ALONE = 2  # which may be a title's word
    HEADER = 3


def likeness_to_header(column_names: Mapping[str, str], cells: Sequence[str]) -> Likeness:
    words = [as_word(cell[:_LONGEST_COLUMN_NAME]) for cell in cells]
    columns = {column_names[word] for word in words if word in column_names}
    if columns == {"event"}:
        return Likeness.EVENT_ALONE
    if "event" in columns:
        return Likeness.HEADER
    if len(columns) >= _ENOUGH_COLUMNS:
        return Likeness.HEADER_WITHOUT_EVENT
    return Likeness.NONE


def likeness_to_any_header(cells: Sequence[str]) -> int:
    """The score of a header about which nothing is known: by its cells that could be names, then by all."""
    names = sum(1 for cell in cells if re.match(r"\W*[^\W\d]|#$", cell))
    has_index = names > 0 and not cells[0].strip()  # a column of row numbers often has no name
    return (names + has_index) * (MOST_COLUMNS + 1) + min(filled_cells(cells) + has_index, MOST_COLUMNS)


def column_titles(header: Sequence[str]) -> list[str]:
    """A distinct name for each column. One that has no name of its own is known by its place."""
    counts = Counter(as_word(cell) for cell in header)
    titles = []
    for place, cell in enumerate(header, start=1):
        is_distinct = cell.strip() and counts[as_word(cell)] == 1
        titles.append(cell if is_distinct else f"{cell.strip()} (column {place})".strip())
    return titles


def filled_cells(cells: Sequence[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def is_figures(cells: Sequence[str]) -> bool:
    """Whether a row that was taken for a header is more like play: no cell of it begins as a name does."""
    filled = [cell.strip(" [(") for cell in cells if cell.strip()]
    return bool(filled) and all(cell[:1].isdigit() for cell in filled)


def quoted_row(cells: Sequence[str]) -> str:
    return quoted(", ".join(cell.strip() for cell in cells if cell.strip()))


class Sheet(ABC):
    """Its rows can be read more than once."""

    name = ""  # in a workbook that has several
    separator = ","
    encoding: str | None = None  # that its file was read in; a workbook has none
    day_zero: datetime = DAY_ZERO  # from which its date serials count
    is_laid_out = True  # for a reader, so that it may have headings and totals; objects are not
    marks_sessions = False  # it has an ``open`` row wherever one starts

    def __init__(self, header_line: int, header: list[str]) -> None:
        self.header_line = header_line
        self.header = header
        self.titles: list[list[str]] = []  # the filled rows above the header
        self.skipped: list[Skipped] = []  # it grows as the rows are read
        self.faults: list[Problem] = []  # of rows that ``rows`` leaves out; it grows likewise
        self.drop_stray_cell(header_line, header)
        while len(header) > MOST_COLUMNS and not header[-1].strip():
            header.pop()
        if len(header) > MOST_COLUMNS:
            raise refusal(f"There are {len(header):,} columns, and the limit is {MOST_COLUMNS}.", header_line)

    @abstractmethod
    def rows(self) -> Rows:
        """Each row under the header. The caller may change the lists."""

    def skip(self, line: int, reason: Reason, message: str) -> None:
        self.skipped.append(Skipped(self.name or None, (line,), reason, message))

    def skip_title(self, line: int, cells: list[str]) -> None:
        if filled_cells(cells):
            self.titles.append(cells)
            self.skip(line, "title", f"{quoted_row(cells)} is above the header.")

    def drop_stray_cell(self, line: int, row: list[str]) -> None:
        """One that stands alone, beyond the last column that a log may have."""
        if len(row) > MOST_COLUMNS and not row[MOST_COLUMNS - 1].strip() and filled_cells(row[MOST_COLUMNS:]) == 1:
            self.skip(line, "stray", f"{quoted_row(row[MOST_COLUMNS:])} is a stray cell, far to the right.")
            del row[MOST_COLUMNS:]

    def places_of(self, column_names: Mapping[str, str]) -> dict[str, int]:
        """The place in the header of each of these columns that the sheet has."""
        places: dict[str, int] = {}
        problems = []
        for place, cell in enumerate(self.header):
            column = column_names.get(as_word(cell))
            if column in places:
                message = f"Columns {places[column] + 1} and {place + 1} are both named {column}. Keep one of them."
                problems.append(Problem(self.header_line, column, message))
            elif column:
                places[column] = place
        if problems:
            raise InputError(problems)
        return places

    def cells_at(self, places: Sequence[int]) -> Iterator[str]:
        """The filled cells of some columns, for questions that only the whole file can answer."""
        try:
            for _, row in self.rows():
                for place in places:
                    if place < len(row) and row[place]:
                        yield row[place].strip()
        except InputError:
            return  # it is reported when the rows are read

    def line_in_file(self, line: int) -> int:
        """Of one of its rows. They differ where the rows had to be numbered afresh."""
        return line

    def as_written(self, column: str | None) -> str | None:
        """What the file itself calls one of the format's columns."""
        return column


class Grid(Sheet):
    """A sheet whose rows come from elsewhere."""

    def __init__(
        self, header_line: int, header: list[str], rows: Callable[[], Iterable[tuple[int, list[str]]]], name: str = ""
    ) -> None:
        self.name = name
        super().__init__(header_line, header)
        self._rows = rows

    def rows(self) -> Rows:
        return iter(self._rows())


def number_text(text: str) -> str:
    """A typed number has no thousands mark, so 1.125 must never be taken for 1125."""
    has_three_decimals = text[-4:-3] == "."
    return text + "0" if has_three_decimals else text
