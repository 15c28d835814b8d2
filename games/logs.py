"""Reading, writing and storing logs of the registered games. ``games.log`` does the work, and knows no game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TextIO

import msgspec

from games.log import files, reader, storage, writer
from games.log.events import Event, Session
from games.log.fingerprints import fingerprints_of
from games.log.options import ReadOptions
from games.log.profile import BaseProfile, faults_of
from games.log.sheet import Sheet, likeness_to_any_header
from games.log.sheet_reader import WHOLE, Progress, Share
from games.log.skipped import Skipped, gathered
from games.log.vocabularies import Vocabularies
from games.problems import InputError, Problem, listed, refusal
from games.registry import DEFAULT_GAME, GAMES


def vocabularies(default_game: str | None = None) -> Vocabularies:
    """Of the games as they are registered now."""
    by_game = {name: game.vocabulary for name, game in GAMES.items()}
    return Vocabularies(by_game, default_game or DEFAULT_GAME.name)


# Reading.


def read_log(data: bytes, options: ReadOptions | None = None, progress: Progress | None = None) -> list[Session]:
    """The sessions of a log, in the order they open. Raises ``InputError`` with every problem."""
    options = options or ReadOptions()
    return read_sheets(log_sheets(data, options), options, progress)


def read_sheets(sheets: Sequence[Sheet], options: ReadOptions, progress: Progress | None = None) -> list[Session]:
    return reader.in_order(sessions_of(sheets, options, progress))


def skipped_in(sheets: Sequence[Sheet]) -> list[Skipped]:
    """Once their sessions have been read."""
    return gathered(entry for sheet in sheets for entry in sheet.skipped)


def log_sheets(data: bytes, options: ReadOptions) -> list[Sheet]:
    return reader.log_sheets(data, options, vocabularies())


def sessions_of(
    sheets: Sequence[Sheet], options: ReadOptions, progress: Progress | None = None, share: Share = WHOLE
) -> reader.PlacedSessions:
    return reader.sessions_of(sheets, options, vocabularies(), progress, share)


def read_sheet(sheet: Sheet, options: ReadOptions, game: str | None = None) -> list[Session]:
    """``game`` is that of a session which names none."""
    return reader.in_order(reader.reader_of(sheet, options, vocabularies(game)).read(None))


def sheet_of_objects(objects: Callable[[], Iterable[tuple[int, Any]]]) -> Sheet:
    from games.log import json_lines

    return json_lines.sheet_of_objects(objects, vocabularies().column_names)


def widest_sheet(data: bytes, encoding: str | None) -> Sheet:
    """Of an export that has no profile yet. Its header has every column that a profile could name."""
    from games.log.inner_columns import with_every_column

    sheets = files.sheets_of(data, encoding, likeness_to_any_header, vocabularies().column_names, may_nest=True)
    return with_every_column(max(sheets, key=lambda sheet: likeness_to_any_header(sheet.header)))


# Import profiles.


class Profile(BaseProfile, frozen=True, kw_only=True):
    """What the columns and values of someone else's export mean."""

    game: str = DEFAULT_GAME.name

    @property
    def row_in_words(self) -> str:
        if self.row_is == "list":
            return "results alone"
        return f"one {GAMES[self.game].vocabulary.round_name if self.row_is == 'throw' else self.row_is}"

    def faults(self) -> Iterator[tuple[str, str]]:
        """Each with its key."""
        return faults_of(self, vocabularies())


def parse_profile(data: bytes) -> Profile:
    """From YAML. Raises ``InputError`` with every problem."""
    from games.log.profile_file import read_profile_file

    document, lines = read_profile_file(data)
    return profile_of(document, lines)


def profile_of(document: object, lines: dict[str, int] | None = None) -> Profile:
    """``lines`` says where each key stands in a file."""
    try:
        profile = msgspec.convert(document, Profile, strict=False)
    except msgspec.ValidationError as error:
        raise refusal(f"{error}. A profile has the keys {listed(Profile.__struct_fields__)}.") from None
    lines = lines or {}
    problems = [Problem(lines.get(key), key, message) for key, message in profile.faults()]
    if problems:
        raise InputError(problems)
    return profile


# Writing.


def cells_of(event: Event, game: str | None = None) -> dict[str, str]:
    """The filled cells of a row. With no ``game``, it is the first that has rows of this type."""
    with_its_type = (name for name, known in GAMES.items() if known.vocabulary.event_type is type(event))
    name = game or next(with_its_type, DEFAULT_GAME.name)
    return writer.event_cells(GAMES[name].vocabulary, event)


def write_log(rows: Iterable[tuple[str | None, Event]], out: TextIO) -> None:
    writer.write_log(rows, out, vocabularies())


def json_lines_of(session: Session) -> bytes:
    return writer.json_lines_of(session, GAMES[session.game].vocabulary)


def blank_workbook(game: str | None = None) -> bytes:
    from games.log.template import template

    return template(vocabularies(), game)


# Storing.


def decode_session(document: bytes) -> Session:
    return storage.decode_session(document, vocabularies())


def unpack_session(packed: bytes, digest: str) -> Session:
    return decode_session(storage.stored_document(packed, digest))


def decode_events(document: bytes | memoryview, game: str) -> list[Event]:
    return storage.decode_events(document, GAMES[game].vocabulary)


def fingerprints(sessions: Sequence[Session]) -> list[str]:
    return fingerprints_of(sessions, vocabularies())
