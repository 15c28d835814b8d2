"""Blackjack as people write it down. A script's steps are ``1 8H 8C``, ``1/2 9D``, ``D 6D`` and ``double 1/2``."""

from fractions import Fraction

import pytest

from games import InputError, load_rulebook, read_log
from games.blackjack.dealing import order_of_dealing
from games.blackjack.edges import edges
from games.blackjack.house import house_of
from games.blackjack.rounds import round_of
from tests.logs import check, found, house, log, unchecked

H17 = load_rulebook("blackjack-h17")
EUROPEAN = load_rulebook("blackjack-european")
PLAYS = ("split", "double", "surrender", "even_money")


def spelled_out(script):
    steps = []
    for step in script.split(";"):
        first, *rest = step.split()
        if first == "D":
            first, rest = "deal", ["hand=dealer", f"cards={','.join(rest)}"]
        elif first[0].isdecimal():
            first, rest = "deal", [first, f"cards={','.join(rest)}"]
        elif first in PLAYS:
            rest[1:] = [f"amount={amount}" for amount in rest[1:]]
        if rest and "/" in rest[0]:
            rest[0] = rest[0].replace("/", " hand=")
        steps.append(" ".join((first, *rest)))
    return "; ".join(steps)


def one_round(script, bets):
    return spelled_out(f"setup minimum 5; setup maximum 25; {bets}; round; {script}")


def result_of(script, rulebook=None, bets="bet 1 main 10", **options):
    return check(one_round(script, bets), rulebook, game="blackjack", **options)


def findings(script, rulebook=None, bets="bet 1 main 10", **options):
    return found(one_round(script, bets), rulebook, game="blackjack", **options)


def not_judged(script, rulebook=None, **options):
    result = result_of(script, rulebook, **options)
    assert not result.findings
    return {reason for reason in unchecked(result) if not reason.startswith(("shoe", "rolls"))}


WON_AND_LOST = "1 8 8; D 9; split 1; 1 3; double 1; 1 K; 1/2 7; D T"  # hand 1 wins 20, and hand 2 loses 10


