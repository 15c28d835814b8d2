"""Baccarat and blackjack in a real browser. ``WHOLE_SHOE=1`` records a whole shoe of each, through to sign-off."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.games.recording_cards import CardRecording
from tests.games.typist import NO_ENTER, Typist, facts, keystrokes
from tests.journeys.test_getting_play_in import picture, recorded, saved
from tests.journeys.test_recording_roulette import DESK, page, start  # noqa: F401
from tests.journeys.test_review_desk import confirm_and_sign_off
from tests.journeys.test_the_recorder import demo, password_of  # noqa: F401

WHOLE_SHOE = bool(os.environ.get("WHOLE_SHOE"))
ROUNDS = {"baccarat": 80, "blackjack": 25} if WHOLE_SHOE else {"baccarat": 8, "blackjack": 5}


def play_of(events):
    return [facts(row) for row in events if row.kind not in ("open", "close", "note", "setup")]


def press(page, entries):  # noqa: F811
    for entry in entries:
        page.keyboard.type(entry if entry in NO_ENTER else f"{entry}\n")


@pytest.mark.parametrize("game", ROUNDS)
def test_sample_play_is_typed_in_under_four_keys_an_event(page, demo, sign_in, game):  # noqa: F811
    typist = Typist(game, rounds=ROUNDS[game], players=3, mistakes=4 if WHOLE_SHOE else 2)
    page.set_viewport_size(DESK)
    start(page, "T-1", game.title())
    for entry in typist.entries:
        press(page, [entry])
        if entry.startswith("n"):
            saved(page)
    page.keyboard.type("end\nyes\n")
    events = recorded(page)
    assert play_of(events) == play_of(typist.recording.rows())

    count = sum(row.kind not in ("open", "close", "note") for row in events)
    keys = keystrokes(typist.entries)
    print(f"{game}: {keys} keystrokes for {count} events")
    assert keys / count < 4

    pk = re.search(r"/sessions/(\d+)/", page.url)[1]
    findings = demo.client("compliance").every(f"findings/?session={pk}")
    assert sorted(found["code"] for found in findings) == sorted(code for code, _ in typist.recording.findings()) != []
    picture(page, f"{game}-session")
    if WHOLE_SHOE:
        officer = sign_in("compliance", password=password_of(demo, "compliance"))
        session = page.url
        page.goto(f"/findings/{findings[0]['id']}/")
        picture(page, f"{game}-finding")
        confirm_and_sign_off(page, officer, session, sum(not found["corrected"] for found in findings))


def test_a_round_outlasts_a_lost_connection_a_reload_and_undos(page):  # noqa: F811
    start(page, "BJ-2", "Blackjack")
    press(page, ["1m25", "3m10", "n8ht68s6", "p3x"])
    expect(page.locator("#turn")).to_contain_text("Next: Box 1, hand 1, card for the double")
    picture(page, "blackjack-tablet")

    page.route("**/enter/", lambda route: route.abort())
    press(page, ["k/9/k", ".", "/t7", "sh", "r", "n5", "u", "u", "u", "u"])  # back across a round and a shuffle
    expect(page.locator("#sending")).to_contain_text("No connection")
    page.reload()
    page.unroute_all()
    saved(page)
    expect(page.locator("#turn")).to_contain_text("Box 3 takes no more")

    press(page, ["t", "/t"])
    expect(page.locator("#refusal")).to_contain_text("Type / to go on")
    page.get_by_role("button", name="Drop all that wait").click()
    press(page, ["/t", "end", "yes"])  # the dealer has 16, and the recording stops
    events = recorded(page)
    typed = CardRecording("blackjack", "1m25; 3m10; n8ht68s6p3xk/9/k; .; /t; gap")
    assert play_of(events) == play_of(typed.rows())
