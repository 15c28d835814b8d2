"""What roulette, sic bo and the card games share: one dealer, and rounds that leave nothing to the next."""

from itertools import count

import pytest

from games import check_session, read_log
from games.books import default_rulebook
from games.live.feed import FeedReplay
from games.registry import GAMES
from games.table.undertakings import Undertakings
from tests.games.test_recording_roulette import ONE_ZERO, Recording
from tests.logs import check, found, log, unchecked

# By game: a wager at even money, a round that it wins, and one whose result is not known.
PLAY = {
    "roulette": ("red", "spin 1", "spin 00"),
    "sic_bo": ("small", "roll 1 2 3", "roll total=6"),
    "baccarat": (
        "player",
        "round; deal hand=player cards=4,5; deal hand=banker cards=K,2",
        "round; deal hand=player cards=2,3,?; deal hand=banker cards=7,K",
    ),
    "blackjack": (
        "main",
        "round; deal A cards=T,9; deal hand=dealer cards=T,7",
        "round; deal A cards=T,9; deal hand=dealer cards=T,?",
    ),
}
each_game = pytest.mark.parametrize("game", PLAY)
each_crew = pytest.mark.parametrize(
    ("crew", "staff"),
    [
        ("crew D1 A; crew D2 item=dealer", "D2"),
        ("crew D1 item=dealer; crew D2 item=dealer; crew S1 item=floor", "D2"),
        ("crew D1 item=dealer; crew D2 A", "D2"),
        ("crew D1 item=dealer; crew D2", None),
        ("crew D1 A; crew D2", None),
        ("crew D1 item=dealer; crew D1", "D1"),
        ("crew D1 A; crew D1", "D1"),
        ("crew D1 item=dealer; crew S1; crew D2 item=dealer", "D2"),
        ("crew S1; crew D2 A", "D2"),
    ],
)


def won_and_paid(game, amount):
    wager, wins, _ = PLAY[game]
    return f"bet A {wager} 10; {wins}; pay A {wager} {amount}"


@each_game
@each_crew
def test_a_dealer_who_was_relieved_is_not_named(game, crew, staff):
    (finding,) = check(f"{crew}; {won_and_paid(game, 15)}", game=game).findings
    assert finding.staff == staff


@each_game
@each_crew
def test_a_cut_keeps_who_is_dealing(game, crew, staff):
    (session,) = read_log(log(f"open {game}; {crew}; {won_and_paid(game, 10)}; {won_and_paid(game, 15)}; close"))
    book = default_rulebook(game)
    periods = count()
    feed = FeedReplay(GAMES[game], "T", Undertakings(""), lambda moment: (book, next(periods)))
    _, second = feed.take(session.events)
    assert [finding.staff for finding in check_session(second).findings] == [staff]


def test_the_recorder_gives_a_dealer_with_no_seats_the_whole_table():
    recording = Recording("crew D1 3; crew D2; 3v1; all; 3 n17 2; 17; =80")
    assert [finding.staff for finding in recording.result().findings] == ["D2"]


@each_game
def test_an_unknown_result_paid_in_a_stack_does_not_hide_the_next_round(game):
    wager, _, unknown = PLAY[game]
    book = ONE_ZERO if game == "roulette" else None
    script = f"bet A {wager} 10; {unknown}; pay A - 10; {won_and_paid(game, 15)}"
    assert found(script, book, game=game)[-1:] == ["overpaid +5.00"]
    assert "netting" not in unchecked(check(script, book, game=game))


@pytest.mark.parametrize(
    ("stack", "next_round", "findings"),
    [
        (45, "bet A small 10; roll 1 2 3; pay A small 15", ["overpaid +5.00"]),
        (35, "bet A small 10; roll 1 2 3; pay A small 15", ["overpaid +5.00"]),
        (25, "roll 1 2 3; pay A small 10", []),
    ],
)
def test_only_a_short_stack_may_have_kept_up_a_wager_of_unknown_result(stack, next_round, findings):
    script = f"bet A small 10; bet A total:9 5; roll total=9; pay A - {stack}; {next_round}"
    assert found(script, game="sic_bo") == findings


def test_a_blackjack_side_wager_that_may_have_been_kept_up_draws_no_finding():
    unknown = "bet A main 10; bet A perfect_pairs 5; round; deal A cards=T,?; deal hand=dealer cards=T,7; pay A - 5"
    pair = "bet A main 10; round; deal A cards=TH,TS; deal hand=dealer cards=T,7; pay A main 10"
    assert found(f"{unknown}; {pair}; pay A perfect_pairs 30", game="blackjack") == []
