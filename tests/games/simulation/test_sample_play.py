import pytest

from games import check_session, load_rulebook, read_log
from games.books import shipped_names
from games.registry import GAMES
from tests.logs import simulated


def essentials(mistake):
    return mistake.line, mistake.code, mistake.effect, mistake.player or ""


def few_if_busy(rules, sessions):
    """A round has several times as many rows where every wager is made afresh."""
    game = GAMES[load_rulebook(rules).game]
    return sessions // 6 if game.load_census().one_round_wagers else sessions


@pytest.mark.parametrize("rules", shipped_names())
@pytest.mark.parametrize("players", [2, 7, 14])
def test_honest_play_is_compliant(rules, players):
    sessions = few_if_busy(rules, 6)
    data, planted = simulated(rules, seed=players, sessions=sessions, tables=2, rolls=150, players=players)
    results = [check_session(session, load_rulebook(rules)) for session in read_log(data)]
    assert planted == []
    assert [(result.verdict, result.rolls) for result in results] == [("compliant", 150)] * sessions


@pytest.mark.parametrize("rules", shipped_names())
@pytest.mark.parametrize(("rolls", "mistakes"), [(150, 25), (3, 10)])
def test_the_findings_are_the_planted_mistakes(rules, rolls, mistakes):
    sessions = few_if_busy(rules, 12)
    data, planted = simulated(rules, seed=5, sessions=sessions, rolls=rolls, mistakes=mistakes, players=8)
    results = [check_session(session, load_rulebook(rules)) for session in read_log(data)]
    findings = [finding for result in results for finding in result.findings]
    assert len(planted) == sessions * mistakes
    assert sorted(map(essentials, findings)) == sorted(map(essentials, planted))


def test_simulated_play_repeats_with_its_seed():
    data, _ = simulated(seed=9, players=7)
    assert data == simulated(seed=9, players=7)[0]
    assert data != simulated(seed=10, players=7)[0]
