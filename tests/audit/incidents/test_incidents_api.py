"""An incident from opening to outcome, as a program sees it."""

import json
from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from audit.core.services.confidentiality import set_confidential
from audit.models import Incident, Staff, Table
from tests.audit.incidents.clock import Clock

NOW = datetime(2026, 3, 2, 4, 10, tzinfo=UTC)  # 20:10 on 1 March at the casino, a week before summer time
DISPUTE = {
    "kind": "dispute",
    "occurred": "2026-03-01T20:00",
    "notified": "2026-03-01T20:05",
    "table": "PG-1",
    "summary": "Says that a winning hand was taken",
    "amount": "500",
}
WHY = {"reason": "Seen on video"}
REFUSED = {"result": "not_upheld", "found": "The hand lost"}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    return Clock(monkeypatch, NOW)


class Caller:
    def __init__(self, client):
        self.client = client

    def send(self, path, status, body, **options):
        response = self.client.post(f"/api/v1/incidents/{path}", body, "application/json", **options)
        assert response.status_code == status, response.content
        return response.json()

    def open(self, status=201, **facts):
        return self.send("", status, DISPUTE | facts)

    def act(self, incident, act, status=200, **body):
        return self.send(f"{incident['id']}/{act}/", status, body)

    def read(self, path="", **query):
        return self.client.get(f"/api/v1/incidents/{path}", query).json()

    def states(self, incident):
        return states(self.read(f"{incident['id']}/"))


@pytest.fixture
def pit(api_of):
    return Caller(api_of("pit_boss"))


@pytest.fixture
def officer(api_of):
    return Caller(api_of("compliance"))


def by_name(incident):
    return {deadline["name"]: deadline for deadline in incident["deadlines"]}


def states(incident):
    return {deadline["name"]: deadline["state"] for deadline in incident["deadlines"] if deadline["party"] == "casino"}


def test_a_dispute_gets_its_jurisdictions_deadlines_in_the_casinos_time(pit, settings):
    settings.JURISDICTION = "michigan"
    incident = pit.open(amount=1250.5, patron="Seat 3")

    assert (incident["number"], incident["amount"], incident["outcome"]) == (f"I-{incident['id']}", "1250.50", None)
    assert incident["occurred"] == "2026-03-01T20:00:00-08:00"
    answer = by_name(incident)["answer_patron"]
    assert (answer["due"], answer["rule"], answer["met"]) == ("2026-03-15T23:59:59-07:00", "R 432.11502", False)
    video = by_name(incident)["keep_video"]
    assert (video["due"], video["act_by"]) == ("2026-05-30T23:59:59-07:00", "2026-03-08T21:00:00-07:00")
    assert incident["video_until"] == "2026-05-30"
    assert incident["not_set"] == ["tell_regulator"]
    assert not Table.objects.exists()


def test_the_threshold_decides_who_is_told_and_a_missing_figure_is_never_met(pit, settings):
    settings.JURISDICTION = "mississippi"
    assert states(pit.open(amount="499.99")) == {"tell_patron_of_right": "due_now"}
    incident = pit.open(notified=None)
    assert by_name(incident)["tell_regulator"]["due"] == incident["occurred"]

    saved = pit.act(incident, "meet", duty="keep_video")
    assert saved["video_saved"]
    assert "keep_video" in saved["not_set"]
    assert states(saved) == {"tell_regulator": "due_now"}


def test_what_cannot_be_is_refused_with_its_cause(pit):
    for facts, field, words in (
        ({"occurred": "2026-03-02T20:00"}, "occurred", "in the future. It is now 2026-03-01 20:10"),
        ({"notified": "2026-03-01T21:00"}, "notified", "in the future"),
        ({"notified": "2026-03-01T19:59"}, "notified", "before it happened"),
        ({"occurred": "2025-11-02T01:30"}, "occurred", "came twice"),
        ({"occurred": "0001-01-01T00:00"}, "occurred", "Use a year"),
        ({"amount": "-5"}, "amount", "no minus"),
        ({"kind": "theft"}, "kind", "valid choice"),
        ({"summary": " "}, "summary", "required"),
        ({"confidential": "perhaps"}, "confidential", "valid choice"),
    ):
        assert words in pit.open(400, **facts)[field][0]
    pit.send("", 400, [DISPUTE])
    pit.open(400, staff=[{"id": 1}])
    assert not Incident.objects.exists()
    assert pit.open(occurred="2025-11-02T01:30-08:00")["occurred"] == "2025-11-02T01:30:00-08:00"


