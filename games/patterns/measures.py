"""The test of some results against what a fair randomiser gives, by each way to count them."""

from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

from games.game.census import Tally
from games.game.randomiser import Measure, Randomiser, Result
from games.patterns import arcs, chance
from games.patterns.randomisers import name_of_arc
from games.patterns.repeats import repeats_in, summed
from games.patterns.sessions import Data

_ARC_FIGURES = 5  # what the choice of an arc's place, length and size costs, as if it were so many free figures


class Count(NamedTuple):
    """How often something came up, and how often a fair randomiser would give it."""

    name: str
    seen: int
    due: float


def tests_of(randomiser: Randomiser, tallies: Sequence[Tally], fewest_rounds: int) -> Iterator[Data]:
    """One for each measure that has counted enough rounds."""
    for name, measure in randomiser.measures.items():
        counts = summed(tallies, name)
        rounds = sum(counts) // measure.in_each_round
        if rounds < fewest_rounds:
            continue
        figures = _test_of_ring(tallies, name, counts) if measure.is_ring else _test_of_counts(measure, counts)
        total = sum(figures["observed"])
        expected = [total * share for share in measure.chances]
        yield {"measure": name, "throws": rounds, "results": list(measure.results), "expected": expected, **figures}


def _test_of_counts(measure: Measure, counts: list[int]) -> Data:
    p_value, method = chance.misfit(counts, measure.chances)
    return {"observed": counts, "p_value": p_value, "method": method}


def _test_of_ring(tallies: Sequence[Tally], name: str, counts: list[int]) -> Data:
    """Results that are recorded twice would make the counts look uneven, so the record is tested first."""
    repeats = repeats_in(tallies, name, counts)
    if repeats.is_suspect:
        counts = [seen - repeated for seen, repeated in zip(counts, repeats.by_result, strict=True)]
    fit = arcs.fit_of(counts)
    return {
        "observed": counts,
        "p_value": fit.p_value,
        "method": fit.method,
        "arc": fit.arc._asdict() | {"due": sum(counts) * fit.arc.length / len(counts)},
        "repeats": {
            "seen": sum(repeats.by_result),
            "due": repeats.due,
            "of": repeats.sequels,
            "by_result": repeats.by_result,
            "stuck": repeats.stuck,
            "p_value": repeats.p_value,
            "set_aside": repeats.is_suspect,
        },
    }


def findable(measure: Measure, test: Data, level: float) -> float | None:
    """How often the measure's example would have to come up for this test to find it."""
    counts = test["observed"]
    power_of = arcs.findable if measure.is_ring else chance.findable
    return power_of(sum(counts), len(counts), measure.example_chance, level)


def plainness(test: Data) -> float:
    """How much better a bias explains these results than fairness does, less the cost of its free figures (Akaike).

    The p values cannot rank biases, for one that is simulated has a floor.
    """
    gain = sum(seen * log(seen / due) for _, seen, due in _cells(test) if seen)
    free_figures = len(test["results"]) - 1
    if "arc" not in test:
        return gain - free_figures
    total = sum(test["observed"])
    arc = test["arc"]
    sides = [(arc["seen"], arc["due"]), (total - arc["seen"], total - arc["due"])]
    gain_of_arc: float = sum(seen * log(seen / due) for seen, due in sides if seen)
    return max(gain - free_figures, gain_of_arc - _ARC_FIGURES)


def oddest(measure: Measure, test: Data) -> Count:
    """The result, or the group of results, that stands out most."""
    if test["method"] == "arcs":
        return Count(name_of_arc(measure, test), test["arc"]["seen"], test["arc"]["due"])
    cells = _cells(test)
    candidates = [Count(measure.called.format(result), seen, due) for result, seen, due in cells]
    for name, members in measure.groups.items():
        seen_together = sum(seen for result, seen, _ in cells if result in members)
        due_together = sum(due for result, _, due in cells if result in members)
        candidates.append(Count(name, seen_together, due_together))
    total: int = sum(test["observed"])

    def squared_deviations(count: Count) -> float:
        variance = count.due * (1 - count.due / total)
        return (count.seen - count.due) ** 2 / variance

    return max(candidates, key=squared_deviations)


def _cells(test: Data) -> list[tuple[Result, int, float]]:
    return list(zip(test["results"], test["observed"], test["expected"], strict=True))
