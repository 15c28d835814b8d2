"""A result that follows itself too often. That is far likelier a fault of the record than of the randomiser."""

from collections.abc import Sequence
from typing import NamedTuple

from games.game.census import Tally, repeats_of, sequels_of
from games.patterns import chance

_FOR_ALL = 0.8  # of the level. The rest is for one result alone, as where a display sticks.
_SUSPECT = 0.05  # repeats this unlikely raise no alert, but are enough to be kept out of a test of bias
_DRAWS = 2000  # enough to tell a chance under that


class Repeats(NamedTuple):
    by_result: list[int]
    sequels: int  # rounds that came straight after another on the record
    due: float
    p_value: float
    is_suspect: bool
    stuck: int | None  # the place of the one result that accounts for them, if one does


def repeats_in(tallies: Sequence[Tally], measure: str, counts: Sequence[int]) -> Repeats:
    """``counts`` has how often each result came up, and all of them should be as likely."""
    by_result = summed(tallies, repeats_of(measure)) or [0] * len(counts)
    sequels = sum(summed(tallies, sequels_of(measure)))
    fair = [1 / len(counts)] * len(counts)
    if_fair, _ = _test(by_result, sequels, counts, fair)

    # A favoured result also follows itself more often, and that is no fault of the record.
    runs = [seen - repeated for seen, repeated in zip(counts, by_result, strict=True)]
    shares = fair
    if if_fair < _SUSPECT and chance.misfit(runs, fair, _DRAWS)[0] < _SUSPECT:
        shares = [seen / sum(counts) for seen in counts]
    p_value, stuck = _test(by_result, sequels, counts, shares)
    due = sequels * _chance_of_a_repeat(shares)
    return Repeats(by_result, sequels, due, max(p_value, if_fair), if_fair < _SUSPECT, stuck)


def summed(tallies: Sequence[Tally], key: str) -> list[int]:
    counted_apart = [tally.counts[key] for tally in tallies if key in tally.counts]
    return [sum(of_one_result) for of_one_result in zip(*counted_apart, strict=True)]


def _test(by_result: list[int], sequels: int, counts: Sequence[int], shares: list[float]) -> tuple[float, int | None]:
    (of_all,) = chance.at_least([sum(by_result)], of=[sequels], share=[_chance_of_a_repeat(shares)])
    of_each = chance.at_least(by_result, of=counts, share=shares)
    by_all = of_all / _FOR_ALL
    by_one = min(of_each) * len(counts) / (1 - _FOR_ALL)
    if by_one < min(1, by_all):
        return by_one, of_each.index(min(of_each))
    return min(1, by_all), None


def _chance_of_a_repeat(shares: Sequence[float]) -> float:
    return sum(share * share for share in shares)