def test_the_same_key_opens_one(pit):
    answers = [pit.send("", 201, DISPUTE, headers={"Idempotency-Key": "a"}) for _ in range(2)]
    assert answers[0] == answers[1]
    assert Incident.objects.count() == 1


def test_an_act_has_when_it_was_done_and_when_it_was_recorded(pit, officer, clock):
    incident = pit.open()
    clock.passes(hours=3)
    assert pit.states(incident)["tell_regulator"] == "overdue"
    pit.act(incident, "meet", 400, duty="tell_regulator", done="2026-03-02T20:00")
    pit.act(incident, "meet", 400, duty="tell_regulator", done="2026-02-02T20:00")
    pit.act(incident, "meet", 400, duty="patron_files")

    told = by_name(pit.act(incident, "meet", duty="tell_regulator"))["tell_regulator"]
    assert (told["state"], told["met"], told["missed"]) == ("late", False, True)
    pit.act(incident, "meet", 409, duty="tell_regulator")
    pit.act(incident, "take-back", duty="tell_regulator", **WHY)
    pit.act(incident, "take-back", 409, duty="tell_regulator", **WHY)
    told = by_name(pit.act(incident, "meet", duty="tell_regulator", done="2026-03-01T20:30"))["tell_regulator"]
    assert (told["met"], told["recorded_late"]) == (True, True)
    assert (told["done"], told["recorded"]) == ("2026-03-01T20:30:00-08:00", "2026-03-01T23:10:00-08:00")

    officer.act(incident, "give-up", 409, duty="keep_video", **WHY)
    clock.passes(days=7)
    assert states(officer.act(incident, "give-up", duty="keep_video", **WHY))["keep_video"] == "missed"
    assert pit.read(deadline="overdue")["results"] == []


def test_a_correction_moves_deadlines_and_leaves_a_miss_in_sight(pit, clock):
    incident = pit.open(notified=None, staff=["D-17"], attempt="Offered\r\na rerun")
    clock.passes(hours=3)
    pit.act(incident, "correct", 400, amount="50")
    assert pit.act(incident, "correct", 400, amount="500.00", **WHY) == {"detail": "Nothing was changed."}

    corrected = pit.act(incident, "correct", amount="50", occurred="2026-02-28T20:00", **WHY)
    assert corrected["notified"] == "2026-02-28T20:00:00-08:00"
    assert corrected["staff"] == ["D-17"]
    assert by_name(corrected)["answer_patron"]["due"] == "2026-03-14T23:59:59-07:00"
    assert "tell_regulator" not in by_name(corrected)
    assert [deadline["name"] for deadline in corrected["missed_before_correction"]] == ["tell_regulator"]
    entry = pit.read(f"{incident['id']}/history/")["results"][1]
    assert entry["changes"][-1] == {"name": "Amount claimed", "before": "500.00", "after": "50.00"}
    pit.act(incident, "correct", 409, table="PG-2", edition=incident["edition"], **WHY)


def test_only_an_outcome_that_the_patron_accepts_ends_the_duties_and_never_the_videos(pit, clock):
    incident = pit.open()
    pit.act(incident, "decide", 400, **REFUSED, awarded="5")
    pit.act(incident, "decide", 400, result="upheld", found="It won")
    refused = pit.act(incident, "decide", **REFUSED)
    assert (refused["state"], states(refused)) == ("resolved", states(incident))

    upheld = {"result": "upheld", "found": "It won", "awarded": "500"}
    pit.act(incident, "decide", 409, **upheld)
    paid = pit.act(incident, "decide", **upheld, supersedes=refused["outcome"]["id"])
    assert paid["outcome"]["awarded"] == "500.00"
    assert states(paid) == {"tell_regulator": "fallen", "answer_patron": "fallen", "keep_video": "open"}

    clock.passes(days=1)
    reopened = pit.act(incident, "reopen", **WHY)
    assert states(reopened) == {"tell_regulator": "due_now", "answer_patron": "open", "keep_video": "open"}
    assert (reopened["outcome"], reopened["missed_before_correction"]) == (None, [])
    pit.act(incident, "reopen", 409, **WHY)
    # Its new time was in the settled spell too.
    assert states(pit.act(incident, "correct", notified="2026-03-01T20:06", **WHY))["tell_regulator"] == "due_now"


