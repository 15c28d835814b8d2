import hashlib

import pytest

from audit.models import Job, Report, Session
from audit.reports import pdf
from audit.services import jobs
from audit.services.reporting import MakeReport, ask_for_report
from audit.services.uploads import receive_log
from tests.logs import FILES, log
from tests.pdfs import text_of
from tests.servers import need_pdfs


def ask(api, **body):
    return api.post("/api/v1/reports/", body, content_type="application/json")


def test_an_issued_report_says_what_was_found_and_what_was_not_checked(api_of, checked, run_jobs):
    need_pdfs()
    session, api = checked(), api_of("compliance")
    hostile = checked(log("open table=<b>T</b>; pay <i>A</i> field 5 note=<img/src=file:///etc/passwd>"))
    Session.objects.filter(pk=checked(log("roll 1 1")).pk).update(status="failed", run=None, failure="It broke.")
    pk = ask(api, sessions=[each.pk for each in Session.objects.all()]).json()["id"]
    assert api.get(f"/api/v1/reports/{pk}/pdf/").status_code == 409
    run_jobs()

    report = api.get(f"/api/v1/reports/{pk}/").json()
    content = api_of("regulator").get(f"/api/v1/reports/{pk}/pdf/", headers={"Accept": "application/pdf"}).getvalue()
    text = text_of(content)
    assert (report["status"], report["number"], report["sha256"]) == ("issued", 1, hashlib.sha256(content).hexdigest())
    for words in (
        "Audit report 1",
        "craps-division, version 1",
        session.run.rules.digest,
        "4.1(l) Assumed",
        "3.3 Division",
        "45.00 was due",
        "The shooter was not recorded.",
        "1 session could not be checked at all",
        "It broke.",
        f"table {hostile.table}",
        "<i>A</i>",
    ):
        assert words in text


def test_a_report_waits_for_its_sessions(cast):
    receipt = receive_log((FILES / "clean.csv").read_bytes(), "log.csv", cast["recorder"])
    ask_for_report(cast["compliance"], Session.objects.filter(pk__in=receipt.sessions), draft=False)
    job = Job.objects.get(kind="report")
    jobs.run(job.pk)
    job.refresh_from_db()
    assert (job.state, job.attempts, Report.objects.get().status) == ("queued", 0, "queued")


def test_a_report_whose_number_was_taken_is_made_again(cast, checked, run_jobs, monkeypatch):
    need_pdfs()
    session = checked()
    slow, quick = (ask_for_report(cast["compliance"], [session], draft=False) for _ in range(2))
    prepare = MakeReport.prepare

    def overtaken(work):
        prepare(work)
        monkeypatch.undo()
        jobs.run(Job.objects.get(kind="report", subject=quick.pk).pk)

    monkeypatch.setattr(MakeReport, "prepare", overtaken)
    run_jobs()
    slow.refresh_from_db()
    assert slow.number == 2
    assert "Audit report 2" in text_of(bytes(slow.file.content))


def test_a_pit_boss_gets_a_draft_that_the_regulator_never_sees(api_of, checked, run_jobs):
    need_pdfs()
    session = checked()
    assert ask(api_of("pit_boss"), sessions=[session.pk]).status_code == 403
    pk = ask(api_of("pit_boss"), sessions=[session.pk], draft=True).json()["id"]
    run_jobs()
    assert "has not been issued" in text_of(api_of("pit_boss").get(f"/api/v1/reports/{pk}/pdf/").getvalue())
    assert api_of("regulator").get(f"/api/v1/reports/{pk}/pdf/").status_code == 404
    assert api_of("regulator").get("/api/v1/sessions/").json()["results"] == []


def test_with_no_pango_the_report_says_how_to_install_it(cast, checked, run_jobs, monkeypatch, tmp_path):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library libpango-1.0-0')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    ask_for_report(cast["compliance"], [checked()], draft=False)
    run_jobs()
    report = Report.objects.get()
    assert (report.status, report.number) == ("failed", None)
    assert "pango" in report.failure.split("run: ")[1]
    assert pdf.why_no_pdf() == report.failure


def test_a_period_takes_the_sessions_that_opened_in_it(api_of, checked):
    session = checked()
    checked(log("open time=2026-03-16T12:00"))
    assert ask(api_of("compliance"), first_day="2026-03-14", last_day="2026-03-14").json()["sessions"] == [session.pk]


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"sessions": []},
        {"sessions": [99]},
        {"sessions": ["x"]},
        {"sessions": [10**30]},
        {"first_day": "2026-03-14"},
        {"first_day": "2026-03-14", "last_day": "9999-12-31"},
        {"first_day": "2020-01-01", "last_day": "2020-01-02"},
    ],
)
def test_a_bad_request_makes_no_report(api_of, body):
    assert ask(api_of("compliance"), **body).status_code == 400
    assert not Report.objects.exists()
