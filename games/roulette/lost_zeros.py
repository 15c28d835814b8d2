"""A spreadsheet saves 00 as 0, and leaves no trace. A finding that may come of that says so."""

from collections.abc import Sequence

from games.findings import SETTLEMENT_CODES
from games.log.events import Event
from games.roulette.call_bets import chips_of
from games.roulette.layout import pockets_of
from games.roulette.spots import ON_A_POCKET
from games.roulette.wheel import DOUBLE_ZERO, ZEROS, Pocket, pocket_name
from games.table.layout import Layout, Wager

CAUTION = (
    "A spreadsheet turns 00 into 0, and this session has shown no 00 so far. "
    "If it was saved from one, see whether this 0 was 00."
)


class LostZeros:
    """One 00 on its own shows that the file keeps them. One in a split does not, as that is no number."""

    def __init__(self, zeros: int) -> None:
        self._zeros = zeros
        self._may_be_lost = zeros > 1
        self._pocket: Pocket | None = None  # of the last spin

    def see_spin(self, row: Event, layout: Layout) -> None:
        self._pocket = row.number
        if not self._may_be_lost:
            return
        named = [wager.number for wager in layout if wager.terms.name in ON_A_POCKET]
        if any((pocket or 0) >= DOUBLE_ZERO for pocket in (row.number, *named)):
            self._may_be_lost = False

    def about(self, code: str, row: Event, wagers: Sequence[Wager]) -> str | None:
        if not self._may_be_lost:
            return None
        spots = [(wager.terms.name, wager.number) for wager in wagers] or [(row.wager or "", row.number)]
        if any(name in ON_A_POCKET and number == 0 for name, number in spots):
            return CAUTION
        if self._pocket != 0:
            return None
        if code == "result_wrong":
            return CAUTION if row.value in [pocket_name(zero) for zero in ZEROS] else None
        is_of_a_result = code in SETTLEMENT_CODES
        return CAUTION if is_of_a_result and any(self._tells_zeros_apart(*spot) for spot in spots) else None

    def _tells_zeros_apart(self, wager: str, number: int | None) -> bool:
        if not wager:  # a payment that names none
            return True
        chips = chips_of(wager, number, self._zeros)
        covered = {pocket for chip in chips for pocket in pockets_of(chip.wager, chip.number)}
        return len({zero in covered for zero in ZEROS[: self._zeros]}) > 1
