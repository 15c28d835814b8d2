import re
from fractions import Fraction
from pathlib import Path

import pytest

from games import InputError, check_session, load_rulebook, read_log
from games.books import parse_rulebook
from games.roulette.edges import edges
from tests import logs
from tests.logs import unchecked


def house(text, extends="roulette-single-zero"):
    return logs.house(text, extends)


def check(script, book=None):
    return logs.check(script, book, game="roulette")


def found(script, book=None):
    return logs.found(script, book, game="roulette")


def message(script, book=None):
    (finding,) = check(script, book).findings
    return finding.message


THREE_ZEROS = "play: {zeros: 3}\nwagers: {top_line: {offered: no}}"


def test_the_edges_are_the_published_ones():
    assert set(edges(load_rulebook("roulette-single-zero")).values()) == {Fraction(1, 37)}
    double = edges(load_rulebook("roulette-double-zero"))
    assert double.pop("top_line") == Fraction(3, 38)
    assert set(double.values()) == {Fraction(1, 19)}
    french = edges(load_rulebook("roulette-french"))
    assert {french.pop(name) for name in ("red", "black", "odd", "even", "low", "high")} == {Fraction(1, 74)}
    assert set(french.values()) == {Fraction(1, 37)}


def test_the_edges_follow_a_house():
    assert set(edges(house(THREE_ZEROS, "roulette-double-zero")).values()) == {Fraction(1, 13)}
    assert edges(house("play: {even_money_on_zero: loses_half}", "roulette-double-zero"))["red"] == Fraction(1, 38)
    short_splits = edges(house("wagers: {split: {pays: 16 to 1}}"))
    assert [short_splits[name] for name in ("split", "tiers", "finale")] == [Fraction(share, 37) for share in (3, 3, 1)]


@pytest.mark.parametrize("name", ["roulette-single-zero", "roulette-double-zero", "roulette-french"])
def test_nothing_shipped_is_shown_as_law(name):
    assert {value.basis for value in load_rulebook(name).values.values()} == {"assumed"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("play: {zeros: 2}", "A wheel with two zeros has no Voisins"),
        ("play: {even_money_on_zero: en_prison}", "Houses differ"),
        ("play: {prisoner_on_zero: stays}", "No wager goes to prison"),
        ("wagers: {snake: {play: {mechanic: outside}, pays: 2 to 1}}", "Roulette has no Snake"),
        ("wagers: {tiers: {pays: 2 to 1}}", "paid as the wagers where they lie"),
        ("wagers: {straight: {pays: {17: 40 to 1}}}", "one price"),
        ("stake: {outside: {least: 10, most: 5}}", "at least 10.00 and at most 5.00"),
    ],
)
def test_a_rulebook_that_cannot_be_played_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        house(text)


def test_the_three_zeros_differ():
    book = house(THREE_ZEROS, "roulette-double-zero")
    bets = "bet A straight:000 1; bet B straight:00 1; bet C split:0-000 1; bet D neighbours:00 5"
    assert found(f"{bets}; spin 000; pay A - 35; take B; pay C - 17; pay D - 31", book) == []


def test_a_pocket_that_the_wheel_lacks_is_one_finding_and_its_wagers_are_not_checked():
    result = check("bet A red 5; spin 00; take A red; spin 000; spin 00; bet A red 5; spin 1; pay A red 6")
    assert [finding.code for finding in result.findings] == ["table_nonconforming", "overpaid"]
    assert "may have the wrong rulebook" in result.findings[0].message
    assert unchecked(result) == {"pocket": 1, "limits": 2}


def test_a_shape_of_another_wheel_is_not_permitted():
    (finding,) = check("bet A split:00-2 5; spin 2; pay A split:00-2 85").findings
    assert (finding.code, finding.spot, finding.number, finding.effect) == ("wager_not_permitted", "00-2", None, 8500)
    assert "not on the layout of this wheel" in finding.message
    double = load_rulebook("roulette-double-zero")
    assert found("bet A corner:0-1-2-3 5; bet B tiers 6", double) == ["wager_not_permitted"] * 2


STACK = "bet A straight:5 {}; bet A split:5-8 {}; bet A corner:1-5 {}; spin 5; pay A - 100"


@pytest.mark.parametrize(
    ("script", "working"),
    [
        (STACK.format(2, 3, 1), "2 straight up, 3 splits and 1 corner make 129."),
        (STACK.format(10, 15, 5), "2 straight up, 3 splits and 1 corner make 129; at 5.00 each, that is 645.00."),
        ("setup chip_value 2 player=A;" + STACK.format(4, 6, 2), "1 corner make 129; at 2.00 each, that is 258.00."),
        ("bet A voisins 9; spin 2; pay A - 14", "2 streets make 22, less 7 that lost leaves 15."),
        ("bet A orphelins 5; bet A straight:17 1; spin 17; take A; pay A - 68", "1 straight up and 2 splits make 69."),
    ],
)
def test_a_finding_works_the_stack_as_a_dealer_does(script, working):
    assert message(script).endswith(working)


CALLED = "bet A voisins 9; spin 2"


