"""A custody log's bytes to its entries. A file with any problem is refused whole."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from itertools import pairwise
from operator import attrgetter

from games.custody.cells import ids_listed_in, looks_like_several
from games.custody.entries import BY_DAY, Entry
from games.custody.headings import COLUMN_NAMES, places_in, remarks_on_columns
from games.custody.moments import NO_ZONE
from games.custody.rows import RowReader
from games.custody.sentences import first_few
from games.log.files import sheets_of
from games.log.options import ReadOptions
from games.log.sheet import LISTS_SHEET, Likeness, Sheet, likeness_to_header
from games.log.skipped import Skipped, gathered
from games.log.vocabulary import id_key
from games.problems import InputError, Problem, first_problems, listed, quoted, refusal


@dataclass(slots=True)
class CustodyLog:
    entries: list[Entry]  # in the order in which they are judged; each one's ``place`` counts from 1
    encoding: str | None  # a workbook has none
    skipped: list[Skipped] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # on how it was read

    @property
    def has_no_zone(self) -> bool:
        return self.entries[0].time.tzinfo is NO_ZONE


def read_custody_log(data: bytes, options: ReadOptions | None = None) -> CustodyLog:
    """Raises ``InputError`` with every problem."""
    options = options or ReadOptions()
    every_sheet = sheets_of(data, options.encoding, _likeness, COLUMN_NAMES)
    sheet = _log_sheet(every_sheet)
    places = places_in(sheet)
    reader = RowReader(sheet, places, options)
    entries = reader.read()
    _take_midnights_for_dates(entries)
    _put_in_order(entries)
    of_several_sets = _of_several_sets(entries)
    problems = [*reader.problems, *sheet.faults]
    problems += _settle_kinds(entries)
    problems += _mixed_offsets(entries)
    problems += _lists_of_known_sets(of_several_sets, entries)
    if problems:
        raise InputError(first_problems(sorted(problems, key=lambda problem: problem.line or 0)))
    if not entries:
        raise refusal("The file has a header and no entries.", sheet.header_line)
    log = CustodyLog(entries, sheet.encoding, gathered(sheet.skipped), remarks_on_columns(sheet, places))
    if of_several_sets:
        log.remarks.append(
            f"The set on {_lines([entry.line for entry in of_several_sets])} looks like several, as in "
            f"{quoted(of_several_sets[0].set_id)}, and is read as one id. Give each set a row of its own."
        )
    if reader.in_repeated_hour:
        log.remarks.append(
            f"The clocks went back, so the time on {_lines(reader.in_repeated_hour)} came twice. It is taken as the "
            "first, unless the row above shows otherwise. To settle it, write its offset, as in 01:30-05:00."
        )
    if dates_alone := [entry.line for entry in entries if entry.time_known == BY_DAY]:
        log.remarks.append(
            f"There is a date with no time on {_lines(dates_alone)}. Such a row keeps its place among its set's rows "
            "of that day. A time limit that its time of day would decide is not checked."
        )
    return log


def _likeness(cells: Sequence[str]) -> int:
    return likeness_to_header(COLUMN_NAMES, cells)


def _log_sheet(sheets: list[Sheet]) -> Sheet:
    """A breach is known by its line, so a log is one sheet. Another that is like a log is refused, not passed over."""
    logs = [sheet for sheet in sheets if _likeness(sheet.header) in (Likeness.HEADER, Likeness.HEADER_WITHOUT_EVENT)]
    filled = [sheet for sheet in logs if any("".join(row).strip() for _, row in sheet.rows())]
    if len(filled) > 1:
        names = listed(quoted(sheet.name) for sheet in filled)
        raise refusal(f"The sheets {names} each hold a custody log. Put all their rows on one sheet, in any order.")
    chosen = max(filled or sheets, key=lambda sheet: _likeness(sheet.header))
    for sheet in sheets:
        if sheet is not chosen and sheet not in logs and sheet.name != LISTS_SHEET:
            chosen.skipped.append(Skipped(sheet.name, (), "sheet", "The sheet has no header of a custody log."))
    return chosen


def _take_midnights_for_dates(entries: list[Entry]) -> None:
    """Many programs write a column of dates with 00:00 after each."""
    if len(entries) > 1 and all(entry.time.time() == time() for entry in entries):
        for entry in entries:
            entry.time_known = BY_DAY


def _put_in_order(entries: list[Entry]) -> None:
    """Entries of the same time keep the file's order, which in a file that runs backwards is from the foot."""
    if _runs_backwards(entries):
        entries.reverse()
    if any(entry.time_known == BY_DAY for entry in entries):
        _keep_dates_in_place(entries, max)
        _keep_dates_in_place(reversed(entries), min)
    entries.sort(key=attrgetter("time"))
    for place, entry in enumerate(entries, start=1):
        entry.place = place


