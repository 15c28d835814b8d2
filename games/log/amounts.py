"""Sums of money as people write them: ``1250``, ``$1,250.00``, ``1.250,00``."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property

from games.money import Cents
from games.problems import quoted

MOST_DIGITS = 10  # before the decimal mark; keeps every payout and total within a 64-bit column

_CURRENCY = r"(?:[A-Z]{0,2}\$|[£€¥₹₩₱]|USD|AUD|CAD|NZD|SGD|HKD|EUR|GBP|CHF|ZAR)"
_AMOUNT = re.compile(
    rf"(?P<before>[+-]?)\s*{_CURRENCY}?\s*(?P<after>[+-]?)(?P<digits>[0-9.,](?:[0-9.,'\u2019 ]*[0-9])?)\s*{_CURRENCY}?"
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?P<mark>[.,' ])[0-9]{3}(?:(?P=mark)[0-9]{3})*")
_DECIMALS = re.compile(r"(?P<whole>.*)(?P<mark>[.,])(?P<part>[0-9]{1,2})")
_ONE_GROUP = re.compile(r"[1-9][0-9]{0,2}(?P<mark>[.,])[0-9]{3}")


class Amounts:
    """Reads the amounts of one file. ``cells`` gives them all, should one need the others to be understood."""

    def __init__(self, stated_mark: str | None, separator: str, cells: Callable[[], Iterable[str]]) -> None:
        self._stated_mark = stated_mark
        self._separator = separator
        self._cells = cells

    def read(self, text: str) -> Cents:
        sign, digits = _sign_and_digits(text)
        group = _ONE_GROUP.fullmatch(digits)
        if group and self._decimal_mark in (None, group["mark"]):
            thousands = digits.replace(group["mark"], "")
            raise ValueError(
                f"{quoted(text)} is either {thousands} or has three decimals, and money has at most two. "
                f"If it is {thousands}, write it so, or state the file's decimal mark."
            )
        decimals = _DECIMALS.fullmatch(digits)
        whole, part = (decimals["whole"] or "0", decimals["part"]) if decimals else (digits, "")
        grouped = _GROUPED.fullmatch(whole)
        if grouped and not (decimals and decimals["mark"] == grouped["mark"]):
            whole = whole.replace(grouped["mark"], "")
        if not whole.isdigit():
            raise ValueError(
                f"{quoted(text)} is not a sum of money. Write figures with at most two decimals, such as 25 or 7.50."
            )
        if len(whole) > MOST_DIGITS:
            raise ValueError(f"{quoted(text)} is too large. An amount has at most {MOST_DIGITS} whole digits.")
        return sign * (int(whole) * 100 + int(part.ljust(2, "0")))

    @cached_property
    def _decimal_mark(self) -> str | None:
        if self._stated_mark:
            return self._stated_mark
        matches = (_DECIMALS.fullmatch(_sign_and_digits(cell)[1]) for cell in set(self._cells()))
        marks = {match["mark"] for match in matches if match}
        if marks:
            return marks.pop() if len(marks) == 1 else None
        # Spreadsheets part cells with commas only where the comma is not the decimal mark.
        return "." if self._separator == "," else None


def _sign_and_digits(text: str) -> tuple[int, str]:
    plain = " ".join(text.split()).replace("\u2212", "-")
    if plain.startswith("(") and plain.endswith(")"):
        plain = "-" + plain[1:-1]
    match = _AMOUNT.fullmatch(plain)
    if not match or (match["before"] and match["after"]):
        return 1, ""
    return -1 if "-" in (match["before"], match["after"]) else 1, match["digits"].replace("\u2019", "'")