def test_a_settlement_that_is_recorded_after_the_deadline_says_so(pit, clock):
    incident = pit.open()
    clock.passes(hours=3)
    settled = pit.act(incident, "decide", **REFUSED, accepted=True, decided="2026-03-01T20:20")
    told = by_name(settled)["tell_regulator"]
    assert (told["state"], told["recorded_late"]) == ("fallen", True)


@pytest.mark.parametrize("named", ["d-17", "Sample Dealer", "the boxman (D-17)", "PIT_BOSS"])
def test_someone_who_is_named_may_add_but_not_decide(pit, officer, cast, named):
    cast["pit_boss"].staff = Staff.objects.create(code="D-17", name="Sample dealer")
    cast["pit_boss"].save()
    incident = pit.open(staff=f"D-170, {named}")
    pit.act(incident, "comment", text="I paid it")
    pit.act(incident, "correct", 403, amount="5", **WHY)
    pit.act(incident, "correct", staff="D-170", **WHY)
    pit.act(incident, "decide", 403, **REFUSED)
    officer.act(incident, "decide", **REFUSED)
    pit.act(incident, "reopen", 403, **WHY)


def test_video_is_released_only_after_its_time_and_in_indiana_with_approval(officer, settings, clock):
    settings.JURISDICTION = "indiana"
    error = officer.open(kind="discrepancy")
    other = officer.open(kind="other")
    held = officer.open(kind="other")
    assert (error["video_until"], other["video_until"]) == ("2026-04-30", "2026-03-08")
    officer.act(held, "hold-video", 409, until="2026-03-08", **WHY)
    assert officer.act(held, "hold-video", until="2026-06-01", **WHY)["video_until"] == "2026-06-01"
    assert "unresolved" in officer.act(other, "release-video", 409, **WHY)["detail"]
    for incident in (error, other, held):
        officer.act(incident, "decide", **REFUSED)
    assert "2026-04-30" in officer.act(error, "release-video", 409, **WHY)["detail"]

    clock.passes(days=61)
    assert officer.states(error) == {"keep_video": "overdue"}
    assert officer.states(other) == {"keep_video": "passed"}  # the recorder itself kept it for the seven days
    assert officer.act(other, "release-video", **WHY)["video_released"]
    for incident in (error, held):
        assert "only with approval" in officer.act(incident, "release-video", 400, **WHY)["detail"]
        officer.act(incident, "release-video", approval="Agent 4, letter 12", **WHY)
    officer.act(error, "release-video", 409, approval="Again", **WHY)
    assert not officer.act(error, "hold-video", until="2026-07-01", **WHY)["video_released"]


def test_the_list_is_filtered_and_its_queries_do_not_grow(pit, django_assert_max_num_queries):
    Table.objects.create(code="CR-1")
    first = pit.open(table="cr-1", patron="Zoë")
    second = pit.open(kind="other", occurred="2026-02-01T23:59")
    assert first["table"] == "CR-1"
    pit.act(second, "decide", **REFUSED)
    for query, wanted in (
        ({"q": "ZOË"}, first),
        ({"q": second["number"]}, second),
        ({"table": "Cr-1"}, first),
        ({"kind": "other"}, second),
        ({"state": "unresolved"}, first),
        ({"deadline": "missed"}, second),
        ({"last_day": "2026-02-01"}, second),
        ({"first_day": "2026-02-02"}, first),
    ):
        assert [incident["id"] for incident in pit.read(**query)["results"]] == [wanted["id"]], query
    assert "state" in pit.read(state="odd")
    with django_assert_max_num_queries(4):
        pit.read()


