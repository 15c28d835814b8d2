"""What a wheel's or a dice table's display exports."""

import json
import random

import pytest

import games
from compliance.cli.main import main
from games.logs import profile_of
from games.registry import GAMES

SPINS = ["17", "00", "32", "0"]


def read(text, game="roulette", **profile):
    profile = profile_of({"game": game, "row_is": "list"} | profile)
    (session,) = games.read_log(text.encode(), games.ReadOptions(profile=profile))
    return session


def results(text, game="roulette", **profile):
    vocabulary = GAMES[game].vocabulary
    rounds = [row for row in read(text, game, **profile).events if row.kind in vocabulary.starts_round]
    lines = [row.line for row in rounds]
    assert lines == sorted(set(lines))
    return [vocabulary.describe_round(row) for row in rounds]


@pytest.mark.parametrize(
    "text",
    [
        "17\n00\n32\n0",
        "\ufeffNumber\r\n17\r\n00\r\n\r\n32\r\n0\r\n",
        "17,00,32\n0\n",
        "Table 4, 14 March\n17; 00; 32; 0;\n",
        '["17", "00", "32", "0"]',
        "14 Mar 2026 20:00,17\n46095.8341,00\n46095.835,32\n46095.836,0\n",
        "17 Black\n00 green\nR32\n0\n",
        "time,number\n2026-03-14 20:00:00,17\n2026-03-14 20:01:00,00\n20:02:00,32\n20:03:00,0\n",
        "17\t20:00\n00\t20:01\n32\t20:02\n0\t20:03\n",
        "14/03/2026;20:03;0\n14/03/2026;20:02;32\n14/03/2026;20:01;00\n14/03/2026;20:00;17\n",
    ],
)
def test_a_list_of_numbers(text):
    assert results(text) == SPINS


def test_first_dice_that_happen_to_count_up_are_no_count():
    assert len(results("1,4,4\n2,6,1\n3,3,5\n4,2,2\n", "sic_bo")) == 4


def test_a_wheel_that_never_shows_00_may_have_lost_it_to_a_spreadsheet(tmp_path, capsys):
    wheel = random.Random(1)
    path = tmp_path / "numbers.txt"
    path.write_text("\n".join(str(wheel.randrange(38) % 37) for _ in range(1500)))
    main(["patterns", str(path), "--list", "roulette", "--rules", "roulette-double-zero", "--json"])
    (alert,) = json.loads(capsys.readouterr().out)["alerts"]
    assert "a spreadsheet turns 00 into 0" in alert["summary"]


def test_one_long_line():
    assert results(",".join(SPINS * 100)) == SPINS * 100


def test_newest_first_keeps_each_results_line():
    assert results("0,32\n00\n17\n", newest_first="yes") == SPINS
    spins = read("0,32\n00\n17\n", newest_first="yes").events[1:]
    assert [row.extra["line in file"] for row in spins] == ["3", "2", "1", "1"]


@pytest.mark.parametrize("meaning", ["number", "winning_number"])
def test_a_row_for_each_spin_among_other_columns(meaning):
    text = "Spin,Result\n4,0\n3,32\n2,00\n1,17\n"
    assert results(text, row_is="throw", columns={meaning: "Result"}, newest_first="yes") == SPINS


def test_small_numbers_are_not_taken_for_a_total():
    assert results("N\n1\n2\n3\n", row_is="throw", columns={"number": "N"}) == ["1", "2", "3"]


def test_a_row_for_each_wager_has_two_numbers():
    text = "Spin,Won,Seat,Bet,On,Stake,Paid\n1,17,1,split,17-20,5,85\n1,17,2,straight,3,5,0\n2,3,2,straight,3,5,170\n"
    columns = {"throw": "Spin", "winning_number": "Won", "player": "Seat", "wager": "Bet", "number": "On"}
    session = read(text, row_is="wager", columns=columns | {"stake": "Stake", "paid": "Paid"})
    (finding,) = games.check_session(session).findings
    assert (finding.code, finding.line, finding.spot, finding.effect) == ("underpaid", 4, "3", -500)


@pytest.mark.parametrize(
    "text",
    ["135\n224\n", "135 224", "1,3,5\n2,2,4\n", "Dice\n1-3-5 9 Small\n2 2 4 8\n", "2005-01-03\n2004-02-02\n"],
)
def test_a_list_of_three_dice(text):
    throws = read(text, "sic_bo").events[1:]
    assert [sorted((row.die1, row.die2, row.die3)) for row in throws] == [[1, 3, 5], [2, 2, 4]]


@pytest.mark.parametrize(
    ("text", "profile", "said"),
    [
        ("17\n40\n", {}, "line 2: '40' is not a number on the wheel"),
        ("40\n17\n", {}, "line 1: '40'"),
        ("Time,Number\n20:00,n/a\n20:01,5\n", {}, "line 2: 'n/a'"),
        ("#N/A\n5\n", {}, "line 1"),
        ("17 red\n", {}, "17 is black"),
        ("1,17\n2,5\n3,9\n4,30\n", {}, "begins with a count"),
        ("table,number\n4,17\n", {}, "whose figures would be read as results"),
        ("20:00:00,4,17\n", {}, "must hold one result"),
        ("Number\n", {}, "lists no results"),
        ("1,3,5,10\n", {"game": "sic_bo"}, "is not its total"),
        ("1,3\n", {"game": "sic_bo"}, "not three faces"),
        ("3-4\n", {"game": "craps"}, "not for craps"),
        ("17\n5\n", {"row_is": "throw", "columns": {"number": "17"}}, "no header"),
        ("5,6\n\n2026-13-45 20:00 7\n", {}, "line 3, time"),
    ],
)
def test_what_is_in_doubt_is_refused_by_its_line_in_the_file(text, profile, said):
    with pytest.raises(games.InputError, match=said):
        read(text, **profile)


def test_a_log_that_forgets_to_name_its_game_is_told_so():
    with pytest.raises(games.InputError, match="a word of roulette, and this session is read as craps"):
        games.read_log(b"event,number\nspin,17\n")
