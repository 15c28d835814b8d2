from random import Random

import pytest

from games.roulette.game import ROULETTE
from tests.censuses import as_studied, census, study_of


def session(script):
    return as_studied(census(script, game="roulette"), table="RO-1", game=ROULETTE)


def raised(*sessions):
    found = study_of(*sessions)["alerts"]
    return [(alert["kind"], alert["staff"], alert["player"]) for alert in found if alert["kind"] != "dealer_player"]


NUMBERS = Random(1)


def straight(player="Sly", *, wins, manner="item=late", staff="D1"):
    number = NUMBERS.randrange(1, 36)
    settled = f"pay {player} amount=175" if wins else f"take {player}"
    bet = f"bet {player} straight:{number} 5 {manner} staff={staff}"
    return f"{bet}; spin number={number + (not wins)}; {settled} staff={staff};"


def ordinary(player, spins, staff="D1"):
    return "".join(straight(player, wins=False, manner="", staff=staff) for _ in range(spins))


def late(wins, losses=0, **how):
    return "".join(straight(wins=won, **how) for won in [True] * wins + [False] * losses)


def past_post(player):
    number = NUMBERS.randrange(1, 36)
    return f"spin number={number}; bet {player} straight:{number} 5 item=late; pay {player} straight:{number} 175;"


def test_late_bets_that_win_far_too_often():
    found = study_of(session(ordinary("P1", 9) + late(wins=4, losses=2)))
    (alert,) = [alert for alert in found["alerts"] if alert["kind"] == "late_bets"]
    win = 1 / 37
    assert alert["p_value"] == pytest.approx(15 * win**4 * (1 - win) ** 2 + 6 * win**5 * (1 - win) + win**6)
    assert (alert["player"], alert["staff"], alert["money"], len(alert["rolls"])) == ("Sly", None, "690.00", 6)


def test_a_patron_who_is_often_late_and_wins_as_chance_gives():
    assert raised(session(late(wins=2, losses=60))) == []


@pytest.mark.parametrize("elsewhere", [late(0, 40, staff="D2"), ordinary("Sly", 40, "D2")], ids=["late", "in time"])
def test_a_dealer_is_named_where_they_win_only_with_that_dealer(elsewhere):
    assert raised(session(elsewhere + late(wins=5, losses=1))) == [("late_bets", "D1", "Sly")]


def test_late_chips_that_win_together_count_once():
    chips = "".join(f"bet Sly {wager} 5 item=late;" for wager in ("straight:17", "black", "odd", "low", "dozen:2"))
    (bet,) = census(f"{ordinary('P1', 2)} {chips} spin number=17", game="roulette").late_bets
    assert (bet.won, bet.gain) == (True, 20000)


@pytest.mark.parametrize(("seconds", "alerts"), [(0, 0), (3, 1), (11, 0)])
def test_bets_at_the_last_moment_count_though_nobody_called_them_late(seconds, alerts):
    spins = [
        f"bet Sly straight:{number} 5 time=20:{number:02}:00; spin number={number} time=20:{number:02}:{seconds:02};"
        for number in range(1, 6)
    ]
    play = "note value=x time=2026-03-14T19:00;" + ordinary("P1", 20) + "".join(spins)
    assert raised(session(play)) == [("late_bets", None, "Sly")] * alerts


@pytest.mark.parametrize("says_so", ["setup wagers winners;", ""])
def test_a_record_of_only_the_winners_shows_no_luck(says_so):
    found = study_of(session(says_so + late(wins=8) + late(wins=8, manner="")))
    assert (found["alerts"], found["results"]) == ([], {"tables": [], "players": []})
    (entry,) = found["not_checked"]
    assert (entry["test"], "On 16 spins" in entry["message"]) == ("luck", True)
    assert found["wheel"]["tables"][0]["throws"] == 16


def test_only_the_rounds_without_losers_are_left_out():
    counted = census(
        f"{ordinary('P1', 5)} setup wagers winners; {late(3)} setup wagers all; {late(0, 2)}", game="roulette"
    )
    assert (counted.table.rounds, counted.table.won, counted.winners_only, len(counted.late_bets)) == (7, -3500, 3, 2)


def test_a_winner_goes_with_its_dismissed_finding():
    played = session(ordinary("P1", 9) + late(wins=4, losses=2))
    played.census.mistakes.clear()
    assert raised(played) == []


@pytest.mark.parametrize(("players", "alerts"), [(["Sly"] * 4, 1), (["P1", "P2", "P3", "P4"] * 2, 0)])
def test_bets_after_the_result_are_judged_by_whose_they_are(players, alerts):
    house = "".join(ordinary(player, 5) for player in ("Sly", *(f"P{patron}" for patron in range(20))))
    played = session(house + "".join(map(past_post, players)))
    assert (played.census.late_bets, played.census.table.staked) == ([], 105 * 500)
    assert raised(played) == [("late_bets", None, "Sly")] * alerts
    assert [alert["money"] for alert in study_of(played)["alerts"]] == ["700.00"] * alerts


def test_luck_is_exact_for_wagers_that_hang_together():
    hedged = census("bet A red 10; bet A black 10; spin number=5", game="roulette").patrons["A"]
    assert hedged.variance == pytest.approx(2000**2 * 36 / 37**2)  # only a zero matters
    assert hedged.luck == pytest.approx(2000 / 37)
