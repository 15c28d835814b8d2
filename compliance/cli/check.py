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
from games import Result


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exits with 0 for no finding, 1 for findings, 2 if a file or rulebook cannot be used, 3 on a bug."
    reading.add_arguments(parser)
    parser.add_argument("--jobs", type=int, default=usual_cores(), metavar="N", help="the most cores to use")


def run(options: argparse.Namespace) -> int:
    gc.disable()  # a log is millions of small objects, and the only garbage is each session's replay
    logs = reading.Logs(options)

    def check(name: str, data: bytes) -> list[Result]:
        with Progress(printing.plain(Path(name).name), len(data)) as progress:
            return FileCheck(data, logs, progress).results(options.jobs)

    results = [(name, result) for name, checked in logs.each(check) for result in checked]
    if options.json:
        document = {
            "format": 1,
            "profile": logs.options.profile.as_dict() if logs.options.profile else None,
            "problems": logs.problems_as_dicts(),
            "sessions": [{"file": name, **result.as_dict()} for name, result in results],
        }
        print(json.dumps(document, indent=1 if sys.stdout.isatty() else None))
    else:
        printing.print_results(results)
        printing.print_problems(logs.problems)
    return UNUSABLE if logs.problems else FINDINGS if any(result.findings for _, result in results) else CLEAN