def test_an_attachment_comes_back_as_it_went(pit):
    address = f"/api/v1/incidents/{pit.open()['id']}/"
    pit.client.post(f"{address}comment/", {"file": SimpleUploadedFile("slip.txt", b"Slip 4")})
    entry = pit.client.get(f"{address}history/").json()["results"][-1]
    assert entry["attachment"] == "slip.txt"
    assert pit.client.get(f"{address}attachments/{entry['id']}/").getvalue() == b"Slip 4"


def test_a_short_award_is_never_upheld_in_full_nor_taken_as_accepted(pit):
    incident = pit.open(amount="900")
    refusal = pit.act(incident, "decide", 400, result="upheld", found="Seen", awarded="899.99")
    assert "899.99 is less than the 900.00 that was claimed" in refusal["detail"]
    in_part = {"result": "partly_upheld", "found": "Seen", "awarded": "100"}
    decided = pit.act(incident, "decide", **in_part)
    assert (decided["outcome"]["accepted"], states(decided)) == (False, states(incident))

    for change, accepted, warning in (
        ({"accepted": True}, True, ""),
        ({"found": "Seen again"}, True, ""),
        ({"awarded": "0"}, False, "It is upheld in part, but nothing is awarded."),
        ({"awarded": "900"}, False, "It is upheld only in part, but the whole claim is awarded."),
        ({"result": "upheld", "awarded": "9000"}, True, "More is awarded than the 900.00 that was claimed."),
        ({"result": "upheld", "awarded": "900"}, True, ""),
    ):
        decided = pit.act(incident, "decide", **in_part | change, supersedes=decided["outcome"]["id"])
        assert (decided["outcome"]["accepted"], decided["outcome_warning"]) == (accepted, warning)
    assert "Reopen it" in pit.act(incident, "correct", 400, amount="901", **WHY)["detail"]

    other = pit.open(kind="discrepancy")
    assert not pit.act(other, "decide", result="upheld", found="Seen", awarded="0")["outcome"]["accepted"]
    pit.act(other, "correct", 400, kind="dispute", **WHY)


def test_no_answer_is_replayed_once_its_incident_is_confidential(pit, officer, checked, settings, monkeypatch):
    settings.CASINO_NAME = "Harbour Casino"
    monkeypatch.setattr("audit.incidents.services.letters.make_pdf", str.encode)
    sent = []

    def send(path, body):
        key = {"Idempotency-Key": str(len(sent))}
        sent.append(lambda: pit.client.post(f"/api/v1/{path}", body, "application/json", headers=key))
        return sent[-1]().json()

    opening = DISPUTE | {"session": checked().pk}
    incident = send("incidents/", opening)
    address = f"incidents/{incident['id']}"
    send("incidents/", opening)
    send(f"{address}/comment/", {"text": "Seen"})
    send(f"{address}/letters/", pit.read(f"{incident['id']}/suggested-letter/"))
    send(f"{address}/payments/", {"kind": "player_paid", "amount": "5"})
    send("reports/", {"incident": incident["id"], "draft": True})
    assert [again().status_code for again in sent] == [201, 409, 200, 201, 201, 202]
    officer.act(incident, "confidential", confidential=True)
    assert [again().status_code for again in sent] == [404] * 6


def test_a_replay_does_not_show_a_link_to_play_that_has_become_confidential(pit, cast, checked):
    session = checked()
    link = f"{pit.open()['id']}/link/"
    pit.send(link, 200, {"session": session.pk}, headers={"Idempotency-Key": "a"})
    set_confidential(session, cast["surveillance"], confidential=True)
    pit.send(link, 404, {"session": session.pk}, headers={"Idempotency-Key": "a"})


def test_the_trail_shows_the_acts_on_a_confidential_incident_and_none_of_its_content(officer, api_of):
    incident = officer.open(confidential=True, patron="Moriarty", staff=["D-17"])
    officer.act(incident, "decide", result="partly_upheld", found="The hand won", awarded="123.45")
    trail = api_of("regulator").get("/api/v1/trail/").getvalue().decode()
    entries = [entry for entry in map(json.loads, trail.splitlines()) if entry["kind"].startswith("incident")]
    assert {entry["act"] for entry in entries} == {"incident opened", "opened", "hidden", "decided"}
    assert not any(entry["detail"] for entry in entries)
    assert [secret for secret in ("Moriarty", "D-17", "PG-1", "hand", "123.45", "upheld") if secret in trail] == []
