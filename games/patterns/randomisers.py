"""The randomisers of some games, and their sections of a finished study. This does not load SciPy."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from games.game import Game
from games.game.randomiser import Measure, Randomiser, Result
from games.patterns.sessions import Data

_MOST_LISTED = 16  # results; in a longer row of counts, nobody could tell which is whose
_FURTHEST_NAMED = 3


def randomisers_of(games: Iterable[Game]) -> list[Randomiser]:
    """One of each name, with the measures of every game that uses it."""
    by_name: dict[str, Randomiser] = {}
    for game in games:
        if randomiser := game.load_census().randomiser:
            known = by_name.get(randomiser.name, randomiser)
            by_name[randomiser.name] = replace(known, measures={**known.measures, **randomiser.measures})
    return list(by_name.values())


def places_in_arc(test: Data) -> list[int]:
    """Those of a ring's most favoured arc, which may pass the ring's start."""
    arc = test["arc"]
    return [(arc["first"] + step) % len(test["results"]) for step in range(arc["length"])]


def name_of_arc(measure: Measure, test: Data) -> str:
    results = [test["results"][place] for place in places_in_arc(test)]
    if len(results) == 1:
        return measure.called.format(results[0])
    return f"the arc from {results[0]} to {results[-1]} ({len(results)} numbers)"


@dataclass(frozen=True, slots=True)
class ListedTest:
    """A test in a study, with what is needed to put it into words."""

    randomiser: Randomiser
    figures: Data

    @property
    def measure(self) -> Measure:
        return self.randomiser.measures[self.figures["measure"]]

    @property
    def title(self) -> str:
        """What it counted."""
        return self.measure.title or str(self.figures["measure"])

    @property
    def has_many_results(self) -> bool:
        return len(self.figures["results"]) > _MOST_LISTED

    @property
    def furthest_out(self) -> list[tuple[Result, int, float]]:
        """Each with how often it came up and how often it should have, by its part in chi-square."""
        counts = zip(self.figures["results"], self.figures["observed"], self.figures["expected"], strict=True)
        possible = [(result, seen, due) for result, seen, due in counts if due]
        return sorted(possible, key=lambda count: -((count[1] - count[2]) ** 2) / count[2])[:_FURTHEST_NAMED]

    @property
    def arc_name(self) -> str:
        return name_of_arc(self.measure, self.figures)

    @property
    def findable(self) -> str:
        """How often its example would have had to come up."""
        return self._percent(self.figures["findable"])

    @property
    def if_fair(self) -> str:
        return self._percent(self.measure.example_chance)

    def _percent(self, share: float) -> str:
        # A ring is tested over so many rounds that whole figures would often be the same.
        return f"{share:.1%}" if self.measure.is_ring else f"{share:.0%}"


@dataclass(frozen=True, slots=True)
class Section:
    """What a study says of one randomiser. One that an earlier release made may lack some of it, or all."""

    randomiser: Randomiser
    study: Data

    @property
    def looked_at(self) -> int:
        """How many tests it made."""
        return int(self.study.get("looked_at", {}).get(f"{self.randomiser.name}_tests", 0))

    @property
    def tables(self) -> list[ListedTest]:
        return self.tests_of("tables")

    def tests_of(self, grouping: str) -> list[ListedTest]:
        """Those of the ``tables``, the ``sets`` or the ``players``."""
        by_grouping = self.study.get(self.randomiser.name, {})
        return [ListedTest(self.randomiser, figures) for figures in by_grouping.get(grouping, [])]


def sections_of(games: Iterable[Game], study: Data) -> list[Section]:
    return [Section(randomiser, study) for randomiser in randomisers_of(games)]
