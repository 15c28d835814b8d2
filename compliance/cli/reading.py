"""The flags and the file access that every command which reads logs shares."""

import argparse
import os
import sys
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from compliance.cli.exits import CommandError
from games import InputError, ReadOptions, Rulebook, parse_profile
from games.problems import refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--time-zone",
        type=_zone,
        default=os.environ.get("BOXPERSON_TIME_ZONE") or None,
        metavar="ZONE",
        help="the casino's time zone, such as America/Los_Angeles",
    )
    parser.add_argument(
        "--date-order",
        choices=("dmy", "mdy"),
        default=os.environ.get("BOXPERSON_DATE_ORDER") or None,
        help="how to read a date such as 03/04/2026",
    )
    parser.add_argument("--decimal-mark", choices=(".", ","), metavar="MARK", help="'.' or ',': how to read 1.250")
    parser.add_argument("--profile", metavar="FILE", help="an import profile, for another system's export")


def read_options(options: argparse.Namespace, rulebook: Rulebook | None) -> ReadOptions:
    """Raises ``InputError`` if the profile cannot be used."""
    return ReadOptions(
        profile=parse_profile(read_bytes(options.profile)) if options.profile else None,
        time_zone=options.time_zone,
        date_order=options.date_order,
        decimal_mark=options.decimal_mark,
        wagers=frozenset(rulebook.wagers if rulebook else ()),
    )


def read_bytes(name: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise refusal(f"The file cannot be read: {error.strerror}.") from None


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise argparse.ArgumentTypeError(f"{name!r} is not a time zone. Use a name such as Europe/London.") from None


def required_bytes(name: str) -> bytes:
    try:
        return read_bytes(name)
    except InputError as error:
        raise CommandError(f"{name}: {error}") from None