@pytest.mark.parametrize(
    "script",
    [
        "1 8 8; D 6; split 1; 1 3; double 1; 1 K; 1/2 9; D T 7; pay 1 main 30",
        "split 1; 1 8 3 K; double 1; 1/2 8 9; D 6 T 7; pay 1 main 30",
        "pay 1 main 30; D 6 T 7; 1/2 8 9; 1 8 3 K; double 1; split 1",
        "1 8 8 3 K; split 1; double 1; 1/2 9; D 6 T 7; pay 1 - 30",
        "1 T T; D T T; bet 1 main 25; round; 1 9 9; split 1; 1 2; double 1; 1 T; 1/2 T; D 7 T; pay 1 - 75",
        "1 T 6 K; take 1 main; D T",
        "1 T 6 K; take 1 main; D T 2",
        "1 A K; D 9; pay 1 main 15",
        "1 A K; D A; even_money 1; pay 1 main 10",
        "1 T 6; D 9; surrender 1; take 1",
        "1 T 6; D 9; surrender 1; return 1 main 5",
        "1 T 6; D T; surrender 1; D A; take 1 main",
        "1 T T; D T T; remove 1 main",
        "1 T 2; D T; double 1; 1 K; take 1 main; D A",
        "1 6 5; D T; double 1; 1 K; D A; take 1 main; return 1 main",
        "1 6 5; D T; double 1; D A; take 1 main 10",
        "1 K Q; D 6; split 1; 1 A; double 1; 1 9; 1/2 T; D T T; pay 1 main 30",
        f"{WON_AND_LOST}; pay 1 main 10",
        f"{WON_AND_LOST}; pay 1 - 20; take 1",
        f"{WON_AND_LOST}; pay 1/1 - 20; take 1/2",
        f"{WON_AND_LOST}; take 1 main; pay 1 - 20",
        "1 8 8; D T; split 1; 1 6 K; take 1 main; 1/2 9; D T; take 1 main",
        "1 8 8; D T; split 1; 1 6 K; take 1/1 main; 1/2 9; D T; take 1 main",
        "1 9 9; D 9; split 1; 1 T; 1/2 8; D T; take 1/2 main; return 1/1 main",
        "1 T T; D A; bet 1 insurance 5; D 7; pay 1 - 5; bet 1 main 10; round; 1 T T; D 7 T; pay 1 - 10",
        "1 T 5; D A; bet 1 insurance 5; D K",
        "1 T 5; D A; bet 1 insurance 5; remove 1 insurance; D K; take 1",
        "1 8 8; split 1; 1 3 K 5; D 9; void",
        "1 T ? ?; D ?; surrender 2; void; return 1 main",
    ],
)
def test_correct_dealing_is_judged_and_has_no_finding(script):
    assert not_judged(script) == set()


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (f"{WON_AND_LOST}; pay 1 - 25; take 1 - 10", ["overpaid +5.00"]),
        (f"{WON_AND_LOST}; pay 1/1 main 20", ["overpaid +10.00"]),
        (f"{WON_AND_LOST}; take 1/1 main; take 1/2 main", ["wrongly_taken -40.00"]),
        (WON_AND_LOST, ["win_not_paid -10.00"]),
        ("1 6 5; D T; double 1; 1 K; D A; take 1 main", ["wrongly_taken -10.00"]),
        ("1 8 8; D T; split 1; 1 T; 1/2 9; D A; take 1 main 20", ["wrongly_taken -10.00"]),
        ("1 T 6; D 9; surrender 1; take 1 main", ["wrongly_taken -5.00"]),
        ("1 T 6; D T; surrender 1; take 1 main 5; D A", ["loss_not_taken +5.00"]),
        ("1 A K; D A; even_money 1; D 6; pay 1 main 15", ["overpaid +5.00"]),
        ("1 A K; D T A; pay 1 main 15", ["wrongly_paid +15.00"]),
        ("1 7 7 7; D T A", ["loss_not_taken +10.00"]),
        ("1 T 9; D T 8; void; pay 1 main 10", ["wrongly_paid +10.00"]),
        # A play that is not allowed is settled as it stands.
        ("1 T 9; D 6; split 1; 1 T; 1/2 T; D T T; pay 1 main 20", ["play_not_allowed"]),
        ("1 2 2 3; D 6; split 1; 1 T; 1/2 T; D T T; pay 1 main 20", ["play_not_allowed"]),
        ("1 A A; D 6; split 1; 1 A; split 1; 1 9; 1/2 9; 1/3 K; D T T; pay 1 main 30", ["play_not_allowed"]),
        ("1 A A; D 6; split 1; 1 5; double 1; 1 4; 1/2 9; D T T; pay 1 main 30", ["play_not_allowed"]),
        ("1 A K; D 6; double 1; 1 9; D T T; pay 1 main 20", ["play_not_allowed"]),
        ("1 6 5; D 6; double 1 15; 1 9; D T T; pay 1 main 25", ["play_not_allowed"]),
        ("1 T 2 4; D 9; surrender 1; take 1 main 5", ["play_not_allowed"]),
        ("1 A K; D T; even_money 1; D A; pay 1 main 10", ["play_not_allowed"]),
        ("1 T K; D A; even_money 1; pay 1 main 10", ["play_not_allowed"]),
        ("1 T K; D A; bet 1 insurance 6; D K; take 1 main; pay 1 insurance 12", ["play_not_allowed"]),
        ("1 T K; D A 9; bet 2 insurance 5; take 2", ["play_not_allowed"]),
        (
            "1 8 8; D 6; split 1; 1 8; split 1; 1 8; split 1; 1 8; split 1; 1 T; 1/2 T; 1/3 T; 1/4 T; D T T",
            ["play_not_allowed"],
        ),
        # A card too many is disregarded.
        ("1 7 7 7 5; D T T; take 1 main", ["draw_wrong", "wrongly_taken -20.00"]),
        ("1 A 5 5 K 2; D T T; pay 1 main 10", ["draw_wrong"]),
        ("1 A K 5; D T T; pay 1 main 15", ["draw_wrong"]),
        ("1 6 5; double 1; 1 2 8; D T T; take 1 main", ["draw_wrong"]),
        ("1 A A; split 1; 1 2 8; 1/2 2; D T T; take 1 main", ["draw_wrong"]),
        ("1 T 8; D T 7 4 K; pay 1 main 10", ["draw_wrong"]),
        ("1 T 8; D T 7 ?; pay 1 main 10", ["draw_wrong"]),
        # A card too few leaves unknown only what hangs on it.
        ("1 6 5; double 1; D T T; take 1 main", ["draw_wrong"]),
        ("1 T 8; D 2 ?; pay 1 main 10", ["draw_wrong"]),
        ("1 T 6 K; 2 T 8; D T 6; pay 1 main 10", ["draw_wrong", "wrongly_paid +20.00"]),
        # What an unseen card cannot change is judged.
        ("1 T 6 K; D ? ?; pay 1 main 10", ["wrongly_paid +20.00"]),
        ("1 A K; D 9 ?; pay 1 main 10", ["underpaid -5.00"]),
        ("1 T ?; D T 8; pay 1 - 10; bet 1 main 10; round; 1 T 9; D T 8; pay 1 main 15", ["overpaid +5.00"]),
        ("1 9 ?; D T 6 K; take 1 main", ["wrongly_taken -20.00"]),
        ("1 T T; D A; bet 1 insurance 5; D 5; pay 1 insurance 10; D ?; pay 1 main 10", ["wrongly_paid +15.00"]),
    ],
)
def test_a_mistake_is_one_finding(script, expected):
    assert sorted(findings(script)) == expected


