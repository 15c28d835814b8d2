"""A sheet's rows to one game's events. Play repeats itself, so a row is read in full only the first time."""

from collections.abc import Callable, Collection
from datetime import datetime
from operator import itemgetter
from typing import Final

from msgspec.structs import replace

from games.log.amounts import Amounts
from games.log.events import Event
from games.log.limits import LONGEST_CELL
from games.log.rows import Row
from games.log.sheet import Sheet
from games.log.sheet_problems import SheetProblems
from games.log.vocabularies import Vocabularies, column_names_of
from games.money import Cents
from games.problems import listed

_MOST_REMEMBERED: Final = 50_000  # distinct rows
_NOT_PLAY: Final = ("time", "table", "player", "staff", "note")

_Picker = Callable[[list[str]], object]


class EventReader:
    """Each row that it is given has one more, blank, cell, which stands for every column that the sheet lacks."""

    def __init__(
        self,
        game: str,
        vocabularies: Vocabularies,
        sheet: Sheet,
        amounts: Amounts,
        own_wagers: Collection[str],
        problems: SheetProblems,
    ) -> None:
        self._vocabulary = vocabularies.by_game[game]
        self._game = game
        self._vocabularies = vocabularies
        self._read_game = vocabularies.read_game
        self._amounts = amounts
        self._own_wagers = own_wagers
        self._problems = problems

        places = sheet.places_of(column_names_of([self._vocabulary]))
        blank = len(sheet.header)
        self._player_at = places.get("player", blank)
        self._staff_at = places.get("staff", blank)
        self._amount_at = places.get("amount", blank)
        self._value_at = places.get("value", blank)
        self._note_at = places.get("note", blank)
        self._unknown_columns = _unknown_columns(sheet.header, places.values())
        play_columns = [column for column in self._vocabulary.columns if column in places and column not in _NOT_PLAY]
        but_amount = [column for column in play_columns if column != "amount"]
        self._places = {column: places[column] for column in play_columns}
        self._play_cells: _Picker = itemgetter(*self._places.values())
        self._play_cells_but_amount: _Picker = itemgetter(*[places[column] for column in but_amount])
        self._places["player"] = self._player_at
        self._places["staff"] = self._staff_at

        self.by_line: dict[bytes, Event] = {}  # whole lines of a CSV file that give no time or table
        # By the cells of the play. A row may need a player or staff, so each way to leave them out has its own table.
        self._by_play: list[dict[object, Event]] = [{}, {}, {}, {}]
        self._players: dict[str, str | None] = {"": None}  # by the cell
        self._staff: dict[str, str | None] = {"": None}
        self._sums: dict[str, Cents] = {}  # only those above zero

    def event(self, line: int, time: datetime | None, row: list[str]) -> Event | None:
        """``None`` if the row has a problem."""
        like = self._remembered(row)
        if like is None:
            like = self._read_in_full(line, row)
        if like is None:
            return None
        player = self._players[row[self._player_at]]
        staff = self._staff[row[self._staff_at]]
        amount = self._sums.get(row[self._amount_at], like.amount)
        event = replace(like, line=line, time=time, player=player, staff=staff, amount=amount)
        note = row[self._note_at]
        if note and self._is_short_enough(line, "note", note):
            event.note = note.strip() or None
        if self._unknown_columns:
            self._keep_unknown_cells(line, row, event)
        return event

    def remember_line(self, text: bytes, event: Event) -> None:
        if len(self.by_line) >= _MOST_REMEMBERED:
            self.by_line.clear()
        self.by_line[text] = replace(event)  # a copy, as the event itself is the caller's to change

    def _remembered(self, row: list[str]) -> Event | None:
        player = row[self._player_at]
        staff = row[self._staff_at]
        if player not in self._players or staff not in self._staff:
            return None
        return self._plays_with(self._players[player], self._staff[staff]).get(self._play_of(row))

    def _play_of(self, row: list[str]) -> object:
        """Any sum above zero reads like any other, unless the row has a value, which may be a part of it."""
        if row[self._amount_at] in self._sums and not row[self._value_at]:
            return self._play_cells_but_amount(row)
        return self._play_cells(row)

    def _plays_with(self, player: str | None, staff: str | None) -> dict[object, Event]:
        if player is None:
            return self._by_play[0 if staff is None else 1]
        return self._by_play[2 if staff is None else 3]

    def _read_in_full(self, line: int, row: list[str]) -> Event | None:
        filled = {}
        for column, place in self._places.items():
            if not self._is_short_enough(line, column, row[place]):
                return None
            cell = row[place].strip()
            if cell:
                filled[column] = cell
        reading = Row(self._vocabulary, filled, self._amounts, self._own_wagers, self._read_game)
        event = reading.event()
        if reading.faults:
            self._refuse(line, reading.faults, filled)
            return None
        self._players[row[self._player_at]] = event.player
        self._staff[row[self._staff_at]] = event.staff
        if event.amount is not None and event.amount > 0 and len(self._sums) < _MOST_REMEMBERED:
            self._sums[row[self._amount_at]] = event.amount
        plays = self._plays_with(event.player, event.staff)
        if len(plays) >= _MOST_REMEMBERED:
            plays.clear()
        plays[self._play_of(row)] = event
        return event

    def _refuse(self, line: int, faults: list[tuple[str, str]], filled: dict[str, str]) -> None:
        columns = self._vocabulary.columns
        for column, message in sorted(faults, key=lambda fault: columns.index(fault[0])):
            self._problems.add(line, column, message + self._whose_word(column, filled.get(column, "")))

    def _whose_word(self, column: str, cell: str) -> str:
        """The likeliest cause of another game's word is a session that does not name its game."""
        games = self._vocabularies.games_with(column, cell) if column in ("event", "wager") else []
        if not games or self._game in games:
            return ""
        return (
            f" It is a word of {listed(games)}, and this session is read as {self._game}. "
            "A session's game is the value of its open row."
        )

    def _keep_unknown_cells(self, line: int, row: list[str], event: Event) -> None:
        kept = {}
        for place, name in self._unknown_columns.items():
            cell = row[place].lstrip(" ")
            if cell and self._is_short_enough(line, name, cell):
                kept[name] = cell
        if kept:
            event.extra = event.extra | kept if event.extra else kept

    def _is_short_enough(self, line: int, column: str, cell: str) -> bool:
        if len(cell) <= LONGEST_CELL:
            return True
        self._problems.add(line, column, f"The cell has {len(cell):,} characters, and the limit is {LONGEST_CELL:,}.")
        return False


def _unknown_columns(header: list[str], known_places: Collection[int]) -> dict[int, str]:
    """A distinct name for each column that the game does not have, by its place."""
    names: dict[int, str] = {}
    taken: set[str] = set()
    for place, cell in enumerate(header):
        if place in known_places:
            continue
        name = cell.strip()
        is_distinct = name != "" and name not in taken
        names[place] = name if is_distinct else f"{name} (column {place + 1})".strip()
        taken.add(name)
    return names
