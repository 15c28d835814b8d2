"""``boxperson custody``: needs no database, server or settings."""

import argparse
import gc
import json
import os
import sys

from compliance.cli import printing, reading
from compliance.cli.custody_result import CustodyResult
from compliance.cli.exits import CLEAN, FINDINGS, UNUSABLE
from games import InputError
from games.custody.breaches import NotChecked, added_up
from games.custody.checking import check_log
from games.custody.moments import NO_ZONE
from games.custody.reading import CustodyLog, read_custody_log
from games.custody.rules import Rules
from games.custody.uses import NO_SET, Use, plays_with_sets, uses_in
from games.jurisdictions import library
from games.jurisdictions.model import Jurisdiction, Timeline
from games.log.options import ReadOptions
from games.registry import GAMES

_NO_ZONE = "The times have no offset, so a change of clocks is not allowed for. Give --time-zone if there was one."
_PLAY_REFUSED = NotChecked("set_not_in_play", "A session log was refused.")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "--rules, --decimal-mark, --profile, --list and --newest-first are for reading the session logs. "
        "Exits with 0 for no finding, 1 for findings, 2 if a file or the jurisdiction cannot be used, 3 on a bug."
    )
    parser.add_argument("file", metavar="FILE", help="a custody log, or - for standard input")
    parser.add_argument(
        "--play",
        dest="files",
        nargs="+",
        action="extend",
        default=[],
        metavar="LOG",
        help="session logs, whose dice and cards the custody log must have in play",
    )
    parser.add_argument(
        "--jurisdiction",
        default=os.environ.get("BOXPERSON_JURISDICTION") or library.DEFAULT,
        metavar="NAME_OR_FILE",
        help=f"{', '.join(library.shipped_names())}, or a YAML file",
    )
    reading.add_flags(parser)


def run(options: argparse.Namespace) -> int:
    gc.disable()  # a year's log is a million small objects, and none of them is garbage
    logs = reading.Logs(options)
    jurisdiction = _jurisdiction(options.jurisdiction, logs)
    log = _custody_log(options, logs)
    result = _check(options.file, log, jurisdiction, logs) if log and jurisdiction else None

    if options.json:
        _print_json(logs, result)
    else:
        for remark in logs.remarks:
            print(printing.wrapped(remark, ""), end="\n\n")
        printing.print_skipped(logs.skipped)
        if result:
            result.print()
        printing.print_problems(logs.problems)

    if logs.problems:
        return UNUSABLE
    return FINDINGS if result and result.findings else CLEAN


def _jurisdiction(name: str, logs: reading.Logs) -> Jurisdiction | None:
    try:
        return library.load(name)
    except InputError as error:
        logs.refuse(name, error)
        return None


def _custody_log(options: argparse.Namespace, logs: reading.Logs) -> CustodyLog | None:
    name = options.file
    read_options = ReadOptions(time_zone=options.time_zone, date_order=options.date_order, encoding=options.encoding)
    try:
        data = reading.read_bytes(name)
        log = read_custody_log(data, read_options)
    except InputError as error:
        logs.refuse(name, error)
        return None
    logs.note_encoding(name, data, log.encoding)
    logs.note_skipped(name, log.skipped)
    logs.remarks += log.remarks
    if log.has_no_zone:
        logs.remarks.append(_NO_ZONE)
    return log


def _check(name: str, log: CustodyLog, jurisdiction: Jurisdiction, logs: reading.Logs) -> CustodyResult:
    uses: list[Use] = []
    gaps: list[NotChecked] = []
    for play_name, sessions in logs.read_files(logs.sessions):
        for session in sessions:
            vocabulary = GAMES[session.game].vocabulary
            named = uses_in(session, vocabulary, play_name)
            uses += named
            if not named and plays_with_sets(vocabulary):
                gaps.append(NO_SET)
    if logs.problems:
        gaps.append(_PLAY_REFUSED)

    zone = NO_ZONE if log.has_no_zone else logs.options.time_zone
    checked = check_log(log.entries, Rules(Timeline(jurisdiction).at, zone), uses)
    checked.not_checked += added_up(gaps)
    return CustodyResult(name, len(log.entries), checked, jurisdiction, zone, len(uses))


def _print_json(logs: reading.Logs, result: CustodyResult | None) -> None:
    document = {
        "format": 1,
        "encodings": [{"file": name, "encoding": encoding} for name, encoding in logs.encodings.items()],
        "problems": logs.problems_as_dicts(),
        "skipped": logs.skipped_as_dicts(),
        "remarks": logs.remarks,
        **(result.as_dict() if result else {"verdict": None, "findings": []}),
    }
    indent = 1 if sys.stdout.isatty() else None
    print(json.dumps(document, indent=indent, default=result.finding_as_dict if result else None))
