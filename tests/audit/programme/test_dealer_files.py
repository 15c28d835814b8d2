"""A dealer's file, and their coaching."""

import html
import re
from datetime import date, timedelta

import pytest
from django.core.exceptions import PermissionDenied

from audit.core import calendar
from audit.core.errors import RefusedError
from audit.core.services.confidentiality import set_confidential
from audit.intake.services.uploads import receive_log
from audit.models import Coaching, Dealing, Finding, FollowUp, Session, Staff
from audit.operations.trail_check import faults
from audit.patterns.services.studying import ask_for_study
from audit.programme.selectors.coaching import coaching_about
from audit.programme.selectors.error_rates import error_rate
from audit.programme.services import coaching
from audit.programme.services.dealing import ask_to_count_older_sessions, count_missing
from audit.review.services import deciding
from audit.review.services.checking import check_again
from audit.review.services.revising import revise
from tests.logs import log, simulated

YEAR = {"first_day": "2026-01-01", "last_day": "2026-12-31"}
DISMISSED = deciding.Judgement(outcome="dismissed", reason="Misread")
CONFIRMED = deciding.Judgement(outcome="confirmed", reason="Seen")
COACHED_ON = date(2026, 5, 1)
NOTES = {"covered": "Even money", "day": COACHED_ON, "follow_up_on": date(2026, 5, 29)}


def play(day="2026-03-14", dealer="D-1", paid=(5, 10, 20)):
    """A winning pass line wager of 10 for each payment."""
    rounds = [f"bet Ann pass 10 staff={dealer}; roll 3 4; pay Ann pass {amount} staff={dealer}" for amount in paid]
    return log(f"open table=CR-1 time={day}T20:00:00; {';'.join(rounds)}; close time={day}T20:30:00")


def file_of(browser, dealer="D-1"):
    return browser.get("/plan/dealers/", {"dealer": dealer} | YEAR)


def counts(browser, dealer="D-1"):
    card = file_of(browser, dealer).context["card"]
    return card["mistakes"], card["settlements"]


def coach(session, by, **changes):
    facts = {"findings": session.run.findings.all()} | NOTES | changes
    return coaching.coach(Staff.objects.get(code="D-1"), by, **facts)


def test_its_figures_are_those_of_the_scorecards(checked, cast, run_jobs, browser_of):
    session = checked(simulated(seed=3, sessions=4, tables=2, rolls=200, mistakes=12)[0])
    deciding.decide_many(session.cases.all()[:3], cast["pit_boss"], DISMISSED)
    days = sorted(Session.objects.values_list("day", flat=True))
    study = ask_for_study(cast["compliance"], days[0], days[-1])
    run_jobs()
    study.refresh_from_db()
    scorecards = study.result["dealers"]
    assert any(card["mistakes"] and not card["too_little"] for card in scorecards)
    listed = browser_of("compliance").get("/plan/dealers/", {"first_day": days[0], "last_day": days[-1]})
    cards = {card["dealer"].code: card for card in listed.context["cards"]}
    for scorecard in scorecards:
        for name in ("mistakes", "settlements", "per_thousand", "low", "high", "too_little", "peers", "standing"):
            assert cards[scorecard["staff"]][name] == scorecard[name]
    assert error_rate(Session.objects.all())["settlements"] == study.result["looked_at"]["settlements"]


def test_a_record_of_only_the_winners_is_not_set_beside_whole_ones(checked, browser_of):
    def spins(table, dealer, wagers):
        paid = f"bet Ann red 10 staff={dealer}; spin number=1; pay Ann red 10 staff={dealer}"
        opened = f"open table={table} value=roulette time=2026-03-14T20:00:00"
        return log(f"{opened}; setup item=wagers value={wagers}; {paid}; close time=2026-03-14T20:30:00")

    checked(spins("RO-1", "D-1", "winners"))
    checked(spins("RO-2", "D-2", "all"))
    checked(spins("RO-3", "D-3", "all"))
    pit = browser_of("pit_boss")
    peers = [file_of(pit, dealer).context["card"]["peers"]["settlements"] for dealer in ("D-1", "D-2")]
    assert peers == [0, 1]


