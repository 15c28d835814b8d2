"""Coups as they are really recorded: wrongly drawn, partly seen, void, and paid in every way."""

import random
from itertools import product

import pytest

from games import load_rulebook
from games.baccarat.checks.coup import Coup
from games.baccarat.wagers.pay_table import pay_table_of
from games.cards.events import CardEvent
from games.table.outcomes import Fate
from tests import logs
from tests.logs import house, unchecked

# The card that dealers learn. By Banker's total: D where Banker draws, against a third card of 0 to 9.
BANKERS_CARD = ["DDDDDDDDDD"] * 3 + ["DDDDDDDD-D", "--DDDDDD--", "----DDDD--", "------DD--", "----------"]
BY_POINTS = "KA23456789"


def coup(player, banker):
    hands = {"player": player, "banker": banker}
    deals = [f"deal hand={hand} cards={','.join(cards)}" for hand, cards in hands.items() if cards]
    return "; ".join(["round", *deals])


BANKER_WINS = coup("6K", "34")
PLAYER_WINS = coup("45", "K2")
TIE = coup("34", "7Q")


def check(script, rulebook=None, **options):
    book = load_rulebook(rulebook) if isinstance(rulebook, str) else rulebook
    return logs.check(script, book, game="baccarat", **options)


def found(script, rulebook=None, **options):
    book = load_rulebook(rulebook) if isinstance(rulebook, str) else rulebook
    return logs.found(script, book, game="baccarat", **options)


def rightly_dealt(cards):
    """From six cards, by the dealers' card."""
    player, banker, rest = cards[:2], cards[2:4], cards[4:]
    players, bankers = (sum(max(0, BY_POINTS.find(card)) for card in hand) % 10 for hand in (player, banker))
    if max(players, bankers) >= 8:
        return player, banker
    if players >= 6:
        return player, banker + (rest[0] if bankers <= 5 else "")
    draws = BANKERS_CARD[bankers][max(0, BY_POINTS.find(rest[0]))] == "D"
    return player + rest[0], banker + (rest[1] if draws else "")


def coup_of(player, banker):
    dealt = Coup()
    for hand, cards in (("player", player), ("banker", banker)):
        dealt.take(CardEvent(0, None, "deal", hand=hand, cards=" ".join(cards)))
    dealt.end(is_whole=True)
    return dealt


def test_every_draw_is_right_by_the_dealers_card_and_no_other_is():
    for players, bankers, third in product(BY_POINTS, repeat=3):
        dealt = {"player": f"K{players}{third}", "banker": f"K{bankers}5"}
        right = rightly_dealt(f"K{players}K{bankers}{third}5")
        for sizes in product((2, 3), repeat=2):
            wrong = coup_of(dealt["player"][: sizes[0]], dealt["banker"][: sizes[1]]).ruling.wrong_draw
            first_wrong = [hand for hand, size, cards in zip(dealt, sizes, right, strict=True) if size != len(cards)]
            assert ([wrong.hand] if wrong else []) == first_wrong[:1]


def test_an_unseen_card_never_changes_a_verdict_and_hides_only_what_it_could_change():
    shoe = random.Random(7)
    ranks = "A23456789TJQK"
    pay_table = pay_table_of(load_rulebook("baccarat-ez"))
    for _ in range(300):
        hands = "|".join(rightly_dealt("".join(shoe.choices(ranks, k=6))))
        place = shoe.choice([place for place, card in enumerate(hands) if card != "|"])
        masked, *filled = (coup_of(*f"{hands[:place]}{card}{hands[place + 1 :]}".split("|")) for card in "?" + ranks)
        assert masked.ruling.wrong_draw is None
        all_rightly_dealt = not any(other.ruling.wrong_draw for other in filled)
        for prices in pay_table.values():
            verdict = prices.on_coup(masked)
            ratios = {prices.on_coup(other).ratio for other in filled if not other.ruling.wrong_draw}
            if verdict.fate is not Fate.UNKNOWN:
                assert ratios == {verdict.ratio}
            elif all_rightly_dealt:
                assert len(ratios) > 1


@pytest.mark.parametrize(
    ("player", "banker", "message"),
    [
        ("KQ5", "244", "Banker had 6 and Player's third card was a 5, so Banker should have stood."),
        ("228", "A25", "Banker had 3 and Player's third card was an 8, so Banker should have stood."),
        ("220", "A2", "Banker had 3 and Player's third card was a ten-value card, so Banker should have drawn."),
        ("6K", "23", "Banker had 5 and Player stood, so Banker should have drawn."),
        ("23?", "7K4", "Banker had 7, so Banker should have stood."),
        ("?5?", "45", "Banker had a natural 9, so Player should have stood."),
        ("6K2", "23", "Player had 6, so Player should have stood."),
        ("23", "7K", "Player had 5 and Banker had no natural, so Player should have drawn."),
        ("234", "AA567", "Banker had three cards already, and no hand takes a fourth."),
    ],
)
def test_a_wrong_draw_says_why(player, banker, message):
    assert [finding.message for finding in check(coup(player, banker)).findings] == [message]


