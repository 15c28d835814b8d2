"""Roulette in a real browser: twenty busy spins by keys at a desk, and taps on a tablet."""

import re

import pytest
from playwright.sync_api import expect

from games.recorder.entries import events_of
from tests.games.test_recording_roulette import ROULETTE, WORDS, Recording
from tests.journeys.test_getting_play_in import picture, recorded, saved
from tests.journeys.test_the_recorder import demo, password_of  # noqa: F401

DESK = {"width": 1440, "height": 900}
VALUES = {"1": 1, "2": 5, "3": 5, "4": 25, "5": 1}
# One spin to a line: the number, each colour's chips, and the answers. The three mistakes are on the lines with "!".
SPINS = """
    17; 1s2d3e1; 2s1a2z2b5; 3w1t2; 4j4; .; .; .; .; .
    32; 1q2c1l1; 2s3x2; 5s1d1a1w1r10; .; .; .; .
    0; 1s5d2; 3s1w1l2; .; .
    5; 2s1e2c2h1; 3a1d1; 4k2o4; 5t3; .; .; .; .; .
    26; 1s1z3; 2q1e1c1z1; 3s2; .; =31; . !
    11; 1w2x2; 4b10; 5s4a1q2; .; .; .
    ns
    36; 1s2a2z1; 2t1l1; 3x3r5; .; .; .; .
    20; 2s2d1a1w1x1; 3e2; 5c1z1h2; .; .; .
    8
    1; 1s1a1q1; 2l2h2; 4lo5; 5e3d1; .; .; .; .
    14; 1s3; 2d2e2; 3s1q1t1; 5w1 late; .; .; .; . !
    29; 1c2z2; 3s2a3; 4j2k2; .; .; .; .
    23; 1s1w1e1; 2s2x1; 5d2a2r5; .; .; .; .
    3; 2s1z1a1; 3d2c1; 5t1l1; .; .; .
    17; 1s2d3e1; 2s1a2; 3h3; 4b4; .; =139; .; . !
    34; 1s1w2; 3q1l1; 5a1t2; .; .; .
    9; 2s4; 3x1c1z1; 4r10o10; .; .; .; .
    22; 1d1e1w1; 2s1t1; 5s2q2; .; .; .
    13; 1s2a1; 2h1l1; 3e4; 4b2; .; .; .; .
    28; 2s1d1; 3s1a1w1q1e1; 5t2; .; .; .
"""
PLANTED = [("underpaid", "2", "-5.00"), ("wager_out_of_turn", "5", "0.00"), ("overpaid", "1", "10.00")]
ENTRIES = [entry.strip() for line in SPINS.strip().splitlines() for entry in line.removesuffix("!").split(";")]
COLOURS = [f"{seat}v{value}" for seat, value in VALUES.items()]


@pytest.fixture
def page(sign_in, demo):  # noqa: F811
    return sign_in("surveillance", password=password_of(demo, "surveillance"), expected="Failed to load resource")


def start(page, table, game="Roulette"):
    page.goto("/record/")
    page.get_by_label("Table", exact=True).fill(table)
    page.get_by_label("Game").select_option(label=game)
    page.get_by_role("button", name="Start recording").click()
    expect(page.get_by_label("Entry")).to_be_focused()


def play_of(events):
    kinds = ("bet", "spin", "no_spin", "roll", "pay")
    return [(row.kind, row.player, row.wager, row.number, row.amount, row.item) for row in events if row.kind in kinds]


def expected(entries):
    return play_of(Recording(";".join([*COLOURS, *entries])).rows())


def tool(page, name):
    return page.locator(f'[data-tool="{name}"]')


def spot(page, word):
    return page.locator(f'[data-wager="{word}"]').first


def test_twenty_busy_spins_by_keys_draw_only_the_planted_mistakes(page, demo):  # noqa: F811
    page.set_viewport_size(DESK)
    start(page, "R-1")
    keystrokes = 0
    for place, entry in enumerate([*COLOURS, *ENTRIES]):
        keys = entry if entry == "." else f"{entry}\n"
        page.keyboard.type(keys)
        keystrokes += len(keys)
        if entry.isdecimal() or entry in ("4j4", "3s1w1l2"):
            saved(page)
        if entry in ("0", "4j4", "3s1w1l2"):
            picture(page, f"roulette-desk-{place}")
    page.keyboard.type("end\nyes\n")
    play = play_of(recorded(page))
    print(f"{keystrokes} keystrokes for {len(play)} events")
    assert play == expected(ENTRIES)
    assert sum(kind == "spin" for kind, *_ in play) == 20
    assert keystrokes / len(play) < 4

    api = demo.client("compliance")
    pk = re.search(r"/sessions/(\d+)/", page.url)[1]
    findings = sorted(api.every(f"findings/?session={pk}"), key=lambda finding: finding["line"])
    assert [(found["code"], found["player"], found["effect"]) for found in findings] == PLANTED
    assert "losers" in [gap["check"] for gap in api.get(f"sessions/{pk}/").json()["not_checked"]]
    picture(page, "roulette-session")
    page.goto(f"/findings/{findings[2]['id']}/")
    picture(page, "roulette-finding")


