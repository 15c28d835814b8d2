"""A display's list of results: one to a line or many, with or without a heading and times."""

import re
from itertools import pairwise

from games.log.cells import as_word
from games.log.exports import Exports
from games.log.sheet import Grid, Sheet, quoted_row
from games.problems import InputError, Problem, first_problems, has_more, quoted, refusal

TIME = "time"
RESULT = "result"
_CLOCK_ALONE = "time of day"  # with no date it is no moment, so it is only kept

_DATE = r"[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{2,4}"
_CLOCK = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?(?: ?[AaPp][Mm])?(?:Z|[+-][0-9]{2}:?[0-9]{2})?"
_WHEN = re.compile(rf"""(?<![0-9])(?:(?P<date>{_DATE})(?:T00:00:00(?= [0-9]+:))?[T\s,;|"]+)?(?P<clock>{_CLOCK})""")
_BETWEEN = re.compile(r"""[\s,;|"'\[\]()]+""")
_HEADING_WITHIN = 5  # filled lines
_SHORTEST_COUNT = 4  # lines, for their first figures to be taken for a count
# Headings of columns whose figures would pass for results.
_NOT_RESULTS = frozenset(("table", "table_id", "table_no", "wheel", "wheel_id", "id", "dealer", "players", "bets"))
_MAP_THEM = "A file with other columns needs a profile that says what each means, under a header row."


def results_sheet(lines: Sheet, exports: Exports, *, has_date: bool) -> Sheet:
    """A row for each result, on the line that held it. ``has_date`` says that the profile gives the day."""
    rows: list[tuple[int, list[str]]] = []
    problems = []
    leading_figures = []
    is_dated = has_date
    for filled, (line, cells) in enumerate((line, cells) for line, cells in lines.rows() if "".join(cells).strip()):
        text = " ".join(cells)
        when = _WHEN.search(text)
        words = _words_of(_WHEN.sub(" ", text, count=1))
        if not words and not when:
            continue
        try:
            results = exports.results_in(words)
            if when and len(results) != 1:
                raise ValueError(f"{quoted(text.strip())} has a time, so it must hold one result. {_MAP_THEM}")
        except ValueError as error:
            if not rows and filled < _HEADING_WITHIN and _is_heading(words):
                _require_one_column_of_results(line, words)
                lines.skip(line, "title", f"{quoted_row(cells)} is above the results.")
                continue
            problems.append(Problem(line, None, str(error)))
            if has_more(problems):
                break
            continue
        is_dated = is_dated or bool(when and when["date"])
        time = " ".join(filter(None, when.groups())) if when else ""
        times = [time, ""] if is_dated else ["", time]
        rows += [(line, [*times, result]) for result in results]
        leading_figures.append(words[0] if len(words) > 1 else "")
    _require_no_count(leading_figures)
    if problems:
        raise InputError(first_problems(problems))
    if not rows:
        raise refusal("The file lists no results.", 1)
    sheet = Grid(0, [TIME, _CLOCK_ALONE, RESULT], lambda: ((line, cells.copy()) for line, cells in rows), lines.name)
    sheet.is_laid_out = False
    return sheet


def _words_of(text: str) -> list[str]:
    return [word for word in _BETWEEN.split(text) if word]


def _is_heading(words: list[str]) -> bool:
    """One that begins with a figure is more likely a mistyped result."""
    return bool(words) and not words[0][0].isdigit() and sum(map(len, words)) > 2


def _require_one_column_of_results(line: int, words: list[str]) -> None:
    is_title = any(letter.isdigit() for word in words for letter in word) and not words[0].casefold().endswith("id")
    others = [word for word in words if as_word(word) in _NOT_RESULTS]
    if others and not is_title:
        raise refusal(f"The heading has {quoted(others[0])}, whose figures would be read as results. {_MAP_THEM}", line)


def _require_no_count(leading_figures: list[str]) -> None:
    """The lines of some lists are numbered, and the first thirty or so of those numbers could be results."""
    top = [figures.removesuffix(".") for figures in leading_figures[:30]]
    if len(top) < _SHORTEST_COUNT or not all(figures.isdecimal() and len(figures) < 10 for figures in top):
        return
    steps = {int(later) - int(earlier) for earlier, later in pairwise(top)}
    if steps in ({0}, {1}, {-1}):
        what = "the same number" if steps == {0} else "a count"
        raise refusal(f"Each line begins with {what}, which would be read as a result. {_MAP_THEM}")
