"""Results as a person reads them in a terminal."""

import shutil
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence

from games import Finding, Problem, Result
from games.money import format_money
from games.problems import counted
from games.rulebooks.model import BASES

_HEADINGS = ("Line", "Finding", "Player", "Dealer", "Effect", "Rule")
_RIGHT_ALIGNED = ("Line", "Effect")
_VERDICTS = {
    "compliant": "COMPLIANT: no finding, and everything was checked",
    "incomplete": "INCOMPLETE: no finding, but not everything could be checked",
}


def plain(text: str) -> str:
    """Text from a file, with nothing in it that a terminal would obey."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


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
        print(_money(result for _, result in results))


def print_problems(problems: Sequence[tuple[str, Problem]]) -> None:
    for name, count in Counter(name for name, _ in problems).items():
        print(f"{plain(name)} was refused, with {counted(count, 'problem')}:", file=sys.stderr)
        for problem in (problem for other, problem in problems if other == name):
            print(wrapped(str(problem), "  ", "      "), file=sys.stderr)


def wrapped(text: str, indent: str, hanging: str | None = None) -> str:
    width = max(60, min(shutil.get_terminal_size((100, 24)).columns, 120))
    return textwrap.fill(
        plain(text), width, initial_indent=indent, subsequent_indent=hanging or indent, break_on_hyphens=False
    )


def _print_session(name: str, result: Result) -> None:
    opened = f"opened {result.opened:%Y-%m-%d %H:%M:%S}" if result.opened else "time not recorded"
    print(plain(f"{name}: table {result.table or 'not named'}, {opened}, {counted(result.rolls, 'roll')}"))
    print(plain(f"Rulebook {result.rulebook.name}, version {result.rulebook.version}"))
    if result.findings:
        print(f"{counted(len(result.findings), 'finding').upper()}. {_money([result])}\n")
        _print_findings(result.findings)
    else:
        print(_VERDICTS[result.verdict])
    if result.not_checked:
        print("\nNot checked")
        for entry in result.not_checked:
            print(wrapped(f"{entry.check} ({entry.count:,}): {entry.reason}", "  ", "    "))
    if result.rulebook.checks_off:
        print(wrapped(f"This rulebook turns off: {', '.join(result.rulebook.checks_off)}.", ""))


def _print_findings(findings: Sequence[Finding]) -> None:
    rows = [_HEADINGS, *map(_cells, findings)]
    widths = [max(len(row[place]) for row in rows) for place in range(len(_HEADINGS))]
    for row, finding in zip(rows, (None, *findings), strict=True):
        cells = (
            cell.rjust(width) if heading in _RIGHT_ALIGNED else cell.ljust(width)
            for cell, width, heading in zip(row, widths, _HEADINGS, strict=True)
        )
        print("  ".join(cells).rstrip())
        if finding:
            print(wrapped(finding.message + (" Corrected later." if finding.corrected else ""), " " * (widths[0] + 2)))


def _cells(finding: Finding) -> tuple[str, ...]:
    effect = format_money(finding.effect, signed=True) if finding.effect else "-"
    rule = f"{finding.rule} ({', '.join(filter(None, (BASES[finding.basis], finding.reference)))})"
    cells = (str(finding.line), finding.code, finding.player or "-", finding.staff or "-", effect, rule)
    return tuple(map(plain, cells))


def _money(results: Iterable[Result]) -> str:
    owed, overpaid = map(sum, zip(*((result.owed_to_players, result.overpaid) for result in results), strict=True))
    return f"Owed to players {format_money(owed)}; overpaid {format_money(overpaid)}."