@pytest.mark.parametrize(
    ("script", "findings"),
    [
        (f"{CALLED}; pay A voisins 22", ["overpaid +7.00"]),
        (f"setup settlements wins; {CALLED}; pay A voisins 22", []),
        (f"{CALLED}; take A; pay A voisins 15", ["underpaid -7.00"]),
        (f"{CALLED}; take A voisins", ["win_not_paid -22.00"]),
        (f"{CALLED}; take A voisins 9", ["wrongly_taken -24.00"]),
        (f"{CALLED}; take A voisins; return A voisins; pay A - 22", []),
        (f"{CALLED}; take A - 6; pay A - 22", ["loss_not_taken +1.00"]),
        (f"{CALLED}; pay A voisins 15 value=stays; spin 1; take A voisins 9", []),
        ("bet A voisins 10; spin 2; take A; pay A - 23", ["stake_units"]),
        ("bet A voisins ?; bet A red 5; spin 2; take A - 12; pay A - 22", []),
        (
            "spin 2; bet A voisins 9 item=late; pay A - 15; spin 1",
            ["wager_out_of_turn", "paid_without_wager +15.00"],
        ),
    ],
)
def test_a_call_bet(script, findings):
    assert found(script) == findings


def test_half_back():
    french = load_rulebook("roulette-french")
    assert found("bet A red 10; spin 0; take A red 5 value=stays; spin 1; pay A red 5", french) == []
    assert found("bet A red 10; spin 0; take A red; pay A red 5", french) == []
    assert found("bet A red 5; bet B red 5; spin 0; take A red 2.50; take B red 3", french) == []
    assert found("bet A red 10; bet A dozen:1 5; spin 0; take A - 10", french) == []
    assert found("bet A red 10; spin 0; take A red", french) == ["wrongly_taken -5.00"]


def test_a_cap_is_found_and_does_not_ride_on():
    script = "bet A straight:5 1; spin 5; bet A straight:5 2 item=late; pay A - 105; spin 5"
    assert found(script) == ["wager_out_of_turn", "overpaid +70.00"]
    assert found("bet A red 5 item=late; spin 1; pay A red 5") == ["wager_out_of_turn"]


def test_a_correction_and_a_gap():
    (finding,) = check("bet A straight:5 1; spin 5; pay A - 30; spin 1; adjust A 5").findings
    assert finding.corrected
    assert found("bet A red 5; gap; spin 1; pay A - 70; spin 1; pay A - 70") == ["paid_without_wager +70.00"]


def test_a_record_of_winners_may_sweep_chips_that_it_does_not_show():
    result = check("setup wagers winners; bet A straight:5 1; spin 5; take A; take B - 9; take C red 5; pay A - 34")
    assert [finding.code for finding in result.findings] == ["underpaid"]
    assert unchecked(result) == {"losers": 1, "limits": 1}


SPREAD = "bet A straight:5 2; bet A split:8-9 3"
LIMITS = "stake: {inside: {least: 10, most: 20}, outside: {least: 25, most: 500}}"
POSTED = (
    "setup minimum 10 wager=inside; setup maximum 20 wager=inside; "
    "setup minimum 25 wager=outside; setup maximum 500 wager=Outside"
)


@pytest.mark.parametrize(
    ("bets", "limit"),
    [
        (f"{SPREAD}; bet A neighbours:9 5; bet A red 25; bet B tiers 120", None),
        (f"{SPREAD}; bet A red 25", 10),
        (f"{SPREAD}; bet A corner:1-5 5; remove A straight:5", 10),
        (f"{SPREAD}; bet A corner:1-5 ?", None),
        (f"gap; {SPREAD}", None),
        (f"setup wagers winners; {SPREAD}", None),
        ("bet dealers straight:5 1", None),
        ("bet A straight:5 21", 20),
        ("bet A voisins 99", 20),
        ("bet A dozen:1 20", 25),
        ("bet A red 501", 500),
    ],
)
def test_limits_inside_and_outside_whether_posted_or_in_the_rulebook(bets, limit):
    script = f"setup settlements some; {bets}; spin 36"
    for result in (check(f"{POSTED}; {script}"), check(script, house(LIMITS))):
        expected = [("stake_outside_limits", limit * 100)] if limit else []
        assert [(finding.code, finding.expected) for finding in result.findings] == expected


def test_a_table_s_minimum_is_on_the_inside_total_and_a_wager_s_own_is_on_each():
    assert found(f"setup minimum 5; {SPREAD}; spin 36; take A") == []
    assert "came to 5.00, which is under the minimum of 6.00" in message(f"setup minimum 6; {SPREAD}; spin 36; take A")
    assert message(f"setup minimum 3 wager=straight; {SPREAD}; spin 36; take A").startswith("Straight Up 5 for 2.00")


def test_the_manual_s_examples():
    page = (Path(__file__).parents[3] / "docs/roulette.md").read_text()
    log, working, rulebook = (re.search(f"```{kind}\n(.*?)```", page, re.DOTALL)[1] for kind in ("csv", "text", "yaml"))
    (finding,) = check_session(read_log(log.encode())[0]).findings
    assert finding.effect == -4500
    assert finding.message.endswith(working.strip())
    assert edges(parse_rulebook(rulebook))["red"] == Fraction(1, 26)
