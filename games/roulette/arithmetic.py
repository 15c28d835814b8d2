"""A stack as a dealer works it: the chips on each kind of spot, times its price."""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd

from games.money import Cents, format_decimal, format_money
from games.problems import listed
from games.roulette.layout import INSIDE, OUTSIDE
from games.table.claims import Claim

_ONE = 100
_USUAL_CHIPS = (100_000, 50_000, 10_000, 2_500, 500, _ONE, 50, 25, 10, 5, 1)
# For one chip, and for several.
_CALLED = {
    "straight": ("straight up", "straight up"),
    "split": ("split", "splits"),
    "street": ("street", "streets"),
    "corner": ("corner", "corners"),
    "top_line": ("on the top line", "on the top line"),
    "six_line": ("six line", "six lines"),
    "column": ("on the column", "on the column"),
    "dozen": ("on the dozen", "on the dozen"),
}


def work_stack(claims: Sequence[Claim], chip_value: Cents | None) -> str:
    """``2 straight up, 3 splits and 1 corner make 129``. Blank where there is only one sum to do."""
    winners = [(claim, claim.outcome.pieces) for claim in claims if claim.outcome and claim.outcome.pieces]
    has_call_bet = any(claim.losing_chips for claim, _ in winners)
    if (len(winners) < 2 and not has_call_bet) or any(claim.blind for claim in claims):
        return ""
    staked: dict[str, Cents] = {}
    won = Fraction(0)
    for claim, pieces in winners:
        for piece in pieces:
            stake = int(claim.in_play * piece.share)
            staked[piece.wager] = staked.get(piece.wager, 0) + stake
            won += stake * piece.price
    lost = sum(claim.losing_chips - claim.taken_apart for claim, _ in winners)

    chip = _chip_that_fits(gcd(lost, *staked.values()), chip_value)
    counts = [_count(staked[wager] // chip, wager) for wager in (*INSIDE, *OUTSIDE) if wager in staked]
    verb = "makes" if sum(staked.values()) == chip else "make"
    working = f"{listed(counts)} {verb} {format_decimal(won / chip)}"
    if lost:
        working += f", less {lost // chip} that lost leaves {format_decimal((won - lost) / chip)}"
    if chip == _ONE:
        return working
    return f"{working}; at {format_money(chip)} each, that is {format_money(int(won - lost))}"


def _chip_that_fits(every_stake: Cents, stated: Cents | None) -> Cents:
    """The colour's value if the log gives one, or else the largest usual chip that goes into each stake."""
    return next(chip for chip in (stated, *_USUAL_CHIPS) if chip and every_stake % chip == 0)


def _count(chips: int, wager: str) -> str:
    one, several = _CALLED.get(wager, (f"on {wager}", f"on {wager}"))
    return f"{chips} {one if chips == 1 else several}"
