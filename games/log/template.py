"""A blank workbook for typing a log, with a drop-down list wherever a column has set words."""

import io
from collections.abc import Collection, Mapping, Sequence

import xlsxwriter
from xlsxwriter.utility import xl_range_abs

from games.log.sheet import LISTS_SHEET
from games.log.vocabularies import Vocabularies

_ROWS = 20_000
_HINTS = {
    "time": "First 2026-03-14 20:00:00, then 20:01:10 alone. Blank: as the row above.",
    "table": "The table's id. Blank: as the row above.",
    "event": "One thing that happened. Begin with open, and end with close.",
    "player": "A seat from 1 to 20, a patron's id, or dealers.",
    "amount": "A stake, or winnings without the stake. ? if it was seen and could not be read.",
    "staff": "The dealer who handled this row.",
    "item": "On setup: which fact. On crew: the post. On a bet: late, verbal or coupon.",
    "value": "On open: the game. On setup: the fact. On join: the patron.",
    "note": "Free text, such as a camera and a time code.",
}
_TEXT_COLUMNS = ("time", "table", "player", "staff", "value", "note")  # or a spreadsheet turns 007 into 7
_WIDE_COLUMNS = ("time", "wager", "note")


def template(vocabularies: Vocabularies, game: str | None = None) -> bytes:
    """For one ``game`` it has that game's columns and words alone, and a first row that names it."""
    if game:
        vocabularies = Vocabularies({game: vocabularies.by_game[game]}, game)
    choices = vocabularies.choices()
    hints = dict(_HINTS)
    text_columns = set(_TEXT_COLUMNS)
    for vocabulary in vocabularies.by_game.values():
        hints = {**vocabulary.hints, **hints}
        text_columns.update(vocabulary.text_columns)

    first_row = {"event": "open", "value": game} if game else {}
    return workbook_for_typing(vocabularies.columns, choices, hints, text_columns, first_row)


def workbook_for_typing(
    columns: Sequence[str],
    choices: Mapping[str, Sequence[str]],
    hints: Mapping[str, str],
    text_columns: Collection[str],
    first_row: Mapping[str, str],
) -> bytes:
    """Each of the mappings is by column."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as workbook:
        log = workbook.add_worksheet("Log")
        lists = workbook.add_worksheet(LISTS_SHEET)
        as_text = workbook.add_format({"num_format": "@"})
        as_heading = workbook.add_format({"bold": True, "bg_color": "#0f3d2e", "color": "white"})
        log.write_row(0, 0, columns, as_heading)
        log.freeze_panes(1, 0)
        for place, column in enumerate(columns):
            width = 20 if column in _WIDE_COLUMNS else 11
            log.set_column(place, place, width, as_text if column in text_columns else None)
            rule = {"validate": "any", "input_message": hints.get(column, "Blank means not recorded.")}
            if column in choices:
                lists.write_column(0, place, choices[column])
                words = xl_range_abs(0, place, len(choices[column]) - 1, place)
                # Only a warning, as a house may have words of its own.
                rule |= {"validate": "list", "source": f"={LISTS_SHEET}!{words}", "error_type": "warning"}
            log.data_validation(1, place, _ROWS, place, rule)
        for column, cell in first_row.items():
            log.write(1, columns.index(column), cell)
        lists.hide()
    return out.getvalue()
