"""Play that the scenarios do not reach, where a careless replay would blame correct dealing or miss a slip."""

import pytest

from tests.logs import check, found, unchecked

POINT_4 = "roll 2 2;"

CASES = {
    "a press before the row that takes the winner down is a wager of its own": (
        POINT_4 + "bet A place:8 12; roll 4 4; bet A place:8 6; pay A place:8 14 value=down; roll 4 4; pay A place:8 7",
        [],
    ),
    "a winner taken down and bet afresh is not taken down again": (
        POINT_4 + "bet A place:8 12; roll 4 4; remove A place:8; bet A place:8 6; pay A place:8 14 value=down;"
        "roll 4 4; pay A place:8 7",
        [],
    ),
    "a Don't Come that has just moved answers to its box": (
        POINT_4 + "bet A dont_come 10; roll 3 3; remove A dont_come; roll 3 4",
        [],
    ),
    "a Come that has just moved is locked": (POINT_4 + "bet A come 10; roll 3 3; remove A come", ["wager_locked"]),
    "a Come paid as it travels": (
        POINT_4 + "bet A come 10; roll 3 3; pay A come 10; roll 3 4",
        ["wrongly_paid +10.00"],
    ),
    "off and on keeps the odds": (
        POINT_4 + "bet A come 10; roll 3 3; bet A come_odds:6 10; bet A come 10; roll 3 3;"
        "pay A come:6 10; pay A come_odds:6 12 value=stays; roll 3 3; pay A - 22",
        [],
    ),
    "odds before the point": ("bet A pass 10; bet A pass_odds 10; roll 2 2", ["wager_out_of_turn"]),
    "odds before the point and before their base": (
        "bet A pass_odds 10; bet A pass 10; roll 2 2",
        ["wager_out_of_turn"],
    ),
    "odds called off go back with their base": (
        "bet A pass 10;" + POINT_4 + "bet A pass_odds 10; call A off pass_odds; roll 3 4; take A; roll 2 2; roll 2 2",
        [],
    ),
    "odds over the limit are not reported again when only the base changes": (
        "bet A dont_pass 10;" + POINT_4 + "bet A dont_pass_odds 40; roll 1 1; remove A dont_pass 5; roll 1 1",
        ["odds_over_limit"],
    ),
    "odds over the limit are reported again when they are raised": (
        "bet A pass 10;" + POINT_4 + "bet A pass_odds 20; roll 1 1; bet A pass_odds 5; roll 1 1",
        ["odds_over_limit", "odds_over_limit"],
    ),
    "a void throw judges no stake": (
        "bet A pass 10;" + POINT_4 + "bet A pass_odds 30; no_roll; remove A pass_odds 20; roll 1 1",
        [],
    ),
    "a correction within the same throw": (
        "bet A pass 10; roll 3 4; pay A pass 15; adjust A -5",
        ["overpaid +5.00"],
    ),
    "money for a seat's next occupant corrects nothing": (
        "join 3 P-1; bet 3 pass 10; roll 3 4; pay 3 pass 5; join 3 P-2; roll 2 2; adjust 3 5",
        ["underpaid -5.00", "adjustment_unexplained +5.00"],
    ),
    "a correction under the patron's id finds their seat": (
        "join 3 P-1; bet 3 pass 10; roll 3 4; pay 3 pass 5; roll 2 2; adjust P-1 5",
        ["underpaid -5.00"],
    ),
    "a stack that holds a forbidden wager's winnings is one finding": (
        "bet A hop 1 die1=3 die2=4; bet A pass 10; roll 3 4; pay A - 25",
        ["wager_not_permitted +15.00"],
    ),
    "a forbidden wager that is left up and then loses is one finding": (
        "bet A hop 1 die1=3 die2=4; roll 3 4; pay A hop 15 die1=3 die2=4; roll 2 2; take A hop die1=4 die2=3",
        ["wager_not_permitted +14.00"],
    ),
    "a forbidden wager made twice is two findings": (
        "bet A fire 5; roll 3 4; take A fire; bet A fire 5",
        ["wager_not_permitted -5.00", "wager_not_permitted"],
    ),
    "after a gap, a press of a wager that was only seen paid is not judged": (
        "gap 4; roll 4 4; pay A place:8 35; bet A place:8 30; roll 4 4; pay A place:8 70",
        [],
    ),
    "after a gap, a wager that is put back is judged": (
        "gap 4; roll 4 4; pay A place:8 35; standing A place:8 30; roll 4 4; pay A place:8 36",
        ["overpaid +1.00"],
    ),
    "a Hardway paid on a total alone may be up or down": (
        POINT_4 + "bet A hardway:8 5; roll total=8; pay A hardway:8 45; roll 3 4; take A hardway:8",
        [],
    ),
    "a stack that may hold an undecidable Hardway is not judged": (
        POINT_4 + "bet A hardway:8 5; bet A place:8 6; roll total=8; pay A - 52",
        [],
    ),
    "a total of 7 decides a Hardway": (POINT_4 + "bet A hardway:8 5; roll total=7", ["loss_not_taken +5.00"]),
    "a commission in a stack, for the Buy that stays": (
        "roll 4 4; bet A buy:4 40 commission=2; bet A field 5; roll 2 2; pay A - 85 commission=3",
        ["commission_wrong -1.00"],
    ),
    "a stack less the commission": ("roll 4 4; bet A buy:4 40 commission=2; bet A field 5; roll 2 2; pay A - 83", []),
    "a commission charged twice on a Buy that goes down": (
        "roll 4 4; bet A buy:4 40 commission=2; roll 2 2; pay A buy:4 80 commission=2 value=down",
        ["commission_wrong -2.00"],
    ),
    "a commission shown and taken from the winnings too": (
        "roll 4 4; bet A buy:4 40 commission=2; roll 2 2; pay A buy:4 78 commission=2",
        ["underpaid -2.00"],
    ),
    "a winning Buy that comes straight down owes no new commission": (
        "roll 4 4; bet A buy:4 40 commission=2; roll 2 2; pay A buy:4 80 commission=0; remove A buy:4",
        [],
    ),
    "a refund is of the new wager's commission, not of both": (
        "roll 4 4; bet A buy:4 40 commission=2; roll 2 2; pay A buy:4 80 commission=2; roll 1 1;"
        "remove A buy:4 commission=4",
        ["commission_wrong +2.00"],
    ),
    "two refunds pass the charge together": (
        "bet A buy:4 40 commission=2; remove A buy:4 20 commission=2; remove A buy:4 commission=1",
        ["commission_wrong +1.00"],
    ),
    "an exact commission and then the rest": ("bet A buy:4 30 commission=1.50; bet A buy:4 10 commission=0.50", []),
    "a C and E built in two moves": (
        "bet A c_and_e 3 value=2; bet A c_and_e 2; roll 5 6; pay A c_and_e 27",
        [],
    ),
    "a C and E whose winning side does not cover the other": (
        "bet A c_and_e 10 value=1; roll 1 1; take A c_and_e 2",
        [],
    ),
    "a minimum that was lowered and raised again spares at its lowest": (
        "setup minimum 10; bet A pass 10; setup minimum 5; setup minimum 25; bet A field 5; roll 2 2; pay A field 5",
        [],
    ),
    "naming the patron does not end the sparing": (
        "setup minimum 5; bet 1 pass 5; setup minimum 25; join 1 P-9; roll 2 2",
        [],
    ),
    "an old forbidden wager does not hide a later overpayment": (
        "bet A hop 1 die1=2 die2=3; roll 2 2; roll 3 3; bet A field 5; roll 2 2; pay A - 50",
        ["wager_not_permitted", "overpaid +45.00"],
    ),
    "a forbidden wager that is left up and then swept": (
        "bet A hop 1 die1=2 die2=3; roll 2 3; pay A hop 15 die1=2 die2=3; roll 3 3; take A",
        ["wager_not_permitted +14.00"],
    ),
    "an undecided wager is due nothing, whatever its stake": (
        POINT_4 + "bet A place:6 ?; roll 2 3; pay A place:6 14",
        ["wrongly_paid +14.00"],
    ),
    "Place has no commission, whatever its stake": (
        POINT_4 + "bet A place:6 ?; roll 3 3; pay A place:6 14 commission=2",
        ["commission_wrong -2.00"],
    ),
    "down wins over stays in either order": (
        POINT_4 + "bet A place:6 12; roll 3 3; pay A place:6 7 value=down; pay A place:6 7 value=stays; roll 3 3",
        [],
    ),
    "the timing of standing odds is not judged": ("standing A pass 5; standing A pass_odds 5; roll 2 2", []),
    "a gap excuses nothing once the seven-out is settled": (
        "gap 4; roll 3 4; pay A any_7 20; roll 3 4; pay A any_7 900",
        ["paid_without_wager +900.00"],
    ),
    "a gap forgets the shooter": ("shooter staff=D; gap 4; roll 3 4; roll 2 2", []),
    "a winner paid in a stack and then handed back": (
        POINT_4 + "bet A place:6 12; roll 3 3; pay A - 14; return A place:6",
        [],
    ),
    "a winner handed back and left out of the stack": (
        POINT_4 + "bet A place:6 12; bet A big_6 5; roll 3 3; pay A - 5; return A place:6",
        ["win_not_paid -14.00"],
    ),
    "a Horn settled in parts by stack and sweep": ("bet A horn 4; bet A pass 5; roll 1 1; pay A - 30; take A - 8", []),
    "odds that go back may be recorded as removed": (
        "standing A come:6 5; standing A come_odds:6 5; roll 3 4; take A; remove A come_odds:6",
        [],
    ),
    "a patron's own limit follows them to their seat": (
        "setup maximum 100; setup maximum 500 player=P-1; join 1 P-1; bet 1 pass 200; bet 2 pass 200; roll 2 2",
        ["stake_outside_limits"],
    ),
    "an adjustment does not correct a later mistake": (
        "adjust A -1; bet A buy:4 20 commission=0",
        ["adjustment_unexplained -1.00", "commission_wrong +1.00"],
    ),
    "a call for all ends when the player leaves": (
        "call A on; leave A; bet A place:6 6; roll 3 4",
        [],
    ),
}


