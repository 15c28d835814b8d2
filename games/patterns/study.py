"""All the patterns in some sessions, as plain data. The sessions come in the order of play."""

from collections import Counter
from collections.abc import Iterable, Sequence
from operator import itemgetter

from games.game import Game
from games.patterns.bias import Bias
from games.patterns.dealing import Dealing
from games.patterns.habits import find_habits
from games.patterns.late_bets import LateBets
from games.patterns.pairs import Pairs
from games.patterns.randomisers import randomisers_of
from games.patterns.results import has_results, results
from games.patterns.scorecards import scorecards
from games.patterns.sessions import Data, StudiedSession
from games.patterns.spellings import with_spellings_joined
from games.patterns.strangers import misdescribed, not_tested
from games.problems import counted


def study(games: Iterable[Game], sessions: Sequence[StudiedSession]) -> Data:
    """It has a section for the randomiser of each of the ``games``, whether or not that was played."""
    sessions = with_spellings_joined(sessions)
    habits = find_habits(sessions)
    dealing = Dealing(sessions)
    pairs = Pairs(sessions, habits, dealing)
    late_bets = LateBets(sessions, dealing)
    biases = _biases(games, sessions)
    found = {
        "format": 1,
        "looked_at": _looked_at(sessions, pairs, biases) | {"late_bet_tests": late_bets.looked_at},
        "alerts": _alerts(pairs, late_bets, biases),
        "dealers": scorecards(sessions, habits),
        **{bias.randomiser.name: bias.listed() for bias in biases},
        "results": results(sessions),
    }
    if not_checked := _not_checked(sessions):
        found["not_checked"] = not_checked
    return found


def alerts_in(sessions: Sequence[StudiedSession]) -> list[Data]:
    sessions = with_spellings_joined(sessions)
    dealing = Dealing(sessions)
    pairs = Pairs(sessions, find_habits(sessions), dealing)
    return _alerts(pairs, LateBets(sessions, dealing), _biases((), sessions))


def _biases(games: Iterable[Game], sessions: Sequence[StudiedSession]) -> list[Bias]:
    played = [session.game for session in sessions]
    each_once = dict.fromkeys([*games, *played])
    left_out = set(misdescribed(sessions))
    tested = [session for session in sessions if session not in left_out]
    return [Bias(randomiser, tested) for randomiser in randomisers_of(each_once)]


def _alerts(pairs: Pairs, late_bets: LateBets, biases: Iterable[Bias]) -> list[Data]:
    alerts = pairs.alerts() + late_bets.alerts()
    for bias in biases:
        alerts += bias.alerts()
    return sorted(alerts, key=itemgetter("p_adjusted"))


def _looked_at(sessions: Sequence[StudiedSession], pairs: Pairs, biases: Iterable[Bias]) -> dict[str, int]:
    by_dealer = Counter[str]()
    without_patron = 0
    for session in sessions:
        for staff, dealt in session.census.dealers.items():
            by_dealer[staff] += sum(dealt.patrons.values())
            without_patron += dealt.patrons.get("", 0)
    return {
        "sessions": len(sessions),
        "settlements": by_dealer.total(),
        "without_dealer": by_dealer[""],
        "without_patron": without_patron,
        "wagers_left_out": sum(session.census.left_out for session in sessions),
        "pairs": pairs.looked_at,
        **{f"{bias.randomiser.name}_tests": bias.looked_at for bias in biases},
    }


def _not_checked(sessions: Sequence[StudiedSession]) -> list[Data]:
    """The tests that cannot be made for a game that was played."""
    not_checked = []
    for game, played in Counter(session.game for session in sessions).items():
        reasons = {}
        if game.load_census().randomiser is None:
            reasons["bias"] = "There is no test of whether its results fall fairly."
        if not has_results(game):
            reasons["results"] = "What was won cannot be set beside what the edges give."
        reasons |= game.load_census().not_checked
        for test, reason in reasons.items():
            message = f"{game.title}, {counted(played, 'session')}: {reason}"
            not_checked.append({"game": game.name, "test": test, "sessions": played, "message": message})
    return not_checked + not_tested(sessions) + _winners_only(sessions)


def _winners_only(sessions: Sequence[StudiedSession]) -> list[Data]:
    not_checked = []
    for game, played in Counter(session.game for session in sessions if session.census.winners_only).items():
        rounds = sum(session.census.winners_only for session in sessions if session.game is game)
        message = (
            f"{game.title}, {counted(played, 'session')}: On {counted(rounds, game.wording.round)} the record holds "
            "the winning wagers and few or no losers. It cannot show luck, or whether late bets win too often."
        )
        not_checked.append({"game": game.name, "test": "luck", "sessions": played, "message": message})
    return not_checked
