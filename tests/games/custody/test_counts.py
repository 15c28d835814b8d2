from datetime import datetime

from tests.custody_logs import ZONE, breaches, checked

STORE = "1 receive A kind=dice; 1 receive B kind=dice; 1 receive C kind=dice; 1 receive K kind=cards;"  # to line 5


def count(hour, found, kind="dice"):
    return f"{hour} count kind={kind} count={found};"


def test_only_sets_of_the_kind_that_are_in_store_are_expected():
    script = (
        f"{STORE} {count(1, 3)} {count(1, 1, 'cards')} 2 issue A; {count(2, 2)} 3 return A; {count(3, 3)}"
        f"4 hold B; {count(4, 2)} 5 release B; 5 collect C; {count(5, 2)} 6 cancel A; 6 receive B; {count(6, 1)}"
    )
    result = checked(script)
    assert ([found.expected for found in result.counts], result.breaches) == ([3, 1, 2, 3, 2, 2, 1], [])


def test_a_count_comes_before_a_later_row_of_the_same_minute():
    assert breaches(STORE + count(2, 3) + "2 issue A") == []


def test_one_missing_set_is_one_breach_until_the_difference_changes():
    result = checked(STORE + count(2, 2) + "3 issue A;" + count(4, 1) + count(5, 0) + count(6, 2) + count(7, 0))
    assert [found.repeats for found in result.counts] == [None, 6, None, None, None]
    assert [breach.line for breach in result.breaches] == [6, 9, 11]
    assert result.breaches[1].sentence(ZONE) == (
        "The count found 0 sets of dice in store, and the log has 2: 2 fewer. The count before it had 1 fewer."
    )


def test_sets_of_no_stated_kind_excuse_only_a_difference_that_they_could_make():
    assert [gap.check for gap in checked(STORE + "1 receive X;" + count(2, 4)).not_checked] == ["count_differs"]
    assert breaches(STORE + "1 receive X;" + count(2, 4)) == []
    assert breaches(STORE + "1 receive X;" + count(2, 5)) == ["count_differs 7"]


def test_the_next_count_is_due_by_the_interval_of_its_kind():
    dice, cards = checked(STORE + count(30, 3)).counts_due
    assert (dice.due, cards.due) == (datetime(2026, 9, 2, 23, 59, 59, tzinfo=ZONE), None)
