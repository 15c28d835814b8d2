import re

import pytest

from games import load_rulebook
from games.game.shorthand import EntryError
from tests.games.test_recording_roulette import Recording
from tests.logs import house

USUAL = load_rulebook("sic-bo")
EXTRAS = house("wagers: {three_faces: {offered: yes}, three_of_four: {offered: yes}}", "sic-bo")


@pytest.mark.parametrize(
    ("script", "asked"),
    [
        ("525; 3w1", ("Total 12", 600)),
        ("525; 3j1", ("Single 5", 200)),
        ("525; 3k1", ("Single 2", 100)),
        ("525; 3jk1", ("Combination 2-5", 500)),
        ("525; 3jl1", ("Double 5", 1000)),
        ("525; 3jkl1", ("Three Faces 2-5-5", 6000)),
        ("444; 3jkl1", ("Triple 4", 18000)),
        ("444; 3a1", ("Any Triple", 3000)),
        ("t9; 3w1", ("Total 9", 600)),
        ("5?2; 3jl1", ("Combination 2-5", 500)),
        ("all; 3 c52 1; 525", ("Combination 2-5", 500)),
        ("all; 3 combination2-5 1; 525", ("Combination 2-5", 500)),
        ("all; 3 q6532 1; 325", ("Three of Four 2-3-5-6", 700)),
    ],
)
def test_an_entry_names_its_wager_and_is_listed_at_its_price(script, asked):
    recording = Recording(script, EXTRAS)
    assert recording.asked() == [("pay", *asked)]
    assert recording.enter(".").findings() == []


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("111; 3w1", "No wager lies at w"),
        ("125; 3jkl1", "No wager lies at jkl"),
        ("5?2; 3k1", "No wager lies at k"),
        ("3w1", "type that first"),
        ("127", "not a face"),
        ("t19", "not a total"),
        ("all; 3 c22 1", "two different faces"),
        ("all; 3 c025 1", "on no layout"),
    ],
)
def test_an_entry_that_cannot_be_says_why(script, words):
    with pytest.raises(EntryError, match=words):
        Recording(script, USUAL)


# The two mistakes are on the lines with "!".
THROWS = """
    135; 1s25o10; 2w5j5; 3jk5kl5; ......
    662; 1b25; 2jk2j10; 4e20w2; .....
    444; 3a2jkl1; 2w5; 5j5; ....
    nr
    253; 1s50; 2jl5; 4w10l5; .; =30; .. !
    1?2; 1s25; 3jl5; ..
    556; 2b100e25; 3w2; 5jk3kl3; .....
    t10; 1s25; 2w5; ..
    314; 2s10j2k2l2; 4jk1jl1kl1; .......
    645; 1b25; 3w3; 5o10; .; =42; . !
    122; 2kl5k5; 4s10o10; ....
    361; 1s25e25; 3w4; 5k10; ....
    565; 1b50; 2jl2; 3w1; ...
"""


def test_twelve_busy_throws_take_few_keys_and_draw_only_the_planted_mistakes():
    entries = re.findall(r"\.|[^\s;.!]+", THROWS)
    keystrokes = sum(1 if entry == "." else len(entry) + 1 for entry in entries)  # a full stop needs no Enter
    recording = Recording(";".join(entries), USUAL)
    events = [row for row in recording.rows() if row.kind != "setup"]
    assert recording.findings() == [("overpaid", 500), ("underpaid", -900)]
    assert keystrokes / len(events) < 4