def tap_in(page, entries):
    """Taps what each entry would type."""
    table = Recording(";".join(COLOURS)).table
    for entry in entries:
        rows = [row for row in events_of(entry, table) if row.kind != "setup"]
        table.take(events_of(entry, table))
        if entry == ".":
            saved(page)
            targets = [page.get_by_role("button", name="Seen ( . )", exact=True)]
        elif entry.isdecimal():
            targets = [tool(page, "result"), spot(page, f"straight{entry}")]
        elif rows[0].kind == "bet":
            targets = [tool(page, rows[0].player)]
            for row in rows:
                word = ROULETTE.shorthand.typed(WORDS, row.wager, row.number)
                count = row.amount // 100 // VALUES[row.player]
                late = [page.get_by_role("button", name="Late")] if row.item else []
                targets += [page.locator(f'[data-count="{count}"]'), *late, spot(page, word)]
        else:
            page.keyboard.type(f"{entry}\n")
            continue
        for target in targets:
            target.tap()


def test_taps_on_a_tablet_give_the_same_log(page):
    start(page, "R-2")
    page.keyboard.type("\n".join(COLOURS) + "\n")
    tap_in(page, ENTRIES[:5])
    saved(page)
    picture(page, "roulette-tablet")
    expect(page.get_by_label("Entry")).not_to_be_focused()  # which would bring up the keyboard
    page.keyboard.type(".....end\nyes\n")
    assert play_of(recorded(page)) == expected(ENTRIES[:10])


def test_a_value_is_asked_for_and_nothing_is_lost_or_doubled(page):
    start(page, "R-3")
    tool(page, "result").click()
    spot(page, "straight17").dblclick()
    saved(page)
    tool(page, "3").click()
    spot(page, "split17-20").dblclick()
    spot(page, "black").click()
    expect(page.locator("#refusal")).to_contain_text("What is one chip of colour 3 worth?")
    picture(page, "roulette-asks-a-value")
    page.keyboard.type("5\n")
    saved(page)
    expect(tool(page, "3")).to_contain_text("at 5")

    page.route("**/enter/", lambda route: route.abort())
    spot(page, "straight17").click()
    page.keyboard.type("8\n3s1\nu\n")
    page.get_by_role("button", name="Undo").dblclick()  # back across the spin
    expect(page.locator("#sending")).to_contain_text("No connection")
    page.reload()
    page.unroute_all()
    saved(page)
    page.keyboard.type("3e2\n..end\nyes\n")
    assert play_of(recorded(page)) == expected(["17", "3d1b1s1e2", ".", "."])


def test_another_games_cloth_takes_taps_too(page):
    start(page, "SB-1", "Sic bo")
    page.keyboard.type("all\n")
    tool(page, "2").tap()
    page.locator('[data-count="25"]').tap()
    spot(page, "combination2-5").tap()
    spot(page, "total9").tap()
    page.keyboard.type("252\n")
    saved(page)
    picture(page, "sic-bo-recorder")
    page.keyboard.type("..end\nyes\n")
    assert [(kind, amount) for kind, _, _, _, amount, _ in play_of(recorded(page))] == [
        *(("bet", 2500), ("bet", 2500), ("roll", None)),
        *(("pay", 12500), ("pay", 15000)),
    ]


def test_a_throw_and_a_wrong_payment_by_taps_alone(page):
    def press(attribute, values):
        for value in values:
            page.locator(f'[data-{attribute}="{value}"]').tap()
            page.wait_for_timeout(150)  # sooner, the same button would have bounced

    def pay(digits, to):
        saved(page)
        page.get_by_text("Paid something else").tap()
        press("digit", digits)
        picture(page, "sic-bo-pads")
        press("paid", [to])

    start(page, "SB-2", "Sic bo")
    press("part", ["1", "", "4", "4", "4"])
    saved(page)
    tool(page, "1").tap()
    spot(page, "any_triple").tap()
    pay(["1", "4", "9", "", "0"], "listed")
    tool(page, "2").tap()
    spot(page, "big").tap()
    pay("5", "seat")
    fills = [circle.get_attribute("fill") for circle in page.locator("[data-tool] circle").all()]
    assert len(set(fills)) == len(fills) == 9
    page.keyboard.type("end\nyes\n")
    assert [(kind, player, wager, amount) for kind, player, wager, _, amount, _ in play_of(recorded(page))] == [
        *(("bet", "1", "any_triple", 500), ("bet", "2", "big", 500), ("roll", None, None, None)),
        *(("pay", "1", "any_triple", 14000), ("pay", "2", None, 500)),
    ]

    page.goto("/record/")
    page.get_by_label("Table", exact=True).fill("sb-2")
    expect(page.get_by_label("Game")).to_have_value("sic_bo")
    expect(page.locator("[data-games=craps]").first).to_be_hidden()
