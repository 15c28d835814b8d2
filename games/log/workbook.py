"""Excel and OpenDocument workbooks. A line is the spreadsheet's own row number."""

import io
import json
import subprocess
import sys
import zipfile
from functools import partial
from pathlib import Path
from typing import Any

from games.log.limits import LARGEST_UNPACKED, MOST_COLUMNS
from games.log.margins import FAR
from games.log.serials import MAC_DAY_ZERO
from games.log.sheet import HEADER_WITHIN, Grid, Rows, Score, Sheet
from games.problems import refusal

_TIME_LIMIT = 300  # seconds
# Its folder is last on the path, and with -P the working one is not there, so that no file can hide another module.
_RUN_UNPACKER = "import runpy, sys; sys.path.append(sys.argv[1]); runpy.run_module('unpacker', run_name='__main__')"
_CANNOT_OPEN = (
    "This cannot be opened as a workbook. It may be damaged, locked with a password, or another kind of archive. "
    "Save the log as .xlsx, .ods or CSV."
)


def workbook_sheets(data: bytes, score: Score | None) -> list[Sheet]:
    """Every sheet that has anything in it. Hidden ones are read too: hiding play must not make it go away."""
    sheets = [_sheet(about, lines, score) for about, lines in _lines_by_sheet(_unpack(data)) if lines]
    if not sheets:
        raise refusal("The workbook is empty. A log is a header row, then one row for each event.", 1)
    return sheets


def _lines_by_sheet(unpacked: bytes) -> list[tuple[dict[str, Any], list[bytes]]]:
    """The unpacker writes an object for each sheet, and then a list for each of its filled rows."""
    sheets = []
    lines: list[bytes] = []
    for text in unpacked.splitlines():
        if text.startswith(b"{"):
            lines = []
            sheets.append((json.loads(text), lines))
        else:
            lines.append(text)
    return sheets


def _sheet(about: dict[str, Any], lines: list[bytes], score: Score | None) -> Sheet:
    if score is None:
        return Grid(0, [], partial(_rows, lines, 0), about["name"])
    top: list[tuple[int, list[str]]] = [json.loads(text) for text in lines[:HEADER_WITHIN]]
    titles = max(range(len(top)), key=lambda place: score(top[place][1]))
    header_line, header = top[titles]
    rows = partial(_rows, lines[titles + 1 :], header_line)
    width = max((_width(cells) for _, cells in rows()), default=0)
    unnamed_columns = [""] * (width - len(header))
    sheet = Grid(header_line, header + unnamed_columns, rows, about["name"])
    if about["is_from_1904"]:
        sheet.day_zero = MAC_DAY_ZERO
    for line, cells in top[:titles]:
        sheet.skip_title(line, cells)
    return sheet


def _width(cells: list[str]) -> int:
    """Less any cells that are beyond the last column that a log may have."""
    if len(cells) <= MOST_COLUMNS:
        return len(cells)
    return max((place + 1 for place, cell in enumerate(cells[:MOST_COLUMNS]) if cell), default=0)


def _rows(lines: list[bytes], header_line: int) -> Rows:
    """A long run of blank rows is cut short, as only its end tells anything."""
    above = header_line
    for line, cells in map(json.loads, lines):
        if line > above + 1:
            yield from ((blank, []) for blank in range(max(above + 1, line - FAR), line))
        yield line, cells
        above = line


def _unpack(data: bytes) -> bytes:
    if data.startswith(b"PK"):
        _require_small_enough(data)
    command = [sys.executable, "-P", "-c", _RUN_UNPACKER, str(Path(__file__).parent)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_TIME_LIMIT)
    except subprocess.TimeoutExpired:
        raise refusal(_CANNOT_OPEN) from None
    if done.returncode == 0:
        return done.stdout
    if b"memory" in done.stderr.lower() or b"alloc" in done.stderr:
        raise refusal("The workbook is too large to open. Delete any stray cell far from the log, or save it as CSV.")
    raise refusal(_CANNOT_OPEN)


def _require_small_enough(archive: bytes) -> None:
    try:
        members = zipfile.ZipFile(io.BytesIO(archive)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError):
        raise refusal(_CANNOT_OPEN) from None
    size = sum(member.file_size for member in members)
    if size > LARGEST_UNPACKED:
        raise refusal(
            f"The workbook unpacks to {size // 2**20:,} MB, and the limit is {LARGEST_UNPACKED // 2**20:,} MB. "
            "Save it as CSV, or in parts."
        )
