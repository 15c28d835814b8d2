"""Sic bo as people write it down: its words, throws that were partly seen, stacks and late bets."""

import re
from pathlib import Path

import pytest

from games import InputError, ReadOptions, check_session, parse_profile, read_log
from games.books import parse_rulebook
from games.logs import json_lines_of
from tests.logs import check, found, house, log, unchecked

LIMITS = "setup minimum 5; setup maximum 500"


def session_of(script):
    (session,) = read_log(log(f"open sic_bo; {script}"))
    return session


def problems(data, **options):
    with pytest.raises(InputError) as refused:
        read_log(data, ReadOptions(**options))
    return [(problem.line, problem.column, problem.message) for problem in refused.value.problems]


def sic_bo(script, rulebook=None):
    return check(f"{LIMITS}; {script}", rulebook, game="sic_bo")


def findings(script, rulebook=None):
    return found(f"{LIMITS}; {script}", rulebook, game="sic_bo")


@pytest.mark.parametrize("name", ["sic_bo", "Sic Bo", "sicbo", "tai sai", "Tai-Sai"])
def test_its_names(name):
    (session,) = read_log(f"event,value\nopen,{name}\n".encode())
    assert session.game == "sic_bo"


def test_a_word_or_a_column_belongs_to_its_game():
    both = (
        "table,event,player,wager,amount,die1,die2,die3,value\n"
        "SB,open,,,,,,,tai sai\nCR,open,,,,,,,craps\n"
        "SB,bet,1,small,10,,,,\nCR,bet,1,small,10,,,,\n"
        "SB,roll,,,,1,2,4,\nCR,roll,,,,1,2,4,\n"
        "SB,pay,1,small,10,,,,\n"
    )
    ours, craps = read_log(both.encode())
    assert [(row.total, row.extra) for row in (ours.events[2], craps.events[2])] == [(7, None), (3, {"die3": "4"})]
    assert check_session(ours).findings == []
    assert [finding.code for finding in check_session(craps).findings] == ["wager_not_permitted"]
    assert problems(log("open sic_bo; bet A pass 5; open craps; bet A any_triple 5")) == [
        (3, "wager", Saying("not a wager")),
        (5, "wager", Saying("not a wager")),
    ]


class Saying(str):
    __hash__ = str.__hash__

    def __eq__(self, message):
        return str(self) in message


@pytest.mark.parametrize("written", ["2-5", "5/2", "5 2", '"2,5"', "52", "25.0", "2-May", "05/02/2026", "2026-02-05"])
def test_a_combination_however_it_was_typed_or_saved(written):
    (session,) = read_log(f"event,player,wager,number,amount,value\nopen,,,,,sic_bo\nbet,A,combo,{written},5,".encode())
    assert session.events[1] == session_of("bet A combination:2-5 5").events[1]
    assert b'"number": "2-5"' in json_lines_of(session)


@pytest.mark.parametrize(
    ("row", "column", "words"),
    [
        ("bet A combination:2-2 5", "number", "two different faces"),
        ("bet A combination:2-7 5", "number", "on no layout"),
        ("bet A combination:0 5", "number", "not a number on the layout"),
        ("bet A combination:9-Sep 5", "number", "spreadsheet turned into a date"),
        ("bet A combination 5", "number", "needs its number"),
        ("bet A three_faces:2-2-2 5", "number", "not all alike"),
        ("bet A three_of_four:2-3-5 5", "number", "four different faces"),
        ("bet A total:1-2 5", "number", "not a face or a total"),
        ("bet A small:2-5 5", "number", "not a face or a total"),
        ("bet A total:19 5", "number", "not a total of three dice"),
        ("bet A double:7 5", "number", "not a face of a die"),
        ("pay A - 5 number=2-5", "number", "not a number on the layout"),
        ("roll 1 2", "die3", "needs three faces"),
        ("roll 1 2 7", "die3", "not a face of a die"),
        ("roll 1 2 3 total=7", "total", "not the sum of 1, 2 and 3"),
        ("roll 6 6 ? total=12", "total", "cannot be thrown with 6 and 6"),
    ],
)
def test_what_cannot_be_is_one_problem_that_names_the_cause(row, column, words):
    assert problems(log(f"open sic_bo; {row}")) == [(3, column, Saying(words))]


