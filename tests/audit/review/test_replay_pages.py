"""The drawing and the dispute show the engine's state."""

import pytest

from games import read_log
from games.books import default_rulebook
from games.game.cloth import IN_BOX
from games.registry import GAMES
from games.trace import trace
from tests.logs import log, simulated

START = "open time=2026-03-14T23:50 table=CR-1; setup settlements all; roll 2 2;"


def stacks(page):
    drawn = page.context["picture"].stacks
    return [(stack.chips.label, stack.amount, stack.tag, stack.result, stack.lit) for stack in drawn]


def test_a_finding_opens_at_its_roll_with_its_wager_lit_and_its_arithmetic(checked, browser_of):
    session = checked(log(START + "bet 1 buy:5 25; bet 2 place:5 5; call 2 off; roll 2 3; pay 1 buy:5 30; close"))
    page = browser_of("pit_boss").get(session.cases.get().get_absolute_url())
    assert stacks(page) == [("Buy 5", "25", "BUY", "wins", True), ("Place 5", "5", "OFF", "is off", False)]
    assert "Buy 5: 25.00 \u00d7 3 \u00f7 2 = 37.50, rounded to 37.00" in page.text
    assert page.context["picture"].markers[0].on


def test_a_finding_about_a_bet_shows_the_table_once_that_bet_is_down(checked, browser_of):
    session = checked(log(START + "bet 1 pass 5; roll 1 1; close"))
    assert stacks(browser_of("pit_boss").get(session.cases.get().get_absolute_url())) == [("Pass", "5", "", "", True)]


@pytest.mark.parametrize("game", GAMES)
def test_every_stack_of_a_full_table_lies_on_the_cloth(checked, browser_of, game):
    session = checked(simulated(default_rulebook(game), rolls=25, players=14)[0])
    browser, seen = browser_of("pit_boss"), 0
    for step in (*range(26), 999):
        picture = browser.get(f"/sessions/{session.pk}/replay/?step={step}").context["picture"]
        boxes = {box.player: box.area for box in picture.cards.boxes} if picture.cards else {}
        for stack in picture.stacks:
            key = picture.plan.area_of(stack.chips.wager, stack.chips.number)
            area = boxes[stack.chips.player] if key == IN_BOX else picture.plan.areas[key]
            assert area.x <= stack.position.x < area.x + area.width
            assert area.y <= stack.position.y < area.y + area.height
            seen += 1
        for chip in picture.round_chips:
            assert 0 < chip.position.x < picture.plan.width
            assert 0 < chip.position.y < picture.plan.height
            seen += 1
    assert seen > 100


@pytest.mark.parametrize("game", GAMES)
def test_in_honest_play_the_trace_shows_what_was_done_as_what_was_due(game):
    (session,) = read_log(simulated(default_rulebook(game), rolls=200, players=8)[0])
    lines = [
        line
        for step in trace(GAMES[game], session, default_rulebook(game), range(999))
        for line in step.settled
        if not line.in_stack
    ]
    assert len(lines) > 100
    assert [line for line in lines if line.due != (line.net or 0)] == []


def dispute(browser, **query):
    return browser.get("/dispute/", {"table": "CR-1", "day": "2026-03-14", "at": "00:05", "seat": "3"} | query)


@pytest.mark.parametrize("seat", ["3", "Seat 3", "seat-3", "P-1"])
def test_a_dispute_shows_one_players_rolls_past_midnight(checked, browser_of, seat):
    play = "join seat-3 P-1; bet seat-3 place:6 12; bet 4 field 5;"
    play += "roll 3 3 time=00:04; pay seat-3 place:6 12; take 4; close"
    checked(log(START + play))
    story = dispute(browser_of("pit_boss"), seat=seat).context["story"]
    assert [(line.label, line.due, line.net) for turn in story.turns for line, _ in turn.settled] == [
        ("Place 6", 1400, 1200)
    ]
    assert [each.code for each in story.findings] == ["underpaid"]


def test_a_dispute_never_looks_clean_where_nothing_is_known(checked, browser_of):
    checked(log(START + "setup settlements some; bet 3 place:6 12; roll 3 3 time=00:04"))
    browser = browser_of("pit_boss")
    assert "not recorded" in dispute(browser).text
    assert "notice compliant" not in dispute(browser).text
    assert "shows nothing for that seat" in dispute(browser, seat="9").text
    assert "no record of this table near that time" in dispute(browser, at="12:00").text
