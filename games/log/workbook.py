"""Excel and OpenDocument workbooks. A line is the spreadsheet's own row number."""

import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from functools import partial

from games.log import unpacker
from games.log.limits import LARGEST_UNPACKED
from games.log.sheet import HEADER_WITHIN, Grid, Score, Sheet
from games.problems import refusal

_TIME_LIMIT = 300  # seconds


def workbook_sheets(data: bytes, score: Score) -> list[Sheet]:
    """Every sheet that has anything in it. Hidden ones are read too: hiding play must not make it go away."""
    unpacked: list[tuple[str, list[bytes]]] = []
    for text in _unpack(data).splitlines():
        if text.startswith(b"{"):
            unpacked.append((json.loads(text)["name"], []))
        else:
            unpacked[-1][1].append(text)
    sheets: list[Sheet] = []
    for name, lines in unpacked:
        if top := [(line, cells) for line, cells in _rows(lines[:HEADER_WITHIN], 0) if cells]:
            line, header = max(top, key=lambda each: score(each[1]))
            width = max(len(cells) for _, cells in _rows(lines, line - 1))
            sheets.append(Grid(line, header + [""] * (width - len(header)), partial(_rows, lines, line)))
            sheets[-1].name = name
        elif any(line != b"[]" for line in lines):
            raise refusal(f"Sheet {name} has nothing in its first {HEADER_WITHIN} rows. Move its header up.", 1)
    if not sheets:
        raise refusal("The workbook is empty. A log is a header row, then one row for each event.", 1)
    return sheets


def _rows(lines: list[bytes], above: int) -> Iterator[tuple[int, list[str]]]:
    return enumerate(map(json.loads, lines[above:]), start=above + 1)


def _unpack(data: bytes) -> bytes:
    try:
        if data.startswith(b"PK"):
            size = sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(data)).infolist())
            if size > LARGEST_UNPACKED:
                raise refusal(
                    f"The workbook unpacks to {size // 2**20:,} MB, and the limit is {LARGEST_UNPACKED // 2**20:,} MB. "
                    "Save it as CSV, or in parts."
                )
        # -P keeps the unpacker's folder off the path, where its neighbours could hide other modules.
        command = [sys.executable, "-P", unpacker.__file__]
        done = subprocess.run(command, input=data, capture_output=True, timeout=_TIME_LIMIT)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError, subprocess.TimeoutExpired):
        pass
    else:
        if not done.returncode:
            return done.stdout
        if b"memory" in done.stderr.lower():
            raise refusal(
                "The workbook is too large to open. Delete any stray cell far from the log, or save it as CSV."
            )
    raise refusal(
        "This cannot be opened as a workbook. It may be damaged, locked with a password, or another kind of archive. "
        "Save the log as .xlsx, .ods or CSV."
    )
