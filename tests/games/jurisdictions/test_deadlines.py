"""What falls due after an incident, and what the patron is told, in each shipped jurisdiction."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from games.jurisdictions.appeal import appeal_of
from games.jurisdictions.deadlines import deadlines_of, not_set
from games.jurisdictions.library import load, shipped, shipped_names
from games.jurisdictions.parsing import parse

ZONE = ZoneInfo("America/Detroit")
OCCURRED = datetime(2026, 3, 6, 22, tzinfo=ZONE)  # a Friday, before summer time begins
NOTIFIED = datetime(2026, 3, 9, 10, tzinfo=ZONE)


def deadlines(jurisdiction, kind="dispute", amount=50_000):
    if isinstance(jurisdiction, str):
        jurisdiction = load(jurisdiction)
    found = deadlines_of(jurisdiction, kind=kind, occurred=OCCURRED, notified=NOTIFIED, amount=amount, zone=ZONE)
    return {deadline.name: deadline for deadline in found}


def due(*arguments, **options):
    found = deadlines(*arguments, **options)
    return {name: f"{deadline.due.astimezone(ZONE):%m-%d %H:%M}" for name, deadline in found.items()}


def letter(name, amount=50_000):
    return " ".join(appeal_of(shipped(name), occurred=OCCURRED, amount=amount, zone=ZONE).sentences())


def test_michigan():
    assert due("michigan") == {
        "answer_patron": "03-23 23:59",
        "keep_video": "06-04 23:59",
        "patron_gives_notice": "03-16 23:59",
        "patron_files": "04-03 23:59",
    }
    found = deadlines("michigan")
    assert (found["answer_patron"].rule, found["answer_patron"].basis) == ("R 432.11502", "regulator")
    assert found["patron_files"].basis == "assumed"
    assert [lack.name for lack in not_set(shipped("michigan"), "dispute")] == ["tell_regulator"]


@pytest.mark.parametrize(
    ("amount", "owed"),
    [
        (50_000, ["tell_regulator"]),
        (49_999, ["tell_patron_of_right"]),
        (0, ["tell_patron_of_right"]),
        (None, ["tell_regulator", "tell_patron_of_right"]),
    ],
)
def test_mississippis_threshold(amount, owed):
    assert due("mississippi", amount=amount) == dict.fromkeys(owed, "03-09 10:00")
    for deadline in deadlines("mississippi", amount=amount).values():
        assert deadline.basis == "statute"
        assert ("The amount is not known" in " ".join(deadline.notes)) == (amount is None)


def test_indiana():
    assert due("indiana") == {"keep_video": "05-05 23:59", "patron_files": "03-13 23:59"}
    assert due("indiana", "cheating") == {"keep_video": "05-05 23:59"}
    assert due("indiana", "other") == {"keep_video": "03-13 23:59"}
    assert deadlines("indiana")["keep_video"].needs_approval
    assert "No holidays are listed" in deadlines("indiana")["patron_files"].notes[0]
    other = deadlines("indiana", "other")["keep_video"]
    assert not other.needs_approval
    assert "it is kept for 60 days" in other.notes[0]


def test_maryland_borrows_nothing():
    assert due("maryland") == {}
    lacking = [lack.name for lack in not_set(shipped("maryland"), "dispute")]
    assert lacking == ["tell_regulator", "answer_patron", "keep_video", "patron_files"]
    assert not any(shipped("maryland").custody("cards"))
    dice = shipped("maryland").custody("dice")
    assert [figure.key for figure in dice if figure.is_law] == ["dice.receive_witnessed"]
    assert (dice.longest_in_play.text, dice.cancel_within.text, dice.count_every.text) == (
        "24 hours",
        "7 days",
        "3 months",
    )


def test_the_example_is_wholly_assumed_and_every_shipped_one_is_partial():
    example = shipped("example")
    assert {figure.basis for figure in example.figures} == {"assumed"}
    borrowed = [*shipped("maryland").figures, *shipped("michigan").figures, *shipped("mississippi").figures]
    expected = {figure.key: figure.text for figure in borrowed} | {"cards.longest_in_play": "24 hours"}
    assert {figure.key: figure.text for figure in example.figures} == expected
    assert shipped_names() == ["example", "indiana", "maryland", "michigan", "mississippi"]
    for name in shipped_names():
        assert "partial, and must be held against the current text" in shipped(name).note


@pytest.mark.parametrize("kind", ["cheating", "discrepancy", "other"])
def test_other_kinds_owe_a_patron_nothing(kind):
    assert list(due("example", kind)) == ["keep_video"]


def test_a_report_of_cheating_does_not_fall_away():
    ours = parse("name: ours\nincidents: {report_cheating: 24 hours}")
    assert due(ours, "cheating") == {"tell_regulator": "03-10 10:00"}
    assert not deadlines(ours, "cheating")["tell_regulator"].falls_away
    assert due(ours, "discrepancy") == due(ours, "dispute") == {}


def test_what_can_be_missed_and_when():
    found = deadlines("example", amount=None)
    midnight = datetime(2026, 3, 24, tzinfo=ZONE)
    assert {name: found[name].missed_after for name in found if found[name].missed_after} == {
        "tell_regulator": NOTIFIED + timedelta(hours=1),
        "answer_patron": midnight - timedelta(microseconds=1),
    }


def test_a_duty_is_no_more_law_than_its_threshold():
    ours = parse("name: a\ndisputes: {tell_regulator: {value: at once, rule: R 1, basis: statute}, threshold: 100}")
    assert deadlines(ours)["tell_regulator"].basis == "assumed"
    assert not appeal_of(ours, occurred=OCCURRED, amount=50_000, zone=ZONE).regulator_told.is_law


def test_video_is_kept_for_the_longer_period():
    assert due(parse("name: a\nvideo: {keep: 30 days, keep_errors: 10 days}")) == {"keep_video": "04-05 23:59"}


def test_a_letter_states_only_law_as_law():
    assert "must be filed within 5 business days of the incident, which is by 13 March 2026 (68 IAC" in letter(
        "indiana"
    )
    assert "by 3 April 2026. We have not confirmed that limit" in letter("michigan")
    assert "It has a form" in letter("michigan")
    assert "You have the right to ask it to investigate (Code 75-76-159)." in letter("mississippi", 49_999)
    assert "We must tell it" in letter("mississippi")
    assert "There may be a time limit" in letter("maryland")
    for amount in (1, 50_000, None):
        assert not {"must", "right"} & set(letter("example", amount).split())