@pytest.mark.parametrize(
    ("script", "reasons"),
    [
        ("1 T; D T 9; take 1 main", {"cards", "draws"}),
        ("1 T 9; D T; take 1 main", {"cards", "draws"}),
        ("1 T ?; D T 6 K; pay 1 main 15", {"cards"}),
        ("1 T 6; D T; surrender 1; take 1 main 5", {"cards"}),
        ("1 8 8; 1 3; 1/2 9; D T 7; pay 1 main 10", {"hands", "draws"}),
        ("1 2 2 5 9; 1/2 2 T 5; split 1; D T 7; pay 1 main 10", {"hands", "draws", "plays"}),
        ("1 6 5; double 1 ?; 1 T; D T 7; pay 1 main 17", {"unread", "unread_wager"}),
        ("1 T 8; D T 6; gap", {"gap", "draws", "cards"}),
        ("1 8 8; D T; split 1; 1 6 K; take 1/1 main; 1/2 9; D T; gap", {"gap", "settlement"}),
    ],
)
def test_what_the_record_cannot_show_is_listed(script, reasons):
    assert not_judged(script) == reasons


def test_a_record_of_wins_may_leave_out_the_hand_that_lost():
    bets = "setup settlements wins; bet 1 main 10"
    assert not_judged(f"{WON_AND_LOST}; pay 1 main 20", bets=bets) == {"settlement"}
    assert findings(f"{WON_AND_LOST}; pay 1/1 main 25", bets=bets) == ["overpaid +5.00"]


@pytest.mark.parametrize(
    ("rulebook", "script", "expected"),
    [
        (H17, "1 T 8; D T 6 A; pay 1 main 10", []),
        (H17, "1 T 8; D A 2 4 T; pay 1 main 10", []),
        (H17, "1 T 8; D T 6 A 4; pay 1 main 10", ["draw_wrong"]),
        (H17, "1 A K; D A; even_money 1; pay 1 main 10", ["play_not_allowed"]),
        (H17, "1 T 6; D 9; surrender 1; take 1 main 5", ["play_not_allowed"]),
        (EUROPEAN, "1 8 8; D T; split 1; 1 T; 1/2 2; double 1/2; 1/2 T; D A; take 1 main", []),
        (EUROPEAN, "1 8 8; D T; split 1; 1 T; 1/2 9; D A; take 1 main 10", ["loss_not_taken +10.00"]),
        (EUROPEAN, "1 6 2; D 6; double 1; 1 T; D T T; pay 1 main 20", ["play_not_allowed"]),
    ],
)
def test_other_houses(rulebook, script, expected):
    assert findings(script, rulebook) == expected


@pytest.mark.parametrize(("paid", "expected"), [("11", []), ("11.25", []), ("11.50", ["overpaid +0.50"])])
def test_winnings_round_down_and_the_exact_amount_is_right_too(paid, expected):
    assert findings(f"1 A K; D 9; pay 1 main {paid}", bets="bet 1 main 7.50") == expected


