"""Sessions held against the custody log, and holds that come of findings and alerts."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile

import games
from audit.core.errors import ConflictError
from audit.core.services.confidentiality import set_confidential
from audit.custody.selectors import breaches, log, stock, summary, uses
from audit.custody.services import deciding, files, holds, steps
from audit.custody.services.steps import Step
from audit.intake.services.profiles import save_profile
from audit.intake.services.uploads import receive_log
from audit.models import Breach, CustodyEntry, Hold, NamedSet, PatternAlert, SetsRead
from audit.operations.housekeeping import keep_house
from audit.operations.trail_check import faults
from audit.review.services.revising import revise
from tests.audit.custody.keeping import START, as_file, found, put_in_play, take, whole_life
from tests.audit.review.card_tables import played
from tests.logs import log as play_log

PLAYED = START + timedelta(hours=3, minutes=30)
DAY = START.date()


def play(set_id="A", time=PLAYED):
    """One short payment, at C1, with this set."""
    return play_log(
        f"open craps table=C1 time={time.isoformat()}; setup dice_set {set_id};"
        "bet P pass 10 staff=D-17; roll 3 4; pay P pass 5 staff=D-17; close"
    )


def alert_on(set_id, session=None):
    rolls = [{"session": session.pk, "line": 5}] if session else []
    about = {"kind": "dice_bias", "dice_set": set_id, "table": "C1", "staff": None, "player": None, "rolls": rolls}
    return PatternAlert.objects.create(subject="x", turn=1, last_session=0, first_day=DAY, last_day=DAY, found=about)


@pytest.mark.parametrize("log_first", [True, False])
def test_a_set_that_is_not_in_play_is_found_in_either_order(cast, checked, run_jobs, log_first):
    def send_the_log():
        files.take_in("custody.csv", as_file(*whole_life("A")), cast["pit_boss"])
        run_jobs()

    if log_first:
        send_the_log()
    session = checked(play("B"))
    if not log_first:
        assert found() == []
        send_the_log()
    assert found() == [("set_not_in_play", "B")]
    assert stock.find_set("B") is None

    revise(session, cast["compliance"], play("a"), "log.csv", "The id was misread")
    run_jobs()
    assert found() == []
    steps.correct(
        CustodyEntry.objects.get(event="in_play"), cast["pit_boss"], "At C2", Step("in_play", ["A"], table="C2")
    )
    assert found() == [("set_not_in_play", "a")]
    assert list(faults()) == []


def test_play_is_not_held_against_a_time_or_a_kind_for_which_no_log_is_kept(cast, checked):
    pit = cast["pit_boss"]
    checked(play("B"))
    cards = take(pit, "receive", "K", kind="cards", time=START)
    take(pit, "receive", "OLD", time=START - timedelta(days=30))
    steps.correct(cards, pit, "Entered by mistake")
    assert not Breach.objects.filter(case__current=True)
    assert "(1 session)" in summary.summary(pit, DAY, DAY)["not_checked"][-1]

    take(pit, "receive", "A", time=START)

    assert found() == [("set_not_in_play", "B")]
    assert summary.summary(pit, DAY, DAY)["not_checked"] == [
        reason for reason in stock.not_checked() if "not set" in reason
    ]


def test_a_confidential_sessions_breach_leaves_no_trace_for_the_pit(cast, checked):
    pit, watcher = cast["pit_boss"], cast["surveillance"]
    take(pit, "receive", "A", time=START)
    before = summary.summary(pit, DAY, DAY), summary.summary(None, DAY, DAY)
    session = checked(play("A"))
    set_confidential(session, watcher, confidential=True)
    breach = Breach.objects.get()

    assert (summary.summary(pit, DAY, DAY), summary.summary(None, DAY, DAY)) == before
    assert not breaches.visible_breaches(pit)
    assert not breaches.visible_breaches(cast["regulator"])
    assert uses.uses_of(pit, "A").sessions == []
    assert uses.sets_behind_finding(pit, session.findings.get()) == []
    with pytest.raises(PermissionDenied):
        deciding.decide(breach, pit, "dismissed", "No")
    assert summary.summary(watcher, DAY, DAY)["breaches"] == {
        "set_not_in_play": {"open": 1, "confirmed": 0, "dismissed": 0}
    }
    assert summary.summary(watcher, DAY, DAY, tables=["C2"])["breaches"] == {}
    assert [named.session for named in uses.uses_of(watcher, "a").sessions] == [session]

    put_in_play(pit, "A", time=START + timedelta(hours=1))
    too_soon = Step("withdraw", ["A"], time=START + timedelta(hours=2))
    assert [breach.code for breach in steps.preview(too_soon, watcher)] == ["set_not_in_play"]
    assert steps.preview(too_soon, pit) == []


def test_an_alert_leads_to_its_set_and_holds_it_once_without_telling_the_pit_why(cast, checked):
    pit, watcher = cast["pit_boss"], cast["surveillance"]
    put_in_play(pit, "A", time=START)
    take(pit, "withdraw", "A", time=START + timedelta(hours=4))
    alert = alert_on(None, checked(play("A")))

    assert uses.sets_behind_alert(pit, alert) == []
    (lead,) = uses.sets_behind_alert(watcher, alert)
    first = holds.hold([lead.set_id], watcher, "Loaded?", alert=alert)
    assert holds.hold(["a"], cast["compliance"], alert=alert) == first

    assert [held.name for held in stock.on_hold()] == ["A"]
    assert [line.entry.note for line in log.life_of("A") if line.entry.event == "hold"] == [""]
    assert [seen.hold for seen in uses.holds_of(pit, "A")] == [None]
    assert [seen.hold.reason for seen in uses.holds_of(watcher, "A")] == ["Loaded?"]
    assert [(stay.table, stay.since) for stay in uses.uses_of(pit, "A").stays] == [("C1", START)]
    for refused in (
        lambda: holds.hold(["A"], pit, alert=alert),
        lambda: holds.end_hold("A", pit, "Fine"),
        lambda: steps.correct(Hold.objects.get().entry, pit, "Not held"),
    ):
        with pytest.raises(PermissionDenied):
            refused()
    holds.end_hold("A", watcher, "The dice are true")
    assert not stock.on_hold()
    with pytest.raises(ConflictError):
        holds.end_hold("A", watcher, "Twice")


def test_a_findings_set_is_held_though_no_log_is_kept_and_that_is_no_breach(cast, checked):
    pit = cast["pit_boss"]
    session = checked(play("X-9"))
    finding = session.findings.get()

    assert uses.sets_behind_finding(pit, finding) == [("X-9", "dice", None)]
    holds.hold(["X-9"], pit, finding=finding)

    assert (stock.find_set("x-9").on_hold, found()) == (True, [])
    assert uses.holds_of(pit, "X-9")[0].hold.finding == finding
    set_confidential(session, cast["surveillance"], confidential=True)
    assert uses.holds_of(pit, "X-9")[0].hold is None


def test_a_shoes_finding_leads_to_the_cards_that_it_is_of(cast, checked):
    script = """setup decks 1; setup card_set RED; shuffle; round; P:9H,KD B:9H,2C
        setup card_count 51; setup card_set BLUE; shuffle; round; P:9S,KS B:9D,QC"""
    session = checked(played("baccarat", script))
    of_shoes = session.findings.filter(code="shoe_nonconforming")  # each comes before the id of its cards

    leads = [uses.sets_behind_finding(cast["pit_boss"], finding) for finding in of_shoes]

    assert leads == [[("RED", "cards", None)], [("BLUE", "cards", None)]]


def test_a_session_that_is_emptied_names_no_set(cast, api_of, run_jobs):
    take(cast["pit_boss"], "receive", "A", time=START)
    night = (
        b"Hand,time,table,event,item,value,die1,die2\n"
        b"1,2026-03-02 12:58,C1,roll,,,1,2\n"
        b"1,2026-03-02 12:59,C1,roll,,,5,6\n"
        b"1,2026-03-02 13:00,C1,roll,,,2,2\n"
        b"2,2026-03-02 13:01,C1,setup,dice_set,B,,\n"
        b"2,2026-03-02 13:02,C1,roll,,,3,3\n"
    )
    columns = {name: name for name in ("time", "table", "event", "item", "value", "die1", "die2")}
    watcher = cast["surveillance"]
    save_profile(watcher, games.Profile(name="whole", columns=columns))
    by_hand = save_profile(watcher, games.Profile(name="hands", columns=columns, session=["Hand"]))
    first, second = receive_log(night, "night.csv", watcher, profile=by_hand).sessions
    run_jobs()

    api = api_of("surveillance")
    offer = api.post("/api/v1/logs/", {"file": SimpleUploadedFile("night.csv", night), "profile": "whole"})
    api.post(offer.json()["revise"], {"reason": "One session"})
    run_jobs()

    assert set(Breach.objects.values_list("session", "session__emptied", "case__current")) == {
        (second, True, False),
        (first, False, True),
    }


def test_the_sets_of_sessions_from_before_an_upgrade_are_read_in_time(checked, run_jobs):
    checked(play("A"))
    NamedSet.objects.all().delete()
    SetsRead.objects.all().delete()
    keep_house()
    run_jobs()
    assert [named.set_id for named in NamedSet.objects.all()] == ["A"]
