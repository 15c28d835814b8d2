"""Every game in one back office."""

import csv
import io
import json
import re

import pytest
from django.utils.html import strip_tags

from audit.core.table_forms import TableForm
from audit.intake.services.uploads import receive_log
from audit.models import Finding, Session
from audit.operations.trail_check import faults
from audit.verifying import lists
from audit.verifying.outcome import Verification
from audit.verifying.replaying import faults_of_sessions
from audit.verifying.report import verify
from audit.verifying.signature import attachments_of, read_certificates
from games import Rulebook
from games.registry import GAMES
from tests.audit.core.test_trail import tamper
from tests.audit.intake.test_profiles import press
from tests.audit.intake.test_upload import send
from tests.logs import log, simulated
from tests.pdfs import text_of

# Two findings that differ only in their spot.
TWINS = """
open roulette table=AR-1 time=2026-03-14T20:00; setup settlements all; crew D-7 1; join 1 P-4711
bet 1 split:17-20 5; bet 1 split:17-18 5; spin number=17 time=20:01
pay 1 split:17-20 80; pay 1 split:17-18 80; close time=20:02
"""
OF_DICE = re.compile(r".{0,30}\b(?:rolls?|rolled|throws?|thrown|dice|shooter)\b.{0,30}", re.IGNORECASE)


def revise(browser, session, script, run_jobs):
    upload = io.BytesIO(log(script))
    reply = browser.post(f"/api/v1/sessions/{session.pk}/revisions/", {"file": upload, "reason": "Seen again"})
    assert reply.status_code < 300, reply.text
    run_jobs()


def test_a_decision_stays_with_its_own_spot(checked, cast, api_of, run_jobs):
    session = checked(log(TWINS))
    case = session.cases.get(finding__spot="17-18")
    api = api_of("compliance")
    api.post(f"/api/v1/findings/{case.finding_id}/decide/", {"outcome": "confirmed", "reason": "Seen"})

    def states():
        return {found["spot"]: found["review"]["state"] for found in api.get("/api/v1/findings/").json()["results"]}

    swapped = TWINS.replace("pay 1 split:17-20 80; pay 1 split:17-18 80", "pay 1 split:17-18 80; pay 1 split:17-20 80")
    revise(api, session, swapped, run_jobs)
    assert states() == {"17-18": "confirmed", "17-20": "open"}
    revise(api, session, TWINS.replace("17-18", "14-17"), run_jobs)
    assert states() == {"14-17": "open", "17-20": "open"}
    assert [found["spot"] for found in api.get("/api/v1/findings/", {"q": "14-17"}).json()["results"]] == ["14-17"]
    assert list(faults()) == []


@pytest.mark.parametrize("spot", ["'16-17'", "NULL"])
def test_the_trail_notices_a_changed_spot(checked, spot):
    checked(log(TWINS))
    assert tamper(f"UPDATE audit_finding SET spot = {spot}").startswith("Run spots")


def test_and_one_that_is_given_to_a_finding_with_none(checked):
    checked(log("open craps; bet 1 pass 10; roll 3 4; pay 1 pass 5"))
    assert "has no entry in the trail" in tamper("UPDATE audit_finding SET spot = '1-2'")


def test_a_displays_list_is_mapped_with_one_press(browser_of, run_jobs):
    pit = browser_of("pit_boss")
    for name, data, rounds in (
        ("roulette", b"12,13,16\r\n4,0\r\n", "5 spins"),
        ("sic_bo", b"1,3,5\n2,2,4\n", "2 rolls"),
    ):
        refused = send(pit, data, "/upload/")
        page = pit.get(f"{refused.context['log'].get_absolute_url()}map/")
        assert f"1 session and {rounds}" in page.text
        press(pit, page, {"The table of every row": name}, save="")
        run_jobs()
        assert Session.objects.get(table__code=name, game=name).run.rolls == int(rounds[0])


def test_no_page_of_a_roulette_session_speaks_of_dice(checked, browser_of):
    session = checked(log(TWINS))
    officer = browser_of("compliance")
    own = session.get_absolute_url()
    addresses = [
        own,
        f"{own}replay/",
        Finding.objects.first().get_absolute_url(),
        "/sessions/",
        "/findings/",
        "/today/",
    ]
    addresses += [session.records.get().log.get_absolute_url(), "/plan/", "/plan/dealers/"]
    addresses.append("/dispute/?table=AR-1&day=2026-03-14&at=20:01&seat=1")
    for address in addresses:
        page = officer.get(address)
        assert page.status_code == 200, address
        without_filters = re.sub("<select.*?</select>", "", page.text)  # which offer every game's findings
        assert OF_DICE.findall(strip_tags(without_filters)) == [], address


