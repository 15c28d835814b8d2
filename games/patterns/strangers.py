"""Results that a rulebook's randomiser cannot give. They show that the table has another, which is then not tested."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from games.game import Game
from games.patterns.sessions import Data, StudiedSession
from games.problems import counted, listed

WRONG_RULEBOOK = "rulebook"  # as a study's ``not_checked`` calls it


def misdescribed(sessions: Sequence[StudiedSession]) -> list[StudiedSession]:
    """Those with such a result, and the table's others that were counted as of the same randomiser."""
    doubted: dict[str | None, set[str]] = defaultdict(set)
    for session in sessions:
        if session.census.strangers:
            doubted[session.table] |= _measures_of(session)
    if not doubted:
        return []
    return [each for each in sessions if each.census.strangers or _measures_of(each) & doubted[each.table]]


def not_tested(sessions: Sequence[StudiedSession]) -> list[Data]:
    by_table: dict[tuple[Game, str | None], list[StudiedSession]] = defaultdict(list)
    for session in misdescribed(sessions):
        by_table[session.game, session.table].append(session)
    return [_entry(game, table, played) for (game, table), played in by_table.items()]


def _measures_of(session: StudiedSession) -> set[str]:
    return {measure for tally in session.census.tallies.values() for measure in tally.counts}


def _entry(game: Game, table: str | None, sessions: list[StudiedSession]) -> Data:
    randomiser = game.load_census().randomiser
    assert randomiser is not None
    strangers = Counter[str]()
    for session in sessions:
        strangers.update(session.census.strangers)
    seen = listed(f"{counted(times, randomiser.trial)} of {result}" for result, times in sorted(strangers.items()))
    fitting = {randomiser.rulebooks_with.get(result) for result in strangers}
    rulebook = fitting.pop() if len(fitting) == 1 else None
    place = f" at {table}" if table else ""
    example = f", such as {rulebook}" if rulebook else ""
    message = (
        f"{game.title}{place}, {counted(len(sessions), 'session')}: The record has {seen}, which the rulebook's "
        f"{randomiser.name} lacks, so the {randomiser.name} was not tested. Correct the record, or check it under "
        f"the table's own rulebook{example}."
    )
    return {"game": game.name, "test": WRONG_RULEBOOK, "sessions": len(sessions), "message": message}