@pytest.mark.parametrize("roll", ["1 ? 5", "? ? ?", "total=9", "? 4 - total=9", "1 3 ? total=9"])
def test_a_partly_seen_throw_is_written_as_it_was_read(roll):
    session = session_of(f"roll {roll}")
    (again,) = read_log(json_lines_of(session))
    assert json_lines_of(again) == json_lines_of(session)
    assert (again.events[1].total, again.events[1].die2) == (session.events[1].total, session.events[1].die2)


@pytest.mark.parametrize(
    ("roll", "judged", "not_judged"),
    [
        ("total=10", "small big odd even total:10 total:4 any_triple triple:3 double:1", "single:3 double:3"),
        ("total=9", "big even total:9 triple:2", "small odd any_triple triple:3 combination:1-2"),
        ("total=4", "single:1 single:2 double:1 combination:1-2 small", ""),
        ("1 ? 2", "small big any_triple combination:1-2 double:5 total:10 combination:4-5", "odd single:1 total:9"),
        ("6 6 ?", "double:6 small triple:1 combination:1-2", "big triple:6 single:6 single:1"),
        ("1 3 ? total=9", "small single:5 combination:3-5 odd", ""),
        ("? ? ?", "", "small total:4 triple:1"),
    ],
)
def test_only_what_turns_on_an_unseen_die_is_not_checked(roll, judged, not_judged):
    wagers = [*judged.split(), *not_judged.split()]
    bets = "".join(f"bet P{place} {wager} 10;" for place, wager in enumerate(wagers))
    wrong = "".join(f"pay P{place} {wager} 7;" for place, wager in enumerate(wagers))
    result = sic_bo(f"{bets} roll {roll}; {wrong} roll 1 2 3")
    assert [finding.player for finding in result.findings] == [f"P{place}" for place in range(len(judged.split()))]
    assert list(unchecked(result)) == (["faces"] if not_judged else [])


@pytest.mark.parametrize(
    "settled", ["pay A - 70", "pay A - 60; take A", "pay A - 60; take A - 10", "pay A - 50", "pay A total:9 60; take A"]
)
def test_a_stack_that_may_hold_an_undecidable_wager_draws_nothing(settled):
    result = sic_bo(f"bet A total:9 10; bet A small 10; roll total=9; {settled}")
    assert (result.findings, "faces" in unchecked(result)) == ([], True)


def test_a_stack_shows_its_arithmetic():
    (finding,) = sic_bo("bet A single:5 5; bet A combination:5-2 2; bet A total:12 3; roll 5 2 5; pay A - 48").findings
    assert finding.message == (
        "Single 5 for 5.00 (10.00 at 2 to 1 for two dice), Combination 2-5 for 2.00 (10.00 at 5 to 1) and "
        "Total 12 for 3.00 (18.00 at 6 to 1) won on a throw of 12 (5-2-5), so 38.00 was due in all; 48.00 was paid."
    )


def test_a_finding_names_its_spot():
    (finding,) = sic_bo("bet A combination:5-2 2; roll 5 2 5; pay A combination:2-5 20").findings
    assert (finding.number, finding.spot, finding.basis) == (None, "2-5", "assumed")


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("bet A big 10; no_roll; roll 4 5 6; pay A big 10", []),
        ("bet A big 10; no_roll; take A big", ["wrongly_taken -10.00"]),
        ("bet A big 10; roll 4 5 6; pay A big 10; roll 4 5 6; pay A big 10", ["paid_without_wager +10.00"]),
        ("bet A big 10; roll 4 5 6; pay A big 10 value=stays; roll 4 5 6; pay A big 10", []),
        ("bet A big 10; bet A triple:1 2; roll 4 5 6; pay A - 8; roll 1 1 1; pay A triple:1 360", []),
        ("bet A big 10; gap; roll 4 5 6; pay A big 25; bet A big 10; roll 4 5 6; pay A big 11", ["overpaid +1.00"]),
        ("bet A big 2; bet A triple:1 1; roll 4 5 6; pay A big 2; take A", ["stake_outside_limits"]),
        ("bet A total:3 5; roll 1 1 1; pay A total:3 900", ["wager_not_permitted +900.00"]),
        ("bet A three_faces:2-2-5 1; roll 2 5 2; pay A three_faces:2-2-5 60", ["wager_not_permitted +60.00"]),
        (
            "roll 4 5 6; bet A total:15 5 item=late; pay A - 85; roll 4 5 6",
            ["wager_out_of_turn", "paid_without_wager +85.00"],
        ),
        (
            "bet A big 10; roll 4 5 6; bet A big 15 item=late; pay A big 25; roll 4 5 6",
            ["wager_out_of_turn", "overpaid +15.00"],
        ),
    ],
)
def test_the_table_s_rules_hold(script, expected):
    assert findings(script) == expected