def test_each_count_leads_to_as_many_findings(checked, cast, browser_of):
    march = checked(play())
    checked(play("2026-04-02", "d-1", paid=(4, 10)))
    checked(play("2026-04-03", "D-2"))
    deciding.add_by_hand(march, cast["pit_boss"], message="Late call", severity="low", staff="D-1")
    pit = browser_of("pit_boss")
    page = file_of(pit)
    addresses = [html.unescape(address) for address in re.findall(r'href="(/findings/\?[^"]*)"', page.text)]
    listed = [len(pit.get(address).context["findings"]) for address in addresses]
    # In all; by month; underpaid and overpaid; on the pass line; by hand; by session
    assert listed == [3, 2, 1, 2, 1, 3, 1, 1, 2]
    assert [kind.findings for name in ("by_code", "by_wager", "others") for kind in page.context[name]] == [2, 1, 3, 1]
    assert [(month["mistakes"], month["settlements"]) for month in page.context["trend"]] == [(2, 3), (1, 2)]
    assert "in 5 checked settlements. That is too little to give a rate" in page.text
    assert "than the other dealers" not in page.text


def test_it_follows_decisions_checks_and_revisions(checked, cast, run_jobs, browser_of):
    session = checked(play())
    pit = browser_of("pit_boss")
    case = session.cases.first()
    decision = deciding.decide(case, cast["pit_boss"], DISMISSED, None)
    assert counts(pit) == (1, 3)
    check_again(session)
    run_jobs()
    assert counts(pit) == (1, 3)
    deciding.decide(case, cast["pit_boss"], CONFIRMED, decision.pk)
    assert counts(pit) == (2, 3)
    revise(session, cast["surveillance"], play(dealer="D-2"), "again.csv", "Wrong dealer")
    run_jobs()
    assert (counts(pit), counts(pit, "D-2")) == ((0, 0), (2, 3))
    assert "nothing is known" in file_of(pit).text


def test_play_that_is_not_yet_counted_is_said_to_be_so_until_it_is(checked, run_jobs, browser_of):
    checked(play())
    pit = browser_of("pit_boss")
    for count in (ask_to_count_older_sessions, lambda: count_missing(Session.objects.all())):
        Dealing.objects.all().delete()
        assert "1 checked session is not yet in these figures" in file_of(pit).text
        assert error_rate(Session.objects.all())["not_counted"] == 1
        count()
        run_jobs()
        assert counts(pit) == (2, 3)
        assert "not yet in these figures" not in file_of(pit).text


def test_the_pit_sees_only_open_play_and_a_copy_counts_once(checked, cast, run_jobs, browser_of):
    for secret in (play(), play("2026-03-15", paid=(1,)), play("2026-03-16", "D-99")):
        receive_log(secret, "log.csv", cast["surveillance"], confidential=True)
    checked(play())
    pit = browser_of("pit_boss")
    surveillance = browser_of("surveillance")
    assert (counts(pit), counts(surveillance)) == ((2, 3), (3, 4))
    assert file_of(pit).context["peers"]["settlements"] == 0
    assert file_of(pit, "D-99").status_code == file_of(pit, "Nobody").status_code == 302
    assert "D-99" not in pit.get("/plan/dealers/", YEAR).text
    assert "/patterns/" not in file_of(pit).text
    assert "/patterns/dealers/?staff=D-1" in file_of(surveillance).text


def test_a_period_that_cannot_be_used_is_refused(checked, browser_of):
    page = browser_of("pit_boss").get("/plan/dealers/", {"first_day": "2026-05-01", "last_day": "2026-04-01"})
    assert "must not come after the last" in page.text