@pytest.mark.parametrize(
    ("wager", "cards", "paid", "expected"),
    [
        ("perfect_pairs", "1 9 8; D T", 30, ["wrongly_paid +35.00"]),
        ("perfect_pairs", "1 9H 9; D T", 1, []),
        ("perfect_pairs", "1 9H 9H; D T", 60, ["underpaid -65.00"]),
        ("perfect_pairs", "1 9H 9S; split 1; 1 9H; 1/2 2; D T", 125, ["overpaid +95.00"]),
        ("21+3", "1 A 2; D 3", 40, ["underpaid -5.00"]),
        ("21+3", "1 K 2; D A", 1, []),
        ("21+3", "1 KH 2S; D A", 45, ["wrongly_paid +50.00"]),
        ("21+3", "1 9H 2S; D ?", 45, ["wrongly_paid +50.00"]),
    ],
)
def test_a_side_wager_is_judged_as_far_as_its_cards_are_known(wager, cards, paid, expected):
    assert findings(f"{cards}; pay 1 {wager} {paid}", bets=f"bet 1 {wager} 5") == expected


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("1 T 8; D A 6 4; pay 1 main 10", "The dealer had soft 17 (A and 6), and should have stood."),
        ("1 T 8; D 9 9; pay 1 main 10", "was a stand-off with 18 against the dealer's 18"),
        (
            "1 2 3 5; double 1; 1 K; D 9 9; pay 1 main 20",
            "doubled on 10 (2, 3 and 5), but a hand may double only",
        ),
        (
            WON_AND_LOST,
            ": hand 1 doubled and won 20.00 with 21; hand 2 lost 10.00 with 15. So 10.00 was due",
        ),
    ],
)
def test_a_finding_says_why(script, words):
    (finding,) = result_of(script).findings
    assert words in finding.message


@pytest.mark.parametrize(
    ("step", "column"),
    [
        ("deal cards=8H", "player"),
        ("deal 1 hand=5 cards=8H", "hand"),
        ("split 1 hand=dealer", "hand"),
        ("split", "player"),
    ],
)
def test_a_row_that_names_no_hand_is_refused(step, column):
    with pytest.raises(InputError) as refused:
        read_log(log(f"open blackjack; round; {step}"))
    assert [(problem.line, problem.column) for problem in refused.value.problems] == [(4, column)]


@pytest.mark.parametrize(
    ("rulebook", "up_card_last", "order"),
    [
        ("blackjack", False, "8T689K3A27"),
        ("blackjack", True, "8TK8963A27"),
        ("blackjack-european", False, "8T6893A2K7"),
    ],
)
def test_the_order_of_dealing_follows_from_hands_that_are_written_afterwards(rulebook, up_card_last, order):
    script = spelled_out("open blackjack; round; D 6 K 7; 2 T 9 2; split 1; 1 8 3; 1/2 8 A")
    (session,) = read_log(log(script))
    dealt = round_of(session.events, house_of(load_rulebook(rulebook)))
    cards = order_of_dealing(dealt, ["1", "2"], session.events[1], up_card_last=up_card_last)
    assert "".join(card.text for card, _ in cards) == order


def test_a_round_that_is_void_at_its_first_card_leaves_the_order_of_the_shoe_known():
    bets = "shuffle; bet 1 main 10; bet 2 main 10"
    assert "shoe_order" not in unchecked(result_of("1 9H; void", bets=bets))
    assert "shoe_order" in unchecked(result_of("1 9H 2C; void", bets=bets))


def test_the_side_wagers_have_exact_edges_and_the_main_wager_none():
    exact = edges(load_rulebook("blackjack"))
    assert exact == {
        "insurance": 1 - Fraction(3 * 96, 311),
        "perfect_pairs": 1 - Fraction(26 * 5 + 13 * 6 + 7 * 12, 311),
        "twenty_one_plus_3": Fraction(4059, 125333),
    }
    assert f"{float(exact['twenty_one_plus_3']):.4%}" == "3.2386%"
    assert edges(house("shoe: {decks: 8}", "blackjack"))["perfect_pairs"] == 1 - Fraction(26 * 7 + 13 * 8 + 7 * 16, 415)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("wagers: {main: {offered: no}}", "must offer it"),
        ("wagers: {main: {pays: {flush: 2 to 1}}}", "prices only for blackjack and win"),
        ("wagers: {pairs: {play: {mechanic: perfect_pairs}, pays: {perfect: 30 to 1}}}", "has no price for that"),
        ("wagers: {second: {play: {mechanic: main}, pays: 1 to 1}}", "one wager that is played as main"),
    ],
)
def test_a_rulebook_that_cannot_be_played_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        house(text, "blackjack")


def test_a_house_s_own_side_wager():
    book = house("wagers: {any_pair: {play: {mechanic: perfect_pairs}, pays: 11 to 1}}", "blackjack")
    assert findings("1 9 9; D T T; pay 1 any_pair 50", book, bets="bet 1 any_pair 5") == ["underpaid -5.00"]
