"""A display's list of results: one to a line or many, with or without a heading and times."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from games.log.cells import ERROR_CELLS, as_word
from games.log.exports import Exports
from games.log.sheet import Grid, Sheet, quoted_row
from games.problems import InputError, Problem, first_problems, has_more, quoted, refusal

TIME = "time"
RESULT = "result"
_CLOCK_ALONE = "time of day"  # with no date it is no moment, so it is only kept

_DATE = (
    r"[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{2,4}"
    r"|[0-9]{1,2}[- ][A-Za-z]{3,9}[- ][0-9]{4}|[A-Za-z]{3,9} [0-9]{1,2},? [0-9]{4}"
)
_SERIAL = r"[0-9]{5}\.[0-9]+"  # a spreadsheet's date and time in one
_CLOCK = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?(?: ?[AaPp][Mm])?(?:Z|[+-][0-9]{2}:?[0-9]{2})?"
_DATE_BEFORE = rf"""(?P<date>{_DATE})(?:T00:00:00(?= [0-9]+:))?[T\s,;|"]+"""
_WHEN = re.compile(rf"(?<![0-9])(?:(?:{_DATE_BEFORE})?(?P<clock>{_CLOCK})|(?P<serial>{_SERIAL}))")
_BETWEEN = re.compile(r"""[\s,;|"'\[\]()]+""")
_MOST_HEADINGS = 5
_SHORTEST_COUNT = 4  # lines, for their first figures to be taken for a count
# Headings of columns whose figures would pass for results.
_NOT_RESULTS = frozenset(("table", "table_id", "table_no", "wheel", "wheel_id", "id", "dealer", "players", "bets"))
_MAP_THEM = "A file with other columns needs a profile that says what each means, under a header row."


class _Line(NamedTuple):
    text: str
    time: str
    has_date: bool
    words: list[str]  # all but the time


def results_sheet(lines: Sheet, exports: Exports, *, has_date: bool) -> Sheet:
    """A row for each result, on the line that held it. ``has_date`` says that the profile gives the day."""
    rows: list[tuple[int, list[str]]] = []
    problems: list[Problem] = []
    leading_figures = []
    headings = 0
    for number, cells in lines.rows():
        line = _parted(cells)
        try:
            results = _results_on(line, exports)
        except ValueError as error:
            if not rows and headings < _MOST_HEADINGS and _is_heading(line):
                _require_one_column_of_results(number, line.words)
                lines.skip(number, "title", f"{quoted_row(cells)} is above the results.")
                headings += 1
            else:
                problems.append(Problem(number, None, str(error)))
            if has_more(problems):
                break
            continue
        has_date |= line.has_date
        times = [line.time, ""] if has_date else ["", line.time]
        rows += [(number, [*times, result]) for result in results]
        if results:
            leading_figures.append(line.words[0] if len(line.words) > 1 else "")
    _require_no_count(leading_figures, len(rows))
    if problems:
        raise InputError(first_problems(problems))
    if not rows:
        raise refusal("The file lists no results.", 1)
    sheet = Grid(0, [TIME, _CLOCK_ALONE, RESULT], lambda: ((line, cells.copy()) for line, cells in rows), lines.name)
    sheet.is_laid_out = False
    return sheet


def _parted(cells: list[str]) -> _Line:
    text = unicodedata.normalize("NFKC", " ".join(cells)).strip()
    words = [word for word in _BETWEEN.split(_WHEN.sub(" ", text, count=1)) if word]
    when = _WHEN.search(text)
    if not when:
        return _Line(text, "", False, words)
    time = " ".join(filter(None, when.groups()))
    return _Line(text, time, bool(when["date"] or when["serial"]), words)


def _results_on(line: _Line, exports: Exports) -> list[str]:
    results = exports.results_in(line.words)
    if line.time and len(results) != 1:
        raise ValueError(f"{quoted(line.text)} has a time, so it must hold one result. {_MAP_THEM}")
    return results


def _is_heading(line: _Line) -> bool:
    """One that begins with a figure, or is a time and a word, is more likely a result that went wrong."""
    if not line.words or line.text.lstrip('"')[:1].isdigit() or line.text in ERROR_CELLS:
        return False
    return len(line.words) > 1 if line.time else sum(map(len, line.words)) > 2


def _require_one_column_of_results(line: int, words: list[str]) -> None:
    is_title = any(letter.isdigit() for word in words for letter in word) and not words[0].casefold().endswith("id")
    others = [word for word in words if as_word(word) in _NOT_RESULTS]
    if others and not is_title:
        raise refusal(f"The heading has {quoted(others[0])}, whose figures would be read as results. {_MAP_THEM}", line)


def _require_no_count(leading_figures: list[str], results: int) -> None:
    """The lines of some lists are numbered, and the first thirty or so of those numbers could be results."""
    top = [figures.removesuffix(".") for figures in leading_figures[:30]]
    if len(top) < _SHORTEST_COUNT or not all(figures.isdecimal() and len(figures) < 10 for figures in top):
        return
    steps = {int(later) - int(earlier) for earlier, later in pairwise(top)}
    has_room_for_one = results > len(leading_figures)  # three dice on a line are one result, whatever the first shows
    if has_room_for_one and steps in ({0}, {1}, {-1}):
        what = "the same number" if steps == {0} else "a count"
        raise refusal(f"Each line begins with {what}, which would be read as a result. {_MAP_THEM}")
