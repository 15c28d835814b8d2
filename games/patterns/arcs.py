"""Whether results that stand in a ring favour one of them, or one stretch of the ring."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy import special

from games.patterns import chance

# A worn or tilted ring favours a stretch, so that test has most of the level. The rest is for any other unevenness.
_FOR_ARCS = 0.9
_DRAWS = 1500
_MOST_DRAWS_OF_ALL = 200_000
_OVERLAP = 2  # arcs overlap, so about this many of them make one independent try
_SLACK = 1 + 1e-9  # for floating point


class Arc(NamedTuple):
    first: int  # its place in the ring
    length: int
    seen: int


class Fit(NamedTuple):
    p_value: float
    method: str
    arc: Arc  # the one that is most favoured


def fit_of(counts: Sequence[int]) -> Fit:
    """The chance that a fair ring, whose results are all as likely, looks this uneven."""
    arc, p_of_arc = _most_favoured(tuple(counts))
    by_arc = Fit(min(1, p_of_arc / _FOR_ARCS), "arcs", arc)
    # Draws are slow, and there is no use in more than could give a smaller chance than the arcs have.
    is_plain = by_arc.p_value < 1 / _MOST_DRAWS_OF_ALL
    p_of_all, method = chance.misfit(counts, [1 / len(counts)] * len(counts), 1 if is_plain else _MOST_DRAWS_OF_ALL)
    by_all = Fit(min(1, p_of_all / (1 - _FOR_ARCS)), method, arc)
    return by_arc if by_arc.p_value <= by_all.p_value else by_all


@lru_cache(maxsize=1024)  # a study tests the same counts again when it sets others aside
def _most_favoured(counts: tuple[int, ...]) -> tuple[Arc, float]:
    """The least likely arc, and the chance that a fair ring has any arc as unlikely."""
    size = len(counts)
    total = sum(counts)
    shares = np.arange(1, size // 2 + 1) / size  # of the ring, by an arc's length
    (seen,) = _arc_sums(np.array([counts]))
    most = seen.max(axis=1)
    tails = special.bdtrc(most - 1, total, shares)
    # Where the tails are too small for a float, the likelihood ratio still tells the arcs apart.
    gains = special.rel_entr(most, total * shares) + special.rel_entr(total - most, total * (1 - shares))
    best = int(np.lexsort((-gains, tails))[0])
    arc = Arc(first=int(seen[best].argmax()), length=best + 1, seen=int(most[best]))
    if not tails[best]:
        return arc, 0
    bars = np.array([_least_count(total, share, tails[best] * _SLACK) for share in shares])
    return arc, _chance_of_any(counts, shares, bars)


def _arc_sums(rings: np.ndarray) -> np.ndarray:
    """By ring, by length from 1 to half of the ring, and by first place."""
    size = rings.shape[1]
    twice_round = np.concatenate([np.zeros_like(rings[:, :1]), rings, rings], axis=1)
    running = twice_round.cumsum(axis=1)
    sums = [running[:, length : length + size] - running[:, :size] for length in range(1, size // 2 + 1)]
    return np.stack(sums, axis=1)


def _least_count(total: int, share: float, tail: float) -> int:
    """The least that fair play reaches no more often than ``tail``. More than ``total`` where there is none."""
    too_few = 0
    enough = total + 1
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        if special.bdtrc(middle - 1, total, share) <= tail:
            enough = middle
        else:
            too_few = middle
    return enough


def _chance_of_any(counts: tuple[int, ...], shares: np.ndarray, bars: np.ndarray) -> float:
    """That some arc of a fair ring reaches the bar for its length. The same counts always get the same draws.

    The sum of the arcs' exact chances counts a ring once for each arc that reaches its bar. So rings are drawn in
    which one does, and the sum is divided by how many do. That is as precise for a tiny chance as for a large one.
    """
    size = len(counts)
    total = sum(counts)
    random = np.random.default_rng(counts)
    tails = special.bdtrc(bars - 1, total, shares)
    draws_by_length = random.multinomial(_DRAWS, tails / tails.sum())
    rings = [
        _rings_that_reach(int(bars[place]), place + 1, size, total, int(draws), random)
        for place, draws in enumerate(draws_by_length)
        if draws
    ]
    arcs_that_reach = (_arc_sums(np.concatenate(rings)) >= bars[:, None]).sum(axis=(1, 2))
    return min(1.0, float(size * tails.sum() * (1 / arcs_that_reach).mean()))


def _rings_that_reach(
    bar: int, length: int, size: int, total: int, draws: int, random: np.random.Generator
) -> np.ndarray:
    """Fair rings, given that the first ``length`` results have at least ``bar`` between them."""
    furthest = min(total, bar + 10 + 4 * int(total**0.5))  # eight standard deviations on
    possible = np.arange(bar, furthest + 1)
    tails = special.bdtrc(possible - 1, total, length / size)
    chances = np.maximum(0, tails - np.append(tails[1:], 0))
    in_arc = random.choice(possible, draws, p=chances / chances.sum())
    inside = random.multinomial(in_arc, [1 / length] * length)
    outside = random.multinomial(total - in_arc, [1 / (size - length)] * (size - length))
    return np.concatenate([inside, outside], axis=1)


def findable(total: int, size: int, share: float, level: float) -> float | None:
    """How often an arc must come up, in place of ``share``, to be found with ``POWER``. None if nothing would."""
    tries = size * (size // 2) / _OVERLAP
    bar = _least_count(total, share, level * _FOR_ARCS / tries)
    if bar > total:
        return None
    return float(special.betaincinv(bar, total - bar + 1, chance.POWER))
