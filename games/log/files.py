"""Telling what kind of file some bytes are. The name of a file is never trusted."""

from collections.abc import Mapping
from itertools import islice

from games.log.delimited import Delimited
from games.log.encoding import as_utf_8
from games.log.limits import MOST_ROWS
from games.log.lines import count_lines, lines_of
from games.log.sheet import Grid, Score, Sheet
from games.problems import refusal

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOT_A_LOG = {b"%PDF": "a PDF", b"\x1f\x8b": "a gzip archive", b"\x89PNG": "a picture", b"\xff\xd8\xff": "a picture"}


def sheets_of(
    data: bytes, encoding: str | None, score: Score | None, column_names: Mapping[str, str], *, may_nest: bool = False
) -> list[Sheet]:
    """``may_nest`` lets JSON have lists and objects under any key, as an export may.

    With no ``score`` no header is looked for, and each line of text is one cell.
    """
    if data.startswith(_WORKBOOKS):
        from games.log.workbook import workbook_sheets  # slow to import

        return workbook_sheets(data, score)
    for mark, kind in _NOT_A_LOG.items():
        if data.startswith(mark):
            raise refusal(f"This is {kind}, not a log. Send CSV, a workbook or JSON.", 1)
    _require_few_enough_rows(data)
    text, read_as = as_utf_8(data, encoding)
    sheet = _text_sheet(text, score, column_names, may_nest) if score else _bare_lines(text)
    sheet.encoding = read_as
    return [sheet]


def _require_few_enough_rows(data: bytes) -> None:
    rows = count_lines(data)
    if rows > MOST_ROWS:
        raise refusal(f"The file has {rows:,} rows, and the limit is {MOST_ROWS:,}. Send it in parts.")


def _bare_lines(data: bytes) -> Sheet:
    return Grid(0, [], lambda: ((line, [text.decode()]) for line, text in enumerate(lines_of(data), start=1)))


def _text_sheet(data: bytes, score: Score, column_names: Mapping[str, str], may_nest: bool) -> Sheet:
    opening = b"".join(data[:1000].split())
    if opening.startswith(b"[{") or opening == b"[]" or (opening.startswith(b'{"') and not _is_json_lines(data)):
        from games.log.json_list import json_list

        return json_list(data, column_names, may_nest)
    if opening.startswith(b'{"'):
        from games.log.json_lines import json_lines  # checking a CSV file need not wait for it

        return json_lines(data, column_names, may_nest)
    return Delimited(data, score)


def _is_json_lines(data: bytes) -> bool:
    """Rather than one object, or objects that are each spread over several lines."""
    first, *others = islice((line.strip() for line in lines_of(data) if line.strip()), 2)
    if not others:
        return False
    return first.endswith(b"}") or (others[0].startswith(b"{") and not first.endswith((b"[", b",")))
