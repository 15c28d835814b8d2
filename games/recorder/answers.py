"""The entries that answer what is listed."""

import re

from games.game.shorthand import Cells, EntryError
from games.log.events import Event
from games.log.writer import event_cells
from games.recorder.chips import seat_typed
from games.recorder.phrases import ACTS, PhraseReader
from games.recorder.questions import SETTLEMENT_NOT_SEEN, SWEEP_NOT_SEEN, Question
from games.recorder.table_so_far import TableSoFar

SEEN = "."
NOT_SEEN = ","
KEPT = "+"
STOOD_OFF = "push"

_WORDS = ("take", "left", "keep", "back")
_FOR_A_SEAT = re.compile(r"([0-9]{1,2}) ?[.,]")

_NOT_WHILE_BLIND = "This recording is blind, so nothing can be confirmed as due. Type what was seen: {}."


def is_answer(text: str) -> bool:
    first_word = text.partition(" ")[0]
    return text in (SEEN, NOT_SEEN, KEPT, STOOD_OFF) or text.startswith("=") or first_word in _WORDS


def seat_answered(text: str) -> str:
    """The seat of an answer such as ``3.``, for a dealer who settles in another order than the list's."""
    answered = _FOR_A_SEAT.fullmatch(text)
    return answered[1] if answered else ""


def answer(text: str, table: TableSoFar, player: str | None = None) -> Cells:
    """To the first thing that is listed, or that is listed for ``player``."""
    place = _place_in_list(table, player)
    question = table.questions()[place]
    if text == SEEN:
        if table.blind:
            raise EntryError(_NOT_WHILE_BLIND.format("=14, take or left"))
        if question.needs_amount:
            raise EntryError("What is due is not known. Type what was seen: =14, or take.")
        return event_cells(table.game.vocabulary, question.row)
    subject = _cells_that_name(question.row, table)
    if text == NOT_SEEN and question.is_part:
        # With no row, the wager's other parts would be taken for the whole.
        return subject | {"event": "pay", "amount": "?", "note": SETTLEMENT_NOT_SEEN}
    if text == NOT_SEEN:
        return subject | _not_seen(table.questions_in_full()[place].row, table)
    if text == STOOD_OFF:
        return subject | ACTS["back"]
    if text in (KEPT, "keep"):
        if not question.may_be_kept:
            raise EntryError(
                "Only a loser is kept up, out of winnings that cover it. If it was just left up, type left. "
                "If the player put up fresh chips, it was taken and bet again."
            )
        return subject | ACTS["keep"]
    return subject | _seen_instead(text, question, table)


def pay_together(word: str, player: str | None, table: TableSoFar) -> list[Cells]:
    """A word of the game's that confirms several of a seat's payments. With no ``player``, the first listed seat's."""
    if table.blind:
        raise EntryError(_NOT_WHILE_BLIND.format("=14, or =14 stays"))
    if player is None:
        player = table.questions()[_place_in_list(table, None)].row.player or ""
    listed = [winner.row("pay") for winner in table.seat(player).unpaid()]
    confirmed = table.game.shorthand.pay_together(word, listed)
    return [event_cells(table.game.vocabulary, row) for row in confirmed]


def _place_in_list(table: TableSoFar, player: str | None) -> int:
    questions = table.questions()
    if not questions:
        wager = table.game.shorthand.examples.other_wager
        raise EntryError(f"Nothing is listed. For a payment that was not due, name the seat: 3=10, or 3 {wager}=10.")
    for place, question in enumerate(questions):
        if player in (None, question.row.player):
            return place
    raise EntryError(f"Nothing is listed for seat {seat_typed(player or '')}.")


def _not_seen(row: Event, table: TableSoFar) -> Cells:
    if row.kind == "standing":
        return {"event": "note", "value": "Not standing"}
    if row.kind == "take" and row.wager is None:
        return {"event": "note", "value": SWEEP_NOT_SEEN}
    if table.game.shorthand.stacked and row.wager and row.kind in ("pay", "take"):
        # With no row of its own, it would be counted into the seat's stack or sweep.
        return {"event": row.kind, "amount": "?", "note": SETTLEMENT_NOT_SEEN}
    return {"event": "note", "value": SETTLEMENT_NOT_SEEN}


def _cells_that_name(row: Event, table: TableSoFar) -> Cells:
    """Those that say whose a row is, and about which wager."""
    player = row.player or ""
    if row.wager is None:
        return {"player": player}
    bare_row = table.game.vocabulary.row_about(row.kind, player, row.wager, row.number)
    cells = event_cells(table.game.vocabulary, row)
    own_cells = {column: cells[column] for column in table.game.vocabulary.own_columns if column in cells}
    return event_cells(table.game.vocabulary, bare_row) | own_cells


def _seen_instead(text: str, question: Question, table: TableSoFar) -> Cells:
    reader = PhraseReader(table.game, own_wagers=())
    phrase, *others = reader.phrases(text)
    if others or phrase.wager:
        raise EntryError("Type only what happened to the first wager in the list: =14, =25-4, take or left.")
    cells = reader.cells_said(phrase, table.purse(question.row.player or ""))
    if question.row.kind == "standing" and cells["event"] == "pay":
        cells["event"] = "standing"  # after a gap, =12 is the stake that stands
    return cells
