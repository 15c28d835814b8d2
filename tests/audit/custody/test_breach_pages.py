"""Reviewing breaches, and going from an alert or a finding to its set."""

from datetime import datetime

from audit.core.services.confidentiality import set_confidential
from audit.custody.selectors.stock import find_set
from audit.models import Breach, PatternAlert
from audit.patterns.services.studying import ask_for_study
from compliance.sample_data.floor import demo_tables, log_of
from tests.audit.custody.keeping import put_in_play, take
from tests.logs import log


def test_an_assumed_rule_is_never_shown_as_law(cast, browser_of, settings):
    settings.JURISDICTION = "maryland"
    for event in ("receive", "issue"):
        take(cast["pit_boss"], event, "S-1", witness="")
    of_receipt, of_issue = (
        browser_of("regulator").get(breach.get_absolute_url()).text for breach in Breach.objects.order_by("id")
    )
    assert "COMAR 36.05.02.13" in of_receipt
    assert "rests on an assumption" not in of_receipt
    assert "rests on an assumption" in of_issue


def test_deciding_one_or_several_but_never_ones_own_or_over_anothers_decision(cast, browser_of):
    take(cast["pit_boss"], "issue", "S-1", "S-2")
    take(cast["surveillance"], "issue", "S-3")
    first, second, own = Breach.objects.order_by("id")
    reviewer = browser_of("surveillance")
    assert "someone else must review it" in reviewer.get(own.get_absolute_url()).text

    decide = f"{first.get_absolute_url()}decide/"
    browser_of("compliance").post(decide, {"outcome": "dismissed", "reason": "An old set"})
    too_late = reviewer.post(decide, {"outcome": "confirmed", "reason": "My own words"})
    assert "Someone decided this first" in too_late.text
    assert "My own words" in too_late.text

    ticked = {"breach": [first.pk, second.pk, own.pk], "outcome": "confirmed", "reason": "Seen"}
    page = reviewer.post("/custody/breaches/decide/?state=open", ticked, follow=True)
    assert "Breaches decided: 1." in page.text
    assert "You are named" in page.text
    assert list(page.context["breaches"]) == [own]


def test_an_alert_leads_to_its_set_and_holds_it_without_telling_the_pit_why(cast, browser_of, checked, run_jobs):
    put_in_play(cast["pit_boss"], "S-66", table="CR-9")
    session = checked(
        log(
            "open table=CR-1 time=2026-03-14T20:00:00;setup item=dice_set value=S-66"
            + ";roll 6 6;roll 6 5;roll 5 6" * 60
        )
    )
    set_confidential(session, cast["surveillance"], confidential=True)
    ask_for_study(cast["surveillance"], session.day, session.day)
    run_jobs()
    alert = PatternAlert.objects.filter(found__kind="dice_bias").first()
    watcher = browser_of("surveillance")
    page = watcher.get(alert.get_absolute_url()).text
    assert "<b>CR-9</b>" in page
    assert session.get_absolute_url() in page

    hold = f"/custody/set/hold/?alert={alert.pk}"
    assert hold in page
    assert browser_of("pit_boss").post(hold, {"set": "S-66"}).status_code == 404
    assert hold not in watcher.post(hold, {"set": "S-66"}, follow=True).text
    assert alert.get_absolute_url() in watcher.get("/custody/set/?set=S-66").text
    for_the_pit = browser_of("pit_boss").get("/custody/set/?set=S-66").text
    assert "for examination" in for_the_pit
    assert alert.get_absolute_url() not in for_the_pit
    assert session.get_absolute_url() not in for_the_pit

    watcher.post("/custody/set/release/", {"set": "S-66", "reason": "Measured, and true"})
    assert not find_set("S-66").on_hold


def test_a_shoes_finding_leads_to_its_cards(browser_of, checked):
    table = next(table for table in demo_tables() if table.game.name == "baccarat")
    play = table.deal(datetime(2026, 3, 14, 20), seed=500, rounds=30, players=1, bad_shuffle="none")
    (cards,) = (row.value for row in play.events if row.item == "card_set")
    finding = checked(log_of(play)).findings.filter(code="shoe_not_shuffled").first()
    pit = browser_of("pit_boss")
    assert f"Put {cards} on hold" in pit.get(finding.get_absolute_url()).text
    assert "on hold</button>" not in browser_of("regulator").get(finding.get_absolute_url()).text
    assert pit.post(f"/custody/set/hold/?finding={finding.pk}", {"set": cards}).url == finding.get_absolute_url()
    assert find_set(cards).on_hold
    after = pit.get(finding.get_absolute_url()).text
    assert "On hold</span>" in after
    assert "on hold</button>" not in after
    assert finding.get_absolute_url() in pit.get("/custody/set/", {"set": cards}).text
    for named in (cards, "never-played"):
        assert "None that you may open" in browser_of("regulator").get("/custody/set/", {"set": named}).text
