"""What the sample logs in ``as-dealt.csv`` leave not checked, and whom they name."""

from pathlib import Path

import pytest

from games import check_session, load_rulebook, read_log
from games.registry import GAMES
from games.replay import replay_session
from tests.logs import log

SCENARIOS = Path(__file__).parent.parent / "scenarios"
THREE = "\N{FULLWIDTH DIGIT THREE}"
_IN_ANY_SHORT_LOG = {"equipment", "limits", "crew", "shoe_start", "shoe_suits"}


@pytest.mark.parametrize(
    ("rules", "cases"),
    [
        (
            "baccarat",
            {
                "marks-after-shuffle": set(),
                "marks-in-sweep": set(),
                "marks-in-parts": {"marked_commission"},
                "marks-before-the-record": {"marked_commission"},
                "marks-before-a-gap": {"gap", "marked_commission"},
                "zero-ranks": {"suits"},
                "player-drew-on-six": {"wrong_draw"},
            },
        ),
        ("blackjack", {"gap-mid-round": {"gap", "draws", "cards"}, "double-no-card": {"wrong_draw"}}),
        ("roulette-french", {"half-netted": set(), "half-netted-no-row": {"unread_wager"}}),
        ("roulette-single-zero", {"netted-in-wins": {"settlement", "netting"}, "lacking-pocket": {"pocket"}}),
    ],
)
def test_what_is_listed(rules, cases):
    sessions = {session.table: session for session in read_log((SCENARIOS / rules / "as-dealt.csv").read_bytes())}
    book = load_rulebook(rules)
    results = {name: check_session(sessions[name], book) for name in cases}
    listed = {name: {entry.check for entry in result.not_checked} for name, result in results.items()}
    assert {name: checks - _IN_ANY_SHORT_LOG for name, checks in listed.items()} == cases


@pytest.mark.parametrize(
    ("engine", "named"),
    [("2", [("overpaid", THREE, None)]), ("1", [("paid_without_wager", "3", None), ("win_not_paid", THREE, THREE)])],
)
def test_a_seat_in_full_width_digits(engine, named):
    (session,) = read_log(log(f"open craps; bet {THREE} field 10; roll 1 3; pay 3 field 15; close"))
    findings = replay_session(GAMES["craps"], session, load_rulebook("craps-division"), engine).findings
    assert sorted((finding.code, finding.player, finding.patron) for finding in findings) == named
    assert session.events[1].player == THREE