def test_a_card_too_many_is_reported_on_its_own_row_even_after_the_payments():
    script = f"bet A banker 20; {BANKER_WINS}; pay A banker 19; deal hand=banker cards=5; deal hand=banker cards=6"
    assert [(finding.code, finding.line) for finding in check(script).findings] == [("draw_wrong", 9)]


@pytest.mark.parametrize(
    ("player", "banker", "is_known"),
    [("6K2", "7K", True), ("6K2", "7K4", True), ("232", "9K", True), ("6K2", "5K", False), ("2342", "7K", False)],
)
def test_after_a_wrong_draw_for_player_the_result_is_known_only_if_neither_should_have_drawn(player, banker, is_known):
    bets = "bet A banker 20; bet B banker_pair 5"
    script = f"{bets}; {coup(player, banker)}; result value=banker; take A banker; pay B banker_pair 55"
    assert found(script) == ["draw_wrong", *["wrongly_taken -39.00"] * is_known, "wrongly_paid +60.00"]
    assert ("wrong_draw" in unchecked(check(script))) != is_known


@pytest.mark.parametrize("script", [coup("4", "K74"), coup("", "K2"), coup("23", "")])
def test_a_hand_of_fewer_than_two_cards_is_a_hole(script):
    result = check(f"bet A player 10; {script}; pay A player 500")
    assert result.findings == []
    assert {"draws", "cards"} <= set(unchecked(result))


@pytest.mark.parametrize(("ending", "close"), [("gap", True), ("note", False)])
def test_a_card_that_a_cut_record_lacks_is_no_finding(ending, close):
    result = check(f"bet A banker 20; {coup('23', '7K')}; take A banker; {ending}", close=close)
    assert result.findings == []
    assert "draws" in unchecked(result)


@pytest.mark.parametrize(
    ("rulebook", "declared", "wager", "is_checked"),
    [
        ("baccarat", "banker", "banker", True),
        ("baccarat", "tie", "tie", True),
        ("baccarat", "player", "lucky_6", False),
        ("baccarat-ez", "banker", "banker", False),
        ("baccarat-ez", "banker", "player", True),
        ("baccarat-super-6", "banker", "banker", False),
        ("baccarat-super-6", "tie", "banker", True),
    ],
)
def test_a_result_alone_decides_the_main_wagers_where_it_can(rulebook, declared, wager, is_checked):
    result = check(f"bet A {wager} 20; round; result value={declared}; pay A {wager} 999", rulebook)
    assert len(result.findings) == is_checked
    assert ("cards" in unchecked(result)) != is_checked


def test_a_declared_result_fills_in_for_an_unseen_card_only_if_it_can_be_so():
    assert found(f"bet A player 10; {coup('23?', '7K')}; result value=player; take A player") == [
        "wrongly_taken -20.00"
    ]
    assert found(f"bet A player 10; {coup('?5', '9K')}; result value=player; take A player") == ["result_wrong"]
    assert found("bet A player 10; round; result value=player; result value=banker; pay A player 99") == []


def test_an_unknown_result_does_not_hide_the_next_coup_unless_a_wager_may_have_been_kept_up():
    unknown = coup("23?", "7K")
    next_coup = f"bet A player 10; {PLAYER_WINS}; pay A player 20"
    assert found(f"bet A player 10; {unknown}; pay A - 10; {next_coup}") == ["overpaid +10.00"]
    assert found(f"bet A player 10; bet A tie 5; {unknown}; pay A - 5; {TIE}; pay A tie 40") == []


@pytest.mark.parametrize(("cards", "is_checked"), [("00", False), ("0K", False), ("?K", False), ("05", True)])
def test_a_pair_needs_both_ranks(cards, is_checked):
    assert len(found(f"bet A player_pair 5; {coup(cards, '9K')}; pay A player_pair 60")) == is_checked


