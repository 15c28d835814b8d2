"""Luck and late bets at baccarat and blackjack."""

from random import Random

import pytest

from games.baccarat.game import BACCARAT
from games.blackjack.game import BLACKJACK
from games.books import default_rulebook, edges_of, load_rulebook
from games.game.script import Plan
from games.patterns.counting import take_census
from games.simulation.favours import favour
from games.simulation.run import simulate
from tests.censuses import as_studied, census, study_of

# Of all the six-card sequences from 8 decks.
BANKER_WINS = 2_292_252_566_437_888 / 4_998_398_275_503_360
PLAYER_WINS = 2_230_518_282_592_256 / 4_998_398_275_503_360

BANKER_7_TO_6 = "round; deal hand=player cards=6H,KD; deal hand=banker cards=3S,4C"
PAIR_OF_NINES = "round; deal 1 cards=9H,9D; deal hand=dealer cards=TD,8C"


def at_baccarat(script, rulebook="baccarat"):
    return census(f"join 1 Ann; {script}", load_rulebook(rulebook))


def at_blackjack(script):
    return census(f"join 1 Ann; {script}", game="blackjack")


@pytest.mark.parametrize("rulebook", ["baccarat", "baccarat-ez", "baccarat-super-6", "blackjack"])
def test_each_wagers_expectation_is_its_edge(rulebook):
    book = load_rulebook(rulebook)
    cards = PAIR_OF_NINES if book.game == "blackjack" else BANKER_7_TO_6
    for edge in edges_of(book):
        if edge.key != "insurance":
            winnings = census(f"bet 1 {edge.key} 100; {cards}", book).table
            assert winnings.won - winnings.luck == pytest.approx(-10_000 * edge.exact), edge.key


def test_wagers_on_one_coup_cancel_or_compound():
    hedged = at_baccarat(f"bet 1 banker 100; bet 1 player 100; {BANKER_7_TO_6}").patrons["Ann"]
    assert (hedged.staked, hedged.won) == (20_000, -500)
    assert hedged.variance == pytest.approx(500**2 * BANKER_WINS * (1 - BANKER_WINS))
    together = at_baccarat(f"bet 1 player 100; bet 2 player 100; {BANKER_7_TO_6}")
    alone = 10_000**2 * (BANKER_WINS + PLAYER_WINS - (BANKER_WINS - PLAYER_WINS) ** 2)
    assert (together.patrons["Ann"].variance, together.table.variance) == pytest.approx((alone, 4 * alone))


@pytest.mark.parametrize(
    ("rulebook", "rows", "staked", "left_out"),
    [
        pytest.param("baccarat", BANKER_7_TO_6, 2500, 0, id="whole"),
        pytest.param("baccarat", "round; result value=player", 2000, 1, id="only the result"),
        pytest.param("baccarat-ez", "round; result value=player", 0, 2, id="a win would not have been told"),
        pytest.param("baccarat", BANKER_7_TO_6.replace("KD", "0"), 2000, 1, id="pairs of tens would not be told"),
        pytest.param("baccarat", BANKER_7_TO_6.replace("KD", "?"), 0, 2, id="a card not seen"),
        pytest.param("baccarat", BANKER_7_TO_6.replace("6H", "5H"), 0, 2, id="a card too few"),
        pytest.param("baccarat", BANKER_7_TO_6.replace("; deal", "; gap; deal", 1), 0, 2, id="cut by a gap"),
        pytest.param("baccarat", BANKER_7_TO_6.replace("; deal", "; shuffle; deal", 1), 0, 2, id="cut by a shuffle"),
        pytest.param("baccarat", f"{BANKER_7_TO_6}; void", 0, 0, id="void"),
    ],
)
def test_a_wager_counts_only_where_such_a_record_always_decides_it(rulebook, rows, staked, left_out):
    counted = at_baccarat(f"bet 1 banker 20; bet 1 banker_pair 5; {rows}", rulebook)
    assert (counted.table.staked, counted.left_out) == (staked, left_out)


