"""The entries that answer what is listed."""

from games.game.shorthand import Cells, EntryError
from games.log.events import Event
from games.log.writer import event_cells
from games.recorder.phrases import ACTS, PhraseReader
from games.recorder.questions import SWEEP_NOT_SEEN, Question
from games.recorder.table_so_far import TableSoFar

SEEN = "."
NOT_SEEN = ","
KEPT = "+"

_NOT_WHILE_BLIND = "This recording is blind, so nothing can be confirmed as due. Type what was seen: {}."


def is_answer(text: str) -> bool:
    first_word = text.partition(" ")[0]
    return text in (SEEN, NOT_SEEN, KEPT) or text.startswith("=") or first_word in ("take", "left", "keep", "back")


def answer(text: str, table: TableSoFar) -> Cells:
    """To the first thing that is listed."""
    question = _first_question(table)
    if text == SEEN:
        if table.blind:
            raise EntryError(_NOT_WHILE_BLIND.format("=14, take or left"))
        if question.needs_amount:
            raise EntryError("What is due is not known. Type what was seen: =14, or take.")
        return event_cells(table.game.vocabulary, question.row)
    subject = _cells_that_name(question.row, table)
    if text == NOT_SEEN:
        return subject | _not_seen(table.questions_in_full()[0].row, table)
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
        player = _first_question(table).row.player or ""
    listed = [winner.row("pay") for winner in table.seat(player).unpaid()]
    confirmed = table.game.shorthand.pay_together(word, listed)
    return [event_cells(table.game.vocabulary, row) for row in confirmed]


def _first_question(table: TableSoFar) -> Question:
    questions = table.questions()
    if not questions:
        wager = table.game.shorthand.examples.other_wager
        raise EntryError(f"Nothing is listed. For a payment that was not due, name the seat: 3=10, or 3 {wager}=10.")
    return questions[0]


def _not_seen(row: Event, table: TableSoFar) -> Cells:
    if row.kind == "standing":
        return {"event": "note", "value": "Not standing"}
    if row.kind == "take" and row.wager is None:
        return {"event": "note", "value": SWEEP_NOT_SEEN}
    if table.game.shorthand.stacked and row.wager and row.kind in ("pay", "take"):
        # With no row of its own, it would be counted into the seat's stack or sweep.
        return {"event": row.kind, "amount": "?", "note": "Settlement not seen"}
    return {"event": "note", "value": "Settlement not seen"}


def _cells_that_name(row: Event, table: TableSoFar) -> Cells:
    """Those that say whose a row is, and about which wager."""
    player = row.player or ""
    if row.wager is None:
        return {"player": player}
    bare_row = table.game.vocabulary.row_about(row.kind, player, row.wager, row.number)
    return event_cells(table.game.vocabulary, bare_row)


def _seen_instead(text: str, question: Question, table: TableSoFar) -> Cells:
    reader = PhraseReader(table.game, own_wagers=())
    phrase, *others = reader.phrases(text)
    if others or phrase.wager:
        raise EntryError("Type only what happened to the first wager in the list: =14, =25-4, take or left.")
    cells = reader.cells_said(phrase, table.purse(question.row.player or ""))
    if question.row.kind == "standing" and cells["event"] == "pay":
        cells["event"] = "standing"  # after a gap, =12 is the stake that stands
    return cells
