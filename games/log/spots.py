"""Spots of several numbers, such as ``1-2``, after a spreadsheet has taken them for a date or a decimal.

A spot's numbers may come in any order, so it does not matter which of them became the day and which the month.
"""

import re
import unicodedata
from collections.abc import Callable, Hashable
from datetime import timedelta
from typing import TypeVar

from games.log.serials import DAY_ZERO, MAC_DAY_ZERO
from games.problems import listed, quoted

Spot = TypeVar("Spot", bound=Hashable)
_Numbers = tuple[str, ...]

KEEP_AS_TEXT = "Format the column as text and type it again, or start from the blank workbook."

_LONGEST = 40  # characters of a date
_FIRST_YEAR_OF_TYPING = 2020  # an earlier year was one of the spot's numbers, and not supplied by the spreadsheet
# How each month begins, without accents, in English, German, French, Spanish, Italian, Portuguese and Dutch.
_MONTHS = (
    "jan|ene|gen", "feb|fev", "mar|mrz|mrt|maa", "apr|avr|abr", "may|mai|mag|mei", "jun|juin|giu",
    "jul|juil|lug", "aug|aou|ago", "sep|set", "oct|okt|ott|out", "nov", "dec|dez|dic",
)  # fmt: skip
_MIDNIGHT = re.compile(r"[t ]+(?:0?0:00(?::00(?:\.0+)?)?z?|12:00(?::00)? ?am)$")
_SERIAL = re.compile(r"([34][0-9]{4}|5[0-4][0-9]{3})(?:[.,]0+)?")
_DECIMAL = re.compile(r"([0-9]{1,2})[.,]([0-9]{1,2})")
_THREE_PARTS = re.compile(r"[0-9]{1,4}([-/.]) ?[0-9]{1,2}\1 ?[0-9]{1,4}\.?")
_DAY_AND_MONTH = re.compile(r"[0-9]{1,2}\. ?[0-9]{1,2}\.|(?:[0-9]{4}[年년] ?)?[0-9]{1,2}[月월] ?(?:[0-9]{1,2}[日일])?")
_MONTH_AND_YEAR = re.compile(r"[0-9]{1,2}[-/.][0-9]{4}|[0-9]{4}[-/.][0-9]{1,2}")
_PADDED_IN_2000 = re.compile(r"0[1-9][-/.]0[1-9][-/.]00")


def read_spot(text: str, read: Callable[[str], Spot]) -> Spot:
    """The spot that was typed, where only one can have become this text. Otherwise ``ValueError`` names the cause.

    ``read`` is the game's reader for one kind of wager. It takes numbers with dashes between, in any order, and
    raises ``ValueError`` for those that are no spot of that wager.
    """
    if _PADDED_IN_2000.fullmatch(text):  # it would read as a spot with 00, though 0 may have been typed
        return _only_spot(text, "a date", _before_date(text), read)
    try:
        return read(text)
    except ValueError as error:
        if text == "0" and _spots_among([("0", "00")], read):
            raise ValueError(f"{error} A spreadsheet turns 0,00 into 0. {KEEP_AS_TEXT}") from None
        typed = _before_date(text)
        if typed:
            return _only_spot(text, "a date", typed, read)
        typed = _before_decimal(text)
        if not _spots_among(typed, read):
            raise
        return _only_spot(text, "a decimal", typed, read)


def is_date(text: str) -> bool:
    """Whether it is as a spreadsheet writes one."""
    return bool(_before_date(text))


def _only_spot(text: str, became: str, typed: list[_Numbers], read: Callable[[str], Spot]) -> Spot:
    spots = _spots_among(typed, read)
    if len(spots) == 1:
        return next(iter(spots))
    cause = f"{quoted(text)} looks like numbers that a spreadsheet turned into {became}"
    if spots:
        raise ValueError(f"{cause}. It may have been {listed(spots.values(), 'or')}. {KEEP_AS_TEXT}")
    raise ValueError(f"{cause}, and nothing that this row can hold would give it. {KEEP_AS_TEXT}")


