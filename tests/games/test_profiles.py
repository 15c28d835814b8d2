import pytest

from games import InputError, ReadOptions, check_session, parse_profile, read_log

THROWS = """
row_is: throw
session: [Hand]
columns: {table: Pit, total: Sum, puck: Coming out, event: Call}
values:
  puck: {Y: off, N: on}
  event: {off table: no_roll, "*": roll}
"""
HANDS = "Pit,Hand,Sum,Coming out,Call\nA,1,6,Y,point\nA,1,,N,off table\nA,1,7,N,out\nA,2,11,Y,win\n"

WAGERS = """
row_is: wager
paid_is: returned
columns: {throw: Game, dice: Dice, point: Point, player: Seat, wager: Bet, stake: Stake, paid: Back}
values:
  wager: {PL6: Place 6, FLD: field, PASS: pass}
"""
SETTLED = "Game,Dice,Point,Seat,Bet,Stake,Back\n1,3-3,4,1,PL6,12,26\n1,3-3,4,2,FLD,5,0\n4,1-3,4,1,PASS,10,20\n"


def results(profile, export):
    return [*map(check_session, read_log(export.encode(), ReadOptions(profile=parse_profile(profile.encode()))))]


def found(profile, export):
    return [(each.line, each.code, each.effect) for result in results(profile, export) for each in result.findings]


def test_a_row_for_each_throw():
    assert [(each.rolls, each.findings) for each in results(THROWS, HANDS)] == [(2, []), (1, [])]
    assert found(THROWS, HANDS.replace("7,N", "7,Y")) == [(4, "puck_wrong", 0)]


def test_a_row_for_each_settled_wager():
    assert found(WAGERS, SETTLED) == []
    assert found(WAGERS, SETTLED.replace("12,26", "12,24").replace("5,0", "5,10")) == [
        (2, "underpaid", -200),
        (3, "wrongly_paid", 1000),
    ]


def test_throws_that_an_export_leaves_out_are_not_called_clean():
    assert results(WAGERS, SETTLED)[0].verdict == "incomplete"


def test_a_problem_names_the_exports_own_line_and_column():
    with pytest.raises(InputError) as refused:
        results(WAGERS, SETTLED.replace("FLD", "XYZ"))
    assert [(each.line, each.column) for each in refused.value.problems] == [(3, "Bet")]
    with pytest.raises(InputError, match="needs one column named 'Sum'"):
        results(THROWS, HANDS.replace("Sum", "Total"))


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("row_is: throw\ncolumns: {totl: Sum}", "Did you mean total"),
        ("row_is: throw\ncolumns: {table: Pit}", "which columns hold the throw"),
        ("colums: {}", "unknown field"),
        ("columns: {event: A, event: B}", "twice"),
        ("- a list", "profile"),
    ],
)
def test_a_bad_profile_is_refused(source, said):
    with pytest.raises(InputError, match=said):
        parse_profile(source.encode())
