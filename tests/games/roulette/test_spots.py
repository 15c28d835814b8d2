from collections import Counter

import pytest

from games import InputError, read_log
from games.roulette.call_bets import wagers_of
from games.roulette.layout import spots_of
from games.roulette.spots import read_spot, write_spot
from tests.logs import check, log, unchecked


def number_of(wager, text):
    data = f'event,player,wager,number,amount,value\nopen,,,,,roulette\nbet,A,{wager},"{text}",5,\n'
    (session,) = read_log(data.encode())
    return session.events[1].number


def test_the_numbers_that_are_stored_never_change():
    assert [number_of("straight", text) for text in ("0", "00", "000", "36")] == [0, 37, 38, 36]
    assert number_of("split", "17-20") == 1_179_648
    assert number_of("street", "0-00-2") == 137_438_953_477
    assert [number_of("neighbours", "00"), number_of("column", "3"), number_of("finale", "0")] == [37, 3, 0]


@pytest.mark.parametrize(
    ("zeros", "straights", "splits", "streets", "corners"),
    [(1, 37, 60, 14, 23), (2, 38, 62, 15, 22), (3, 39, 64, 16, 22)],
)
def test_each_layout_has_its_spots_and_each_reads_as_it_is_written(zeros, straights, splits, streets, corners):
    counts = Counter(chip.wager for chip in spots_of(zeros))
    kinds = ("straight", "split", "street", "corner", "six_line")
    assert [counts[kind] for kind in kinds] == [straights, splits, streets, corners, 11]
    numbered = [chip for chip in wagers_of(zeros) if chip.number is not None]
    assert [chip for chip in numbered if read_spot(chip.wager, write_spot(*chip)) != chip.number] == []


@pytest.mark.parametrize(
    ("wager", "typed", "meant"),
    [
        ("split", "20 / 17", "17-20"),
        ("split", "17, 20", "17-20"),
        ("split", "17\u201320", "17-20"),
        ("split", "2-Jan", "1-2"),
        ("street", "3 1", "1-2-3"),
        ("corner", "0-3", "0-1-2-3"),
        ("six_line", "6 5 4 3 2 1", "1-6"),
        ("column", "1-34", "1"),
        ("dozen", "13-24", "2"),
        ("straight", "'00", "00"),
        ("straight", "07", "7"),
        ("straight", "17.0", "17"),
    ],
)
def test_a_spot_as_people_type_it(wager, typed, meant):
    assert write_spot(wager, number_of(wager, typed)) == meant


@pytest.mark.parametrize(
    ("wager", "typed", "cause"),
    [
        ("split", "3-4", "not a split on any layout: 3 and 4 do not lie side by side"),
        ("split", "1-2-3", "a chip on 1, 2 and 3 is a street"),
        ("split", "0-0", "If one was 00, format the column as text"),
        ("split", "17", "it takes 2 numbers"),
        ("split", "36-39", "Write its numbers, from 0, 00, 000 and 1 to 36"),
        ("split", "5-Jan", "a spreadsheet turned into a date"),
        ("street", "2-3-4", "do not lie together"),
        ("street", "0-2", "is a split"),
        ("corner", "3-7", "not the ends of one"),
        ("straight", "37", "not a number on the wheel"),
        ("straight", "", "needs its number"),
        ("column", "4", "from 1 to 3"),
        ("red", "17-20", "cannot use"),
        ("inside", "", "is not a wager"),
    ],
)
def test_a_spot_that_is_on_no_layout_is_refused_with_the_cause(wager, typed, cause):
    with pytest.raises(InputError, match=cause):
        number_of(wager, typed)


def test_a_number_may_follow_the_name():
    (session,) = read_log(log("open roulette; bet A straight17 5; bet A dozen2 5"))
    assert [row.number for row in session.events[1:]] == [17, 2]
    with pytest.raises(InputError, match="differs from the 17"):
        read_log(log("open roulette; bet A straight17:18 5"))


def test_a_number_that_a_row_cannot_use_is_listed():
    script = "bet A red:0 5; bet A straight:3 1; spin 3; pay A red 5; pay A - 35 number=3; no_spin number=4"
    assert unchecked(check(script, game="roulette"))["unused_number"] == 2
