"""The flags and the file access that every command which reads logs shares."""

import argparse
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import tzinfo
from pathlib import Path
from typing import Any, TypeVar

from compliance.cli.exits import CommandError
from games import InputError, Problem, ReadOptions, Rulebook, Session, load_rulebook, parse_profile
from games.log.encoding import UTF_8, encoding_named, is_utf_8_beyond_ascii
from games.log.sheet import Sheet
from games.log.skipped import Skipped
from games.logs import Profile, log_sheets, profile_of, read_sheets, skipped_in, vocabularies
from games.own_wagers import own_wagers_of
from games.problems import listed, refusal
from games.registry import GAMES

Read = TypeVar("Read")

_DATE_ORDERS = ("dmy", "mdy")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a session log, or - for standard input")
    add_flags(parser)


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rules", metavar="NAME_OR_FILE", help="the rulebook for the sessions of its game")
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    parser.add_argument(
        "--time-zone",
        type=_zone,
        default=os.environ.get("BOXPERSON_TIME_ZONE") or None,
        metavar="ZONE",
        help="the casino's time zone, such as America/Los_Angeles",
    )
    add_date_order(parser)
    parser.add_argument("--decimal-mark", choices=(".", ","), metavar="MARK", help="'.' or ',': how to read 1.250")
    add_encoding(parser)
    export = parser.add_mutually_exclusive_group()
    export.add_argument("--profile", metavar="FILE", help="an import profile, for another system's export")
    export.add_argument("--list", type=_game_with_list, metavar="GAME", help="the files are bare lists of its results")
    parser.add_argument("--newest-first", action="store_true", help="their results run from the last to the first")


def add_date_order(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(date_order_flag=None)
    parser.add_argument(
        "--date-order",
        choices=_DATE_ORDERS,
        type=_date_order,
        action=_DateOrderFlag,
        default=os.environ.get("BOXPERSON_DATE_ORDER") or None,
        help="how to read a date such as 03/04/2026",
    )


class _DateOrderFlag(argparse.Action):
    """The flag comes before a profile's date order, and the environment's after it."""

    def __call__(
        self, parser: argparse.ArgumentParser, namespace: argparse.Namespace, order: Any, flag: str | None = None
    ) -> None:
        namespace.date_order = order
        namespace.date_order_flag = order


def _date_order(text: str) -> str:
    """argparse compares only a flag with its choices, and not the default."""
    if text not in _DATE_ORDERS:
        raise argparse.ArgumentTypeError(f"it, or BOXPERSON_DATE_ORDER, is {text!r}. Use dmy or mdy.")
    return text


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", type=_encoding, metavar="NAME", help="of files that are not UTF-8 or Windows-1252, such as GBK"
    )


class Logs:
    """The files that a command names. If its rulebook or profile cannot be used, none is read."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.problems: list[tuple[str, Problem]] = []  # each with its file
        self.encodings: dict[str, str] = {}  # of the files that were not read as UTF-8
        self.remarks: list[str] = []  # on how those were read
        self.skipped: list[tuple[str, Skipped]] = []  # each with its file
        self.options = ReadOptions()
        self._rulebook: Rulebook | None = None
        self._names: list[str] = []
        try:
            self._rulebook = load_rulebook(arguments.rules) if arguments.rules else None
        except InputError as error:
            self.refuse(arguments.rules, error)
            return
        try:
            self.options = _read_options(arguments, self._rulebook)
        except InputError as error:
            self.refuse(arguments.profile, error)
            return
        self._names = arguments.files

    def read_files(self, read: Callable[[str, bytes], Read]) -> Iterator[tuple[str, Read]]:
        """Each name, with what ``read`` makes of its bytes. A file that is refused does not stop the others."""
        for name in self._names:
            try:
                yield name, read(name, read_bytes(name))
            except InputError as error:
                self.refuse(name, error)

    def sheets(self, name: str, data: bytes) -> list[Sheet]:
        sheets = log_sheets(data, self.options)
        self.note_encoding(name, data, sheets[0].encoding)
        return sheets

    def note_encoding(self, name: str, data: bytes, encoding: str | None) -> None:
        if encoding and encoding != UTF_8:
            self.encodings[name] = encoding
            self.remarks.append(f"{name} was read as {encoding}.{self._doubt_about(data)}")

    def sessions(self, name: str, data: bytes) -> list[Session]:
        sheets = self.sheets(name, data)
        sessions = read_sheets(sheets, self.options)
        self.note_skipped(name, skipped_in(sheets))
        return sessions

    def note_skipped(self, name: str, skipped: list[Skipped]) -> None:
        self.skipped += [(name, entry) for entry in skipped]

    def skipped_as_dicts(self) -> list[dict[str, Any]]:
        return [{"file": name, **entry.as_dict()} for name, entry in self.skipped]

    def _doubt_about(self, data: bytes) -> str:
        if is_utf_8_beyond_ascii(data):
            return " It seems to be UTF-8, so its names are probably garbled. Check it with no encoding named."
        return "" if self.options.encoding else " If names look wrong, give its own with --encoding."

    def rules_for(self, session: Session) -> Rulebook | None:
        return self._rulebook if self._rulebook and self._rulebook.game == session.game else None

    def problems_as_dicts(self) -> list[dict[str, Any]]:
        return [{"file": name, **problem.as_dict()} for name, problem in self.problems]

    def refuse(self, name: str, error: InputError) -> None:
        self.problems += [(name, problem) for problem in error.problems]


def _read_options(options: argparse.Namespace, rulebook: Rulebook | None) -> ReadOptions:
    """Raises ``InputError`` if the profile cannot be used."""
    profile = _profile(options)
    return ReadOptions(
        profile=profile,
        time_zone=options.time_zone,
        date_order=options.date_order_flag or (profile.date_order if profile else None) or options.date_order,
        decimal_mark=options.decimal_mark,
        wagers=own_wagers_of(GAMES[rulebook.game], rulebook) if rulebook else frozenset(),
        encoding=options.encoding,
    )


def _profile(options: argparse.Namespace) -> Profile | None:
    order = {"newest_first": "yes"} if options.newest_first else {}
    if options.list:
        return profile_of({"name": "list", "row_is": "list", "game": options.list, **order})
    if options.profile:
        return profile_of(parse_profile(read_bytes(options.profile)).as_dict() | order)
    if order:
        raise CommandError("--newest-first goes with --list or --profile.")
    return None


def _game_with_list(name: str) -> str:
    known = vocabularies()
    with suppress(ValueError):
        game = known.read_game(name)
        if game in known.games_with_lists:
            return game
    raise argparse.ArgumentTypeError(f"use {listed(known.games_with_lists, 'or')}.")


def read_bytes(name: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise refusal(f"The file cannot be read: {error.strerror}.") from None


def _zone(name: str) -> tzinfo:
    from zoneinfo import ZoneInfo, ZoneInfoNotFoundError  # slow to import

    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise argparse.ArgumentTypeError(f"{name!r} is not a time zone. Use a name such as Europe/London.") from None


def _encoding(name: str) -> str:
    try:
        return encoding_named(name)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def required_bytes(name: str) -> bytes:
    try:
        return read_bytes(name)
    except InputError as error:
        raise CommandError(f"{name}: {error}") from None
