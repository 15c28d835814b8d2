import random

import pytest

from games import check_session, read_log
from games.roulette.game import ROULETTE
from games.trace import trace
from tests.logs import house, log

WAGERS = ("red", "red", "odd", "straight:0", "split:0-2", "split:0-00", "voisins", "neighbours:2", "dozen:1")
OTHER_ROWS = ("no_spin", "gap", "adjust A 5", "setup wagers winners", "setup wagers all", "setup minimum 10")
ON_ZERO = (
    "even_money_on_zero: loses_half",
    "even_money_on_zero: en_prison, prisoner_on_zero: double_prison",
    "even_money_on_zero: en_prison_or_half, prisoner_on_zero: loses",
)


def any_row(dice):
    player = dice.choice("AAB")
    wager = dice.choice(WAGERS)
    amount = dice.choice(("5", "9", "10", "22", "?"))
    stays = dice.choice(("", "", "value=stays", "value=down"))
    return dice.choice(
        (
            *3 * [f"bet {player} {wager} {amount} {dice.choice(('', '', 'item=late', 'item=coupon'))}"],
            *2 * [f"spin {dice.choice(('0', '0', '1', '2', '00'))}"],
            f"standing {player} {wager} {amount} {dice.choice(('', 'marker=prison', 'marker=double_prison'))}",
            f"pay {player} {dice.choice((wager, '-'))} {amount} {stays}",
            f"take {player} {dice.choice((wager, '-'))} {dice.choice((amount, '-'))} {stays}",
            f"return {player} {wager} {stays}",
            f"remove {player} {wager} {dice.choice(('5', '-'))}",
            dice.choice(OTHER_ROWS),
        )
    )


@pytest.mark.parametrize("on_zero", ON_ZERO)
def test_any_readable_rows_are_judged_and_drawn(on_zero):
    book = house(f"play: {{{on_zero}}}", "roulette-single-zero")
    dice = random.Random(1)
    for _ in range(80):
        script = "; ".join(["open roulette", *(any_row(dice) for _ in range(80)), "close"])
        (session,) = read_log(log(script))
        for finding in check_session(session, book).findings:
            assert not finding.effect or finding.effect == finding.recorded - (finding.expected or 0), script
        for step in trace(ROULETTE, session, book, detailed=range(99)):
            assert all(chips.stake is None or chips.stake >= 0 for chips in step.after.chips), script
