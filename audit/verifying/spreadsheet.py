"""CSV in which text stays text. Verifying writes a report's lists again, so these bytes never change."""

import csv
import io
from collections.abc import Iterable
from typing import IO

Rows = Iterable[Iterable[object]]  # the first is the headings

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def write_csv(file: IO[bytes], rows: Rows) -> None:
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")  # the mark tells Excel the encoding
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)  # so that no separator in a note can start a cell
    for row in rows:
        writer.writerow(map(_never_a_formula, row))
    text.detach()


def as_csv(rows: Rows) -> bytes:
    file = io.BytesIO()
    write_csv(file, rows)
    return file.getvalue()


def kept_as_text(spot: str | None) -> str | None:
    """Without an apostrophe, a spreadsheet takes 1-2 for a date and 00 for 0."""
    if spot is None or (spot.isdecimal() and spot == str(int(spot))):
        return spot
    return f"'{spot}"


def _never_a_formula(cell: object) -> object:
    """CSV has no way to say "this is text" but an apostrophe."""
    if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell
