"""``boxperson manage``: what ``manage.py`` does, for an installation with no checkout."""

import argparse

from django.core.management import execute_from_command_line

from compliance.cli.exits import CLEAN
from compliance.cli.site import start_django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs=argparse.REMAINDER, metavar="COMMAND ...")


def run(options: argparse.Namespace) -> int:
    start_django()
    execute_from_command_line(["boxperson manage", *options.words])
    return CLEAN
