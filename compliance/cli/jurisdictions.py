"""``boxperson jurisdictions``: their figures, with no database."""

import argparse
import json
from collections.abc import Callable

from compliance.cli import printing
from compliance.cli.exits import CLEAN, UNUSABLE
from games.jurisdictions import describing
from games.jurisdictions.dumping import dump
from games.jurisdictions.library import load, shipped, shipped_names
from games.jurisdictions.model import Jurisdiction
from games.problems import InputError, counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    def add(name: str, act: Callable[..., None], summary: str, *, takes: int = 0, has_json: bool = False) -> None:
        action = actions.add_parser(name, help=summary, description=summary)
        action.set_defaults(act=act, names=[], json=False)
        if takes:
            action.add_argument("names", nargs=takes, metavar="NAME_OR_FILE")
        if has_json:
            action.add_argument("--json", action="store_true", help="print one JSON document")

    add("list", _list, "name the shipped jurisdictions")
    add("show", _show, "print each figure with its rule and basis", takes=1, has_json=True)
    add("diff", _diff, "say what differs between two jurisdictions", takes=2, has_json=True)
    add("export", _export, "print a jurisdiction as YAML, from which to write your own", takes=1)


def run(options: argparse.Namespace) -> int:
    jurisdictions = []
    for name in options.names:
        try:
            jurisdictions.append(load(name))
        except InputError as error:
            _print_problems(options, name, error)
            return UNUSABLE
    options.act(options, *jurisdictions)
    return CLEAN


def _print_problems(options: argparse.Namespace, name: str, error: InputError) -> None:
    if options.json:
        problems = [{"file": name, **problem.as_dict()} for problem in error.problems]
        print(json.dumps({"format": 1, "problems": problems}))
    else:
        printing.print_problems([(name, problem) for problem in error.problems])


def _list(options: argparse.Namespace) -> None:
    for jurisdiction in map(shipped, shipped_names()):
        assumed = sum(figure.basis == "assumed" for figure in jurisdiction.figures)
        print(f"{jurisdiction.name:<14}{counted(len(jurisdiction.figures), 'figure')}, {assumed} assumed")
    print("Each is partial, and must be held against the current text.")


def _show(options: argparse.Namespace, jurisdiction: Jurisdiction) -> None:
    if options.json:
        print(json.dumps({"format": 1, "problems": [], **describing.as_dict(jurisdiction)}, indent=1))
        return
    print(printing.plain(f"{jurisdiction.title} ({jurisdiction.name})"))
    for text in (jurisdiction.note, jurisdiction.regulator and f"Regulator: {jurisdiction.regulator}"):
        if text:
            print(printing.wrapped(text, ""))
    for section in describing.sections_of(jurisdiction):
        print(f"\n{section.title}")
        for slot, figure in section.lines:
            _print_line(f"{slot.title}: {describing.in_words(figure)}")
    holidays = "; ".join(map(str, jurisdiction.calendar.holidays))
    print("\nBusiness days")
    _print_line(f"Weekend: {describing.weekend_in_words(jurisdiction.calendar)}")
    _print_line(f"Holidays: {holidays or 'none listed'}")


def _print_line(text: str) -> None:
    print(printing.wrapped(text, "  ", "      "))


def _diff(options: argparse.Namespace, old: Jurisdiction, new: Jurisdiction) -> None:
    changes = describing.diff(old, new)
    if options.json:
        print(json.dumps({"format": 1, "problems": [], "changes": [change._asdict() for change in changes]}, indent=1))
        return
    for change in changes:
        print(change.title)
        _print_line(f"From: {change.old}")
        _print_line(f"To:   {change.new}")
    if not changes:
        print("Nothing differs.")


def _export(options: argparse.Namespace, jurisdiction: Jurisdiction) -> None:
    print(dump(jurisdiction), end="")