@pytest.mark.parametrize(("script", "expected"), CASES.values(), ids=CASES)
def test_play(script, expected):
    assert found(script) == expected


def test_a_finding_goes_to_the_dealer_and_patron_of_its_own_line():
    result = check("crew D-1 3; join 3 P-1; bet 3 pass 10; roll 3 4; crew D-2 3; join 3 P-2")
    (finding,) = result.findings
    assert (finding.code, finding.staff, finding.patron) == ("win_not_paid", "D-1", "P-1")


def test_a_patron_who_left_still_owns_their_wager():
    (finding,) = check("join 3 P-1; bet 3 pass 10; leave 3; join 3 P-2; roll 3 4").findings
    assert finding.patron == "P-1"


def test_money_owed_is_not_netted_against_money_overpaid():
    result = check(
        "bet A pass 10; bet B pass 10; bet C pass 10; roll 3 4; pay A pass 4; pay B pass 16; pay C pass 11; adjust C -1"
    )
    assert (result.owed_to_players, result.overpaid) == (600, 600)


@pytest.mark.parametrize(
    ("script", "entry"),
    [
        ("bet A buy:4 20 marker=buy", "commission"),
        ("standing A buy:4 20", "commission"),
        ("roll 4 4; bet A buy:4 20 commission=1; roll 2 2; pay A buy:4 40", "commission"),
        ("bet A buy:4 20; remove A buy:4 commission=1", "refund"),
        ("bet A lay:4 40 commission=1", "marker"),
        ("bet A place:6 6; call A off place:6", "marker"),
        ("roll 2 2", "puck"),
        ("roll 2 2", "shooter"),
        ("setup settlements some; shooter A; roll 2 2", "shooter_line_bet"),
        ("setup settlements wins; bet A field 5; roll 3 4", "settlement"),
        ("setup minimum 5; bet A pass 5; roll 2 2", "limits"),
        ("gap", "gap"),
        ("gap; pay A field 5", "after_gap"),
        ("bet A pass ?", "unread"),
        ("bet A pass ?; roll 3 4", "unread_wager"),
        ("roll 2 2; bet A hardway:8 1; roll total=8", "faces"),
        ("roll 2 2", "wagers"),
        ("bet A pass 5", "rolls"),
    ],
)
def test_what_could_not_be_checked_is_listed(script, entry):
    result = check(script)
    assert unchecked(result)[entry] == 1
    assert result.verdict == "incomplete"


def test_unrecorded_equipment_is_counted_and_named():
    (entry,) = [each for each in check("setup dice_count 5").not_checked if each.check == "equipment"]
    assert entry.count == 9
    assert "drop_box" in entry.reason
    assert "dice_count" not in entry.reason
