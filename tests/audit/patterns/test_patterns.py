import subprocess
import sys
from dataclasses import replace
from datetime import date, timedelta

import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from audit.core import calendar
from audit.core.selectors.staff import StaffNames
from audit.models import Case, Census, PatternAlert, Report, Study
from audit.operations.trail_check import faults
from audit.patterns.services import deciding as pattern_review
from audit.patterns.services.studying import ask_for_study, ask_nightly
from audit.reports.document.excerpts import Printed, add_patterns
from audit.reports.document.patterns import patterns_section
from audit.review.services import deciding
from games.game.census_taker import CensusTaker
from games.registry import GAMES
from tests.logs import log
from tests.pdfs import text_of

DAY = date(2026, 3, 14)


def printed_section(session):
    patterns = patterns_section(Report(), [session])
    printed = Printed()
    add_patterns(printed, patterns)
    context = {"patterns": patterns, "printed": printed, "staff_names": StaffNames()}
    return render_to_string("reports/document/patterns.html", context)


def shift(hour, overpaid=12, day=DAY):
    """Pat is overpaid by D0. The throws are fair."""
    throws = [(first, second) for first in range(1, 7) for second in range(1, 7)] * 2
    rows = [f"open table=CR-1 time={day}T{hour}:00"]
    for first, second in throws:
        rows += [*(f"bet {patron} any_7 5" for patron in ("Pat", *"ABCDEFG")), f"roll {first} {second}"]
        extra = 0
        if overpaid and first + second == 7:
            extra = overpaid
            overpaid -= 1
        for patron in ("Pat", *"ABCDEFG"):
            due = 20 + extra * (patron == "Pat")
            rows.append(
                f"pay {patron} any_7 {due} staff=D0" if first + second == 7 else f"take {patron} any_7 staff=D0"
            )
    return log(";".join([*rows, f"close time={hour}:50"]))


@pytest.fixture
def look(cast, run_jobs):
    def study():
        made = ask_for_study(cast["surveillance"], DAY, DAY)
        run_jobs()
        return Study.objects.get(pk=made.pk).result

    return study


def test_an_alert_is_raised_once_and_again_only_on_new_evidence(checked, look, cast):
    checked(shift(10))
    look()
    look()
    alert = PatternAlert.objects.get()
    assert (str(alert), alert.found["money"]) == ("Dealer and player: D0, Pat", "78.00")
    checked(shift(12, overpaid=0))
    pattern_review.decide(alert, cast["compliance"], "dismissed", "A trainee.")
    assert len(look()["alerts"]) == PatternAlert.objects.count() == 1
    checked(shift(13))
    look()
    checked(shift(14))
    look()
    assert [len(raised.found["rolls"]) for raised in PatternAlert.objects.order_by("id")] == [12, 12]
    assert list(faults()) == []


def test_dismissed_findings_do_not_count(checked, look, cast):
    checked(shift(10))
    assert look()["dealers"][0]["mistakes"] == 12
    wrong = deciding.Judgement(outcome="dismissed", reason="Misread.")
    deciding.decide_many(list(Case.objects.all()[:11]), cast["compliance"], wrong)
    found = look()
    assert (found["dealers"][0]["mistakes"], found["dealers"][0]["settlements"], found["alerts"]) == (1, 576, [])


@pytest.mark.parametrize("state", ["confirmed", "open", "dismissed"])
def test_dismissing_its_findings_does_not_take_an_alert_out_of_the_report(state, checked, look, cast):
    session = checked(shift(10))
    look()
    if state != "open":
        pattern_review.decide(PatternAlert.objects.get(), cast["surveillance"], state, "Seen on the video.")
    wrong = deciding.Judgement(outcome="dismissed", reason="Misread.")
    deciding.decide_many(list(Case.objects.all()), cast["pit_boss"], wrong)
    section = printed_section(session)
    assert ("No alert." in section) == (state == "dismissed")
    assert ("dismissed 12 of its findings" in section) == (state != "dismissed")
    assert ("Pat" in section.replace("Patterns", "")) == (state == "confirmed")


def test_one_study_a_night(checked, run_jobs):
    checked(shift(10, day=calendar.today() - timedelta(days=3)))
    ask_nightly(), ask_nightly()
    run_jobs()
    assert (Study.objects.get().status, PatternAlert.objects.count()) == ("done", 1)


def test_a_decision_is_superseded_and_never_overwritten(checked, look, api_of, cast):
    checked(shift(10))
    look()
    api, address = api_of("surveillance"), f"/api/v1/pattern-alerts/{PatternAlert.objects.get().pk}/"
    first = api.post(f"{address}decide/", {"outcome": "dismissed", "reason": "No."}).json()["id"]
    again = {"outcome": "confirmed", "reason": "Yes."}
    assert api.post(f"{address}decide/", again).status_code == 409
    assert api.post(f"{address}decide/", again | {"supersedes": first}).status_code == 201
    alert = api.get(address).json()
    assert (alert["state"], alert["player"], len(alert["notes"])) == ("confirmed", "Pat", 2)
    cast["surveillance"].username = "d0"
    cast["surveillance"].save()
    assert api.post(f"{address}comment/", {"text": "Not me."}).status_code == 403


