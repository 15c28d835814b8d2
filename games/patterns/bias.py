"""Whether one kind of randomiser falls fairly: for each set of it, at each table and in each patron's hands."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from games.game.census import Tally
from games.game.randomiser import Randomiser
from games.patterns import levels
from games.patterns.alerts import alert, where_to_look
from games.patterns.measures import findable, oddest, plainness, tests_of
from games.patterns.sessions import Data, StudiedSession
from games.problems import counted

_FEWEST_BY_A_PATRON = 10  # a test of fewer rounds could show nothing, and would weaken the others


class _Source(NamedTuple):
    """Where some results came from. Each round has just one."""

    table: str | None
    set_id: str | None
    player: str | None


class _Group(NamedTuple):
    """Results that are tested together."""

    sources: frozenset[_Source]
    player: str | None = None  # where they are together because one patron had the randomiser

    def without(self, other: "_Group") -> "_Group":
        return _Group(self.sources - other.sources, self.player)


class _Failure(NamedTuple):
    group: _Group
    test: Data


class Bias:
    def __init__(self, randomiser: Randomiser, sessions: Iterable[StudiedSession]) -> None:
        """The sessions of games that do not use this randomiser are passed over."""
        self.randomiser = randomiser
        self._sessions = [session for session in sessions if _uses(session, randomiser)]
        self._tallies: dict[_Source, list[tuple[int, Tally]]] = defaultdict(list)  # each after its session's place
        for place, session in enumerate(self._sessions):
            for source, tally in _tallies_by_source(session):
                self._tallies[source].append((place, tally))

        self._groups = _groups_of(self._tallies)
        self._tests: dict[_Group, list[Data]] = {}
        for groups in self._groups.values():
            for group in groups:
                if group not in self._tests:
                    self._tests[group] = self._test(group)
        # The tests of patrons are one family, and all the rest another.
        self._family_sizes = Counter(_is_of_patron(test) for tests in self._tests.values() for test in tests)
        self.looked_at = self._family_sizes.total()

    def listed(self) -> dict[str, list[Data]]:
        """The tests of the tables, of the sets and of the players, least likely first."""
        listed = {}
        for grouping in ("tables", "sets", "players"):
            tests = [self._described(test) for group in self._groups[grouping] for test in self._tests[group]]
            listed[grouping] = sorted(tests, key=itemgetter("p_value"))
        return listed

    def alerts(self) -> Iterator[Data]:
        """The plainest bias first. Its rounds are then set aside, so a set or a patron does not also flag a table."""
        yield from self._repeat_alerts()
        failures = self._failures_among(self._tests)
        while failures:
            plainest = max(failures, key=lambda failure: plainness(failure.test))
            yield self._alert(plainest.group, self._described(plainest.test))
            remainders = [failure.group.without(plainest.group) for failure in failures]
            failures = self._failures_among({group: self._test(group) for group in remainders})

    def _repeat_alerts(self) -> Iterator[Data]:
        """A record is a table's, whichever set is in use."""
        tests = [(group, test) for group in self._groups["tables"] for test in self._tests[group] if "repeats" in test]
        for group, test in tests:
            p_value = test["repeats"]["p_value"]
            if p_value * len(tests) <= levels.RECORD_REPEATS:
                yield alert(
                    "record_repeats",
                    table=test["table"],
                    p_value=p_value,
                    p_adjusted=p_value * len(tests),
                    among=f"the {counted(len(tests), 'record')} of {self.randomiser.things}",
                    money=0,
                    has_money=False,
                    summary=self._summary_of_repeats(test),
                    randomiser=self.randomiser.name,
                    test=self._described(test),
                    rolls=self._first_rounds(group),
                )

    def _summary_of_repeats(self, test: Data) -> str:
        repeats = test["repeats"]
        trial = self.randomiser.trial
        place = f" at {test['table']}" if test["table"] else ""
        summary = (
            f"In {counted(test['throws'], trial)}{place}, a result followed itself {counted(repeats['seen'], 'time')}. "
            f"Chance would give about {repeats['due']:,.0f}."
        )
        if (stuck := repeats["stuck"]) is not None:
            called = self.randomiser.measures[test["measure"]].called.format(test["results"][stuck])
            summary += f" Of those, {repeats['by_result'][stuck]:,} were {called}."
        return (
            f"{summary} Look first for a display or an export that logs a {trial} twice. "
            "This was tested before bias, and the repeats were left out of that test."
        )

    def _failures_among(self, tests: dict[_Group, list[Data]]) -> list[_Failure]:
        failures = []
        for group, own_tests in tests.items():
            for test in own_tests:
                if test["p_value"] * self._tries(test) <= self.randomiser.level:
                    failures.append(_Failure(group, test))
        return failures

    def _test(self, group: _Group) -> list[Data]:
        subject = {
            "table": _if_only_one(source.table for source in group.sources),
            "dice_set": _if_only_one(source.set_id for source in group.sources),
            "player": group.player,
        }
        tallies = [tally for source in group.sources for _, tally in self._tallies[source]]
        fewest_rounds = _FEWEST_BY_A_PATRON if group.player else 1
        return [subject | test for test in tests_of(self.randomiser, tallies, fewest_rounds)]

    def _tries(self, test: Data) -> int:
        """Weighted Bonferroni: patrons share half of the level, so that a crowd of them cannot hide a crooked set."""
        families = len(self._family_sizes)
        return families * self._family_sizes[_is_of_patron(test)]

    def _described(self, test: Data) -> Data:
        tries = self._tries(test)
        measure = self.randomiser.measures[test["measure"]]
        least_found = findable(measure, test, self.randomiser.level / tries)
        return test | {"p_adjusted": min(1, test["p_value"] * tries), "findable": least_found}

    def _alert(self, group: _Group, test: Data) -> Data:
        luck = sum(tally.luck for source in group.sources for _, tally in self._tallies[source])
        return alert(
            self.randomiser.alert_kind,
            table=test["table"],
            set_id=test["dice_set"],
            player=test["player"],
            p_value=test["p_value"],
            p_adjusted=test["p_adjusted"],
            among=f"the {counted(self.looked_at, 'test')} of {self.randomiser.things}",
            money=round(luck),
            has_money=bool(luck),  # a list of results has no wagers
            summary=self._summary(test),
            test=test,
            rolls=self._first_rounds(group),
        )

    def _first_rounds(self, group: _Group) -> list[Data]:
        """The first with each set in each session, in the order of play."""
        starts = defaultdict(list)
        for source in group.sources:
            for place, tally in self._tallies[source]:
                starts[place, source.set_id].append((place, tally.first_round, tally.first_line))
        firsts = sorted(map(min, starts.values()))
        return [where_to_look(self._sessions[place], round_number, line) for place, round_number, line in firsts]

    def _summary(self, test: Data) -> str:
        randomiser = self.randomiser
        trials = counted(test["throws"], randomiser.trial)
        for words, key in (("by", "player"), ("with the set", "dice_set"), ("at", "table")):
            if test[key]:
                trials += f" {words} {test[key]}"
        odd = oddest(randomiser.measures[test["measure"]], test)
        times = counted(odd.seen, "time")
        summary = f"In {trials}, {odd.name} came up {times}. {randomiser.fair} would give about {odd.due:,.0f}."
        if "repeats" in test and test["repeats"]["set_aside"]:
            summary += f" That leaves out {counted(test['repeats']['seen'], 'repeat')}, which may be doubled records."
        causes = randomiser.measures[test["measure"]].if_never_seen
        for result, seen in zip(test["results"], test["observed"], strict=True):
            if not seen and result in causes:
                summary += f" {causes[result]}"
        return summary


