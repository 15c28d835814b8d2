"""Each finding's sentence, rule and basis."""

import pytest

from tests.logs import check

CASES = [
    (
        "roll 2 2; bet A buy:10 40 commission=2; roll 4 6; pay A buy:10 72",
        ("4.1(j)", "division"),
        "Buy 10 for 40.00 won on a throw of 10 (4-6) at 2 to 1, so 80.00 was due; 72.00 was paid.",
    ),
    (
        "roll 2 2; bet A buy:5 25 commission=1; roll 2 3; pay A buy:5 38 value=down",
        ("4.1(j)", "assumed"),
        "Buy 5 for 25.00 won on a throw of 5 (2-3) at 3 to 2, rounded down to a whole 1.00, so 37.00 was due; "
        "38.00 was paid.",
    ),
    (
        "roll 2 2; bet A place:6 12; roll 3 3; pay A place:6 12",
        ("4.1(i)", "assumed"),
        "Place 6 for 12.00 won on a throw of 6 (3-3) at 7 to 6, so 14.00 was due; 12.00 was paid.",
    ),
    (
        "roll 2 2; bet A place:6 12; roll 3 3",
        ("4.1(i)", "division"),
        "Place 6 for 12.00 won on a throw of 6 (3-3) at 7 to 6 (assumed), so 14.00 was due; nothing was paid.",
    ),
    (
        "roll 2 2; bet A place:6 12; roll 3 4; return A place:6 value=stays",
        ("4.1(i)", "division"),
        "Place 6 for 12.00 lost on a throw of 7 (3-4), so 12.00 was to be taken; the stake was left up.",
    ),
    (
        "bet A place:6 12; roll 3 4; take A place:6",
        ("4.1(i)", "assumed"),
        "Place 6 for 12.00 was off (it was a come-out roll) for a throw of 7 (3-4), so nothing was due "
        "either way; 12.00 was taken.",
    ),
    (
        "bet A dont_pass 10; roll 6 6; pay A dont_pass 10",
        ("4.1(b)", "division"),
        "Don't Pass for 10.00 was a stand-off on a throw of 12 (6-6), so nothing was due either way; 10.00 was paid.",
    ),
    (
        "roll 5 6; bet A eleven 10; pay A eleven 150",
        ("4.1(u)", "division"),
        "Eleven for 10.00 was made after a throw of 11 (5-6), so nothing was due either way; 150.00 was paid.",
    ),
    (
        "bet A horn 4; roll 1 1; pay A horn 30",
        ("4.1(v)", "assumed"),
        "Horn for 4.00 won on a throw of 2 (1-1) with 1/4 of it on Craps 2 at 30 to 1, less the parts that lost, "
        "so 27.00 was due; 30.00 was paid.",
    ),
    (
        "bet A pass 10; roll 2 2; bet A pass_odds 10; roll 1 3; pay A - 28",
        ("4.1(a), 4.1(e)", "assumed"),
        "Pass for 10.00 (10.00 at 1 to 1) and Pass odds for 10.00 (20.00 at 2 to 1) won on a throw of 4 (1-3), "
        "so 30.00 was due in all; 28.00 was paid.",
    ),
    (
        "bet A pass 7; roll 3 3; bet A pass_odds 11; roll 1 1",
        ("4.1(e)", "division"),
        "Pass odds for 11.00 stood behind Pass for 7.00 on 6. Odds may be as much as the base (or just enough "
        "more to win whole chips), so 10.00 was the most allowed.",
    ),
    (
        "bet A lay:10 40 commission=2",
        ("4.1(k)", "assumed"),
        "Lay 10 for 40.00 owes 5% of the win, so 1.00 was due; 2.00 was charged.",
    ),
    (
        "roll 2 2; bet A pass 10",
        ("4.1(a)", "division"),
        "Pass for 10.00 was accepted with the point 4 on, but it may be made only before a come-out roll.",
    ),
    (
        "bet A field 10 item=late",
        ("practice: betting", "assumed"),
        "Field for 10.00 was accepted after the dice were out.",
    ),
    (
        "bet A pass 10; roll 2 2; remove A pass",
        ("4.1(a)", "assumed"),
        "Pass for 10.00 was taken down, but it is locked once the point is on.",
    ),
    ("setup layout no", ("3.2", "division"), "The cloth does not match the approved layout."),
    (
        "setup layout pass,dont_pass,come,dont_come,numbers,hardways,field,one_roll",
        ("3.2", "assumed"),
        "The cloth has no area for big_6 or big_8.",
    ),
    ("roll 2 2 puck=4", ("3.4(d)", "division"), "The disc showed 4 as the dice went out, but no point was on."),
]


@pytest.mark.parametrize(("script", "cited", "message"), CASES)
def test_sentence_rule_and_basis(script, cited, message):
    (finding,) = check(script).findings
    assert finding.message == message
    assert (finding.rule, finding.basis) == cited


def test_a_stack_names_all_its_wagers():
    (finding,) = check("bet A pass 10; bet A any_7 5; roll 3 4; pay A - 31").findings
    assert (finding.wager, finding.wagers) == (None, ["Pass", "Any 7"])
    assert (finding.expected, finding.recorded, finding.effect) == (3000, 3100, 100)
