"""Twelve busy throws of sic bo in a real browser: the throw, its winners by their keys, and the payments."""

import re

from playwright.sync_api import expect

from tests.journeys.test_getting_play_in import picture, recorded, saved
from tests.journeys.test_recording_roulette import demo, page, play_of, start  # noqa: F401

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


def test_twelve_busy_throws_by_keys_draw_only_the_planted_mistakes(page, demo):  # noqa: F811
    start(page, "SB-2", "Sic bo")
    keystrokes = 0
    for entry in re.split(r"\s*!?[;\n]\s*", THROWS.strip()):
        keys = entry if entry.startswith(".") else f"{entry}\n"
        page.keyboard.type(keys)
        keystrokes += len(keys)
        if entry == "2w5j5":
            saved(page)
            picture(page, "sic-bo-keys")
    page.keyboard.type("end\nyes\n")
    play = play_of(recorded(page))
    print(f"{keystrokes} keystrokes for {len(play)} events")
    assert sum(kind == "roll" for kind, *_ in play) == 12
    assert keystrokes / len(play) < 4

    pk = re.search(r"/sessions/(\d+)/", page.url)[1]
    findings = sorted(demo.client("compliance").every(f"findings/?session={pk}"), key=lambda finding: finding["line"])
    assert [(found["code"], found["player"], found["spot"], found["effect"]) for found in findings] == [
        ("overpaid", "2", "2-3", "5.00"),
        ("underpaid", "3", "15", "-9.00"),
    ]
    page.goto(f"/findings/{findings[0]['id']}/")
    expect(page.locator("svg.cloth .thrown")).to_be_visible()
    picture(page, "sic-bo-finding")
