"""A custody log's bytes to its entries. A file with any problem is refused whole."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter

from games.custody.entries import COLUMNS, Entry
from games.custody.moments import NO_ZONE
from games.custody.rows import COLUMN_NAMES, RowReader
from games.log.files import sheets_of
from games.log.options import ReadOptions
from games.log.sheet import LISTS_SHEET, Likeness, Sheet, likeness_to_header
from games.log.skipped import Skipped, gathered
from games.log.vocabulary import id_key
from games.problems import InputError, Problem, first_problems, listed, quoted, refusal

_NEEDED = ("time", "set", "event")
_LINES_SHOWN = 5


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
    reader = RowReader(sheet, _places(sheet), options)
    entries = reader.read()
    _put_in_order(entries)
    problems = [*reader.problems, *sheet.faults]
    problems += _settle_kinds(entries)
    problems += _mixed_offsets(entries)
    if problems:
        raise InputError(first_problems(sorted(problems, key=lambda problem: problem.line or 0)))
    if not entries:
        raise refusal("The file has a header and no entries.", sheet.header_line)
    log = CustodyLog(entries, sheet.encoding, gathered(sheet.skipped))
    if reader.in_repeated_hour:
        log.remarks.append(
            f"The clocks went back, so the time on {_lines(reader.in_repeated_hour)} came twice. It is taken as the "
            "first, unless the row above shows otherwise. To settle it, write its offset, as in 01:30-05:00."
        )
    if reader.dates_alone:
        log.remarks.append(
            f"There is a date with no time on {_lines(reader.dates_alone)}. It is taken as the start of that day, "
            "or as the time of the row above where that is on the same day."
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


def _places(sheet: Sheet) -> dict[str, int]:
    places = sheet.places_of(COLUMN_NAMES)
    if "date" in places and "time" not in places:
        places["time"] = places.pop("date")
    missing = [column for column in _NEEDED if column not in places]
    if missing:
        raise refusal(
            f"No header row has a column named {listed(missing, 'or')}. "
            f"The file begins {quoted(sheet.separator.join(sheet.header))}. "
            f"A custody log has the columns {listed(COLUMNS)}.",
            sheet.header_line,
            missing[0],
        )
    return places


def _put_in_order(entries: list[Entry]) -> None:
    """Entries of the same time keep the file's order, which in a file that runs backwards is from the foot."""
    if _runs_backwards(entries):
        entries.reverse()
    entries.sort(key=attrgetter("time"))
    for place, entry in enumerate(entries, start=1):
        entry.place = place


def _runs_backwards(entries: list[Entry]) -> bool:
    steps_back = sum(below.time < above.time for above, below in pairwise(entries))
    steps_on = sum(below.time > above.time for above, below in pairwise(entries))
    return steps_back > 0 and steps_on * 10 <= steps_back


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


def _mixed_offsets(entries: list[Entry]) -> Iterable[Problem]:
    without = next((entry for entry in entries if entry.time.tzinfo is NO_ZONE), None)
    with_offset = next((entry for entry in entries if entry.time.tzinfo is not NO_ZONE), None)
    if without and with_offset:
        message = f"This time has no offset, and that on line {with_offset.line} has. State the casino's time zone."
        yield Problem(without.line, "time", message)


def _lines(lines: list[int]) -> str:
    shown: list[object] = [*lines[:_LINES_SHOWN]]
    if len(lines) > _LINES_SHOWN:
        shown.append(f"{len(lines) - _LINES_SHOWN:,} more")
    return f"{'line' if len(lines) == 1 else 'lines'} {listed(shown)}"
