"""The words of a roulette log."""

from games.log.cells import Cells, read_id
from games.log.events import Event
from games.log.vocabulary import (
    BETTING_EVENTS,
    CHIP_VALUE_ITEM,
    CLOSING_EVENTS,
    COMMON_SETUP_ITEMS,
    OPENING_EVENTS,
    SETTLING_EVENTS,
    WAGERS_ITEM,
    Vocabulary,
)
from games.problems import quoted
from games.roulette.call_bets import CALL_BETS
from games.roulette.exports import WheelExports
from games.roulette.layout import INSIDE, OUTSIDE, SHAPES, pockets_of
from games.roulette.spots import EXAMPLES, ON_A_POCKET, read_pockets, read_spot, write_spot
from games.roulette.wheel import DOUBLE_ZERO, pocket_name, read_pocket

# The markers of a wager that a zero holds.
PRISON = "prison"
DOUBLE_PRISON = "double_prison"

_TITLES = {
    "straight": "Straight Up",
    "split": "Split",
    "street": "Street",
    "corner": "Corner",
    "top_line": "Top Line",
    "six_line": "Six Line",
    "column": "Column",
    "dozen": "Dozen",
    "red": "Red",
    "black": "Black",
    "odd": "Odd",
    "even": "Even",
    "low": "Low",
    "high": "High",
    "voisins": "Voisins",
    "tiers": "Tiers",
    "orphelins": "Orphelins",
    "zero_game": "Zero Game",
    "neighbours": "Neighbours",
    "finale": "Finale",
}
_OTHER_NAMES = {
    "straight": "straight_up straightup single en_plein plein",
    "split": "cheval",
    "street": "trio transversale transversale_pleine",
    "corner": "square carre carré first_four",
    "top_line": "topline five_number first_five",
    "six_line": "sixline line double_street sixain transversale_simple",
    "column": "colonne",
    "dozen": "douzaine",
    "red": "rouge",
    "black": "noir",
    "odd": "impair",
    "even": "pair",
    "low": "manque 1_18 1_to_18",
    "high": "passe 19_36 19_to_36",
    "voisins": "voisins_du_zero voisins_du_zéro",
    "tiers": "tier tiers_du_cylindre",
    "orphelins": "orphans",
    "zero_game": "jeu_zero jeu_zéro zero_spiel",
    "neighbours": "neighbors neighbour neighbor",
    "finale": "finales final",
}


def _read_marked(text: str) -> str:
    return pocket_name(read_pocket(text))


class RouletteVocabulary(Vocabulary):
    starts_round = frozenset({"spin"})
    voids_round = frozenset({"no_spin"})
    result_in_number = frozenset({"spin"})
    has_one_dealer = True

    round_name = "spin"
    result_name = "number"
    as_result_came = "As the ball came to rest"
    markers_name = "The dolly"

    events = {
        **OPENING_EVENTS,
        **BETTING_EVENTS,
        "spin": ("number",),
        "no_spin": (),
        **SETTLING_EVENTS,
        **CLOSING_EVENTS,
    }
    value_readers = {"spin": _read_marked}
    setup_items = {**COMMON_SETUP_ITEMS, **WAGERS_ITEM, **CHIP_VALUE_ITEM, "wheel": read_id}

    markers = ("none", PRISON, DOUBLE_PRISON)

    wager_titles = _TITLES
    wager_groups = dict.fromkeys((*INSIDE, *CALL_BETS), "inside") | dict.fromkeys(OUTSIDE, "outside")
    totalled_groups = ("inside",)
    minimum_covers = "each outside wager and a player's inside total alike"
    unclear_wagers = {
        "basket": "By the house, it means the top line or a trio. Write top_line for 0-00-1-2-3, "
        "street with its numbers for a trio such as 0-00-2, or corner for 0-1-2-3."
    }
    wager_aliases = {alias: name for name, aliases in _OTHER_NAMES.items() for alias in aliases.split()}
    numbers = range(1, 37)  # that may follow a wager's name, where 0 could not be told from 00
    takes_number = frozenset(EXAMPLES)
    needs_number = takes_number

    hints = {"number": "Roulette: the winning number on a spin row; a wager's numbers, such as 17, 00 or 17-20."}
    text_columns = ("number", "value")
    exports_may_skip_rounds = True  # a gap then stands before each spin

    def __init__(self) -> None:
        super().__init__()
        self.exports = WheelExports()

    def label(self, wager: str, number: int | None = None) -> str:
        title = self.title(wager)
        return title if number is None else f"{title} {write_spot(wager, number)}"

    def describe_round(self, row: Event) -> str:
        return "" if row.number is None else pocket_name(row.number)

    def number_shown(self, wager: str, number: int | None) -> int | None:
        """Only what is written as a whole number: neither 17-20 nor 00."""
        if number is None or wager in SHAPES:
            return None
        is_a_pocket = not wager or wager in ON_A_POCKET
        return None if is_a_pocket and number >= DOUBLE_ZERO else number

    def spot_shown(self, wager: str, number: int | None) -> str | None:
        if number is None:
            return None
        return write_spot(wager, number) if wager else pocket_name(number)

    def read_number(self, cells: Cells, row: Event) -> int | None:
        """A wager's is left to ``place_wager``, as it is read according to the wager."""
        if row.kind == "spin":
            row.number = cells.read("number", read_pocket)
            if "wager" in cells.filled:
                cells.fault("wager", "A spin row names no wager. Put the wager on a bet row before it.")
        elif row.kind == "setup" or (row.kind and "wager" not in cells.filled):
            self._keep_stray_number(cells, row)
        return row.number

    def place_wager(self, cells: Cells, row: Event) -> None:
        wager = row.wager or ""
        if wager in self.takes_number:
            self._place_on_spot(cells, row, wager)
        elif wager not in self.wager_titles:  # a house's own, which is listed as not checked
            row.extra = {"number": cells.filled["number"]} if "number" in cells.filled else None
        elif not self._lists_own_pockets(cells, wager):
            self._keep_stray_number(cells, row)

    def says_number(self, row: Event, number: int) -> bool:
        return True  # a stray one has been kept already, as it was written

    def _place_on_spot(self, cells: Cells, row: Event, wager: str) -> None:
        in_name = row.number
        row.number = cells.read("number", lambda text: read_spot(wager, text))
        if in_name is None:
            return
        try:
            named = read_spot(wager, str(in_name))
        except ValueError as error:
            cells.fault("wager", str(error))
            return
        if row.number not in (None, named):
            cell = quoted(cells.filled["number"])
            cells.fault("number", f"{cell} differs from the {in_name} in the wager's name. Give one of them.")
        row.number = named

    def _lists_own_pockets(self, cells: Cells, wager: str) -> bool:
        """As ``0-00-1-2-3`` does beside a Top Line."""
        try:
            return frozenset(read_pockets(cells.filled.get("number", ""))) == pockets_of(wager, None)
        except ValueError:
            return False

    def _keep_stray_number(self, cells: Cells, row: Event) -> None:
        text = cells.filled.get("number")
        if text is None:
            return
        try:
            row.extra = {"number": _read_marked(text)}
        except ValueError:
            cells.fault("number", f"This row cannot use {quoted(text)}. Leave the cell blank, or name its wager.")


VOCABULARY = RouletteVocabulary()
