"""Whether each set of dice, and each table, throws as fair dice do."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from games.patterns import chance
from games.patterns.alerts import LEVELS, Data, alert, where
from games.patterns.census import Sitting, Throws
from games.problems import counted

Place = tuple[str | None, str | None]  # a table and a set


class _Measure(NamedTuple):
    results: range
    chances: list[float]
    each_throw: int


_MEASURES = {
    "faces": _Measure(range(1, 7), [1 / 6] * 6, 2),
    "totals": _Measure(range(2, 13), [(6 - abs(total - 7)) / 36 for total in range(2, 13)], 1),
}


class Dice:
    def __init__(self, sittings: Sequence[Sitting]) -> None:
        self._thrown: dict[Place, list[tuple[Sitting, Throws]]] = defaultdict(list)
        for sitting in sittings:
            for dice_set, throws in sitting.census.dice.items():
                self._thrown[sitting.table, dice_set or None].append((sitting, throws))
        groups: dict[tuple[str, object], list[Place]] = defaultdict(list)
        for place in self._thrown:
            groups["table", place[0]].append(place)
            if place[1]:  # an id may follow one set from table to table, or be used again at each
                groups["set", place[1]].append(place)
                groups["place", place].append(place)
        self._groups = list(dict.fromkeys(map(frozenset, groups.values())))
        self._tests = [(group, test) for group in self._groups for test in self._test(group)]
        self.looked_at = len(self._tests)
        self._level = LEVELS["dice_bias"] / max(1, self.looked_at)
        self._listed = {
            of: {frozenset(group) for (kind, _), group in groups.items() if kind == of} for of in ("table", "set")
        }

    def listed(self, of: str) -> list[Data]:
        """The tests of each ``table``, or of each ``set``, least likely first."""
        tests = (self._described(test) for group, test in self._tests if group in self._listed[of])
        return sorted(tests, key=lambda test: test["p_value"])

    def alerts(self) -> Iterator[Data]:
        """The plainest bias first. Its throws are then set aside, so one loaded set does not also flag its table."""
        waiting = [(group, test) for group, test in self._tests if test["p_value"] <= self._level]
        while waiting:
            group, test = min(waiting, key=lambda each: (each[1]["p_value"], -_misfit(each[1])))
            yield self._alert(group, self._described(test))
            rests = dict.fromkeys(other - group for other, _ in waiting)
            waiting = [(rest, each) for rest in rests for each in self._test(rest) if each["p_value"] <= self._level]

    def _test(self, group: Collection[Place]) -> Iterator[Data]:
        tables, sets = ({place[side] for place in group} for side in (0, 1))
        for name, measure in _MEASURES.items():
            each = (getattr(throws, name) for place in group for _, throws in self._thrown[place])
            counts = [*map(sum, zip(*each, strict=True))]
            if sum(counts):
                p_value, method = chance.misfit(counts, measure.chances)
                yield {
                    "table": min(tables, key=str) if len(tables) == 1 else None,
                    "dice_set": min(sets, key=str) if len(sets) == 1 else None,
                    "measure": name,
                    "throws": sum(counts) // measure.each_throw,
                    "results": list(measure.results),
                    "observed": counts,
                    "expected": [sum(counts) * share for share in measure.chances],
                    "p_value": p_value,
                    "method": method,
                }

    def _described(self, test: Data) -> Data:
        counts = test["observed"]
        findable = chance.findable(sum(counts), len(counts), 1 / 6, self._level)  # a face, or a total of 7
        return test | {"p_adjusted": min(1, test["p_value"] * self.looked_at), "findable": findable}

    def _alert(self, group: Collection[Place], test: Data) -> Data:
        thrown = [each for place in sorted(group, key=str) for each in self._thrown[place]]
        result, seen, due = max(_cells(test), key=lambda cell: (cell[1] - cell[2]) ** 2 / cell[2])
        what = f"the face {result}" if test["measure"] == "faces" else f"a total of {result}"
        names = [f"with the set {test['dice_set']}"] * bool(test["dice_set"])
        names += [f"at {test['table']}"] * bool(test["table"])
        return alert(
            "dice_bias",
            **{key: test[key] for key in ("table", "dice_set", "p_value", "p_adjusted")},
            among=f"the {counted(self.looked_at, 'test')} of dice",
            money=round(sum(throws.luck for _, throws in thrown)),
            summary=f"In {' '.join((counted(test['throws'], 'throw'), *names))}, {what} came up "
            f"{counted(seen, 'time')}. Fair dice would give about {due:,.0f}.",
            test=test,
            rolls=[where(sitting, throws.first_roll, throws.first_line) for sitting, throws in thrown],
        )


def _cells(test: Data) -> Iterator[tuple[int, int, float]]:
    return zip(test["results"], test["observed"], test["expected"], strict=True)


def _misfit(test: Data) -> float:
    return sum((seen - due) ** 2 / due for _, seen, due in _cells(test))
