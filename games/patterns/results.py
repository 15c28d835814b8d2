"""What each table and patron won, beside what the edges give."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import sqrt

from games.game import Game
from games.game.census import Mistake, Winnings
from games.money import Cents, format_money
from games.patterns.sessions import Data, StudiedSession

_BAND = 1.96  # standard deviations: 19 results in 20
_FEWEST_ROUNDS = 100
_MOST_SKEW = 0.5  # past it, a few long shots decide the result, and a bell curve says little
# Whose side a result is seen from.
_PLAYER = 1
_HOUSE = -1


def has_results(game: Game) -> bool:
    taker = game.load_census()
    return taker.has_forecasts or taker.reckon is not None


def results(sessions: Sequence[StudiedSession]) -> dict[str, list[Data]]:
    at_table: dict[str | None, Winnings] = defaultdict(Winnings)
    of_patron: dict[str, Winnings] = defaultdict(Winnings)
    mistakes_at_table = Counter[str | None]()  # in cents, as the next
    mistakes_of_patron = Counter[str | None]()
    for session in sessions:
        if not has_results(session.game):
            continue
        census = session.census
        if census.winners_only and not census.table.rounds:
            continue
        uncorrected = _mistakes_in_result(session)
        if census.table.rounds:
            at_table[session.table].add(census.table)
            mistakes_at_table[session.table] += sum(mistake.effect for mistake in uncorrected)
        for patron, winnings in census.patrons.items():
            of_patron[patron].add(winnings)
        for mistake in uncorrected:
            mistakes_of_patron[mistake.patron] += mistake.effect

    tables = [
        {"table": table, **_result(winnings, mistakes_at_table[table], _HOUSE)} for table, winnings in at_table.items()
    ]
    players = [
        {"player": patron, **_result(winnings, mistakes_of_patron[patron], _PLAYER)}
        for patron, winnings in of_patron.items()
    ]
    tables.sort(key=lambda result: result["table"] or "")
    players.sort(key=_luckiest_first)
    return {"tables": tables, "players": players}


def _mistakes_in_result(session: StudiedSession) -> list[Mistake]:
    uncorrected = [mistake for mistake in session.census.mistakes if not mistake.corrected]
    skilled = session.game.load_census().skilled_wagers
    if not skilled:
        return uncorrected
    # A stack names no wager, and may hold a skilled one.
    return [mistake for mistake in uncorrected if mistake.wager and mistake.wager not in skilled]


def _luckiest_first(result: Data) -> tuple[bool, float, str]:
    return result["too_little"], -result["deviations"], result["player"]


def _result(winnings: Winnings, by_mistakes: Cents, side: int) -> Data:
    spread = sqrt(winnings.variance)
    won = side * (winnings.won + by_mistakes)
    expected = side * (winnings.won - winnings.luck)
    deviations = (won - expected) / spread if spread else 0
    is_too_skewed = abs(winnings.third_moment) >= _MOST_SKEW * spread**3
    too_little = winnings.rounds < _FEWEST_ROUNDS or is_too_skewed
    return {
        "won": format_money(won),
        "expected": format_money(round(expected)),
        "low": format_money(round(expected - _BAND * spread)),
        "high": format_money(round(expected + _BAND * spread)),
        "staked": format_money(winnings.staked),
        "by_mistakes": format_money(side * by_mistakes),
        "throws": winnings.rounds,
        "deviations": deviations,
        "too_little": too_little,
        "outside": not too_little and abs(deviations) > _BAND,
    }
