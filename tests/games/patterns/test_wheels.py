from random import Random

import numpy as np
import pytest
from scipy import stats

from games import Event, Session, load_rulebook
from games.patterns import arcs, levels
from games.patterns.counting import take_census
from games.patterns.randomisers import randomisers_of
from games.registry import GAMES
from games.roulette.game import ROULETTE
from games.roulette.wheel import WHEELS
from tests.censuses import as_studied, census, study_of

ACROSS_ZERO = (35, 3, 26, 0, 32, 15, 19)


def spun(spins, favoured=(), by=1, seed=1, zeros=1):
    return Random(seed).choices(WHEELS[zeros], [by if pocket in favoured else 1 for pocket in WHEELS[zeros]], k=spins)


def listed(numbers, table="RO-1", wheel=None, rules="roulette-single-zero"):
    rows = [Event(1, None, "setup", item="wheel", value=wheel)]
    rows += [Event(line, None, "spin", number=number) for line, number in enumerate(numbers, start=2)]
    counted = take_census(ROULETTE, Session(table, "roulette", rows), load_rulebook(rules))
    return as_studied(counted, table=table, game=ROULETTE)


def kinds(*sessions):
    return [alert["kind"] for alert in study_of(*sessions)["alerts"]]


def doubled(numbers, share):
    random = Random(2)
    return [number for number in numbers for _ in range(1 + (random.random() < share))]


def test_an_arc_is_found_where_it_passes_zero():
    (alert,) = study_of(listed(spun(3000, ACROSS_ZERO, by=1.6)))["alerts"]
    assert (alert["kind"], alert["table"], alert["has_money"]) == ("wheel_bias", "RO-1", False)
    assert "the arc from 35 to 19 (7 numbers) came up" in alert["summary"]


def test_a_pocket_that_is_much_favoured_is_no_fault_of_the_record():
    (alert,) = study_of(listed(spun(2000, [17], by=12)))["alerts"]
    assert (alert["kind"], "the number 17 came up" in alert["summary"]) == ("wheel_bias", True)


def test_a_pocket_that_never_comes_up_is_named():
    (alert,) = study_of(listed(spun(5000), rules="roulette-double-zero"))["alerts"]
    assert "the number 00 came up 0 times" in alert["summary"]


@pytest.mark.parametrize("share", [0.05, 0.5, 1])
def test_doubled_records_are_not_bias(share):
    (alert,) = study_of(listed(doubled(spun(2000), share)))["alerts"]
    assert alert["kind"] == "record_repeats"
    assert "logs a spin twice. This was tested before bias" in alert["summary"]


def test_doubled_records_do_not_hide_bias():
    assert sorted(kinds(listed(doubled(spun(2000, ACROSS_ZERO, by=1.6), 0.3)))) == ["record_repeats", "wheel_bias"]


@pytest.mark.parametrize("honest", [0, 5000])
def test_a_display_that_sticks_is_not_bias(honest):
    assert kinds(listed([*spun(honest), *[17] * 45])) == ["record_repeats"]


def test_nothing_follows_itself_across_a_gap_or_a_change_of_wheel():
    play = "spin number=5; no_spin; spin number=5; gap; spin number=5; spin number=5; setup wheel W-2; spin number=5"
    (test,) = study_of(as_studied(census(play, game="roulette"), game=ROULETTE))["wheel"]["tables"]
    assert (test["throws"], test["repeats"]["seen"], test["repeats"]["of"]) == (4, 1, 1)


def test_a_wheel_is_followed_from_table_to_table_and_flags_neither():
    worn = [listed(spun(700, ACROSS_ZERO, by=2, seed=seed), f"RO-{seed}", "W-9") for seed in (1, 2)]
    sound = [listed(spun(700, seed=seed + 2), f"RO-{seed}", f"W-{seed}") for seed in (1, 2)]
    assert [(alert["dice_set"], alert["table"]) for alert in study_of(*worn, *sound)["alerts"]] == [("W-9", None)]


def test_wheels_of_two_sizes_at_one_table_are_tested_apart():
    found = study_of(listed(spun(2000)), listed(spun(1000, zeros=2), rules="roulette-double-zero"))
    assert found["alerts"] == []
    assert sorted((len(test["results"]), test["throws"]) for test in found["wheel"]["tables"]) == [
        (37, 2000),
        (38, 1000),
    ]


@pytest.mark.parametrize("spins", [12, 600])
def test_the_chance_of_an_arc_is_what_plain_draws_give(spins):
    rings = np.random.default_rng(1).multinomial(spins, [1 / 37] * 37, 4000)
    least = np.ones(len(rings))
    in_arc = np.zeros_like(rings)
    for length in range(1, 19):
        in_arc += np.roll(rings, length, axis=1)
        least = np.minimum(least, stats.binom.sf(in_arc.max(axis=1) - 1, spins, length / 37))
    ring = np.argsort(least)[200]
    by_plain_draws = np.mean(least <= least[ring] * (1 + 1e-9))
    assert 0.9 * arcs.fit_of(rings[ring].tolist()).p_value == pytest.approx(by_plain_draws, rel=0.25)


def test_the_levels_add_up_to_no_more_than_the_whole():
    shared = levels.DEALER_PLAYER + levels.DEALER_LEAN + levels.LATE_BETS + levels.RECORD_REPEATS
    assert shared + sum(randomiser.level for randomiser in randomisers_of(GAMES.values())) <= levels.ALL_TOGETHER
