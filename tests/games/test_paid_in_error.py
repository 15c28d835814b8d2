"""Payments that name no wager, for chips that lost, were in prison or went down late."""

import pytest
from msgspec.structs import replace

from games import load_rulebook
from tests.games.test_recording_roulette import FRENCH, Recording
from tests.logs import check, found, house

SIC_BO = load_rulebook("sic-bo")
PRISON = house("play: {even_money_on_zero: en_prison, prisoner_on_zero: stays}", FRENCH.name)


def told(result):
    return [(finding.code, finding.effect, finding.message) for finding in result.findings]


@pytest.mark.parametrize(
    ("book", "typed", "stack", "named", "effect"),
    [
        (SIC_BO, "444; 1b100", "1=100", "1 b=100", 200_00),
        (SIC_BO, "444; 1b100", "1=90", "1 b=90", 190_00),
        (SIC_BO, "444; 1b100; 1a1", "1=130", "1 b=100; 1 a=30", 200_00),
        (FRENCH, "3v5; 17/20; 3 n20 2", "3=70", "3 n20=70", 360_00),
        (FRENCH, "3v5; 17/20; 3 n20 2; 3d1", "3=87", "3 n20=70; 3=17", 360_00),
        (FRENCH, "3v5; 17/20; 3 n20 2; 3 n20-23 1", "3=87", "3 n20=70; 3 n20-23=17", 450_00),
        (PRISON, "1v5; 0; 1r4; 3", "1=4", "1 r=4", 20_00),
    ],
)
def test_a_stack_that_pays_a_loser_is_judged_as_if_it_named_it(book, typed, stack, named, effect):
    recording = Recording(f"{typed}; {stack}", book)
    assert told(recording.result()) == told(Recording(f"{typed}; {named}", book).result())
    assert sum(amount for _, amount in recording.findings()) == effect
    assert "settlement" not in recording.not_checked()


@pytest.mark.parametrize(
    ("rows", "findings"),
    [
        ("pay A - 100; take A small", ["wrongly_paid +200.00"]),
        ("pay A - 100; take A - 7", ["wrongly_paid +200.00"]),
        ("pay A - 100; take A", ["paid_without_wager +100.00"]),
        ("pay A - 100; take A - 107", ["paid_without_wager +100.00"]),
        ("pay A - 100; take A small; take A big", ["paid_without_wager +100.00"]),
    ],
)
def test_a_loser_that_was_taken_was_not_paid(rows, findings):
    assert found(f"bet A big 100; bet A small 7; roll 4 4 4; {rows}", game="sic_bo") == findings


def test_a_losers_stake_is_not_added_on_a_guess():
    no_takes = "setup settlements wins; bet A black 10; bet A red 5; spin 17; pay A - 15"
    assert found(no_takes, game="roulette") == ["overpaid +5.00"]
    either = "setup settlements wins; bet A straight:1 2; bet A straight:2 2; spin 17; pay A - 70"
    assert found(either, game="roulette") == ["paid_without_wager +70.00"]


def test_craps_reports_such_a_stack_as_a_whole():
    assert sorted(found("bet A field 10; roll 3 4; pay A - 10")) == [
        "loss_not_taken +10.00",
        "paid_without_wager +10.00",
    ]


@pytest.mark.parametrize("payment", ["1=70", "1 n32=70"])
def test_the_payment_of_a_past_post_names_it(payment):
    _, paid = Recording(f"1v5; 32; 1 n32 2 past; {payment}").result().findings
    assert (paid.effect, paid.wagers) == (350_00, ["Straight Up 32"])
    assert paid.message == "Straight Up 32 for 10.00 went down after a spin of 32, so nothing was due; 350.00 was paid."


def test_and_so_does_a_stack_that_has_other_winners():
    _, paid = Recording("1v5; 32; 1s1; 1 n32-33 1 past; 1=52").result().findings
    assert paid.effect == 85_00
    assert paid.message.endswith("Nothing was due on Split 32-33 for 5.00, which went down after the result.")


@pytest.mark.parametrize(
    ("answer", "findings"),
    [(".", []), ("back", []), ("left", []), ("=4", [("wrongly_paid", 20_00)]), ("take", [("wrongly_taken", -20_00)])],
)
def test_a_freed_prisoner_is_asked_about(answer, findings):
    recording = Recording("1v5; 0; 1r4; 3", PRISON)
    assert recording.asked() == [("return", "Red", None)]
    assert "settlement" in recording.not_checked()
    recording.enter(answer)
    assert (recording.asked(), recording.findings()) == ([], findings)
    assert "settlement" not in recording.not_checked()
    assert not any("half back" in finding.rule for finding in recording.result().findings)


def test_one_that_was_not_seen_stays_unchecked():
    recording = Recording("1v5; 0; 1r4; 3; ,", PRISON)
    assert (recording.asked(), "settlement" in recording.not_checked()) == ([], True)


@pytest.mark.parametrize(
    ("rows", "spin"),
    [
        ("bet A red 5; spin 23; pay A red 5", 2),
        ("bet A red 5; no_spin; spin 23; pay A red 5", 2),
        ("bet A straight:4 5; spin 23; take A", 2),
        ("bet A red 10 item=late; spin 23; pay A red 10", 2),
        ("bet A red 10 item=verbal; spin 23; pay A red 10", 2),
        ("bet A top_line 10; spin 23; take A top_line", 2),
        ("bet A black 10 item=late; pay A black 10; spin 23", 1),
        ("bet A red 10 item=late; gap; spin 23", 1),
    ],
)
def test_a_finding_about_a_bet_is_of_the_spin_that_it_was_for(rows, spin):
    findings = check(f"setup minimum 10; spin 8; {rows}", game="roulette").findings
    assert {finding.roll for finding in findings} == {spin}


def test_a_stack_does_not_say_whether_the_loser_was_taken():
    recording = Recording("444; 1b100; 1=100", SIC_BO)
    (question,) = recording.table.questions()
    assert (question.row.kind, question.label) == ("take", "Big")
    assert recording.findings() == [("wrongly_paid", 200_00)]
    recording.typed.append(replace(question.row, line=recording.typed[-1].line + 1))
    assert recording.findings() == [("paid_without_wager", 100_00)]  # the house has the stake
