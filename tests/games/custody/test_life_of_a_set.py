"""Correct handling draws no breach, and one mistake draws one."""

import json
from datetime import datetime, timedelta

import pytest

from games.custody.life import judge_set
from games.custody.rules import Rules
from games.jurisdictions.library import shipped
from games.jurisdictions.model import Timeline
from tests.custody_logs import READY, ZONE, breaches, checked, entries_of, rules_of

PLAYED = READY + "4 in_play A T1; 12 withdraw A; 13 collect A;"  # to line 7; it is due by hour 192, less a second
LATER = "; 900 receive Z kind=dice"

CORRECT = {
    "a whole life": PLAYED + "30 cancel A",
    "exactly 24 hours": READY + "4 in_play A T1; 28 withdraw A",
    "cancelled late on the seventh day": PLAYED + "191.99 cancel A",
    "collected with no withdrawal": READY + "4 in_play A T1; 12 collect A; 100 cancel A" + LATER,
    "cancelled at the table": READY + "4 in_play A T1; 12 cancel A" + LATER,
    "returned unused and issued again": READY + "5 return A; 50 issue A; 51 inspect A; 52 in_play A T1",
    "scanned twice": READY + "4 in_play A T1; 4.01 in_play a t1; 12 withdraw A; 12 withdraw A",
    "held while in play": READY + "4 in_play A T1; 10 hold A" + LATER,
    "held, and then lifted and collected": READY + "4 in_play A T1; 10 hold A; 11 withdraw A; 12 collect A" + LATER,
    "held after collection": PLAYED + "20 hold A; 800 cancel A" + LATER,
    "released, with the time that it had left": PLAYED + "190 hold A; 400 release A; 401.9 cancel A",
    "held in store, and then played with": "1 receive A kind=dice; 2 hold A; 50 release A; 51 issue A; 52 inspect A;"
    "53 in_play A T1",
    "a number that comes round again": PLAYED + "30 cancel A; 90 receive A; 91 issue A; 92 inspect A; 93 in_play A T2",
    "all in one minute": "1 receive A kind=dice; 1 issue A; 1 inspect A; 1 in_play A T1",
    "rows out of order": "4 in_play A T1; 2 issue A; 12 withdraw A; 1 receive A kind=dice; 3 inspect A",
    "25 hours by the clock, in spring": READY.replace("1 ", "2026-03-01T01:00 ")
    .replace("2 ", "2026-03-01T02:00 ")
    .replace("3 ", "2026-03-01T03:00 ")
    + "2026-03-07T12:00 in_play A T1; 2026-03-08T13:00 withdraw A",
}

MISTAKES = {
    "never received": ("2 issue A; 3 inspect A; 4 in_play A T1; 9 withdraw A", "set_unknown 2"),
    "first seen on the table": ("4 in_play A T1; 9 withdraw A; 10 collect A", "set_unknown 2"),
    "received late": ("2 issue A; 3 inspect A; 3.5 receive A kind=dice; 4 in_play A T1", "set_unknown 2"),
    "not inspected": ("1 receive A kind=dice; 2 issue A; 4 in_play A T1; 5 in_play A T1", "set_not_inspected 4"),
    "inspected before its issue": ("1 receive A; 2 inspect A; 3 issue A; 4 in_play A T1", "set_not_inspected 5"),
    "inspected only on an earlier issue": (READY + "4 return A; 5 issue A; 6 in_play A T1", "set_not_inspected 7"),
    "moved": (READY + "4 in_play A T1; 6 in_play A T2; 9 withdraw A T2" + LATER, "set_in_two_places 6"),
    "used when the table reopens": (READY + "4 in_play A T1; 6 withdraw A; 9 in_play A T1", "set_reused 7"),
    "used after collection": (PLAYED + "150 in_play A T2; 160 collect A; 300 cancel A", "set_reused 8"),
    "used after cancelling": (PLAYED + "14 cancel A; 15 issue A; 16 inspect A; 17 in_play A T1", "set_reused 11"),
    "used, and put back in store": (
        READY + "4 in_play A T1; 5 return A; 6 issue A; 7 inspect A; 8 in_play A T1",
        "set_reused 9",
    ),
    "used after a hold": (READY + "4 in_play A T1; 5 hold A; 6 release A; 7 in_play A T1", "set_reused 8"),
    "a minute over": (READY + "4 in_play A T1; 28.02 withdraw A", "set_too_long_in_play 5"),
    "never withdrawn": (READY + "4 in_play A T1" + LATER, "set_too_long_in_play 5"),
    "a second scan is no new start": (
        READY + "4 in_play A T1; 20 in_play A T1; 30 withdraw A",
        "set_too_long_in_play 5",
    ),
    "held too late": (READY + "4 in_play A T1; 29 hold A; 30 withdraw A", "set_too_long_in_play 5"),
    "24 hours by the clock, in autumn": (
        READY + "2026-10-31T12:00 in_play A T1; 2026-11-01T12:00 withdraw A",
        "set_too_long_in_play 5",
    ),
    "cancelled on the eighth day": (PLAYED + "192 cancel A", "set_not_cancelled 7"),
    "never cancelled": (PLAYED + LATER, "set_not_cancelled 7"),
    "collected again": (PLAYED + "100 collect A; 200 cancel A", "set_not_cancelled 7"),
    "held once overdue": (PLAYED + "200 hold A; 300 release A; 400 cancel A", "set_not_cancelled 7"),
    "released and forgotten": (PLAYED + "190 hold A; 400 release A; 402.1 cancel A", "set_not_cancelled 7"),
    "no witness": ("1 receive A kind=dice witness=", "witness_missing 2"),
    "a dash for a witness": ("1 receive A kind=dice; 2 issue A witness=-", "witness_missing 3"),
    "one's own witness": ("1 receive A; 2 issue A; 3 inspect A witness=s-1; 4 in_play A T1", "witness_missing 4"),
    "a witness alone": ("1 receive A kind=dice staff=", "witness_missing 2"),
}


