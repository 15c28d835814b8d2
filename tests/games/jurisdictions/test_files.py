"""Reading, writing and comparing a jurisdiction's YAML."""

import re
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from games.jurisdictions.describing import diff
from games.jurisdictions.dumping import dump
from games.jurisdictions.holidays import read_holiday
from games.jurisdictions.library import load, shipped, shipped_names, shipped_text
from games.jurisdictions.parsing import parse
from games.jurisdictions.schema import SLOTS
from games.problems import InputError

MANUAL = Path(__file__).parents[3] / "docs" / "jurisdictions.md"


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("dispute: {}", 2, "Did you mean disputes?"),
        ("dice:\n  cancel_withn: 7 days", 3, "Did you mean cancel_within?"),
        ("dice:\n  cancel_within:\n    value: 7 days\n    bases: statute", 5, "Did you mean basis?"),
        ("dice:\n  cancel_within: 7", 3, "Write a period such as"),
        ("dice:\n  cancel_within: 0 days", 3, "Write a period such as"),
        ("dice:\n  cancel_within: at once", 3, "Write a period such as"),
        ("dice:\n  cancel_within: {rule: R 1}", 3, "Add value:"),
        ("dice:\n  not_reused: no", 3, "leave it out"),
        ("dice:\n  not_reused: yes\n  not_reused: yes", 4, "is repeated"),
        ("dice: 24 hours", 2, "Keys belong under 'dice'"),
        ("video:\n  basis: statute\n  keep: 7 days", 4, "A figure from the statute needs its rule."),
        ("video:\n  basis: law\n  keep: 7 days", 3, "assumed, house, regulator or statute"),
        ("video:\n  approval_after: 7 days", 3, "needs a time for which video is kept"),
        ("disputes:\n  threshold: 500", 3, "A threshold needs the time"),
        ("disputes:\n  tell_regulator: at once\n  threshold: 1.000", 4, "a sum of money"),
        ("calendar:\n  weekend:", 3, "or [] if every day"),
        ("calendar:\n  weekend: monday tuesday wednesday thursday friday saturday sunday", 3, "one business day"),
        ("calendar:\n  holidays:\n  - 2027-01-01\n  - 03/04/2027", 5, "its year first"),
        ("calendar:\n  holidays:\n  - 2027-02-30", 4, "no such day"),
        ("calendar:\n  holidays:\n  - 2027-01-01, 2027-12-25", 4, "more than one date"),
        ("calendar:\n  holidays:\n  - 2027-01-01: New Year", 4, "with no colon"),
    ],
)
def test_what_is_refused_names_its_line(text, line, said):
    with pytest.raises(InputError) as refused:
        parse(f"name: ours\n{text}\n")
    (problem,) = refused.value.problems
    assert problem.line == line
    assert said in problem.message


def test_figures_as_people_type_them():
    ours = parse(
        "name: ours\n"
        "disputes: {tell_regulator: At Once, threshold: '$1,000', patron_files: 1 Business Days}\n"
        "dice: {not_reused: True, longest_in_play: 8hours, basis: Assumed}\n"
        "calendar: {weekend: [Sunday, Friday], holidays: [2027-12-25, 2027-01-01 New Year, 2027-12-25]}"
    )
    assert [figure.text for figure in ours.figures] == ["at once", "1000.00", "1 business day", "8 hours", "yes"]
    assert {figure.basis for figure in ours.figures} == {"assumed"}
    assert ours.calendar.weekend == ("friday", "sunday")
    assert [str(holiday) for holiday in ours.calendar.holidays] == ["2027-01-01 New Year", "2027-12-25"]


@pytest.mark.parametrize("day", ["2027-07-05", "2027/7/5", "5 July 2027", "5 jul 2027", "July 5, 2027", "Jul 5 2027"])
def test_a_holiday_in_any_form_that_cannot_be_misread(day):
    assert read_holiday(f"{day}\tIndependence Day") == (date(2027, 7, 5), "Independence Day")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    file = tmp_path / "ours.yaml"
    file.write_text(shipped_text("michigan"), encoding, newline="\r\n")
    assert load(str(file)) == shipped("michigan")


@pytest.mark.parametrize("name", shipped_names())
def test_what_is_written_reads_back(name):
    assert parse(dump(shipped(name))) == shipped(name)


@pytest.mark.parametrize(
    "words", ["yes", "~", "3.10", "a: b # c", "- [x]", "&a *b", "'\"", "澳門 🎲", "long " * 39 + "line"]
)
def test_any_words_read_back(words):
    ours = replace(shipped("indiana"), regulator=words, note=words)
    assert parse(dump(ours)) == ours


def test_a_difference_shows_value_basis_and_holidays():
    old = parse("name: a\nvideo: {keep: 7 days}\ncalendar: {holidays: [2027-01-01, 2027-07-05]}")
    new = parse("name: a\nvideo: {keep: 7 days, rule: R 1, basis: statute}\ncalendar: {holidays: [2027-01-01]}")
    assert [(change.key, change.old, change.new) for change in diff(old, new)] == [
        ("video.keep", "7 days [assumed]", "7 days [R 1, the statute]"),
        ("calendar.holidays", "2027-07-05", "none"),
    ]


def test_the_manual_has_every_figure_and_an_example_that_reads():
    manual = MANUAL.read_text(encoding="utf-8")
    assert [slot.key for slot in SLOTS.values() if f"`{slot.name}`" not in manual] == []
    (example,) = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    assert parse(example).figure("disputes.answer_patron").text == "10 business days"