@pytest.mark.parametrize(
    ("settled", "findings"),
    [
        ("pay A banker 6.50", []),
        ("pay A banker 6.65", []),
        ("pay A - 6.50", []),
        ("pay A banker 7 commission=0.50", []),
        ("pay A banker 7 commission=0.35", []),
        ("pay A - 7 commission=0.50", []),
        ("pay A banker 6.50 commission=0", []),
        ("pay A - 6.50 commission=0", []),
        ("pay A banker 7; take A banker 0.50", []),
        ("pay A banker 7; adjust A -0.50", ["overpaid +0.50"]),
        ("pay A banker 7", ["overpaid +0.50"]),
        ("pay A - 7", ["overpaid +0.50"]),
        ("pay A banker 6.75", ["overpaid +0.25"]),
        ("pay A banker 6", ["underpaid -0.50"]),
        ("pay A banker 7 commission=0", ["commission_wrong +0.50"]),
        ("pay A banker 7 commission=1", ["commission_wrong -0.50"]),
        ("pay A banker 6.50 commission=0.50", []),
        ("note", ["win_not_paid -6.50"]),
    ],
)
def test_the_commission(settled, findings):
    script = f"bet A banker 7; {BANKER_WINS}; {settled}"
    assert found(script) == findings
    assert "commission" not in unchecked(check(script))


def test_no_commission_is_judged_on_an_unknown_result_and_none_is_due_at_an_ez_table():
    assert found(f"bet A banker 100; {coup('23?', '7K')}; pay A banker 100 commission=5") == []
    script = f"bet A banker 100; {BANKER_WINS}; pay A banker"
    assert found(f"{script} 100 commission=5", "baccarat-ez") == ["commission_wrong -5.00"]
    assert found(f"{script} 95", "baccarat-ez") == ["underpaid -5.00"]


def test_the_most_that_a_coup_pays_is_after_commission():
    book = house("money: {most_payout: 120}", "baccarat")
    for settled in ("120", "130 commission=10"):
        assert found(f"bet A banker 200; {BANKER_WINS}; pay A banker {settled}", book) == []


@pytest.mark.parametrize(
    ("script", "findings"),
    [
        # Stacks, and a loser kept up out of the winnings.
        (f"bet A banker 100; bet A banker_pair 5; {coup('6K', '44')}; pay A - 150", []),
        (f"bet A banker 100; bet A banker_pair 5; {coup('6K', '44')}; pay A - 155", ["overpaid +5.00"]),
        (f"bet A banker 100; bet A tie 5; {BANKER_WINS}; pay A - 90; {TIE}; pay A tie 40", []),
        (f"bet A banker 100; bet A tie 5; {BANKER_WINS}; pay A - 95 commission=5; {TIE}; pay A tie 40", []),
        (f"bet A banker 100; bet A tie 5; {BANKER_WINS}; pay A banker 95", ["loss_not_taken +5.00"]),
        (f"bet A banker 100; {PLAYER_WINS}; pay A - 95", ["wrongly_paid +195.00"]),
        # A stand-off leaves, unless it stays.
        (f"bet A player 50; {TIE}; {PLAYER_WINS}; pay A player 50", ["paid_without_wager +50.00"]),
        (f"bet A player 50; {TIE}; return A player value=stays; {PLAYER_WINS}; pay A player 50", []),
        (f"bet A player 50; {TIE}; remove A player; {PLAYER_WINS}", []),
        (f"bet A player 50; {TIE}; take A player; return A player; {PLAYER_WINS}", []),
        (f"bet A player 50; bet A tie 5; {TIE}; pay A - 40; take A - 50", ["wrongly_taken -50.00"]),
        (f"bet A banker 20; {BANKER_WINS}; pay A banker 19 value=stays; {BANKER_WINS}; pay A banker 19", []),
        # A void, however late.
        (f"bet A player 50; {PLAYER_WINS}; pay A player 50; void", ["wrongly_paid +50.00"]),
        (f"bet A banker 50; {coup('23', '7K4')}; result value=tie; void", []),
        # Rows in any order; a bet among them is for the next coup.
        ("bet A player 5; round; pay A player 5; deal hand=banker cards=K,2; deal hand=player cards=4,5", []),
        (f"round; bet A player 5; result value=banker; {PLAYER_WINS}; pay A player 5", []),
        # Late bets, limits and wagers that the table lacks.
        (f"bet A player 5 item=late; {PLAYER_WINS}; pay A player 5", ["wager_out_of_turn"]),
        (
            f"bet A banker 20; {BANKER_WINS}; bet A banker 80 item=late; pay A banker 95; {PLAYER_WINS}",
            ["wager_out_of_turn", "overpaid +76.00"],
        ),
        (f"setup minimum 25; bet A player 10; bet B tie 5; {TIE}; pay B tie 40", ["stake_outside_limits"]),
        (f"bet A panda_8 5; {TIE}", ["wager_not_permitted"]),
    ],
)
def test_the_shared_table(script, findings):
    assert found(script) == findings


def test_a_settlement_finding_gives_the_coup_and_the_arithmetic():
    (finding,) = check(f"bet A banker 200; {BANKER_WINS}; pay A banker 200").findings
    assert finding.message == (
        "Banker for 200.00 won on Banker's 7 to Player's 6 at 1 to 1, less 10.00 commission, so 190.00 was due; "
        "200.00 was paid."
    )
