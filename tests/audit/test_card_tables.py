"""Baccarat and blackjack in the back office."""

import json
import re

from django.utils.html import strip_tags

from audit.alerts.services import add_rule
from audit.core.template_filters import first_few
from audit.models import Finding, Session
from audit.operations.trail_check import faults
from audit.verifying.report import verify
from audit.verifying.signature import attachments_of, read_certificates
from tests.audit.alerts.conftest import inbox, mail_server  # noqa: F401
from tests.audit.test_mixed_floor import OF_DICE, revise
from tests.logs import log
from tests.pdfs import text_of

OPENING = "time=2026-03-14T20:00; setup settlements all; crew D-7 item=dealer; join 1 P-4711; setup card_set RED-7"
# In each, the first 12 cards are spades in the order of a new deck.
BACCARAT = f"""
open baccarat table=BA-1 {OPENING}; shuffle; burn cards=AS,2S,3S,4S,5S,6S,7S,8S
bet 1 player 10; round time=20:01; deal hand=player cards=9S,JS; deal hand=banker cards=TS,QS
result value=banker; pay 1 player 15
bet 1 player 10; round; deal hand=player cards=4H; void value=P-4711-sneezed; take 1 player
bet 1 player 10; round; deal hand=player cards=9H,KD; deal hand=banker cards=2C,2D,4H; pay 1 player 15
close time=20:05
"""
BLACKJACK = f"""
open blackjack table=BJ-1 {OPENING}; shuffle; burn cards=AS,2S,3S,4S,5S,6S,7S,8S
bet 1 main 10; round time=20:01; deal 1 cards=9S,JS; deal hand=dealer cards=TS,QS; pay 1 main 10
bet 1 main 10; round; deal 1 cards=4H; void value=P-4711-sneezed; take 1 main
bet P-4711 main 10; round; deal P-4711 cards=8H,8C; deal hand=dealer cards=6D; split P-4711
deal P-4711 hand=1 cards=KH; deal P-4711 hand=2 cards=AD; deal hand=dealer cards=TC,AH,2C; pay P-4711 main 10
close time=20:05
"""


def test_a_decision_stays_with_its_own_coup(checked, api_of, run_jobs):
    """The two overpayments differ only in their cards."""
    session = checked(log(BACCARAT))
    api = api_of("compliance")
    last = Finding.objects.filter(code="overpaid").latest("line")
    api.post(f"/api/v1/findings/{last.pk}/decide/", {"outcome": "confirmed", "reason": "Seen"})

    def states():
        found = api.get("/api/v1/findings/", {"code": "overpaid"}).json()["results"]
        return [each["review"]["state"] for each in sorted(found, key=lambda each: each["line"])]

    revise(api, session, BACCARAT.replace("2C,2D,4H", "2C,2D; deal hand=banker cards=4H"), run_jobs)
    assert states() == ["open", "confirmed"]
    revise(api, session, BACCARAT.replace("9H,KD", "8H,KD"), run_jobs)
    assert states() == ["open", "open"]
    assert list(faults()) == []


def test_no_page_and_no_report_of_a_card_table_speaks_of_dice(checked, browser_of, issue):
    checked(log(BACCARAT + BLACKJACK))
    sessions = list(Session.objects.all())
    officer = browser_of("compliance")
    addresses = ["/sessions/", "/findings/", "/today/", "/plan/", "/plan/dealers/"]
    for session in sessions:
        own = session.get_absolute_url()
        addresses += [own, f"{own}replay/?step=2", session.run.findings.earliest("line").get_absolute_url()]
        addresses.append(f"/dispute/?table={session.table.code}&day=2026-03-14&at=20:01&seat=1")
    for address in addresses:
        page = officer.get(address)
        assert page.status_code == 200, address
        without_filters = re.sub("<select.*?</select>", "", page.text)  # which offer every game's findings
        assert OF_DICE.findall(strip_tags(without_filters)) == [], address

    report = issue(*sessions, pseudonyms=True)
    pdf = bytes(report.file.content)
    verification = verify(pdf, read_certificates(report.certificate.pem.encode()))
    assert verification.faults + verification.differences == []
    assert OF_DICE.findall(text_of(pdf)) == []
    files = attachments_of(pdf)
    assert b"P-4711" not in b"".join(files.values())
    assert b"9S JS" in files["events.txt"]
    attached = json.loads(files["findings.json"])["sessions"]
    assert sum(len(session["findings"]) for session in attached) == Finding.objects.count() == 11


def test_a_live_feed_tells_of_a_new_deck_at_its_twelfth_card(api_of, cast, inbox, run_jobs):  # noqa: F811
    add_rule(cast["compliance"], account=cast["pit_boss"], severity="high")
    api = api_of("pit_boss")
    feed = api.post("/api/v1/feeds/", {"table": "BA-2", "game": "baccarat"}, "application/json").json()["id"]
    opening = [{"event": "shuffle"}, {"event": "burn", "cards": "KH QH JH 10H 9H 8H 7H 6H 5H"}, {"event": "round"}]
    falling = (("player", "4H"), ("banker", "3H"), ("player", "2H"), ("banker", "AH"))
    batches = [opening, *([{"event": "deal", "hand": hand, "cards": card}] for hand, card in falling)]
    told = []
    for sequence, events in enumerate(batches, start=1):
        reply = api.post(f"/api/v1/feeds/{feed}/batches/", {"sequence": sequence, "events": events}, "application/json")
        assert reply.status_code == 202, reply.text
        run_jobs()
        told.append(len(inbox))
    assert told == [0, 0, 0, 1, 1]
    assert "Shoe not shuffled" in inbox[0].get_body().get_content()
    assert OF_DICE.findall(inbox[0].get_body().get_content()) == []
    assert not Session.objects.get().live_findings.get().withdrawn


def test_a_report_of_card_tables_tells_of_the_shoe_and_of_the_rules(checked, issue):
    checked(log(BACCARAT + BLACKJACK))
    text = " ".join(text_of(bytes(issue(*Session.objects.all()).file.content)).split())
    page_one = text.partition("Page 1 of")[0]
    assert re.search(r"Shoe not shuffled \(F-\d+ and 1 more\)", page_one)
    assert "practice: drawing" in text.rpartition("The rules, one by one")[2].partition("Rulebooks: law")[0]


def test_a_box_is_a_seat_and_a_stake_s_finding_shows_its_bet(checked, browser_of):
    script = """
        open blackjack table=BJ-1 time=2026-03-14T20:00 staff=Tom; setup maximum 25; bet 2 main 50 note=the-bet
        round time=20:01; deal 2 cards=9S,JS; deal hand=dealer cards=TS,QS; take 2 main 50; close time=20:05"""
    checked(log(script))
    officer = browser_of("compliance")
    assert "the-bet" in officer.get(Finding.objects.get().get_absolute_url()).text.partition("The log's rows")[2]
    dispute = officer.get("/dispute/", {"table": "BJ-1", "date": "2026-03-14", "at": "20:01", "seat": "Box 2"}).text
    assert "Main wager" in dispute
    assert "shows nothing" not in dispute
    listing = strip_tags(officer.get("/findings/").text)
    assert "Seat 2:" in listing
    assert "No crew row names one" in listing


def test_a_list_of_tables_is_cut_between_names():
    assert first_few(["BAC-1", "BJ-1"], 11) == "BAC-1, BJ-1"
    assert first_few(["BAC-1", "BJ-1", "CR-7", "HAZARD-1"], 24) == "BAC-1, BJ-1 and 2 more"