def test_one_file_and_one_report_hold_every_game(cast, run_jobs, issue):
    rulebooks = [game.rules.default_rulebook for name, game in GAMES.items() if name != "roulette"]
    plays = [simulated(rules, rolls=12, mistakes=1)[0] for rules in rulebooks]
    rows = [row for play in (*plays, log(TWINS)) for row in csv.DictReader(io.StringIO(play.decode()))]
    out = io.StringIO()
    writer = csv.DictWriter(out, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    receive_log(out.getvalue().encode(), "floor.csv", cast["recorder"])
    run_jobs()
    sessions = list(Session.objects.all())
    assert sorted(session.game for session in sessions) == sorted(GAMES)

    report = issue(*sessions, pseudonyms=True)
    pdf = bytes(report.file.content)
    verification = verify(pdf, read_certificates(report.certificate.pem.encode()))
    assert verification.faults + verification.differences == []
    assert "sic-bo, version 1. All its values are assumed" in text_of(pdf)
    files = attachments_of(pdf)
    manifest = json.loads(files["manifest.json"])
    assert (manifest["format"], manifest["lists"], manifest["totals"]["findings"]) == (4, 2, len(GAMES) + 1)
    assert b"P-4711" not in b"".join(files.values())
    listed = csv.DictReader(io.StringIO(files[lists.FINDINGS].decode("utf-8-sig")))
    assert [row["spot"] for row in listed if row["table"] == "AR-1"] == ["'17-20", "'17-18"]
    assert list(faults()) == []

    attached = json.loads(files["findings.json"])["sessions"]
    roulette = next(session for session in attached if session["game"] == "roulette")
    roulette["findings"][0]["spot"] = "14-17"
    snapshots = json.loads(files["rulebooks.json"])["rulebooks"]
    books = {digest: Rulebook.from_snapshot(snapshot) for digest, snapshot in snapshots.items()}
    (fault,) = faults_of_sessions(attached, files["events.txt"].splitlines(), books, Verification())
    assert "do not follow from its events" in fault


def test_a_live_feed_tells_of_each_spot_once(api_of, run_jobs):
    api = api_of("pit_boss")
    feed = api.post("/api/v1/feeds/", {"table": "AR-2", "game": "roulette"}, "application/json").json()["id"]
    splits = [{"player": 1, "wager": "split", "number": number} for number in ("17-20", "17-18")]
    events = [{"event": "bet", "amount": 5, **split} for split in splits]
    events.append({"event": "spin", "number": 17})
    events += [{"event": "pay", "amount": 80, **split} for split in splits]
    api.post(f"/api/v1/feeds/{feed}/batches/", {"sequence": 1, "events": events}, "application/json")
    run_jobs()
    live = Session.objects.get().live_findings.filter(withdrawn=False)
    assert sorted(row.finding.spot for row in live) == ["17-18", "17-20"]


def test_and_so_does_one_of_sic_bo(api_of, run_jobs):
    api = api_of("pit_boss")
    feed = api.post("/api/v1/feeds/", {"table": "SB-2", "game": "sic_bo"}, "application/json").json()["id"]
    bet = {"event": "bet", "player": 1, "amount": 10}
    events = [bet | {"wager": "big"}, bet | {"wager": "double", "number": 4}]
    events.append({"event": "roll", "die1": 4, "die2": 4, "die3": 4})
    events += [{"event": "pay", "player": 1, "wager": "double", "number": 4, "amount": 100}]
    events += [{"event": "pay", "player": 1, "wager": "big", "amount": 10}]
    told = []
    for sequence, event in enumerate(events, start=1):
        api.post(f"/api/v1/feeds/{feed}/batches/", {"sequence": sequence, "events": [event]}, "application/json")
        run_jobs()
        live = Session.objects.get().live_findings.all()
        told.append([(row.finding.code, row.finding.effect, row.withdrawn) for row in live])
    assert told == [[], [], [], [], [("wrongly_paid", 20_00, False)]]


def test_a_record_of_results_alone_points_to_the_patterns(checked, browser_of):
    def points(session, role):
        return "results and no wagers" in browser_of(role).get(session.get_absolute_url()).text

    results = checked(log("open roulette table=AR-3; spin 5; spin 9"))
    assert (points(results, "compliance"), points(results, "pit_boss")) == (True, False)
    assert not points(checked(log(TWINS)), "compliance")


def test_the_recorder_starts_with_the_tables_game(checked, browser_of):
    checked(log(TWINS))
    pit = browser_of("pit_boss")
    assert pit.get("/record/", {"table": "ar-1"}).context["form"]["game"].value() == "roulette"
    assert pit.get("/record/", {"table": "ar-1", "game": "craps"}).context["form"]["game"].value() == "craps"


def test_a_tables_minimum_says_what_it_covers_at_roulette():
    assert "At roulette it covers each outside wager and a player's inside total" in TableForm()["minimum"].help_text
