"""The statistical tests."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log, sqrt

import numpy as np
from scipy import optimize, special, stats

_LARGE = 50  # expected in every cell; below it, the far tail of chi-square is too thin
_SMALL = 0.25  # expected in every cell; from here on, chi-square will do for an unremarkable fit
_UNREMARKABLE = 0.02
_MOST_DRAWS = 2_000_000
_MOST_CELLS = 1_500_000  # drawn at once
_ENOUGH_HITS = 40
_MOST_CELLS_IN_ALL = 50_000_000  # that plain draws may take; past it, weighted ones are far quicker
_WEIGHTED_DRAWS = 10_000
POWER = 0.8


def at_least(count: Sequence[int], of: Sequence[int], share: Sequence[float]) -> list[float]:
    """For each count, the exact chance that so many of ``of`` fall in a part that is ``share`` of the whole."""
    chances = stats.binom.sf(np.array(count) - 1, of, share)
    return [float(chance) for chance in chances]


def leans_further(own: tuple[int, int], others: tuple[int, int]) -> float:
    """The chance of so many of the first kind, both against an even split and against the others' split."""
    (against_even,) = at_least([own[0]], of=[sum(own)], share=[0.5])
    against_others = float(stats.fisher_exact([own, others], "greater").pvalue)
    return max(against_even, against_others)


def misfit(counts: Sequence[int], chances: Sequence[float], most_draws: int = _MOST_DRAWS) -> tuple[float, str]:
    """The chance that a fair randomiser fits this badly, and how that was found."""
    return _misfit(tuple(counts), tuple(chances), most_draws)


@lru_cache(maxsize=4096)  # a study tests the same counts again when it sets others aside
def _misfit(counts: tuple[int, ...], chances: tuple[float, ...], most_draws: int) -> tuple[float, str]:
    expected = sum(counts) * np.array(chances)
    chi_square = float(((counts - expected) ** 2 / expected).sum())
    by_chi_square = float(special.chdtrc(len(counts) - 1, chi_square))
    fewest = expected.min()
    if fewest >= _LARGE or (fewest >= _SMALL and by_chi_square >= _UNREMARKABLE):
        return by_chi_square, "chi-square"
    bound = _likelihood_bound(counts, expected)
    if bound < 1 / most_draws:
        return bound, "bound"
    if most_draws * len(counts) > _MOST_CELLS_IN_ALL:
        return min(bound, _weighted(counts, chances, chi_square)), "simulated"
    return _simulated(counts, chances, chi_square, most_draws), "simulated"


def _weighted(counts: tuple[int, ...], chances: tuple[float, ...], chi_square: float) -> float:
    """As ``_simulated``, by importance sampling.

    Each draw is from a crooked randomiser of its own (Dirichlet), so that many fit this badly. It then counts for as
    much as a fair randomiser is less likely to give it.
    """
    total = sum(counts)
    expected = total * np.array(chances)
    times_usual = chi_square / (len(counts) - 1)
    if times_usual <= 1:
        return _simulated(counts, chances, chi_square, _WEIGHTED_DRAWS)
    concentration = max(1, (total - times_usual) / (times_usual - 1))
    shapes = concentration * np.array(chances)
    random = np.random.default_rng(counts)
    draws = random.multinomial(total, random.dirichlet(shapes, _WEIGHTED_DRAWS))
    hits = draws[((draws - expected) ** 2 / expected).sum(axis=1) >= chi_square - 1e-9]
    if len(hits) < _ENOUGH_HITS:
        return _simulated(counts, chances, chi_square, _WEIGHTED_DRAWS)
    log_if_fair = hits @ np.log(chances)
    log_as_drawn = (special.gammaln(hits + shapes) - special.gammaln(shapes)).sum(axis=1)
    log_as_drawn -= special.gammaln(total + concentration) - special.gammaln(concentration)
    return float(np.exp(log_if_fair - log_as_drawn).sum()) / _WEIGHTED_DRAWS


def _simulated(counts: tuple[int, ...], chances: tuple[float, ...], chi_square: float, most_draws: int) -> float:
    """How often fair draws give so great a chi-square. The same counts always get the same draws."""
    total = sum(counts)
    expected = total * np.array(chances)
    random = np.random.default_rng(counts)
    drawn = 0
    hits = 0
    batch = 500
    while hits < _ENOUGH_HITS and drawn < most_draws:
        fair = random.multinomial(total, chances, batch)
        chi_squares = ((fair - expected) ** 2 / expected).sum(axis=1)
        hits += int((chi_squares >= chi_square - 1e-9).sum())
        drawn += batch
        batch = min(2 * batch, _MOST_CELLS // len(counts))
    simulated = (hits + 1) / (drawn + 1)
    if hits:
        return simulated
    # Past what the draws can show. Some cell must be this far out, and the chance of that is exact.
    reach = np.sqrt(expected * chi_square / len(counts)) - 1e-9
    above = stats.binom.sf(expected + reach, total, chances)
    below = stats.binom.cdf(expected - reach, total, chances)
    return min(simulated, float((above + below).sum()))


def _likelihood_bound(counts: Sequence[int], expected: np.ndarray) -> float:
    """Fair play gives so great a likelihood ratio no more often than this, however few the rounds (Agrawal, 2020)."""
    freedom = len(counts) - 1
    log_ratio = float(special.rel_entr(counts, expected).sum())
    if log_ratio <= freedom:
        return 1
    return exp(freedom * (1 + log(log_ratio / freedom)) - log_ratio)


def findable(total: int, cells: int, chance: float, level: float) -> float | None:
    """How often one result must come up, in place of ``chance``, to be found with ``POWER``. None if nothing would."""
    needed = chance + sqrt(_distance(cells - 1, level) * chance * (1 - chance) / total)
    return needed if needed < 1 else None


@lru_cache
def _distance(freedom: int, level: float) -> float:
    """The noncentrality at which a chi-square test at this level has ``POWER``."""
    bar = stats.chi2.isf(level, freedom)
    return float(optimize.brentq(lambda distance: stats.ncx2.sf(bar, freedom, distance) - POWER, 1e-3, 1e3))
