"""A whole log to its sessions. A file with any problem is refused whole."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from operator import itemgetter

from games.log.events import Session
from games.log.files import sheets_of
from games.log.options import ReadOptions
from games.log.sheet import LISTS_SHEET, Likeness, Sheet, is_figures, likeness_to_header
from games.log.sheet_reader import WHOLE, Progress, Share, SheetReader, common_places
from games.log.skipped import Skipped
from games.log.vocabularies import Vocabularies
from games.problems import InputError, Problem, first_problems, quoted, refusal

_FOR_A_LIST = " So does a display's list of results: choose Map its columns, or give the command --list GAME."

PlacedSessions = Iterator[tuple[int, Session]]  # each as it ends, with its place in the order of opening


def log_sheets(data: bytes, options: ReadOptions, vocabularies: Vocabularies) -> list[Sheet]:
    """Of a workbook, every sheet that looks like a log: one that is nearly so is refused, not passed over."""
    profile = options.profile
    if profile and profile.row_is == "list":
        return sheets_of(data, options.stated_encoding, None, vocabularies.column_names)
    score = profile.score if profile else partial(likeness_to_header, vocabularies.column_names)
    sheets = sheets_of(data, options.stated_encoding, score, vocabularies.column_names, may_nest=profile is not None)
    if profile:
        logs = [sheet for sheet in sheets if score(sheet.header) > len(profile.needs) / 2]
    else:
        logs = [sheet for sheet in sheets if score(sheet.header) in (Likeness.HEADER, Likeness.HEADER_WITHOUT_EVENT)]
    logs = logs or [max(sheets, key=lambda sheet: score(sheet.header))]
    for sheet in sheets:
        if sheet not in logs and not _is_the_templates_lists(sheet, vocabularies):
            logs[0].skipped.append(Skipped(sheet.name, (), "sheet", "The sheet has no header of a log."))
    return logs


def _is_the_templates_lists(sheet: Sheet, vocabularies: Vocabularies) -> bool:
    if sheet.name != LISTS_SHEET:
        return False
    words = {word for choices in vocabularies.choices().values() for word in choices}
    cells = [*sheet.header, *(cell for _, row in sheet.rows() for cell in row)]
    return all(cell in words for cell in cells if cell)


def sessions_of(
    sheets: Sequence[Sheet],
    options: ReadOptions,
    vocabularies: Vocabularies,
    progress: Progress | None = None,
    share: Share = WHOLE,
) -> PlacedSessions:
    """The problems are raised last. Rows outside the share may be passed over, so their problems may be missed."""
    problems: list[Problem] = []
    on_earlier_sheets = 0
    for sheet in sheets:
        try:
            reader = reader_of(sheet, options, vocabularies, share)
            for place, session in reader.read(progress):
                yield on_earlier_sheets + place, session
            on_earlier_sheets += reader.sessions_opened
        except InputError as error:
            prefix = problem_prefix(sheet, sheets)
            problems += [Problem(found.line, found.column, prefix + found.message) for found in error.problems]
    if problems:
        raise InputError(first_problems(problems))
    if not on_earlier_sheets:
        raise refusal("The file has a header and no events.", sheets[0].header_line)


def problem_prefix(sheet: Sheet, sheets: Sequence[Sheet]) -> str:
    """How each message about one of a file's sheets begins."""
    return f"Sheet {sheet.name}: " if len(sheets) > 1 else ""


def in_order(placed: Iterable[tuple[int, Session]]) -> list[Session]:
    return [session for _, session in sorted(placed, key=itemgetter(0))]


def reader_of(sheet: Sheet, options: ReadOptions, vocabularies: Vocabularies, share: Share = WHOLE) -> SheetReader:
    if options.profile:
        from games.log.converting import Converted  # few logs need it

        sheet = Converted(sheet, options.profile, options, vocabularies)
    if "event" not in common_places(sheet):
        is_a_list = len(sheet.header) < 3 or is_figures(sheet.header)
        for_a_list = _FOR_A_LIST if is_a_list else ""
        raise refusal(
            f"No header row has a column named event. The file begins {quoted(sheet.separator.join(sheet.header))}. "
            f"The columns are {', '.join(vocabularies.columns)}; only event must be there. "
            f"Another system's export needs an import profile.{for_a_list}",
            sheet.header_line,
            "event",
        )
    return SheetReader(sheet, options, vocabularies, share)
