"""Results as a person reads them in a terminal."""

import shutil
import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from unicodedata import east_asian_width

from games import Finding, Problem, Result
from games.log.skipped import Skipped
from games.money import format_money
from games.problems import counted, counted_problems
from games.registry import GAMES
from games.rulebooks.model import BASES

_HEADINGS = ("Line", "Finding", "Player", "Dealer", "Effect", "Rule")
_RIGHT_ALIGNED = ("Line", "Effect")
VERDICTS = {
    "compliant": "COMPLIANT: no finding, and everything was checked",
    "incomplete": "INCOMPLETE: no finding, but not everything could be checked",
}


def plain(text: str) -> str:
    """Text from a file, with nothing in it that a terminal would obey."""
    return "".join(letter if letter.isprintable() else _escaped(letter) for letter in text)


def _escaped(letter: str) -> str:
    return repr(letter).strip("'")


def print_results(results: Sequence[tuple[str, Result]]) -> None:
    for place, (name, result) in enumerate(results):
        if place:
            print()
        _print_session(name, result)
    if len(results) > 1:
        verdicts = Counter(result.verdict for _, result in results)
        print(
            f"\n{counted(len(results), 'session')}: {verdicts['findings']} with findings, "
            f"{verdicts['incomplete']} incomplete, {verdicts['compliant']} compliant."
        )
        print(_money([result for _, result in results]))


def print_problems(problems: Sequence[tuple[str, Problem]]) -> None:
    by_file = defaultdict(list)
    for name, problem in problems:
        by_file[name].append(problem)
    for name, of_file in by_file.items():
        print(f"{plain(name)} was refused, with {counted_problems(of_file)}:", file=sys.stderr)
        for problem in of_file:
            print(wrapped(str(problem), "  ", "      "), file=sys.stderr)


def print_skipped(skipped: Sequence[tuple[str, Skipped]]) -> None:
    for name, of_file in groupby(skipped, key=itemgetter(0)):
        print(f"Skipped in {plain(name)}:")
        for _, entry in of_file:
            print(wrapped(str(entry), "  ", "      "))
        print()


def wrapped(text: str, indent: str, hanging: str | None = None) -> str:
    columns = shutil.get_terminal_size((100, 24)).columns
    width = max(60, min(columns, 120))
    return textwrap.fill(
        plain(text), width, initial_indent=indent, subsequent_indent=hanging or indent, break_on_hyphens=False
    )


def _print_session(name: str, result: Result) -> None:
    opened = f"opened {result.opened:%Y-%m-%d %H:%M:%S}" if result.opened else "time not recorded"
    rounds = counted(result.rolls, GAMES[result.rulebook.game].vocabulary.round_name)
    print(plain(f"{name}: table {result.table or 'not named'}, {opened}, {rounds}"))
    print(plain(f"Rulebook {result.rulebook.name}, version {result.rulebook.version}"))
    if result.findings:
        print(f"{counted(len(result.findings), 'finding').upper()}. {_money([result])}\n")
        _print_findings(result.findings)
    else:
        print(VERDICTS[result.verdict])
    if result.not_checked:
        print("\nNot checked")
        for entry in result.not_checked:
            print(wrapped(f"{entry.check} ({entry.count:,}): {entry.reason}", "  ", "    "))
    if result.rulebook.checks_off:
        print(wrapped(f"This rulebook turns off: {', '.join(result.rulebook.checks_off)}.", ""))


def _print_findings(findings: Sequence[Finding]) -> None:
    rows = [_cells(finding) for finding in findings]
    sentences = [finding.message + (" Corrected later." if finding.corrected else "") for finding in findings]
    print_table(_HEADINGS, rows, sentences)


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]], sentences: Sequence[str]) -> None:
    """Each row has its sentence under it."""
    columns = zip(headings, *rows, strict=True)
    widths = [max(map(_width, column)) for column in columns]
    past_the_line_number = " " * (widths[0] + 2)
    print(_aligned(headings, headings, widths))
    for row, sentence in zip(rows, sentences, strict=True):
        print(_aligned(row, headings, widths))
        print(wrapped(sentence, past_the_line_number))


def _aligned(row: Sequence[str], headings: Sequence[str], widths: Sequence[int]) -> str:
    cells = []
    for cell, width, heading in zip(row, widths, headings, strict=True):
        padding = " " * (width - _width(cell))
        cells.append(padding + cell if heading in _RIGHT_ALIGNED else cell + padding)
    return "  ".join(cells).rstrip()


def _width(text: str) -> int:
    """A Chinese character fills two columns of a terminal."""
    return len(text) + sum(east_asian_width(letter) in "WF" for letter in text)


def _cells(finding: Finding) -> list[str]:
    effect = format_money(finding.effect, signed=True) if finding.effect else "-"
    source = BASES[finding.basis]
    if finding.reference:
        source += f", {finding.reference}"
    rule = f"{finding.rule} ({source})"
    cells = (str(finding.line), finding.code, finding.player or "-", finding.staff or "-", effect, rule)
    return [plain(cell) for cell in cells]


def _money(results: Sequence[Result]) -> str:
    owed = sum(result.owed_to_players for result in results)
    overpaid = sum(result.overpaid for result in results)
    return f"Owed to players {format_money(owed)}; overpaid {format_money(overpaid)}."
