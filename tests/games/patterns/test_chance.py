from itertools import product
from math import factorial, prod
from random import Random

import pytest

from games.patterns.chance import findable, misfit
from games.sic_bo.census import THREE_DICE


def test_small_counts_get_the_exact_chance():
    counts = (6, 1, 0, 0, 1, 0)
    every_way = (way for way in product(range(9), repeat=6) if sum(way) == 8)
    as_uneven = (way for way in every_way if sum(count**2 for count in way) >= 38)
    exact = sum(factorial(8) / prod(map(factorial, way)) for way in as_uneven) / 6**8
    assert misfit(counts, [1 / 6] * 6) == (pytest.approx(exact, rel=0.3), "simulated")
    assert 6.0**-39 <= misfit((40, 0, 0, 0, 0, 0), [1 / 6] * 6)[0] < 1e-6


def test_the_stated_bias_is_found_about_four_times_in_five():
    random = Random(1)
    share = findable(1200, 6, 1 / 6, 0.001)
    weights = [share, *[(1 - share) / 5] * 5]
    found = 0
    for _ in range(300):
        faces = random.choices(range(6), weights, k=1200)
        p_value, _ = misfit([faces.count(face) for face in range(6)], [1 / 6] * 6)
        found += p_value <= 0.001
    assert 210 <= found <= 265


def test_the_bound_on_a_gross_bias_is_above_its_exact_chance():
    bound, method = misfit((30, 0, 0, 0, 0, 0), [1 / 6] * 6)
    assert method == "bound"
    assert 6.0**-29 < bound < 1e-15


def test_weighted_draws_for_three_dice_give_the_exact_chance():
    """Four throws fit as badly as one triple three times only if three of them are one triple."""
    chances = THREE_DICE.measures["throws_of_three"].chances
    counts = [0] * len(chances)
    counts[0] = 3
    counts[chances.index(6 / 216)] = 1
    three_alike = 6 * (4 * 215 + 1) / 216**4
    p_value, method = misfit(counts, chances)
    assert method == "simulated"
    assert p_value == pytest.approx(three_alike, rel=0.35)
