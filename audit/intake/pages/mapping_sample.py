"""The first rows of a file whose columns are being mapped, and what a profile makes of them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

import games
from audit.core.models import Log
from audit.intake.services.reading import new_log, read_options
from games.log.cells import as_word
from games.log.sheet import Grid, Rows, Sheet, is_figures
from games.logs import log_sheets, read_sheet, vocabularies, widest_sheet
from games.registry import GAMES

SHOWN = 25
_SAMPLE_ROWS = 5_000
_ROWS_TO_GUESS_BY = 100
_MOST_COLUMNS_OF_A_LIST = 2  # under a heading: the time and the result

_Rows = list[tuple[int, list[str]]]


class Sample:
    def __init__(self, log: Log, encoding: str | None) -> None:
        """Raises ``InputError`` if the file can be read neither as columns nor as a list of results."""
        self._log = log
        self._encoding = encoding
        try:
            self.sheet: Sheet = widest_sheet(bytes(log.content), encoding)
        except games.InputError:
            self.sheet = Grid(0, [], list)  # as when all the results are on one long line
            if self.guess() is None:
                raise
        self.cells = [cells for _, cells in islice(self.sheet.rows(), _SAMPLE_ROWS)]

    def guess(self) -> games.Profile | None:
        """A profile to start from, if the header has a game's usual words, or the file is a bare list of results."""
        return self._guess_by_header() or self._guess_list()

    def _guess_by_header(self) -> games.Profile | None:
        """For a row for each round. What is paid on a wager is too easily mistaken to be guessed."""
        for name, game in GAMES.items():
            exports = game.vocabulary.exports
            columns = _columns_by_heading(self.sheet.header, exports.usual_headings)
            if not columns or exports.result_lacking(columns):
                continue
            profile = games.Profile(name=f"{game.title} export", row_is="throw", game=name, columns=columns)
            with suppress(games.InputError):
                self.preview(profile, _ROWS_TO_GUESS_BY)
                return profile
            if all(meaning in columns for meaning in exports.read_apart):  # its words are yet to be translated
                return profile
        return None

    def _guess_list(self) -> games.Profile | None:
        header = self.sheet.header
        if len(header) > _MOST_COLUMNS_OF_A_LIST and not is_figures(header):
            return None
        rounds = {}
        for game in vocabularies().games_with_lists:
            try:
                rounds[game] = self.preview(_list_of(game), _ROWS_TO_GUESS_BY)["rounds"]
            except games.InputError:
                continue
        # The faces of dice are a wheel's numbers too, but a wheel's numbers are never all faces.
        return _list_of(min(rounds, key=rounds.__getitem__)) if rounds else None

    def preview(self, profile: games.Profile, most_rows: int = _SAMPLE_ROWS) -> dict[str, Any]:
        as_an_upload = new_log(b"", "", self._log.sent_by, date_order=profile.date_order or "")
        options = replace(read_options(as_an_upload), profile=profile, encoding=self._encoding)
        sheet = log_sheets(bytes(self._log.content), options)[0] if profile.row_is == "list" else self.sheet
        rows = list(islice(sheet.rows(), most_rows))
        part = Grid(sheet.header_line, sheet.header, lambda: _copies(rows))
        part.separator = sheet.separator
        sessions = read_sheet(part, options)
        events = [(session.game, event) for session in sessions for event in session.events]
        return {
            "sampled": len(rows),
            "sessions": len(sessions),
            "rounds": sum(event.kind in GAMES[game].vocabulary.starts_round for game, event in events),
            "round_name": GAMES[profile.game].vocabulary.round_name,
            "rows": events[:SHOWN],
        }


def _columns_by_heading(header: list[str], patterns: Mapping[str, str]) -> dict[str, str | list[str]]:
    columns: dict[str, str | list[str]] = {}
    for meaning, pattern in patterns.items():
        names = [name for name in header if re.fullmatch(pattern, as_word(name))]
        if names:
            columns[meaning] = names if len(names) > 1 else names[0]
    return columns


def _list_of(game: str) -> games.Profile:
    return games.Profile(name=f"{GAMES[game].title} display", row_is="list", game=game)


def _copies(rows: _Rows) -> Rows:
    """The reader may change them."""
    return ((line, cells.copy()) for line, cells in rows)