def _spots_among(typed: list[_Numbers], read: Callable[[str], Spot]) -> dict[Spot, str]:
    """Each with one way to type it."""
    spots: dict[Spot, str] = {}
    for numbers in typed:
        text = "-".join(sorted(numbers, key=int))
        try:
            spots.setdefault(read(text), text)
        except ValueError:
            continue
    return spots


def _before_decimal(text: str) -> list[_Numbers]:
    """Where the comma is the decimal mark, ``17,20`` becomes 17.2."""
    decimal = _DECIMAL.fullmatch(text)
    if not decimal or int(decimal[2]) == 0:
        return []
    whole, decimals = decimal.groups()
    wholes = ("0", "00") if whole == "0" else (whole,)
    return [(first, second) for first in wholes for second in (decimals, decimals.ljust(2, "0"))]


def _before_date(text: str) -> list[_Numbers]:
    """All that may have been typed to give this date. Empty if it is no date."""
    if len(text) > _LONGEST:
        return []
    plain = _MIDNIGHT.sub("", _without_accents(text).casefold())
    serial = _SERIAL.fullmatch(plain)
    if serial:  # the cell does not say from which day its workbook counts
        days = [zero + timedelta(days=int(serial[1])) for zero in (DAY_ZERO, MAC_DAY_ZERO)]
        return [numbers for day in days for numbers in _before_full_date(day.year, day.month, day.day)]

    figures = re.findall("[0-9]+", plain)
    month = _month_named(plain)
    if month and len(figures) in (1, 2):
        return _before_parts([str(month), *figures], month_is_first=True)
    if any(shape.fullmatch(plain) for shape in (_THREE_PARTS, _DAY_AND_MONTH, _MONTH_AND_YEAR)):
        return _before_parts(figures) if _is_written_as_a_date(plain, figures) else []
    return []


def _is_written_as_a_date(plain: str, figures: list[str]) -> bool:
    """``1-2-30`` is a slip of the pen, and so is ``13/14/26``. No spreadsheet writes a date so."""
    if len(figures) < 2 or not any(1 <= int(part) <= 12 for part in figures):
        return False
    is_padded = all(len(part) > 1 for part in figures) and any(part.startswith("0") for part in figures)
    has_whole_year = any(len(part) == 4 for part in figures)
    return "-" not in plain or is_padded or has_whole_year


def _before_parts(figures: list[str], *, month_is_first: bool = False) -> list[_Numbers]:
    parts = [int(part) for part in figures]
    year_is_first = len(figures[0]) == 4
    if len(parts) == 2:  # a month, and a day or a year
        month, other = reversed(parts) if year_is_first else parts
        return [(str(month), typed) for typed in _as_typed(other)]
    if year_is_first:
        return _before_full_date(*parts)
    one, other, year = parts
    if year < 100:
        year += 2000
    typed = _before_full_date(year, one, other)
    return typed if month_is_first else typed + _before_full_date(year, other, one)


def _before_full_date(year: int, month: int, day: int) -> list[_Numbers]:
    typed: list[_Numbers] = []
    if year >= _FIRST_YEAR_OF_TYPING:
        typed.append((str(month), str(day)))
    for short_year in _as_typed(year):
        typed.append((str(month), str(day), short_year))
        if day == 1:  # which is what a month and a year become
            typed.append((str(month), short_year))
    return typed


def _as_typed(year: int) -> _Numbers:
    return ("0", "00") if year % 100 == 0 else (str(year % 100),)


def _month_named(plain: str) -> int | None:
    words = [word for word in re.findall("[a-z]+", plain) if word != "de"]
    if len(words) != 1:
        return None
    for month, beginnings in enumerate(_MONTHS, start=1):
        if re.match(beginnings, words[0]):
            return month
    return None


def _without_accents(text: str) -> str:
    letters = (letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))
    return unicodedata.normalize("NFC", "".join(letters))