@pytest.mark.parametrize("name", CORRECT)
def test_correct_handling_draws_nothing(name):
    assert breaches(CORRECT[name]) == []


@pytest.mark.parametrize("name", MISTAKES)
def test_one_mistake_draws_one_breach(name):
    script, expected = MISTAKES[name]
    (breach,) = checked(script).breaches
    assert f"{breach.code} {breach.line}" == expected
    assert "et A " in breach.sentence(ZONE)
    assert json.loads(json.dumps(breach.facts)) == breach.facts


def test_time_alone_makes_a_breach_just_after_it_is_due_and_later_entries_keep_its_identity():
    entries = entries_of(READY + "4 in_play A T1; 40 withdraw A")
    due = judge_set(entries[:-1], rules_of(), entries[3].time).due
    assert due == datetime(2026, 6, 2, 4, tzinfo=ZONE)
    assert judge_set(entries[:-1], rules_of(), due).breaches == []

    overdue = judge_set(entries[:-1], rules_of(), due + timedelta(seconds=1))
    (ended,) = judge_set(entries, rules_of(), entries[-1].time).breaches
    assert (overdue.due, overdue.breaches[0].identity, overdue.breaches[0].time) == (None, ended.identity, due)
    assert ended.sentence(ZONE) == (
        "Set A was in play at table T1 for 36 hours, from 2026-06-01 04:00. The most allowed is 24 hours."
    )


def test_a_clock_keeps_the_jurisdiction_in_force_when_it_started():
    entries = entries_of(READY + "4 in_play A T1; 40 withdraw A; 41 collect A; 500 cancel A")
    change = datetime(2026, 6, 1, 10, tzinfo=ZONE)
    timeline = Timeline(shipped("maryland"), ((change, shipped("indiana")),))
    life = judge_set(entries, Rules(timeline.at, ZONE), entries[-1].time)
    assert [(breach.code, breach.jurisdiction) for breach in life.breaches] == [("set_too_long_in_play", "maryland")]
    assert [gap.reason for gap in life.not_checked] == [
        "The time to cancel for dice is not set in the jurisdiction 'Indiana'."
    ]


@pytest.mark.parametrize(
    ("jurisdiction", "step", "cited"),
    [
        ("maryland", "1 receive A kind=dice witness=", ("COMAR 36.05.02.13", "regulator")),
        ("maryland", "1 receive A kind=dice; 2 issue A witness=", ("COMAR 36.05.02.13", "assumed")),
        ("maryland", "1 receive A kind=cards witness=", ("", "assumed")),
        ("maryland", "1 receive A witness=", ("", "assumed")),
        ("michigan", "1 receive A kind=dice witness=", ("", "assumed")),
    ],
)
def test_only_a_rule_for_that_kind_and_step_is_cited(jurisdiction, step, cited):
    (breach,) = checked(step, jurisdiction).breaches
    assert (breach.rule, breach.basis) == cited


@pytest.mark.parametrize(
    ("script", "jurisdiction", "reason"),
    [
        (READY.replace("dice", "cards") + "4 in_play A T1" + LATER, "maryland", "time in play for cards is not set"),
        (READY.replace("kind=dice", "") + "4 in_play A T1" + LATER, "maryland", "whether the set is dice or cards"),
        (READY + "4 in_play A T1; 5 in_play A", "example", "names no table"),
        (READY + "4 in_play A T1; 5 withdraw A" + LATER, "example", "never collected"),
        ("1 receive A kind=dice; 3 inspect A; 4 in_play A T1", "example", "no issue on record"),
        ("1 receive A kind=dice; 3000 receive B kind=dice", "example", "count of dice is overdue"),
    ],
)
def test_what_cannot_be_judged_is_not_checked(script, jurisdiction, reason):
    result = checked(script, jurisdiction)
    (gap,) = result.not_checked
    assert (result.breaches, reason in gap.reason) == ([], True)


def test_a_figure_that_is_the_same_for_both_kinds_needs_no_kind():
    assert breaches(READY.replace("kind=dice", "") + "4 in_play A T1; 30 withdraw A") == ["set_too_long_in_play 5"]
