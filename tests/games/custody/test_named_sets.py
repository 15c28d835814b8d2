"""The sets that sessions name, against the custody log."""

import pytest

from games import ReadOptions, read_log
from games.custody.uses import KIND_OF_ITEM, plays_with_sets, uses_in
from games.registry import GAMES
from tests.custody_logs import READY, ZONE, checked
from tests.logs import log, simulated

CUSTODY = READY + "10 in_play A T1; 18 withdraw A; 18 receive B kind=dice; 18 issue B; 18 inspect B; 18 in_play B T1"


def judged(steps, opening="table=T1 time=2026-06-01T12:00", custody=CUSTODY, zone=ZONE):
    (session,) = read_log(log(f"open craps {opening}; {steps}"), ReadOptions(time_zone=zone))
    result = checked(custody, uses=uses_in(session, GAMES["craps"].vocabulary))
    return [breach.facts["why"] for _, breach in result.breaches_in_play] + [gap.reason for gap in result.not_checked]


@pytest.mark.parametrize(
    ("steps", "opening"),
    [
        ("setup dice_set a; roll 1 2", "table=t1 time=2026-06-01T12:00"),
        ("setup dice_set A; roll 1 2 time=10:05", "table=T1 time=2026-06-01T09:30"),  # named before it is on the table
        ("setup dice_set A; roll 1 2; roll 1 2 time=18:04", "table=T1 time=2026-06-01T09:56"),  # the clocks differ
        (
            "setup dice_set A; roll 1 2; setup dice_set B time=18:00; roll 1 2 time=23:00",
            "table=T1 time=2026-06-01T12:00",
        ),
        ("setup dice_set A; roll 1 2; gap; roll 1 2 time=20:00", "table=T1 time=2026-06-01T12:00"),
        ("setup dice_set A; roll 1 2; close time=20:00", "table=T1 time=2026-06-01T12:00"),
        ("setup dice_set A; roll 1 2", "table=T1 time=2026-06-01T21:00Z"),
    ],
)
@pytest.mark.parametrize("zone", [ZONE, None])
def test_play_with_the_logged_set_draws_nothing(steps, opening, zone):
    assert judged(steps, opening, zone=zone) == []


@pytest.mark.parametrize(
    ("steps", "opening", "why"),
    [
        ("setup dice_set X; roll 1 2", "table=T1 time=2026-06-01T12:00", "never"),
        ("setup dice_set X", "table=T1 time=2026-06-01T22:00", "never"),
        ("setup dice_set A; roll 1 2", "table=T2 time=2026-06-01T12:00", "elsewhere"),
        ("setup dice_set B; roll 1 2", "table=T1 time=2026-06-01T12:00", "not_yet"),
        ("setup dice_set A; roll 1 2; roll 1 2 time=11:00", "table=T1 time=2026-06-01T09:00", "not_yet"),
        ("setup dice_set A; roll 1 2", "table=T1 time=2026-06-01T18:01", "ended"),
        ("setup dice_set A; roll 1 2; roll 1 2 time=19:00", "table=T1 time=2026-06-01T12:00", "ended"),
        ("setup dice_set A; roll 1 2", "table=T1 time=2026-06-09T12:00", "ended"),
    ],
)
def test_play_with_another_draws_one_breach(steps, opening, why):
    assert judged(steps, opening) == [why]


@pytest.mark.parametrize(
    ("opening", "custody", "reason"),
    [
        ("table=T1", CUSTODY, "has no times"),
        ("time=2026-06-01T12:00", CUSTODY, "and no table"),
        ("table=T1 time=2026-05-30T12:00", CUSTODY, "outside the time"),
        ("table=T1 time=2026-06-02T12:00", CUSTODY, "outside the time"),
        ("table=T1 time=2026-06-01T20:00", CUSTODY.replace("B T1", "B"), "at which table"),
        ("table=T1 time=2026-06-01T20:00", "1 receive K kind=cards", "custody log has none"),
    ],
)
def test_what_cannot_be_compared_is_not_checked(opening, custody, reason):
    (said,) = judged("setup dice_set B; roll 1 2", opening, custody)
    assert reason in said


def test_a_set_held_from_a_desk_is_on_its_table_until_it_is_withdrawn():
    play = "setup dice_set A; roll 1 2; roll 1 2 time=15:00"
    assert judged(play, custody=READY + "10 in_play A T1; 14 hold A") == ["ended"]
    assert judged(play, custody=READY + "10 in_play A T1; 14 hold A; 15 withdraw A") == []


@pytest.mark.parametrize("game", ["craps", "hazard", "sic_bo", "baccarat", "blackjack", "roulette"])
def test_every_game_with_dice_or_cards_names_its_sets(game):
    rulebook = {"craps": "craps-us", "sic_bo": "sic-bo", "roulette": "roulette-french"}.get(game, game)
    (session,) = read_log(simulated(rulebook, rolls=5)[0])
    vocabulary = GAMES[game].vocabulary
    named = [row.value for row in session.events if row.item in KIND_OF_ITEM]
    uses = uses_in(session, vocabulary)
    assert [use.set_id for use in uses] == named
    assert all(use.first < use.last for use in uses)
    assert bool(uses) == plays_with_sets(vocabulary) == (game != "roulette")