def test_a_house_has_its_own_prices_and_wagers():
    book = house("wagers: {single: {pays: {3: 12 to 1}}, lucky: {play: {mechanic: total}, pays: 7 to 1}}", "sic-bo")
    assert findings("bet A single:3 1; bet B lucky:9 1; roll 3 3 3; pay A - 12; pay B - 6", book) == ["underpaid -1.00"]


@pytest.mark.parametrize(
    ("wagers", "words"),
    [
        ("{total: {pays: {3: 180 to 1}}}", "prices only for 4, 5"),
        ("{small: {pays: {9: 2 to 1}}}", "has one price"),
        ("{small: {play: {mechanic: big}}}", "always played as small"),
        ("{lucky: {play: {mechanic: single}, pays: {1: 1 to 1, 2: 2 to 1}}}", "on three dice, and has no price"),
        ("{lucky: {play: {mechanic: combination}, pays: 6 to 1}}", "several faces only for"),
        ("{lucky: {pays: 6 to 1}}", "no mechanic"),
        ("{three_faces: {pays: {pair: 50 to 1}}}", "not offered"),
    ],
)
def test_a_rulebook_with_a_hole_or_an_idle_figure_is_refused(wagers, words):
    with pytest.raises(InputError, match=words):
        house(f"wagers: {wagers}", "sic-bo")


DISPLAY = parse_profile(b"game: sic_bo\nrow_is: throw\ncolumns: {time: when, dice: result}")


def test_a_display_s_list_of_throws():
    cells = ["1-3-5", "135", "135.0", "(1, 3, 5)", "1 3 5", "[np.int64(1), np.int64(3), np.int64(5)]", "1-?-5"]
    listed = "when;result\n" + "".join(f";{cell}\n" for cell in cells)
    (session,) = read_log(listed.encode(), ReadOptions(profile=DISPLAY))
    thrown = [(row.die1, row.die2, row.die3) for row in session.events if row.kind == "roll"]
    assert (session.game, thrown) == ("sic_bo", [(1, 3, 5)] * 6 + [(1, None, 5)])


@pytest.mark.parametrize(
    ("cell", "words"), [("13", "holds totals"), ("1-3-7", "not three faces"), ("9/3/2005", "date")]
)
def test_a_display_s_cell_that_is_no_throw(cell, words):
    assert problems(f"when;result\n;1-2-3\n;{cell}\n".encode(), profile=DISPLAY) == [(3, "result", Saying(words))]


@pytest.mark.parametrize("cell", ["01/03/2005", "2005-01-03 00:00:00", "3-Jan-05"])
def test_a_throw_that_a_spreadsheet_made_a_date_of(cell):
    (session,) = read_log(f"when;result\n;{cell}\n".encode(), ReadOptions(profile=DISPLAY))
    (roll,) = [row for row in session.events if row.kind == "roll"]
    assert (roll.die1, roll.die2, roll.die3) == (1, 3, 5)


def test_the_manual_s_examples():
    page = (Path(__file__).parents[3] / "docs/sic-bo.md").read_text()
    example, said, profile, rules = re.findall(r"```\w+\n(.*?)```", page, re.S)
    (finding,) = check_session(read_log(example.encode())[0]).findings
    assert finding.message == " ".join(said.split())
    assert parse_profile(profile.encode()) == DISPLAY
    assert parse_rulebook(rules).wagers_withdrawn == ("odd", "even", "three_of_four")
