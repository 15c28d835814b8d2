"""The exact tail of a sum of counts, each of which has a chance of its own."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy import special


class Trials(NamedTuple):
    """Some tries that are alike."""

    tries: int
    chance: float  # that one succeeds
    points: int = 1  # for each that does


def reaching(points: int, parts: Iterable[Trials]) -> float:
    """The chance that independent tries score at least so many points."""
    chance_of_score = np.ones(1)
    for part in parts:
        chance_of_score = np.convolve(chance_of_score, _chances_of_scores(part))
    return min(1.0, float(chance_of_score[points:].sum()))


def _chances_of_scores(part: Trials) -> np.ndarray:
    successes = np.arange(part.tries + 1)
    failures = part.tries - successes
    log_orders = special.gammaln(part.tries + 1) - special.gammaln(successes + 1) - special.gammaln(failures + 1)
    log_each = special.xlogy(successes, part.chance) + special.xlog1py(failures, -part.chance)
    chances = np.zeros(part.tries * part.points + 1)
    chances[:: part.points] = np.exp(log_orders + log_each)
    return np.trim_zeros(chances, "b")
