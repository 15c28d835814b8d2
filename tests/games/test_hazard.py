from pathlib import Path

import pytest

from games import InputError, load_rulebook
from tests.logs import check, found, unchecked

STAKES = "bet A caster 30; bet B against 10; knock;"

CASES = {
    "a void throw is not the first throw": ("bet A caster 30; no_roll; bet B against 10; knock; roll total=7", []),
    "the next round's stakes come before this one is settled": (
        STAKES + "roll total=7; roll total=7;" + STAKES + "pay A caster 10; take B against",
        [],
    ),
    "a stack and a sweep": (STAKES + "roll total=7; roll total=2; take A; pay B - 10", []),
    "a caster with nobody against wins nothing": ("bet A caster 30; knock; roll total=7; roll total=7", []),
    "a second caster": ("bet A caster 30; bet C caster 5", ["wager_out_of_turn"]),
    "an unread stake hides only what hangs on it": (
        "bet A caster 30; bet B against ?; bet C against 5; knock; roll total=7; roll total=2; take A caster 99;"
        "pay C against 6",
        ["overpaid +1.00"],
    ),
    "limits cover both wagers": (
        "setup minimum 20; setup maximum 25;" + STAKES + "roll total=7",
        ["stake_outside_limits", "stake_outside_limits"],
    ),
    "a round that resumes after a gap is not judged, and the next one is": (
        STAKES + "roll total=7; gap; standing A caster 30; standing B against 10; roll total=6; pay A caster 10;"
        "take B against;" + STAKES + "roll total=7; roll total=7; pay A caster 11; take B against;"
        "roll total=2; pay B against 5",
        ["overpaid +1.00", "paid_without_wager +5.00"],
    ),
}


@pytest.mark.parametrize(("script", "expected"), CASES.values(), ids=CASES)
def test_play(script, expected):
    assert found(script, game="hazard") == expected


@pytest.mark.parametrize(("total", "basis"), [(2, "description"), (11, "assumed")])
def test_a_mended_cell_is_never_shown_as_the_description(total, basis):
    (finding,) = check(STAKES + f"roll total=6; roll total={total}; pay B against 10", game="hazard").findings
    assert finding.basis == basis
    assert finding.message == (
        f"Caster for 30.00 lost on a throw of {total} as an out on a main of 6, against stakes of 10.00, "
        "so 10.00 was to be taken; nothing was taken."
    )


def test_a_record_with_no_knocks_is_incomplete():
    assert unchecked(check("bet A caster 5; roll total=7", game="hazard")) == {"knock": 1}


def test_the_description_read_literally_is_refused_with_each_clash_and_gap():
    with pytest.raises(InputError) as error:
        load_rulebook(Path(__file__).parents[2] / "docs/hazard-as-described.yaml")
    assert sorted(problem.message for problem in error.value.problems) == sorted(
        [f"On a main of {main}, a throw of 11 has no result." for main in (5, 6, 8, 9)]
        + [f"On a main of {main}, a throw of 12 is a nick and an out, and can be only one." for main in (6, 8)]
        + ["On a main of 7, a throw of 12 has no result."]
    )
