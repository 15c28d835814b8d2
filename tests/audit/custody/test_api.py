"""Custody for programs."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from audit.custody.selectors.rules import rules
from audit.custody.services import witnessing
from audit.models import CustodyEntry, CustodyFile, TrailEntry
from games.custody.breaches import CODES
from games.custody.checking import check_log
from games.custody.reading import read_custody_log
from games.custody.sample import sample_log
from games.custody.writing import cells_of
from tests.audit.custody.keeping import START, as_file, found, take
from tests.custody_logs import as_file as written
from tests.logs import log

AT = START.isoformat()


class Program:
    def __init__(self, client):
        self.client = client

    def get(self, route, **query):
        return self.client.get(f"/api/v1/custody/{route}", query)

    def results(self, route, **query):
        return self.get(route, **query).json()["results"]

    def post(self, route, **body):
        return self.client.post(f"/api/v1/custody/{route}", body, content_type="application/json")

    def send(self, data, **options):
        return self.client.post("/api/v1/custody/files/", {"file": SimpleUploadedFile("sets.csv", data), **options})


@pytest.fixture
def program_of(api_of):
    return lambda role: Program(api_of(role))


def test_a_name_that_is_sent_is_only_typed_even_the_callers_own(program_of):
    pit = program_of("pit_boss")

    def known(**names):
        (entry,) = pit.post("entries/", set="A", event="receive", kind="dice", **names).json()["entries"]
        return entry["staff"], entry["staff_known"], entry["witness_known"]

    assert known(witness="surveillance", witness_known="signed_in") == ("pit_boss", "signed_in", "typed")
    assert known(staff="S-1", witness="pit_boss") == ("S-1", "typed", "typed")
    assert known(staff="pit_boss") == ("pit_boss", "typed", "")


def test_a_step_over_several_sets_answers_with_its_breaches_to_those_who_may_read_them(program_of):
    reply = program_of("pit_boss").post("entries/", sets=["A", "B/1", "a"], event="receive", kind="dice", time=AT)
    assert (reply.status_code, [entry["set"] for entry in reply.json()["entries"]]) == (201, ["A", "B/1"])
    assert [breach["code"] for breach in reply.json()["breaches"]] == ["witness_missing"] * 2

    recorder = program_of("recorder")
    assert recorder.post("entries/", set="b/1", event="issue", time=AT).json()["breaches"] == []
    life = recorder.get("sets/b/1/").json()
    assert (life["set"], life["state"], len(life["entries"]), life["breaches"]) == ("B/1", "issued", 2, [])
    assert len(program_of("regulator").get("sets/B/1/").json()["breaches"]) == 2

    first = recorder.get("sets/", page_size=1).json()
    second = recorder.client.get(first["next"]).json()
    assert [page["results"][0]["set"] for page in (first, second)] == ["A", "B/1"]
    assert [row["set"] for row in recorder.results("sets/", state="in_store")] == ["A"]
    assert recorder.get("stock/").json()["totals"]["dice"]["issued"] == 1


def test_what_makes_no_sense_is_refused_and_changes_nothing(program_of):
    pit = program_of("pit_boss")
    bodies = [
        {"event": "receive"},
        {"event": "eat", "set": "A"},
        {"event": "count", "kind": "dice"},
        {"event": "receive", "sets": "A"},
        {"event": "receive", "sets": [["A"]]},
        {"event": "receive", "set": "A", "time": "2190-01-01T00:00"},
    ]
    assert [pit.post("entries/", **body).status_code for body in bodies] == [400] * len(bodies)
    assert not CustodyEntry.objects.exists()
    assert [pit.get(route, state="lost", first_day="x").status_code for route in ("entries/", "sets/")] == [400, 400]
    assert [pit.get(f"sets/{name}/").status_code for name in ("A", "%00")] == [404, 404]


def test_a_correction_sends_only_what_was_wrong(program_of, cast):
    entry = take(cast["pit_boss"], "receive", "A", witness="", note="Sealed", time=START)
    officer = program_of("compliance")
    (new,) = officer.post(f"entries/{entry.pk}/correct/", witness="W-2", reason="On the slip").json()["entries"]
    assert (new["staff"], new["note"], new["corrects"], new["witness_known"]) == (
        "pit_boss",
        "Sealed",
        entry.pk,
        "typed",
    )
    assert (CustodyEntry.objects.get(pk=new["id"]).time, found()) == (START, [])
    assert len(officer.results("breaches/", state="gone")) == 1
    assert officer.post(f"entries/{entry.pk}/correct/", witness="W-3", reason="Again").status_code == 409

    assert officer.post(f"entries/{new['id']}/correct/", strike_out=True, reason="Never came").status_code == 201
    assert [row["stands"] for row in officer.results("entries/", set="a")] == [False] * 3


def test_a_bad_file_is_refused_with_its_lines_and_changes_nothing(program_of):
    pit = program_of("pit_boss")
    trail = TrailEntry.objects.count()
    reply = pit.send(as_file((0, "A", "receive"), (1, "A", "eat"), (2, "", "issue")))
    assert (reply.status_code, [problem["line"] for problem in reply.json()["problems"]]) == (400, [3, 4])
    assert pit.send(b"").json()["problems"][0]["column"] == "file"
    assert (CustodyFile.objects.count(), CustodyEntry.objects.count(), TrailEntry.objects.count()) == (0, 0, trail)


def test_a_file_gives_what_the_command_gives_and_its_export_reads_back_the_same(program_of, run_jobs):
    codes = [code for code in CODES if code != "set_not_in_play"]
    sample = sample_log(2, 3, START, planted=codes)
    sample.entries[0].note = '=1+1, "so"\nZoë'
    data = written(sample.entries)
    pit = program_of("pit_boss")
    reply = pit.send(data)
    assert (reply.status_code, pit.get("entries/export/").status_code) == (202, 409)
    run_jobs()

    assert pit.get(f"files/{reply.json()['id']}/").json()["status"] == "checked"
    assert (pit.send(data).status_code, pit.get(f"files/{reply.json()['id']}/original/").getvalue()) == (200, data)
    assert found() == sorted((planted.code, planted.set_id) for planted in sample.planted)
    assert {row["staff_known"] for row in pit.results("entries/")} == {"imported"}

    export = pit.get("entries/export/").getvalue()
    assert b"\"'=1+1" in export
    read_back = read_custody_log(export).entries
    assert [cells_of(entry, START.tzinfo) for entry in read_back] == [cells_of(entry, None) for entry in sample.entries]
    again = pit.send(export).json()["id"]
    run_jobs()
    assert pit.get(f"files/{again}/").json()["added"] == 0


def test_an_export_has_corrections_in_their_place_and_no_witness_who_denied_it(program_of, cast):
    pit = cast["pit_boss"]
    receipt = take(pit, "receive", "A", time=START, kind="cards")
    issue = take(pit, "issue", "A", time=START, kind="", witness="surveillance")
    witnessing.answer(issue.step, cast["surveillance"], agrees=False, note="I was away")
    officer = program_of("compliance")
    officer.post(f"entries/{receipt.pk}/correct/", kind="dice", reason="They are dice")

    entries = read_custody_log(officer.get("entries/export/").getvalue()).entries
    assert [(entry.event, entry.kind, entry.witness) for entry in entries] == [
        ("receive", "dice", "W-1"),
        ("issue", "", ""),
    ]
    assert [(breach.code, breach.set_id) for breach in check_log(entries, rules()).breaches] == found()


def test_breaches_are_decided_once_and_never_by_whom_they_name(program_of, cast):
    take(cast["pit_boss"], "receive", "A", "B", witness="")
    officer = program_of("compliance")
    first, second = (breach["id"] for breach in officer.results("breaches/", state="open"))
    why = {"outcome": "confirmed", "reason": "Seen"}
    assert program_of("pit_boss").post(f"breaches/{first}/decide/", **why).status_code == 403
    assert [officer.post(f"breaches/{first}/decide/", **why).status_code for _ in range(2)] == [201, 409]
    several = officer.post("breaches/decide/", breaches=[first, second, 999_999], **why).json()
    assert (several["decided"], len(several["left"]), officer.results("breaches/", state="open")) == (1, 2, [])

    officer.post(f"breaches/{first}/comment/", text="Among reviewers")
    assert [note["act"] for note in officer.results(f"breaches/{first}/history/")] == ["confirmed", "comment"]
    assert [note["act"] for note in program_of("regulator").results(f"breaches/{first}/history/")] == ["confirmed"]


def test_a_finding_holds_its_set_and_the_pit_is_not_told_why(program_of, cast, checked):
    take(cast["pit_boss"], "receive", "A", time=START - timedelta(days=1))
    session = checked(log("open craps; setup dice_set a; bet P field 5; roll 1 2; pay P field 50"))
    watcher = program_of("surveillance")
    finding = session.run.findings.get().pk
    (held,) = watcher.post("holds/", finding=finding, reason="Shaved").json()["sets"]
    assert (held["set"], held["on_hold"]) == ("A", True)

    life = watcher.get("sets/A/").json()
    assert (life["holds"][0]["finding"], life["sessions"][0]["session"]) == (finding, session.pk)
    (seen,) = program_of("pit_boss").get("sets/A/").json()["holds"]
    assert (seen["reason"], seen["finding"], seen["by"]) == (None, None, None)
    assert [watcher.post("holds/release/", set="a", reason="True").status_code for _ in range(2)] == [201, 409]


def test_a_count_that_still_differs_is_no_new_breach_and_never_looks_right(program_of, browser_of, cast):
    take(cast["pit_boss"], "receive", "A", "B")
    counts = [take(cast["pit_boss"], "count", count=found_in_store) for found_in_store in (1, 1, 2)]
    assert found() == [("count_differs", "")]
    assert [row["differs"] for row in program_of("pit_boss").results("entries/")] == [None, None, True, True, False]
    browser = browser_of("pit_boss")
    assert browser.get("/custody/log/").text.count("Differs from the log") == 2
    assert "Differs from the log" in browser.get(f"/custody/steps/{counts[1].step_id}/").text
