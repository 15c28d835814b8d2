"""Round chips in the replay, the dispute page and print."""

import re
from itertools import combinations
from urllib.parse import unquote

from django.utils.html import strip_tags

from audit.core.drawing.colours import colours_of
from audit.reports.document.content import Pages
from audit.reports.document.controls import controls_of
from audit.reports.document.evidence import gather
from audit.reports.document.statement import statement_of
from audit.reports.pack.scenes import scenes_of
from audit.reports.services.reporting import ask_for_report
from audit.review.selectors.rounds import Rounds
from tests.logs import log

STACK = "bet A straight:17 2; bet A split:17-20 2; bet A split:16-17 1; bet A corner:13-17 1;"
LOSERS = "bet A straight:3 1; bet A straight:5 2; bet A street:1-3 4;"
SHORT = f"{STACK} {LOSERS} bet Trixie straight:17 5; spin number=17 time=20:01;"
SHORT += "pay A - 112; take A; pay Trixie straight:17 175; bet A red 7; bet A odd 7; bet A low 7"


def played(script):
    return log(f"open roulette time=2026-03-14T20:00 table=R-1; setup settlements all; {script}; close time=20:09")


def replayed(browser, session, **query):
    return browser.get(f"/sessions/{session.pk}/replay/", query)


def test_a_stacks_finding_lights_its_chips_under_the_dolly(checked, browser_of):
    session = checked(played(SHORT))
    browser = browser_of("pit_boss")
    page = browser.get(session.cases.get().get_absolute_url())
    picture = page.context["picture"]
    lit = {(chip.bet.chips.label, chip.amount) for chip in picture.round_chips if chip.bet.lit}
    assert lit == {("Straight Up 17", "2"), ("Split 17-20", "2"), ("Split 16-17", "1"), ("Corner 13-14-16-17", "1")}
    assert [area.label for area in picture.outlined] == ["17", "2 to 1", "2nd 12", "1 to 18", "BLACK", "ODD"]
    assert picture.dolly
    assert "2 straight up, 3 splits and 1 corner make 129" in page.text
    assert re.search(r"<td>spin</td>.*?>17</td>", page.text, re.S)

    settled = replayed(browser, session, view="after").context["picture"]
    assert (settled.dolly, settled.outlined, len(settled.round_chips)) == (None, [], 3)


def test_a_call_bet_is_its_chips_of_which_only_some_win(checked, browser_of):
    session = checked(played("bet A voisins 45; spin number=26; pay A voisins 45"))
    chips = replayed(browser_of("pit_boss"), session).context["picture"].round_chips
    assert sorted((chip.amount, chip.fate) for chip in chips) == [
        ("10", "loses"),
        ("10", "wins"),
        *[("5", "loses")] * 5,
    ]


def test_every_stake_on_a_crowded_spot_can_be_read(checked, browser_of):
    bets = "".join(f"bet {seat} straight:17 {seat};" for seat in range(1, 9))
    picture = replayed(browser_of("pit_boss"), checked(played(f"{bets} spin number=4"))).context["picture"]
    assert len({chip.position for chip in picture.round_chips}) == 8
    assert [heading.text for heading in picture.key.headings] == ["Straight Up 17"]
    assert [(chip.colour.mark, chip.amount) for chip in picture.key.close_ups] == [(n, n) for n in "12345678"]
    assert all(chip.position.y < picture.height for chip in picture.key.close_ups)


def test_a_past_post_is_drawn_where_it_was_put(checked, browser_of):
    session = checked(played("spin number=17; bet A split:17-18 5 item=late; pay A split:17-18 85"))
    assert session.cases.count() == 2
    for case in session.cases.all():
        (chip,) = browser_of("pit_boss").get(case.get_absolute_url()).context["picture"].round_chips
        assert (chip.bet.chips.label, chip.amount, chip.bet.chips.button, chip.bet.lit) == (
            "Split 17-18", "5", "late", True,
        )  # fmt: skip


