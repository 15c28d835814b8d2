"""The words of sic bo."""

import re
from collections.abc import Mapping, Sequence

from games.dice.vocabulary import THROWING_EVENTS, ThrowingVocabulary, read_face
from games.log.cells import Cells, read_id, whole_number
from games.log.events import Event
from games.log.spots import read_spot
from games.log.vocabulary import (
    BETTING_EVENTS,
    CLOSING_EVENTS,
    COMMON_SETUP_ITEMS,
    OPENING_EVENTS,
    SETTLING_EVENTS,
    WAGERS_ITEM,
)
from games.problems import listed, quoted
from games.sic_bo.exports import ThreeDiceExports
from games.sic_bo.spots import SHAPES, Shape, spelled
from games.sic_bo.throws import (
    DICE,
    FACES,
    NOT_SEEN,
    ThreeDiceEvent,
    describe_throw,
    dice_of,
    sighting_of,
    throws_fitting,
)

_ON_A_FACE = ("single", "double", "triple")
_ONE_NUMBER = re.compile(r"[0-9]{1,2}(?:[.,]0*)?")
_read_total = whole_number("a total of three dice", 3, 18)


def _read_die(text: str) -> int | None:
    return None if text == NOT_SEEN else read_face(text)


def _is_one_number(cells: Cells) -> bool:
    """Whether the ``number`` cell is a plain number, or blank."""
    return "number" not in cells.filled or _ONE_NUMBER.fullmatch(cells.filled["number"]) is not None


class SicBoVocabulary(ThrowingVocabulary):
    game_spellings = ("sicbo", "tai_sai", "taisai", "dai_siu")
    has_one_dealer = True

    event_type = ThreeDiceEvent
    own_columns = {**dict.fromkeys(DICE, _read_die), "total": _read_total}
    column_spellings = {"die_1": "die1", "die_2": "die2", "die_3": "die3"}
    events = {**OPENING_EVENTS, **BETTING_EVENTS, **THROWING_EVENTS, **SETTLING_EVENTS, **CLOSING_EVENTS}
    setup_items = {"dice_set": read_id, **COMMON_SETUP_ITEMS, **WAGERS_ITEM}

    wager_titles: Mapping[str, str] = {
        "small": "Small",
        "big": "Big",
        "odd": "Odd",
        "even": "Even",
        "total": "Total",
        "single": "Single",
        "double": "Double",
        "triple": "Triple",
        "any_triple": "Any Triple",
        "combination": "Combination",
        "three_faces": "Three Faces",
        "three_of_four": "Three of Four",
    }
    wager_aliases: Mapping[str, str] = {
        "tai": "big",
        "sai": "small",
        "pair": "double",
        "specific_double": "double",
        "specific_triple": "triple",
        "combo": "combination",
        "domino": "combination",
    }
    numbers = range(1, 100)  # that may follow a wager's name
    takes_number = frozenset(("total", *_ON_A_FACE, *SHAPES))
    needs_number = takes_number

    hints: Mapping[str, str] = {"die3": "Sic bo's third die. There, ? is a die that could not be seen."}
    text_columns = ("number",)
    exports_may_skip_rounds = True  # no wager outlives a throw

    def __init__(self) -> None:
        super().__init__()
        self.exports = ThreeDiceExports()

    def choices(self) -> dict[str, list[str]]:
        return super().choices() | {die: [*"123456"] for die in DICE}

    def label(self, wager: str, number: int | None = None) -> str:
        spot = self.spot_shown(wager, number)
        return f"{self.title(wager)} {spot}" if spot else self.title(wager)

    def number_shown(self, wager: str, number: int | None) -> int | None:
        return None if wager in SHAPES else number

    def spot_shown(self, wager: str, number: int | None) -> str | None:
        if number is None:
            return None
        return spelled(number) if wager in SHAPES else str(number)

    def describe_round(self, row: Event) -> str:
        return describe_throw(row)

    def result_of(self, rows: Sequence[Event]) -> tuple[object, ...]:
        return (*dice_of(rows[0]), rows[0].total)

    def read_own_cells(self, cells: Cells, row: Event) -> None:
        """The row keeps the faces that were seen. It has a total if it gave one, or all three faces."""
        earlier_faults = len(cells.faults)
        super().read_own_cells(cells, row)
        if len(cells.faults) > earlier_faults:
            return
        sighting = sighting_of(row)
        if not throws_fitting(sighting):
            cells.fault("total", _why_no_throw(sighting.faces, row.total))
        elif len(sighting.faces) == len(DICE):
            row.total = sum(sighting.faces)
        elif row.kind == "roll" and row.total is None:
            lacking = next((die for die in DICE if die not in cells.filled), None)
            if lacking:
                cells.need(lacking, "A roll needs three faces (1 to 6, or ? for one that was not seen), or the total.")

    def own_cells(self, row: Event) -> dict[str, object]:
        cells = super().own_cells(row)
        dice = dice_of(row)
        if all(dice):
            cells["total"] = None
        elif row.kind == "roll" and (any(dice) or row.total is None):
            cells |= {die: NOT_SEEN for die in DICE if cells[die] is None}
        return cells

    def read_number(self, cells: Cells, row: Event) -> int | None:
        """What may be several faces is left to ``place_wager``, which knows the wager."""
        names_a_spot = "wager" in cells.filled and row.kind != "setup"
        if names_a_spot and not _is_one_number(cells):
            return None
        return super().read_number(cells, row)

    def place_wager(self, cells: Cells, row: Event) -> None:
        wager = row.wager or ""
        if wager in SHAPES:
            self._place_on_faces(cells, row, SHAPES[wager])
        elif not _is_one_number(cells):
            written = quoted(cells.filled["number"])
            cells.fault("number", f"{written} is not a face or a total. Only {listed(SHAPES)} name several faces.")
        elif wager in _ON_A_FACE and row.number and row.number not in FACES:
            cells.fault("number", f"{row.number} is not a face of a die. Use a whole number from 1 to 6.")
        elif wager == "total" and row.number and not 3 <= row.number <= 18:
            cells.fault("number", f"{row.number} is not a total of three dice. The layout has 4 to 17.")

    def _place_on_faces(self, cells: Cells, row: Event, shape: Shape) -> None:
        """The row has a number already if its faces were run together, in their cell or in the wager's name."""
        written = [str(row.number)] if row.number else []
        if not _is_one_number(cells):
            written.append(cells.filled["number"])
        try:
            spots = {read_spot(text, shape.read) for text in written}
        except ValueError as error:
            cells.fault("number", str(error))
            return
        if len(spots) > 1:
            cells.fault("number", "The faces differ from those in the wager's name. Give them once.")
        row.number = min(spots, default=None)

    def says_number(self, row: Event, number: int) -> bool:
        return row.wager in SHAPES or super().says_number(row, number)


def _why_no_throw(faces: Sequence[int], total: int | None) -> str:
    seen = listed(map(str, faces))
    if len(faces) == len(DICE):
        return f"{total} is not the sum of {seen}, which is {sum(faces)}."
    return f"{total} cannot be thrown with {seen} showing."


VOCABULARY = SicBoVocabulary()
