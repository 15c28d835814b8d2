"""What a log cannot show is neither a breach nor clean."""

from itertools import permutations

import pytest

from games.custody import gaps
from games.custody.checking import USED
from games.custody.uses import Use
from tests.custody_logs import READY, ZONE, breaches, checked, entries_of

WITHDRAWN = READY + "4 in_play A T1; 12 withdraw A;"
LATER = "; 900 receive Z kind=dice"
IN_PLAY = gaps.TIMES_MISSING["set_too_long_in_play"]
TO_CANCEL = gaps.TIMES_MISSING["set_not_cancelled"]

LEFT_OPEN = {
    "used and returned": (WITHDRAWN + "13 return A", gaps.USED_AND_RETURNED),
    "returned from its table": (READY + "4 in_play A T1; 13 return A", gaps.USED_AND_RETURNED),
    "used, and issued again": (WITHDRAWN + "13 return A; 890 issue A" + LATER, gaps.NOT_COLLECTED),
    "returned, and cancelled a month on": (WITHDRAWN + "13 return A; 800 cancel A", gaps.CANCELLED_UNCOLLECTED),
    "issued and not seen again": (READY + LATER, gaps.UNSEEN),
    "withdrawn, but never put in play": (READY + "5 withdraw A", gaps.NO_START),
    "withdrawn at another table": (READY + "4 in_play A T1; 5 withdraw A T2", gaps.OTHER_TABLE),
    "collected at another table": (READY + "4 in_play A T1; 5 collect A T2", gaps.OTHER_TABLE),
    "held, and lifted at another table": (READY + "4 in_play A T1; 5 hold A; 6 withdraw A T2", gaps.OTHER_TABLE),
    "a day for each end": (READY + "2026-06-02 in_play A T1; 2026-06-03 withdraw A", IN_PLAY),
    "a day for the start": (READY + "2026-06-02 in_play A T1; 2026-06-03T20:00 withdraw A", IN_PLAY),
    "a day for the end": (READY + "4 in_play A T1; 2026-06-02 withdraw A", IN_PLAY),
    "a day for the hold": (READY + "4 in_play A T1; 2026-06-02 hold A", IN_PLAY),
    "a day for the last row": (READY + "4 in_play A T1; 2026-06-02 receive B kind=dice", IN_PLAY),
    "a day for the release": (
        WITHDRAWN + "13 collect A; 24 hold A; 2026-06-05 release A; 2026-06-12T12:00 cancel A",
        TO_CANCEL,
    ),
    "dates written as midnights": (
        "0 receive A kind=dice; 0 issue A; 0 inspect A; 0 in_play A T1; 24 withdraw A",
        IN_PLAY,
    ),
    "a run of ids": ("1 receive A1-A3 kind=dice", gaps.SEVERAL_SETS),
}
CLEAN = {
    "returned, and cancelled that week": WITHDRAWN + "13 return A; 100 cancel A" + LATER,
    "held for a month, and then cancelled": WITHDRAWN + "13 hold A; 800 release A; 810 cancel A",
    "a spare for a few days": READY + "100 return A" + LATER,
    "its table in small letters": READY + "4 in_play A T1; 5 withdraw A t1",
    "played within one day": READY + "2026-06-02 in_play A T1; 2026-06-02 withdraw A; 2026-06-02 collect A;"
    "2026-06-09 cancel A",
    "a date under another set's earlier time": READY + "8 in_play A T1; 6 receive B kind=dice; 2026-06-01 withdraw A",
    "a date under another set's later time": "1 receive A kind=dice; 9 receive B kind=dice; 2026-06-01 issue A;"
    "3 inspect A; 4 in_play A T1",
    "a date, newest first": "2026-06-02 withdraw A; 28 in_play A T1; 3 inspect A; 2 issue A; 1 receive A kind=dice",
    "returned and issued in one minute": READY + "5 issue A; 5 return A; 6 inspect A; 7 in_play A T1",
    "an id that comes round in one minute": WITHDRAWN + "13 receive A; 13 cancel A; 14 issue A; 15 inspect A;"
    "16 in_play A T1",
    "an id with dashes": "1 receive D-2026-12-1 kind=dice",
}
STILL_A_BREACH = {
    "collected and returned": (WITHDRAWN + "13 collect A; 14 return A" + LATER, "set_not_cancelled 7"),
    "two days apart": (READY + "2026-06-02 in_play A T1; 2026-06-04 withdraw A", "set_too_long_in_play 5"),
    "moved in one minute": (READY + "4 in_play A T1; 5 withdraw A T1; 5 in_play A T2", "set_reused 7"),
    "no inspection in any order": ("1 in_play A T1; 1 issue A; 1 receive A kind=dice", "set_not_inspected 2"),
    "inspected a minute late": ("1 receive A; 2 issue A; 3 in_play A T1; 3.02 inspect A", "set_not_inspected 4"),
    "dates keep their order": (
        "2026-06-01 receive A; 2026-06-01 issue A; 2026-06-01 in_play A T1; 2026-06-01 inspect A",
        "set_not_inspected 4",
    ),
    "blank times keep their order": (
        "1 receive A; 0 issue A time=; 0 in_play A T1 time=; 0 inspect A time=",
        "set_not_inspected 4",
    ),
}


@pytest.mark.parametrize("name", LEFT_OPEN)
def test_it_is_not_checked_and_its_set_is_named(name):
    script, gap = LEFT_OPEN[name]
    result = checked(script)
    assert result.breaches == []
    assert result.not_checked == [gap._replace(sets=(entries_of(script)[0].set_id,))]


@pytest.mark.parametrize("name", CLEAN)
def test_nothing_is_left_open(name):
    result = checked(CLEAN[name])
    assert (result.breaches, result.not_checked) == ([], [])


@pytest.mark.parametrize("name", STILL_A_BREACH)
def test_what_is_wrong_however_it_is_read_is_a_breach(name):
    script, expected = STILL_A_BREACH[name]
    assert breaches(script) == [expected]


def test_a_whole_life_at_one_time_is_clean_in_any_order():
    steps = ("receive A kind=dice", "issue A", "inspect A", "in_play A T1", "collect A")
    for order in permutations(steps):
        result = checked(";".join(f"1 {step}" for step in order))
        assert (result.breaches, result.not_checked, result.stock) == ([], [], {("dice", "collected"): 1})


def test_a_used_set_in_the_store_shows_as_used_and_a_count_expects_it():
    result = checked(WITHDRAWN + "13 return A; 14 receive B kind=dice; 15 count kind=dice count=2")
    assert (result.breaches, result.stock) == ([], {("dice", USED): 1, ("dice", "in_store"): 1})


def test_a_breach_states_no_time_that_the_log_lacks():
    (breach,) = checked(READY + "2026-06-02 in_play A T1; 2026-06-04T06:00 withdraw A").breaches
    assert "for at least 30 hours 1 second, from some time on 2026-06-02." in breach.sentence(ZONE)


def test_play_on_a_day_with_no_times_is_not_checked_and_play_on_another_day_is_a_breach():
    def with_play_at(time):
        moment = entries_of(f"{time} receive A")[0].time
        script = READY + "2026-06-02 in_play A T1; 2026-06-02 withdraw A"
        return checked(script, uses=[Use("A", "dice", "T1", 3, moment, moment, moment)])

    that_day = with_play_at("2026-06-02T20:00")
    assert that_day.breaches_in_play == []
    assert "at what time" in that_day.not_checked[0].reason
    assert len(with_play_at("2026-06-03T20:00").breaches_in_play) == 1