def test_a_payment_with_no_wager_outlines_the_empty_spot(checked, browser_of):
    session = checked(played("spin number=17; pay A split:17-20 17"))
    picture = browser_of("pit_boss").get(session.cases.get().get_absolute_url()).context["picture"]
    (outline,) = picture.missing
    twenty = picture.plan.areas["straight:20"]
    assert outline.x + outline.width // 2 == twenty.x
    assert twenty.y < outline.y < twenty.y + twenty.height


def test_no_two_players_share_a_mark_nor_a_colour_while_colours_last():
    players = ["1", "13", "seat-2", "blue", "brown", "black", "Bea", "Bee", "P-1", "P-11", "\u738b", "--"]
    for one, other in combinations(colours_of(players).values(), 2):
        assert one.mark != other.mark
        assert one.fill != other.fill
    assert colours_of(["brown"])["brown"] == colours_of(players)["brown"]
    assert len({colour.mark for colour in colours_of(["A" * n for n in range(1, 40)]).values()}) == 39


def test_a_dispute_draws_one_players_chips_and_sums_up_their_losers(checked, browser_of):
    checked(played(SHORT))
    page = browser_of("pit_boss").get("/dispute/", {"table": "R-1", "date": "2026-03-14", "at": "20:01", "seat": "A"})
    sheet = page.context["sheet"]
    assert {chip.bet.chips.player for chip in sheet.drawn.picture.round_chips} == {"A"}
    assert "Trixie" not in page.text
    (turn,) = [turn for turn in sheet.turns if turn.settled]
    assert [(line.label, line.due) for line, _ in turn.settled][4:] == [
        ("3 other wagers", -700),
        ("One stack", 12900),
        ("One sweep", -700),
    ]
    assert (turn.staked, turn.moves) == (2100, [])
    assert "so 129.00 was due in all; 112.00 was paid." in page.text
    assert turn.settled[-2][0].working == "2 straight up, 3 splits and 1 corner make 129"
    assert not re.search(r"\b(roll|dice|throw)", strip_tags(page.text), re.I)


def test_a_pack_lists_the_bets_that_the_spin_decided_and_not_the_next(checked):
    run = checked(played(SHORT)).run
    (scene,) = scenes_of(run, Rounds(run), list(run.findings.all())).values()
    assert [row.kind for row in scene.rows] == [*["bet"] * 7, "spin", "pay", "take"]


def test_a_report_draws_a_finding_under_its_players_pseudonym(checked, cast):
    session = checked(played(SHORT.replace("175", "170").replace("112", "129")))
    report = ask_for_report(cast["compliance"], [session], draft=True, pseudonyms=True)
    report.made = session.opened
    evidence = gather([session], pseudonyms=True)
    statement = statement_of(report, evidence.staff_names, controls_of(report))
    html = unquote(Pages(report, evidence, None, statement).html([]))
    assert html.count('class="halo"') == 1
    assert "Trixie" not in html


def disputed(browser):
    return browser.get("/dispute/", {"table": "R-1", "day": "2026-03-14", "at": "20:02", "seat": "A"})


def test_a_stakes_finding_is_shown_on_the_spin_that_it_was_for(checked, browser_of):
    script = "setup minimum 10; bet A black 10; spin 8 time=20:01; pay A black 10; bet A red 5"
    session = checked(played(f"{script}; spin 23 time=20:02; pay A red 5; bet A red 10"))
    browser = browser_of("compliance")
    page = browser.get(session.cases.get().get_absolute_url())
    assert (page.context["round"].title, page.context["after"]) == ("Spin 2", False)
    assert [chip.amount for chip in page.context["picture"].round_chips if chip.bet.lit] == ["5"]
    assert "Spin 2, line" in page.text
    assert replayed(browser, session, step=1).context["goes"]["next_finding"] == 2
    sheet = disputed(browser).context["sheet"]
    assert [(turn.round.title, len(turn.findings)) for turn in sheet.turns] == [("Spin 1", 0), ("Spin 2", 1)]
    assert sheet.rounds_in_all == 2


def test_a_dispute_keeps_the_start_of_a_finding(checked, browser_of):
    checked(played(SHORT))
    (row,) = disputed(browser_of("compliance")).context["sheet"].groups[0].rows
    assert row.message.startswith(("Straight Up 17 for", "4 wagers won on a spin of 17"))
    assert row.message.endswith("make 129.")
