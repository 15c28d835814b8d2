"""The rows of someone else's export, by what a profile says that their cells mean."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from games.log.amounts import Amounts
from games.log.cells import ERROR_CELLS, as_word
from games.log.exports import APART, CellError, Meanings
from games.log.inner_columns import with_columns
from games.log.margins import Margins, is_label_of_total
from games.log.options import ReadOptions
from games.log.pauses import Unopened
from games.log.profile import ANY_OTHER, BaseProfile
from games.log.sheet import Rows, Sheet, column_titles, is_figures
from games.log.times import Clock
from games.log.vocabulary import Vocabulary, id_key
from games.problems import InputError, Problem, has_more, listed, quoted, refusal

_TIME_OF_DAY = re.compile("[0-9]{1,2}:")
_MIDNIGHTS = ("T00:00:00", " 00:00:00")  # that programs write after a date which has no time


class ExportRow(NamedTuple):
    line: int
    cells: Meanings
    table_key: str
    opens_session: bool


class _Table:
    """What is known of one table's current session."""

    def __init__(self, label: list[str]) -> None:
        self.label = label  # the cells that tell it from the next
        self.unopened = Unopened()
        self.is_opened_by_row = False
        self.time: datetime | None = None


class ExportRows:
    def __init__(
        self,
        sheet: Sheet,
        profile: BaseProfile,
        options: ReadOptions,
        vocabulary: Vocabulary,
        our_columns: Collection[str],
    ) -> None:
        self._sheet = with_columns(sheet, profile.needs)
        self._profile = profile
        self._options = options
        self._vocabulary = vocabulary
        self.faults: list[Problem] = []  # of the rows that are left out
        self.amounts = Amounts(
            options.stated_decimal_mark, sheet.separator, lambda: self._cells_meaning("stake", "paid")
        )

        places = _places_of(profile, self._sheet)
        self._places = {meaning: [places[name] for name in profile.columns_for(meaning)] for meaning in profile.columns}
        self._time_places = self._places_meaning("date", "time")
        self._session_places = [places[name] for name in profile.session]
        self._translations: dict[str, dict[str, str]] = {}
        for meaning, values in profile.values.items():
            self._translations[meaning] = {theirs.strip().casefold(): ours for theirs, ours in values.items()}
        self._distinct: dict[str, set[str]] = {}  # by meaning
        self._first_row: list[str] | None = None

        # What the profile does not name is kept beside the event, under a name that cannot be one of ours.
        self.kept_columns: dict[str, str] = {}  # by the key that a row's cells have for it
        titles = column_titles(self._sheet.header)
        mapped = self._places_meaning(*self._places)
        for place, name in enumerate(self._sheet.header):
            if place not in mapped:
                title = name if name.strip() else titles[place]
                self.kept_columns[str(place)] = f"{name} (export)" if as_word(name) in our_columns else title

        self._require_a_header()
        self.runs_backwards = False  # until its times have been looked at, in the file's order
        self.runs_backwards = self._is_newest_first()

    def _require_a_header(self) -> None:
        """Otherwise the first round would be lost without a word."""
        exports = self._vocabulary.exports
        if exports.listed_as and is_figures(self._sheet.header):
            message = "This row is play, and no header. Put a header row above it, or read the file as a list."
            raise refusal(message, self._sheet.header_line)

    def _is_newest_first(self) -> bool:
        """A display's times settle it, if they all run one way. Otherwise the profile does."""
        is_stated = self._profile.newest_first == "yes"
        if self._profile.row_is != "throw" or not self._vocabulary.exports.listed_as:
            return is_stated
        clock = Clock(self._options, self._times, self._sheet.day_zero)
        steps_back = set()
        above = None
        for text in filter(None, self._times()):
            try:
                time = clock.read(text, None)
            except ValueError:  # the log's reader reports it
                return is_stated
            if time and above and time.timestamp() != above.timestamp():
                steps_back.add(time.timestamp() < above.timestamp())
            above = time
        return steps_back.pop() if len(steps_back) == 1 and self._has_dates() else is_stated

    def _has_dates(self) -> bool:
        """A time of day is read as following the one above it, so it says nothing of the order."""
        return "date" not in self._profile.fixed and not any(map(_TIME_OF_DAY.match, self._times()))

    def __iter__(self) -> Iterator[ExportRow]:
        tables: dict[str, _Table] = {}  # by key
        clock = Clock(self._options, self._times, self._sheet.day_zero)
        table = ""
        for line, row in self._filled_rows():
            cells = self._meanings(row)
            table = cells.get("table") or table
            cells["table"] = table
            if not self._spell_out(line, cells):
                continue
            table_key = id_key(table)
            label = [row[place] for place in self._session_places]
            opens_session = table_key not in tables or (any(label) and label != tables[table_key].label)
            if opens_session:
                tables[table_key] = _Table(label)
            if self._options.cuts_sessions and self._follows_pause(cells, tables[table_key], clock):
                opens_session = True
            yield ExportRow(line, cells, table_key, opens_session)

    def _follows_pause(self, cells: Meanings, table: _Table, clock: Clock) -> bool:
        if cells.get("time"):
            with suppress(ValueError):  # the log's reader reports it
                table.time = clock.read(cells["time"], table.time)
        else:
            table.time = clock.as_above(table.time)
        has_paused = table.unopened.ends_before(table.time, "")
        is_marked = table.is_opened_by_row or any(table.label)
        event = as_word(cells.get("event", ""))
        if event in ("open", "close"):
            table.is_opened_by_row = event == "open"
            return False
        return has_paused and not is_marked

    def _spell_out(self, line: int, cells: Meanings) -> bool:
        """False if a shorthand of the row cannot be read."""
        exports = self._vocabulary.exports
        try:
            exports.spell_out(cells, self._distinct_cells)
        except ValueError as error:
            meanings = (
                [error.meaning] if isinstance(error, CellError) else [*exports.shorthands, *exports.result_goes_in]
            )
            names = [name for meaning in meanings for name in self._profile.columns_for(meaning)]
            self._fault(Problem(line, " or ".join(names) or None, str(error)))
            return False
        return True

    def _fault(self, problem: Problem) -> None:
        if has_more(self.faults):
            raise InputError([])  # it only stops the reading
        if problem not in self.faults:  # the rows may be gone through more than once
            self.faults.append(problem)

    def _filled_rows(self) -> Rows:
        """In the order of play."""
        rows = self._filled_rows_as_written()
        return reversed(list(rows)) if self.runs_backwards else rows

    def _filled_rows_as_written(self) -> Rows:
        width = len(self._sheet.header)
        for line, row in self._rows_within_margins():
            if any(row[width:]):
                self._fault(Problem(line, None, f"The row has {len(row)} cells, and the header only {width}."))
            else:
                yield line, row

    def _rows_within_margins(self) -> Rows:
        sheet = self._sheet
        key_places = self._places_meaning("event", *self._vocabulary.exports.result_meanings)
        margins = Margins(sheet, self.amounts, key_places, self._may_be_play)
        for line, row in sheet.rows():
            sheet.drop_stray_cell(line, row)
            cells = [cell.strip() for cell in row] + [""] * (len(sheet.header) - len(row))
            if not margins.takes(line, cells):
                yield from ((held.line, held.cells) for held in margins.release())
                yield line, cells
        margins.end()

    def _may_be_play(self, row: list[str]) -> bool:
        """Whether it has a time, an event or a result, and does not begin as only a total would."""
        self._first_row = self._first_row or row
        place, first = next((place, cell) for place, cell in enumerate(row) if cell)
        if is_label_of_total(first) and not self._is_usual(place, first):
            return False
        if any(row[place][:1].isdigit() for place in self._time_places):
            return True
        cells = {meaning: self._cell(meaning, row) for meaning in self._places}
        if as_word(cells.get("event", "")) in self._vocabulary.events:
            return True
        return any(self._is_result(meaning, cell) for meaning, cell in cells.items() if cell)

    def _is_usual(self, place: int, label: str) -> bool:
        """Whether such a word is one of the export's own, as where every throw is called "Total 7"."""
        is_listed = any(label.casefold() in translations for translations in self._translations.values())
        in_first_row = (self._first_row or [])[place : place + 1]
        return is_listed or place in self._places_meaning("note") or any(map(is_label_of_total, in_first_row))

    def _is_result(self, meaning: str, cell: str) -> bool:
        exports = self._vocabulary.exports
        if meaning not in exports.result_meanings:
            return False
        if meaning in exports.shorthands or meaning not in self._vocabulary.own_columns:
            return any(letter.isdigit() for letter in cell)
        try:
            self._vocabulary.own_columns[meaning](cell)
        except ValueError:
            return False
        return True

    def _meanings(self, row: list[str]) -> Meanings:
        cells = self._profile.fixed | {key: row[int(key)] for key in self.kept_columns}
        for meaning in self._places:
            cells[meaning] = self._cell(meaning, row)
        if cells.get("date"):
            cells["time"] = _date_and_time(cells["date"], cells.get("time", ""))
        return cells

    def _cell(self, meaning: str, row: list[str]) -> str:
        """A meaning's columns are read as one, with a space between."""
        cells = [row[place] for place in self._places[meaning]]
        if meaning in self._vocabulary.exports.read_apart:
            return APART.join([self._translated(meaning, [cell]) for cell in cells])
        return self._translated(meaning, [cell for cell in cells if cell])

    def _translated(self, meaning: str, filled: list[str]) -> str:
        cell = " ".join(filled)
        translations = self._translations.get(meaning)
        if not translations:
            return cell
        for spelling in (cell.casefold(), cell.removesuffix(".0")):  # a column of floats has 1.0 for 1
            if spelling in translations:
                return translations[spelling]
        if not cell or not ERROR_CELLS.isdisjoint(filled):  # an error stands for nothing, so it must be refused
            return cell
        return translations.get(ANY_OTHER, cell)

    def _places_meaning(self, *meanings: str) -> list[int]:
        return [place for meaning in meanings for place in self._places.get(meaning, ())]

    def _cells_meaning(self, *meanings: str) -> Iterator[str]:
        """All the file's filled cells that have one of these meanings."""
        return self._sheet.cells_at(self._places_meaning(*meanings))

    def _distinct_cells(self, meaning: str) -> set[str]:
        if meaning not in self._distinct:
            self._distinct[meaning] = set(self._cells_meaning(meaning))
        return self._distinct[meaning]

    def _times(self) -> Iterator[str]:
        """As the log's reader will be given them."""
        with suppress(InputError):
            for _, row in self._filled_rows():
                yield self._meanings(row).get("time", "")


def _date_and_time(date: str, time: str) -> str:
    if not time:
        return date
    for midnight in _MIDNIGHTS:
        date = date.removesuffix(midnight)
    return f"{date} {time}"


def _places_of(profile: BaseProfile, sheet: Sheet) -> dict[str, int]:
    """By name, the place of each column that the profile needs."""
    as_written = [as_word(cell) for cell in sheet.header]
    titles = column_titles(sheet.header)
    as_titled = [as_word(title) for title in titles]
    places = {}
    for name in profile.needs:
        for words in (as_titled, as_written):
            if words.count(as_word(name)) == 1:
                places[name] = words.index(as_word(name))
    lacking = [name for name in profile.needs if name not in places]
    if lacking:
        raise refusal(
            f"The profile {profile.name} needs one column named {listed(map(quoted, lacking))}. "
            f"This header has {listed(map(quoted, titles))}.",
            sheet.header_line,
        )
    return places
