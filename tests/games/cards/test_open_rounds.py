"""A card game's round holds every row up to the next, in any order."""

from random import Random

import pytest

from audit.review.selectors.identities import identities
from games import check_session, read_log
from games.books import default_rulebook
from games.live.feed import FeedReplay
from games.registry import GAMES
from games.table.undertakings import Undertakings
from games.trace import trace
from tests.logs import check, found, log, unchecked

PLAYER_WINS = "deal hand=player cards=4H,5D; deal hand=banker cards=KS,2C"
INSURED = "bet 1 main 20; round; deal 1 cards=TH,9C; deal hand=dealer cards=AD,7C; bet 1 insurance 10"


def session_of(script, game="baccarat"):
    return read_log(log(f"open {game}; setup settlements all; {script}; close"))[0]


def test_a_rounds_rows_may_come_in_any_order():
    rows = [*PLAYER_WINS.split(";"), "result value=player", "pay A player 15", "take B banker", "bet B banker 5"]
    random = Random(1)
    for _ in range(30):
        random.shuffle(rows)
        script = f"bet A player 10; bet B banker 10; round; {';'.join(rows)}; round; {PLAYER_WINS}; take B banker 5"
        assert found(script, game="baccarat") == ["overpaid +5.00"], script


@pytest.mark.parametrize(
    ("rows", "findings"),
    [
        ("void value=Misdeal", []),
        ("void; return A player", []),
        ("pay A player 10; void", ["wrongly_paid +10.00"]),
        ("void; take A player", ["wrongly_taken -10.00"]),
        (f"void; return A player value=stays; round; {PLAYER_WINS}; void; take A player", ["wrongly_taken -10.00"]),
    ],
)
def test_every_wager_of_a_void_round_is_due_nothing(rows, findings):
    script = f"bet A player 10; round; {PLAYER_WINS}; {rows}; round; {PLAYER_WINS}"
    assert found(script, game="baccarat") == findings
    result = check(script, game="baccarat")
    assert result.rolls == 1
    assert "unused_value" not in unchecked(result)
    steps = list(trace(GAMES["baccarat"], session_of(script), default_rulebook("baccarat")))
    assert [step.roll for step in steps[-2:]] == [0, 1]


def test_a_shuffle_ends_the_round_and_a_missing_payment_is_on_the_round_row():
    result = check(f"bet A player 10; round; {PLAYER_WINS}; shuffle; deal hand=banker cards=4C", game="baccarat")
    assert [(finding.code, finding.line) for finding in result.findings] == [("win_not_paid", 5)]
    assert unchecked(result)["no_round"] == 1


def test_a_bet_that_is_capped_among_the_cards_is_late_and_does_not_stay():
    script = f"bet A player 10; round; bet A player 5 item=late; {PLAYER_WINS}; pay A player 15; round; {PLAYER_WINS}"
    assert found(script, game="baccarat") == ["wager_out_of_turn", "overpaid +5.00"]


def test_a_late_bet_among_the_cards_that_gains_nothing_does_not_haunt_the_next_round():
    late = f"bet A banker 10; round; bet A banker 5 item=late; {PLAYER_WINS}; take A banker"
    script = f"{late}; bet A banker 20; round; {PLAYER_WINS}; take A banker 20"
    (finding,) = check(script, game="baccarat").findings
    assert (finding.code, finding.throw_line) == ("wager_out_of_turn", 5)


def test_a_finding_about_insurance_stays_with_its_round():
    script = f"{INSURED.replace('AD', 'TD')}; pay 1 main 20; take 1 insurance; round"
    (finding,) = check(script, game="blackjack").findings
    assert (finding.code, finding.throw_line) == ("play_not_allowed", 5)


def test_a_feed_says_what_is_due_once_the_cards_are_out():
    book = default_rulebook("baccarat")
    feed = FeedReplay(GAMES["baccarat"], "T", Undertakings(""), lambda moment: (book, None))
    cards = "deal hand=player cards=2H,3D; deal hand=banker cards=7S,KC; deal hand=player cards=4C"
    shown = []
    for row in session_of(f"bet A player 10; round; {cards}; pay A player 15; deal hand=banker cards=2D").events[2:-1]:
        feed.take([row])
        shown.append(sorted(finding.code for finding in feed.findings()))
    assert shown == [[]] * 5 + [["overpaid"], ["draw_wrong", "overpaid"]]


def test_a_cut_leaves_insurance_with_its_round_and_the_table_with_its_dealer():
    book = default_rulebook("blackjack")
    next_round = "round; deal 1 cards=TH,9C; deal hand=dealer cards=TD,7C,2C"
    events = session_of(f"crew D1 item=dealer; {INSURED}; {next_round}", "blackjack").events
    periods = iter(range(99))
    feed = FeedReplay(GAMES["blackjack"], "T", Undertakings(""), lambda moment: (book, next(periods)))
    first, second = feed.take(events)
    assert [row.wager for row in first.events if row.kind == "bet"] == ["main", "insurance"]
    assert [(finding.code, finding.staff) for finding in check_session(second).findings] == [("draw_wrong", "D1")]


@pytest.mark.parametrize(
    ("crew", "staff"),
    [
        ("crew D1 item=dealer", ["D1", "D1"]),
        ("crew D1 A,B; crew S1 item=floor", ["D1", "D1"]),
        ("crew D1 A; crew D2 item=dealer", ["D2", "D2"]),
        ("crew D1 A; crew D2 B", [None, "D1"]),
        ("crew D1", [None, None]),
    ],
)
def test_a_mistake_in_the_deal_names_the_dealer_only_where_there_is_one(crew, staff):
    script = f"{crew}; bet A player 10; round; {PLAYER_WINS}; result value=tie; pay A player 15; crew D9 item=dealer"
    assert [finding.staff for finding in check(script, game="baccarat").findings] == staff


def test_a_finding_is_known_by_its_cards_however_they_are_spread_over_rows():
    def identity(cards):
        session = session_of(f"bet A player 10; round; {cards}; pay A player 15")
        return identities(session, check_session(session).findings)

    as_they_fall = "deal hand=player cards=4h; deal hand=banker cards=KS,2C; deal hand=player cards=5♦"
    assert identity(PLAYER_WINS) == identity(as_they_fall)
    assert identity(PLAYER_WINS) != identity(PLAYER_WINS.replace("2C", "3C"))