def test_a_bet_among_a_coups_rows_counts_on_the_next():
    tie = "round; deal hand=player cards=7H,KD; deal hand=banker cards=3S,4C"
    counted = at_baccarat(f"{BANKER_7_TO_6.replace('round', 'round; bet 1 tie 5')}; {tie}; pay 1 tie 40")
    assert (counted.table.rounds, counted.table.won) == (1, 4000)


def test_late_bets_that_always_win_at_baccarat_raise_an_alert():
    def alerts(late):
        coups = f"bet 1 banker 20 item={late}; {BANKER_7_TO_6}; pay 1 banker 19; bet 2 player 20; round; "
        counted = at_baccarat(f"{coups} result value=banker; take 2 player;" * 12)
        return [(alert["kind"], alert["player"]) for alert in study_of(as_studied(counted, game=BACCARAT))["alerts"]]

    assert alerts("late") == [("late_bets", "Ann")]
    assert alerts("-") == []


@pytest.mark.parametrize("then", ["", "gap", "shuffle", PAIR_OF_NINES])
def test_a_capped_bet_at_blackjack_is_counted_as_after_the_result(then):
    capped = "round; deal 1 cards=TH,KD; deal hand=dealer cards=TD,8C; bet 1 main 50 item=late; pay 1 main 60"
    counted = at_blackjack(f"bet 1 main 10; {capped}; {then}")
    assert [mistake.code for mistake in counted.mistakes if mistake.after_result] == ["wager_out_of_turn"]


def test_a_blackjack_player_who_always_wins_is_not_accused_and_not_passed_as_checked():
    won = "bet 1 main 100; round; deal 1 cards=TH,KD; deal hand=dealer cards=TD,8C; pay 1 main 100;"
    found = study_of(as_studied(at_blackjack(f"crew D-1 1; {won * 120}"), game=BLACKJACK))
    assert found["looked_at"]["settlements"] == 120
    assert (found["alerts"], found["results"]) == ([], {"tables": [], "players": []})
    assert [entry["test"] for entry in found["not_checked"]] == ["bias", "results"]


def test_a_blackjack_result_holds_only_the_side_wagers_and_their_mistakes():
    bets = "bet 1 main 100; bet seat-1 perfect_pairs 5; bet 2 main 10; bet 2 perfect_pairs 5"
    rows = f"{PAIR_OF_NINES}; deal 2 cards=TH,8D; pay 1 main 100; pay 1 perfect_pairs 65; take 2 perfect_pairs"
    found = study_of(as_studied(at_blackjack(f"{bets}; {rows}"), game=BLACKJACK))
    (ann,) = found["results"]["players"]
    assert (ann["staked"], ann["won"], ann["by_mistakes"]) == ("5.00", "65.00", "5.00")
    assert found["results"]["tables"][0]["throws"] == 1


def test_a_side_wager_without_suits_is_left_out_though_it_plainly_lost():
    counted = at_blackjack("bet 1 main 10; bet 1 perfect_pairs 5; round; deal 1 cards=T,9; deal hand=dealer cards=T,9")
    assert (counted.table.staked, counted.left_out) == (0, 1)


@pytest.mark.parametrize("game", [BACCARAT, BLACKJACK], ids=["baccarat", "blackjack"])
def test_a_dealer_who_overpays_one_regular_is_found(game):
    book = default_rulebook(game.name)
    studied = []
    for place, (session, _) in enumerate(simulate(game, Plan(rulebook=book, sessions=3, rounds=60, mistakes=1))):
        favour(session, staff="D-07", patron="Ann", times=4, random=Random(place))
        studied.append(as_studied(take_census(game, session, book), place, game=game))
    alerts = study_of(*studied)["alerts"]
    assert [(alert["kind"], alert["staff"], alert["player"]) for alert in alerts] == [("dealer_player", "D-07", "Ann")]
