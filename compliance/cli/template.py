"""``boxperson template``: a blank workbook."""

import argparse
from pathlib import Path

from compliance.cli.exits import CLEAN, CommandError
from games.custody.template import blank_custody_workbook
from games.logs import blank_workbook
from games.registry import GAMES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE.xlsx", help="where to write it; it must not exist")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--game", choices=list(GAMES), help="only this game's columns and words")
    which.add_argument("--custody", action="store_true", help="for a custody log of dice and cards")


def run(options: argparse.Namespace) -> int:
    try:
        with Path(options.file).open("xb") as file:
            file.write(blank_custody_workbook() if options.custody else blank_workbook(options.game))
    except OSError as error:
        raise CommandError(f"{options.file} cannot be written: {error.strerror}.") from None
    return CLEAN
