from itertools import product

import pytest

from games.sic_bo.game import SIC_BO
from tests.censuses import as_studied, census, study_of

EVERY_THROW = list(product(range(1, 7), repeat=3))


def counted(throws, bets=""):
    return census("".join(f"{bets} roll {a} {b} {c};" for a, b, c in throws), game="sic_bo")


def alerts(throws):
    craps = census("roll 1 2; roll 3 4; roll 5 6")
    return study_of(as_studied(counted(throws), 0, "SB-1", SIC_BO), as_studied(craps, 1))["alerts"]


def test_fair_dice_raise_nothing():
    assert alerts(EVERY_THROW * 2) == []


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ([(6, a, b) for a in range(1, 7) for b in range(1, 7)] * 5, "the face 6 came up"),
        ([(face, face, face) for face in range(1, 7)] * 25, "a triple came up 162 times"),
    ],
)
def test_crooked_dice_join_dice_bias(more, said):
    (alert,) = alerts(EVERY_THROW * 2 + more)
    assert (alert["kind"], alert["table"]) == ("dice_bias", "SB-1")
    assert said in alert["summary"]


def test_over_every_throw_a_player_has_no_luck_and_loses_the_edge():
    won = counted(EVERY_THROW, "bet A small 10; bet A single:3 1; setup settlements some;").patrons["A"]
    assert (won.staked, won.won) == (216 * 1100, -(6000 + 1700))
    assert won.luck == pytest.approx(0, abs=1e-6)


def test_a_partly_seen_throw_counts_only_wagers_that_it_always_decides():
    taken = census("bet A total:4 1; bet A big 10; roll total=4; bet A big 10; roll 1 1 ?", game="sic_bo")
    assert (taken.patrons["A"].staked, taken.patrons["A"].won, taken.left_out) == (100, 6000, 2)
    assert list(taken.tallies[""].counts) == ["totals_of_three"]
