"""``boxperson check``: needs no database, server or settings."""

import argparse
import gc
import json
import sys
from pathlib import Path

from compliance.cli import printing, reading
from compliance.cli.checking import FileCheck, usual_cores
from compliance.cli.exits import CLEAN, FINDINGS, UNUSABLE
from compliance.cli.progress import Progress
from games import InputError, Problem, Result, load_rulebook


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exits with 0 for no finding, 1 for findings, 2 if a file or rulebook cannot be used, 3 on a bug."
    parser.add_argument("files", nargs="+", metavar="FILE", help="a session log, or - for standard input")
    parser.add_argument("--rules", metavar="NAME_OR_FILE", help="the rulebook for the sessions of its game")
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    parser.add_argument("--jobs", type=int, default=usual_cores(), metavar="N", help="the most cores to use")
    reading.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    gc.disable()  # a log is millions of small objects, and the only garbage is each session's replay
    problems: list[tuple[str, Problem]] = []
    results: list[tuple[str, Result]] = []
    read_options, source = None, options.rules
    try:
        rulebook = load_rulebook(source) if source else None
        source = options.profile
        read_options = reading.read_options(options, rulebook)
    except InputError as error:
        problems += [(source, problem) for problem in error.problems]
    else:
        for name in options.files:
            try:
                data = reading.read_bytes(name)
                with Progress(printing.plain(Path(name).name), len(data)) as progress:
                    checked = FileCheck(data, read_options, rulebook, progress).results(options.jobs)
                results += [(name, result) for result in checked]
            except InputError as error:
                problems += [(name, problem) for problem in error.problems]
    if options.json:
        document = {
            "format": 1,
            "profile": read_options.profile.as_dict() if read_options and read_options.profile else None,
            "problems": [{"file": name, **problem.as_dict()} for name, problem in problems],
            "sessions": [{"file": name, **result.as_dict()} for name, result in results],
        }
        print(json.dumps(document, indent=1 if sys.stdout.isatty() else None))
    else:
        printing.print_results(results)
        printing.print_problems(problems)
    return UNUSABLE if problems else FINDINGS if any(result.findings for _, result in results) else CLEAN