def test_the_report_names_people_only_once_confirmed_and_never_to_the_pit(checked, look, issue, cast, browser_of):
    checked(shift(10))
    look()
    before = issue(days=(DAY, DAY), draft=True)
    pattern_review.decide(PatternAlert.objects.get(), cast["compliance"], "confirmed", "Seen.")
    after, masked = issue(days=(DAY, DAY)), issue(days=(DAY, DAY), draft=True, pseudonyms=True)
    texts = [text_of(bytes(report.file.content)) for report in (before, after, masked)]
    assert "Dealer and player (open)" in texts[0]
    assert ["between D0 and Pat" in text for text in texts] == [False, True, False]
    pit = browser_of("pit_boss")
    assert pit.get(after.get_absolute_url()).status_code == 404
    assert "pattern" not in pit.get("/today/").text.lower()


def test_scipy_is_not_loaded_to_serve_pages():
    code = (
        "import sys, compliance.wsgi, compliance.urls, audit.operations.housekeeping; sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def slid(hour, sly="Sly", table="CR-1"):
    honest = [f"shooter P1; roll {first} {second}" for first in range(1, 7) for second in range(1, 7)]
    sliding = [f"shooter {sly}; roll 6 {second}" for second in range(1, 7)] * 30
    return log(";".join([f"open table={table} time={DAY}T{hour}:00", *honest, *sliding, f"close time={hour}:50"]))


def test_a_patrons_throws_raise_one_alert_whatever_the_table_or_spelling(checked, look, api_of, browser_of):
    checked(slid(12))
    look()
    checked(slid(10, "SLY", "CR-2"))
    assert look()["alerts"][0]["player"] == "SLY"
    alert = PatternAlert.objects.get()
    assert api_of("surveillance").get(f"/api/v1/pattern-alerts/{alert.pk}/").json()["player"] == "Sly"
    browser = browser_of("surveillance")
    assert "180 throws by Sly" in browser.get(alert.get_absolute_url()).text
    assert "SLY" in browser.get(reverse("pattern-dice"), {"of": "players"}).text


def test_the_report_names_a_shooter_only_once_confirmed_and_never_under_pseudonyms(checked, look, issue, cast):
    checked(slid(10))
    look()
    before = issue(days=(DAY, DAY), draft=True)
    pattern_review.decide(PatternAlert.objects.get(), cast["compliance"], "confirmed", "Seen.")
    after = issue(days=(DAY, DAY), draft=True)
    masked = issue(days=(DAY, DAY), draft=True, pseudonyms=True)
    texts = [text_of(bytes(report.file.content)) for report in (before, after, masked)]
    assert ["throws by Sly" in text for text in texts] == [False, True, False]
    assert "Sly" not in texts[2]


def test_a_census_of_an_earlier_format_is_taken_again(checked, look):
    session = checked(shift(10))
    assert Census.objects.filter(run=session.run_id).update(format=1, data=b"") == 1
    assert {test["measure"]: test["throws"] for test in look()["dice"]["tables"]} == {"faces": 72, "pairs": 72}


def test_what_cannot_be_tested_in_a_game_is_shown_as_not_checked(checked, look, browser_of, monkeypatch):
    monkeypatch.setitem(GAMES, "craps", replace(GAMES["craps"], load_census=CensusTaker))
    session = checked(shift(10))
    assert [entry["test"] for entry in look()["not_checked"]] == ["bias", "results"]
    notice = "Craps, 1 session: There is no test of whether its results fall fairly."
    browser = browser_of("surveillance")
    for page in ("patterns", "pattern-dealers", "pattern-dice", "pattern-results"):
        assert notice in browser.get(reverse(page)).text
    assert notice in printed_section(session)
    assert "Roll 6" in browser.get(PatternAlert.objects.get().get_absolute_url()).text


def test_a_wheel_and_its_record_are_shown_on_the_pages_and_in_the_report(checked, look, browser_of):
    numbers = [number for _ in range(6) for number in (*range(37), *(21, 2, 25, 17, 34) * 4)]
    spun_twice = "".join(f"spin {number}; spin {number};" for number in numbers).replace("spin ", "spin number=")
    session = checked(log(f"open roulette table=RO-1 time={DAY}T10:00; {spun_twice} close time=20:00"))
    look()
    alerts = PatternAlert.objects.all()
    assert sorted(map(str, alerts)) == ["Repeats in the record: RO-1", "Wheel: RO-1"]
    browser = browser_of("surveillance")
    for address in (reverse("pattern-dice"), *(alert.get_absolute_url() for alert in alerts)):
        shown = browser.get(address).text
        assert ('class="ring"' in shown, "to players" in shown) == (True, False)
    section = printed_section(session)
    assert ("Round the wheel at RO-1" in section, "Players' gain" in section) == (True, False)
