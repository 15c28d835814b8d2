"""Someone else's export as the rows of a log. Each row keeps the line that it came from."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from msgspec.structs import replace

from games.log.cells import as_word
from games.log.export_rows import ExportRow, ExportRows
from games.log.exports import CellError, Exports, Lines, Meanings
from games.log.options import ReadOptions
from games.log.profile import BaseProfile
from games.log.result_lists import RESULT, TIME, results_sheet
from games.log.sheet import Rows, Sheet
from games.log.vocabularies import Vocabularies
from games.log.vocabulary import player_key
from games.money import Cents, format_money
from games.problems import quoted, refusal

_LogRows = Iterator[tuple[int, Meanings]]  # each with its line
# By table: what the game remembers between rounds. Passes over the rows may overlap, so each has its own.
_Known = dict[str, Meanings]

_LINE_IN_FILE = "line in file"
_RESULTS = ("", "win", "lose", "push")
_EVENT_OF_RESULT = {"": "pay", "win": "pay", "lose": "take", "push": "return"}


class Converted(Sheet):
    is_laid_out = False  # its source's margins are gone
    marks_sessions = True

    def __init__(self, source: Sheet, profile: BaseProfile, options: ReadOptions, vocabularies: Vocabularies) -> None:
        if profile.game not in vocabularies.by_game:
            raise refusal(f"The profile {profile.name} is for {quoted(profile.game)}, which is not a game.")
        self._vocabulary = vocabularies.by_game[profile.game]
        self._exports = self._vocabulary.exports
        self._is_a_list = profile.row_is == "list"
        if self._is_a_list:
            source = results_sheet(source, self._exports, has_date="date" in profile.fixed)
        profile = _with_plain_meanings(profile, self._exports)
        self._profile = profile
        self._round_event = min(self._vocabulary.starts_round, default="")
        self._source = ExportRows(source, profile, options, self._vocabulary, vocabularies.column_names)
        self._amounts = self._source.amounts
        self.name = source.name
        self.separator = source.separator
        self.day_zero = source.day_zero
        # A replay needs each round on a later line than the last. Where the file's are not, the rows are counted.
        self._is_renumbered = self._source.runs_backwards or (self._is_a_list and _shares_lines(source))
        self._lines_in_file: list[int] = []
        header = [*self._vocabulary.columns, *self._source.kept_columns.values()]
        super().__init__(source.header_line, [*header, _LINE_IN_FILE] if self._is_renumbered else header)
        self.faults = self._source.faults

    def line_in_file(self, line: int) -> int:
        return self._lines_in_file[line - 1] if self._is_renumbered else line

    def as_written(self, column: str | None) -> str | None:
        meanings = [column or "", *self._other_sources(column)]
        names = [name for meaning in meanings for name in self._profile.columns_for(meaning) if name]
        return " or ".join(names) or column

    def _other_sources(self, column: str | None) -> list[str]:
        """The meanings, besides its own, from which one of the log's columns is filled."""
        if column == "amount":
            return ["stake", "paid"]
        if column == "time":
            return ["date"]
        if self._profile.row_is == "throw" and column in self._exports.result_goes_in.values():
            return list(self._exports.result_goes_in)
        if column == "value" and self._exports.state:
            return [self._exports.state]
        return [meaning for meaning, columns in self._exports.shorthands.items() if column in columns]

    def rows(self) -> Rows:
        keys = (*self._vocabulary.columns, *self._source.kept_columns)
        convert = {"event": self._of_events, "throw": self._of_rounds, "wager": self._of_wagers}[self._profile.row_is]
        for count, (line, cells) in enumerate(convert(), start=1):
            row = [cells.get(key, "") for key in keys]
            if not self._is_renumbered:
                yield line, row
                continue
            if count > len(self._lines_in_file):  # the rows may be gone through more than once
                self._lines_in_file.append(line)
            yield count, [*row, str(line)]

    def _of_events(self) -> _LogRows:
        for row in self._source:
            if as_word(row.cells["event"]) != "open":
                yield from self._opening(row, {})
            yield row.line, row.cells

    def _of_rounds(self) -> _LogRows:
        equipment: dict[str, str] = {}
        known: _Known = {}
        for row in self._source:
            yield from self._opening(row, equipment)
            yield from self._changes_before(row, known)
            event = row.cells.get("event") or self._round_event
            voids_it = as_word(event) in self._vocabulary.voids_own_round
            cells = row.cells | self._result(row) | self._name_of_round(row)
            yield row.line, cells | {"event": self._round_event if voids_it else event}
            if voids_it or as_word(event) == self._round_event:
                yield from self._rows_of_round([row])
            if voids_it:
                yield row.line, _beside(row, event)

    def _changes_before(self, row: ExportRow, known: _Known) -> _LogRows:
        of_table = known.setdefault(row.table_key, {})
        for cells in self._exports.rows_before(row.cells, of_table, opens_session=row.opens_session):
            yield row.line, _beside(row, **cells)

    def _name_of_round(self, row: ExportRow) -> Meanings:
        name = self._exports.name_round(row.cells)
        if not name:
            return {}
        note = row.cells.get("note") if self._profile.row_is == "throw" else None
        return {"note": f"{name}. {note}" if note else name}

    def _rows_of_round(self, rows: list[ExportRow]) -> _LogRows:
        with self._refusing_faults():
            own_rows = self._exports.rows_of_round(_lines(rows), self._cents)
        for line, cells in own_rows:
            yield line, _beside(rows[0], **cells)

    @contextmanager
    def _refusing_faults(self) -> Iterator[None]:
        try:
            yield
        except CellError as error:
            raise refusal(str(error), error.line, self.as_written(error.meaning)) from None

    def _result(self, row: ExportRow) -> Meanings:
        """By the log's column."""
        goes_in = self._exports.result_goes_in
        return {goes_in.get(meaning, meaning): row.cells.get(meaning, "") for meaning in self._exports.result_columns}

    def _of_wagers(self) -> _LogRows:
        equipment: dict[str, str] = {}
        known: _Known = {}
        latest_rounds: dict[str, list[ExportRow]] = {}  # by table
        for row in self._source:
            rows = latest_rounds.setdefault(row.table_key, [])
            if rows and (row.opens_session or not self._exports.is_same_round(rows[0].cells, row.cells)):
                yield from self._round(rows, equipment, known)
                rows.clear()
            rows.append(row)
        for rows in latest_rounds.values():
            yield from self._round(rows, equipment, known)

    def _opening(self, row: ExportRow, equipment: dict[str, str]) -> _LogRows:
        """The rows that a log would have before this one. ``equipment`` is what each table was last said to use."""
        if row.opens_session:
            equipment.pop(row.table_key, None)
            yield row.line, _beside(row, "open", value=self._profile.game)
            if self._profile.row_is == "wager":
                yield row.line, _beside(row, "setup", item="winners", value="leave")
                yield row.line, _beside(row, "setup", item="settlements", value="some")
        item = self._exports.equipment
        in_use = row.cells.get(item) if item else None
        if item and in_use and equipment.get(row.table_key) != in_use:
            equipment[row.table_key] = in_use
            yield row.line, _beside(row, "setup", item=item, value=in_use)

    def _round(self, rows: list[ExportRow], equipment: dict[str, str], known: _Known) -> _LogRows:
        """One round's settled wagers as a log has them: standing, then the round, then settled."""
        first = rows[0]
        yield from self._opening(first, equipment)
        yield from self._state_before(first)
        yield from self._changes_before(first, known)

        no_result = dict.fromkeys(self._exports.result_columns, "")
        standing: dict[tuple[str, ...], tuple[int, Meanings]] = {}
        settled = []
        with self._refusing_faults():
            wagers = self._exports.wagers_of_round(_lines(rows), self._cents, self._profile.paid_is)
        for line, cells in wagers:
            row = first._replace(line=line, cells=cells)
            if row.cells["wager"] or row.cells["stake"] or row.cells["paid"]:
                event, amount = self._settlement(row)
                settled.append((row.line, row.cells | no_result | _beside(first, event, amount=amount)))
                self._stand(row, first, event, standing)

        yield from standing.values()
        yield first.line, _beside(first, self._round_event, **self._result(first), **self._name_of_round(first))
        yield from self._rows_of_round(rows)
        yield from settled

    def _state_before(self, first: ExportRow) -> _LogRows:
        item = self._exports.state or ""
        state = first.cells.get(item, "")
        if state == "0":
            state = ""
        has_own_gap = first.opens_session or not self._exports.gap_would_cut_round
        if self._profile.every_throw == "no" and has_own_gap:  # the rounds that settled nothing are missing
            yield first.line, _beside(first, "gap", value=state)
        elif first.opens_session and state:
            yield first.line, _beside(first, "setup", item=item, value=state)

    def _stand(
        self, row: ExportRow, first: ExportRow, event: str, standing: dict[tuple[str, ...], tuple[int, Meanings]]
    ) -> None:
        """Note the wager that a row settles. A player's two wagers on one spot are one."""
        spot = {column: row.cells.get(column, "") for column in ("player", "wager", "number")}
        key = (player_key(spot["player"]), spot["wager"], spot["number"])
        stake = row.cells.get("standing", row.cells["stake"] or "?")
        if not stake:
            return
        if key in standing:
            _, earlier = standing[key]
            stake = self._sum(row.line, earlier["amount"], stake)
        # An export does not show calls, so a wager that it settles is taken to have been working.
        marker = "off" if event == "return" else "on"
        if marker not in self._vocabulary.markers:
            marker = ""
        standing[key] = row.line, _beside(first, "standing", amount=stake, marker=marker, **spot)

    def _settlement(self, row: ExportRow) -> tuple[str, str]:
        """The event and the amount of a log's row for it."""
        result = as_word(row.cells.get("result", ""))
        if result not in _RESULTS:
            message = f"{quoted(row.cells['result'])} is not a result. Map it to win, lose or push."
            raise refusal(message, row.line, self.as_written("result"))
        stake = row.cells["stake"]
        paid = row.cells["paid"]
        paid_is = self._profile.paid_is
        if not paid or (paid_is == "returned" and not stake):
            return _EVENT_OF_RESULT[result], "" if result == "push" else "?"
        gain = self._cents(row.line, paid)
        if paid_is == "returned":
            gain -= self._cents(row.line, stake)
        if gain > 0:
            return "pay", format_money(self._before_commission(row, gain))
        if gain < 0:
            return "take", format_money(-gain)
        if result == "push" or paid_is != "winnings":
            return "return", ""
        if result == "win":
            return "pay", "0"
        return "take", stake

    def _before_commission(self, row: ExportRow, gain: Cents) -> Cents:
        """A log that shows a commission has the winnings in full. An export may have taken it off them already."""
        commission = row.cells.get("commission")
        stake = row.cells["stake"]
        if not (self._exports.pays_net_of_commission and commission and stake):
            return gain
        in_full = gain + self._cents(row.line, commission)
        return in_full if in_full == self._cents(row.line, stake) else gain

    def _sum(self, line: int, one: str, other: str) -> str:
        if "?" in (one, other):
            return "?"
        return format_money(self._cents(line, one) + self._cents(line, other))

    def _cents(self, line: int, text: str) -> Cents:
        try:
            return self._amounts.read(text)
        except ValueError as error:
            raise refusal(str(error), line, self.as_written("amount")) from None


def _with_plain_meanings(profile: BaseProfile, exports: Exports) -> BaseProfile:
    """A list has become a row for each round. In such a row, the log's own column for the result may stand for it."""
    if profile.row_is == "list":
        return replace(profile, row_is="throw", columns={"time": TIME, exports.listed_as or "": RESULT})
    if profile.row_is != "throw":
        return profile
    plain = {column: meaning for meaning, column in exports.result_goes_in.items() if meaning not in profile.columns}
    columns = {plain.get(meaning, meaning): names for meaning, names in profile.columns.items()}
    values = {plain.get(meaning, meaning): words for meaning, words in profile.values.items()}
    return replace(profile, columns=columns, values=values)


def _lines(rows: list[ExportRow]) -> Lines:
    return [(row.line, row.cells) for row in rows]


def _shares_lines(sheet: Sheet) -> bool:
    return any(above == line for (above, _), (line, _) in pairwise(sheet.rows()))


def _beside(row: ExportRow, event: str, **cells: str) -> Meanings:
    """A log's row at the same time and table."""
    return {"time": row.cells.get("time", ""), "table": row.cells["table"], "event": event, **cells}