def test_coaching_is_recorded_printed_and_followed_up(checked, cast, browser_of):
    session = checked(play())
    pit = browser_of("pit_boss")
    typed = NOTES | {"findings": [finding.pk for finding in session.run.findings.all()], "agreed": "<b>Cut</b> it"}
    sheet = pit.post("/plan/coaching/?dealer=d-1", typed, follow=True).text
    for finding in session.run.findings.all():
        assert finding.short_number in sheet
    assert sheet.count("The right way.") == 2
    assert "&lt;b&gt;Cut" in sheet
    assert "Coached before" in pit.get("/plan/coaching/", {"dealer": "D-1"} | YEAR).text
    assert "<b>1</b> coaching follow-up due" in pit.get("/today/").text

    address = Coaching.objects.get().get_absolute_url()
    assert address in pit.get("/plan/dealers/").text
    deciding.decide(session.cases.first(), cast["pit_boss"], DISMISSED, None)
    assert "Since dismissed" in pit.get(address).text
    for outcome in ("improved", "not_improved"):
        pit.post(address, {"outcome": outcome, "note": "Watched for an hour"})
    assert FollowUp.objects.get().outcome == "improved"
    assert "follow-up due" not in pit.get("/today/").text
    assert list(faults()) == []


def test_a_follow_up_is_not_due_before_its_day(checked, cast, browser_of):
    today = calendar.today()
    coach(checked(play()), cast["pit_boss"], day=today, follow_up_on=today + timedelta(days=1))
    assert "follow-up due" not in browser_of("pit_boss").get("/today/").text


def test_bad_coaching_changes_nothing(checked, cast):
    session = checked(play(paid=(1, 2, 3, 4, 5, 6, 7, 8)))
    other = checked(play("2026-03-15", "D-2"))
    first, *rest = session.run.findings.all()
    deciding.decide(first.case, cast["pit_boss"], DISMISSED, None)
    for changes, why in (
        ({"findings": []}, "from 1 to 6"),
        ({"findings": rest}, "from 1 to 6"),
        ({"findings": [first]}, "was dismissed"),
        ({"findings": Finding.objects.filter(session=other)}, "not this dealer's"),
        ({"covered": " "}, "what was covered"),
        ({"day": date(2026, 3, 13)}, "before one of these"),
        ({"day": calendar.today() + timedelta(days=3)}, "not come yet"),
        ({"follow_up_on": COACHED_ON}, "after the coaching"),
    ):
        with pytest.raises(RefusedError, match=why):
            coach(session, cast["pit_boss"], **{"findings": rest[:2]} | changes)
    assert not Coaching.objects.exists()


def test_nobody_coaches_themselves(checked, cast):
    session = checked(play())
    given = coach(session, cast["surveillance"])
    cast["pit_boss"].staff = Staff.objects.get(code="D-1")
    with pytest.raises(PermissionDenied, match="your own file"):
        coach(session, cast["pit_boss"])
    with pytest.raises(PermissionDenied, match="your own file"):
        coaching.follow_up(given, cast["pit_boss"], outcome="improved", note="Fine")


def test_coaching_is_as_secret_as_its_play(checked, cast, browser_of):
    session = checked(play())
    later = checked(play("2026-03-15"))
    given = coach(session, cast["surveillance"], findings=Finding.objects.all())
    pit = browser_of("pit_boss")

    def seen_by_the_pit():
        pages = (file_of(pit), pit.get("/plan/dealers/"))
        return [
            *(given.get_absolute_url() in page.text for page in pages),
            "follow-up due" in pit.get("/today/").text,
            "Coached before" in pit.get("/plan/coaching/", {"dealer": "D-1"} | YEAR).text,
            pit.get(given.get_absolute_url()).status_code == 200,
            coaching_about(Session.objects.filter(pk=session.pk)).exists(),
        ]

    assert all(seen_by_the_pit())
    set_confidential(later, cast["surveillance"], confidential=True)
    assert not any(seen_by_the_pit())
    assert list(coaching_about(Session.objects.all())) == [given]