def _uses(session: StudiedSession, randomiser: Randomiser) -> bool:
    own = session.game.load_census().randomiser
    return own is not None and own.name == randomiser.name


def _is_of_patron(test: Data) -> bool:
    return bool(test["player"])


def _tallies_by_source(session: StudiedSession) -> Iterator[tuple[_Source, Tally]]:
    """Each patron's own, and then what is left of each set's."""
    left = dict(session.census.tallies)
    for patron, by_set in session.census.handlers.items():
        for set_id, tally in by_set.items():
            yield _Source(session.table, set_id or None, patron), tally
            left[set_id] = left[set_id].minus(tally)
    for set_id, tally in left.items():
        if any(map(any, tally.counts.values())):
            yield _Source(session.table, set_id or None, None), tally


def _groups_of(sources: Collection[_Source]) -> dict[str, Sequence[_Group]]:
    by_table = defaultdict(set)
    by_set = defaultdict(set)
    by_set_at_table = defaultdict(set)
    by_patron = defaultdict(set)
    for source in sources:
        by_table[source.table].add(source)
        if source.set_id:  # an id may follow one set from table to table, or be used again at each
            by_set[source.set_id].add(source)
            by_set_at_table[source.table, source.set_id].add(source)
        if source.player:
            by_patron[source.player].add(source)
    groups: dict[str, Sequence[_Group]] = {
        "tables": _as_groups(by_table.values()),
        "sets": _as_groups(by_set.values()),
        "sets at a table": _as_groups(by_set_at_table.values()),
    }
    # Where a patron's rounds are just those of a set or a table, nothing points to the person more than to the thing.
    of_things = {group.sources for alike in groups.values() for group in alike}
    groups["players"] = [_Group(frozenset(own), patron) for patron, own in by_patron.items() if own not in of_things]
    return groups


def _as_groups(memberships: Iterable[set[_Source]]) -> list[_Group]:
    return [_Group(frozenset(sources)) for sources in memberships]


def _if_only_one(names: Iterable[str | None]) -> str | None:
    different = set(names)
    return different.pop() if len(different) == 1 else None
