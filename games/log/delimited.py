"""Bytes to rows of cells: the encoding, the separator and the header."""

import codecs
import csv
import io
from collections.abc import Iterator
from itertools import islice

from games.log.vocabulary import COLUMNS, as_word
from games.problems import InputError, Problem, quoted, refusal

SEPARATORS = ",;\t|"
HEADER_WITHIN = 50  # lines; a title may stand above the header

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a gzip archive",
}
_COLUMN_NAMES = {name: name for name in COLUMNS} | {"die_1": "die1", "die_2": "die2", "notes": "note"}


class Sheet:
    """A CSV file whose header has been found. Its rows can be read more than once."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._encoding = _encoding_of(data)
        self.header_line, self.separator, self.header = self._find_header()
        self.columns = self._name_columns()
        self._position = io.BytesIO()

    @property
    def bytes_read(self) -> int:
        return self._position.tell()

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row under the header, with the line on which it starts."""
        self._position = io.BytesIO(self._data)
        return self._rows(self._position)

    def cells(self, *columns: str) -> Iterator[str]:
        """The filled cells of some columns, for questions that only the whole file can answer."""
        places = [self.columns[name] for name in columns if name in self.columns]
        try:
            for _, row in self._rows(io.BytesIO(self._data)):
                yield from (row[place].strip() for place in places if place < len(row) and row[place])
        except InputError:
            return  # the main pass reports it

    def _text(self, stream: io.BytesIO) -> io.TextIOWrapper:
        return io.TextIOWrapper(stream, encoding=self._encoding, newline="")

    def _rows(self, stream: io.BytesIO) -> Iterator[tuple[int, list[str]]]:
        above = self.header_line
        text = self._text(stream)
        reader = csv.reader(islice(text, above, None), delimiter=self.separator, skipinitialspace=True, strict=True)
        line = above + 1
        try:
            for row in reader:
                yield line, row
                line = above + reader.line_num + 1
        except csv.Error as error:
            raise refusal(
                f"The quotation marks of this row do not pair up, or a cell is far too long ({error}). "
                'A cell that opens with " must close with it. Nothing below this line was read.',
                line,
            ) from None

    def _find_header(self) -> tuple[int, str, list[str]]:
        first = ""
        best: tuple[int, str, list[str]] | None = None
        for line, text in enumerate(islice(self._text(io.BytesIO(self._data)), HEADER_WITHIN), start=1):
            first = first or text.strip()
            for separator in SEPARATORS:
                cells = _split(text, separator)
                names = [_COLUMN_NAMES.get(as_word(cell)) for cell in cells]
                if "event" in names:
                    # A title block may hold the word too, so a row with more of our columns comes first.
                    if len(set(names) - {None}) > 1:
                        return line, separator, cells
                    best = best or (line, separator, cells)
        if best:
            return best
        if not first:
            raise refusal("The file is empty. A log is a header row, then one row for each event.", 1)
        raise refusal(
            f"No header row has a column named event. The file begins {quoted(first)}. "
            f"The columns are {', '.join(COLUMNS)}; only event must be there.",
            1,
            "event",
        )

    def _name_columns(self) -> dict[str, int]:
        columns: dict[str, int] = {}
        problems = []
        for place, cell in enumerate(self.header):
            name = _COLUMN_NAMES.get(as_word(cell))
            if name in columns:
                message = f"Columns {columns[name] + 1} and {place + 1} are both named {name}. Keep one of them."
                problems.append(Problem(self.header_line, name, message))
            elif name:
                columns[name] = place
        if problems:
            raise InputError(problems)
        return columns


def _split(text: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []


def _encoding_of(data: bytes) -> str:
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise refusal(f"This is {kind}, not a CSV file. Save the log as CSV.", 1)
    marked = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not marked and b"\0" in data[:2]:
        marked = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    line = 1
    for encoding in marked or ("utf-8", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            # Valid UTF-8 before the fault means a damaged file: Windows-1252 would garble the names in it.
            if encoding == "utf-8" and not data[: error.start].isascii():
                break
            continue
        if "\0" not in text:
            return encoding
        line = text.count("\n", 0, text.index("\0")) + 1
        break
    raise refusal("This line holds bytes that are not text. Save the log as CSV in UTF-8.", line)