def _keep_dates_in_place(entries: Iterable[Entry], choose: Callable[[datetime, datetime], datetime]) -> None:
    """A row with a date alone must not pass its set's other rows of that day, whatever stands between them."""
    neighbours: dict[tuple[str, date], datetime] = {}
    for entry in entries:
        set_and_day = id_key(entry.set_id), entry.time.date()
        if entry.time_known == BY_DAY and entry.set_id:
            entry.time = choose(entry.time, neighbours.get(set_and_day, entry.time))
        neighbours[set_and_day] = entry.time


def _runs_backwards(entries: list[Entry]) -> bool:
    steps_back = sum(_is_before(below, above) for above, below in pairwise(entries))
    if not steps_back:
        return False
    steps_on = sum(_is_before(above, below) for above, below in pairwise(entries))
    return steps_on * 10 <= steps_back


def _is_before(one: Entry, other: Entry) -> bool:
    if one.time_known == BY_DAY or other.time_known == BY_DAY:
        return one.time.date() < other.time.date()
    return one.time < other.time


def _settle_kinds(entries: list[Entry]) -> Iterable[Problem]:
    """One id is one kind of set until it is cancelled. A count may leave out the kind if the file has only one."""
    kinds = {entry.kind for entry in entries if entry.kind}
    stated: dict[str, Entry] = {}  # by the key of the set's id
    for entry in entries:
        key = id_key(entry.set_id)
        if entry.event == "count":
            if not entry.kind and len(kinds) == 1:
                (entry.kind,) = kinds
            elif not entry.kind:
                yield Problem(entry.line, "kind", "The cell is blank. A count is of dice or of cards.")
        elif entry.kind and stated.setdefault(key, entry).kind != entry.kind:
            first = stated[key]
            message = (
                f"Set {entry.set_id} is {entry.kind} here, and {first.kind} on line {first.line}. "
                "If they are two sets, give each its own id."
            )
            yield Problem(entry.line, "kind", message)
        if entry.event == "cancel":
            stated.pop(key, None)


def _of_several_sets(entries: list[Entry]) -> list[Entry]:
    lists = set(filter(looks_like_several, {entry.set_id for entry in entries}))
    return [entry for entry in entries if entry.set_id in lists] if lists else []


def _lists_of_known_sets(suspects: list[Entry], entries: list[Entry]) -> Iterable[Problem]:
    """An id may have a comma in it. One that holds another set's id is a list, and would draw false breaches."""
    known = {id_key(entry.set_id) for entry in entries} if suspects else set()
    for entry in suspects:
        parts = ids_listed_in(entry.set_id)
        if len(parts) > 1 and not known.isdisjoint(map(id_key, parts)):
            message = f"{quoted(entry.set_id)} names several sets. Give each set a row of its own."
            yield Problem(entry.line, "set", message)


def _mixed_offsets(entries: list[Entry]) -> Iterable[Problem]:
    without = next((entry for entry in entries if entry.time.tzinfo is NO_ZONE), None)
    with_offset = next((entry for entry in entries if entry.time.tzinfo is not NO_ZONE), None)
    if without and with_offset:
        message = f"This time has no offset, and that on line {with_offset.line} has. State the casino's time zone."
        yield Problem(without.line, "time", message)


def _lines(lines: list[int]) -> str:
    return f"{'line' if len(lines) == 1 else 'lines'} {first_few(sorted(lines))}"
