"""What an electronic shoe's or a table system's export can say at any card table."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping

from games.cards.deck import NOT_SEEN, RANKS, TEN_VALUE
from games.cards.reading import read_cards
from games.log.cells import ERROR_CELLS, as_word
from games.log.exports import APART, CellError, Exports, Meanings

SHOE = "shoe"
NO_CARD = "none"
ANY_TEN = "ten_value"
CARD_WORDS = (*RANKS, NOT_SEEN, NO_CARD)

_NOTHING = re.compile(r"(?i)none|null|nan|n/?a|[-\u2013\u2014]*")
_NUMBERED_RANK = re.compile(r"(?i)(0?[1-9]|1[0-3])(?:\.0)?( ?[SHDC])?")  # 1 is an ace, and 13 a king
_FIRST = re.compile(r"0*1")


class CardExports(Exports):
    equipment = "card_set"
    seen_with_round = (SHOE, "throw", "staff")
    seen_with_wager: tuple[str, ...] = (SHOE,)
    titles: Mapping[str, str] = {SHOE: "shoe: its number; a change is a shuffle"}
    has_stand_offs = True
    gap_would_cut_round = True

    round_name = "round"
    has_ten_values = False

    def spell_out(self, cells: Meanings, in_file: Callable[[str], Collection[str]]) -> None:
        for meaning in self.read_apart:
            if meaning in cells:
                try:
                    cells[meaning] = self._read_hand(cells[meaning].split(APART))
                except ValueError as error:
                    raise CellError(meaning, str(error)) from None
        for meaning in (SHOE, "throw"):
            if meaning in cells:
                cells[meaning] = _plain_id(cells[meaning])

    def _read_hand(self, columns: list[str]) -> str:
        """A blank before a later card is a card that was not read."""
        cards = [self._as_in_a_log(cell, is_one_card=len(columns) > 1) for cell in columns]
        while cards and not cards[-1]:
            cards.pop()
        if not cards:
            return ""
        return read_cards(" ".join(self._one_cell(cell) for cell in cards), ten_values=self.has_ten_values)

    def _one_cell(self, cell: str) -> str:
        """Each is read alone first, so that a message quotes it alone."""
        if _is_suit(cell):
            return cell
        return read_cards(cell, ten_values=self.has_ten_values) if cell else NOT_SEEN

    def _as_in_a_log(self, cell: str, *, is_one_card: bool) -> str:
        if _NOTHING.fullmatch(cell):
            return ""
        if as_word(cell) == ANY_TEN:
            return TEN_VALUE
        numbered = _NUMBERED_RANK.fullmatch(cell) if is_one_card else None
        return RANKS[int(numbered[1]) - 1] + (numbered[2] or "") if numbered else cell

    def is_known(self, meaning: str, cell: str) -> bool:
        try:
            return self._read_hand([cell, ""]) != TEN_VALUE  # which may also stand for no card
        except ValueError:
            return _is_suit(cell)

    def is_same_round(self, first: Meanings, cells: Meanings) -> bool:
        """A report may give a round's number, and its shoe, on its first row alone."""
        told_by = "throw" if "throw" in cells else "time"
        return all(cells.get(meaning) in (None, "", first.get(meaning)) for meaning in (SHOE, told_by))

    def rows_before(self, cells: Meanings, known: Meanings, *, opens_session: bool) -> list[Meanings]:
        rows = []
        dealer = cells.get("staff") or known.get("staff")
        if dealer and (opens_session or dealer != known.get("staff")):
            known["staff"] = dealer
            rows.append({"event": "crew", "staff": dealer, "item": "dealer"})
        shoe = cells.get(SHOE)
        if shoe and shoe != known.get(SHOE):
            # An export may begin in the middle of a shoe.
            is_fresh = SHOE in known or _FIRST.fullmatch(cells.get("throw", ""))
            known[SHOE] = shoe
            if is_fresh and as_word(cells.get("event", "")) != "shuffle":
                rows.append({"event": "shuffle", "note": f"Shoe {shoe}"})
        return rows

    def name_round(self, cells: Meanings) -> str:
        numbers = {SHOE: cells.get(SHOE), self.round_name: cells.get("throw")}
        name = ", ".join(f"{word} {number}" for word, number in numbers.items() if number)
        return name[:1].upper() + name[1:]


def _plain_id(cell: str) -> str:
    """Blank where a program had none to write. Otherwise one such cell would look like a change of shoe."""
    if _NOTHING.fullmatch(cell) or cell in ERROR_CELLS:
        return ""
    return unicodedata.normalize("NFKC", cell).removesuffix(".0")  # from a column of floats


def _is_suit(cell: str) -> bool:
    """A card's suit may have a column of its own."""
    return re.fullmatch(r"(?i)[SHDC♠♥♦♣]|(?:spade|heart|diamond|club)s?", cell) is not None
