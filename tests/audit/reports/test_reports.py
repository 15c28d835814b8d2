import hashlib
import io
from datetime import date, timedelta

import pytest
from django.db import DatabaseError, transaction
from pypdf import PdfReader

from audit.core import calendar, jobs
from audit.core.errors import ConflictError
from audit.core.pdf import making
from audit.core.triggers import REFUSAL
from audit.intake.services.uploads import receive_log
from audit.models import Account, Job, Report, Schedule, Session, Table
from audit.reports.services import schedules
from audit.reports.services.making import MakeReport
from audit.reports.services.reporting import ask_for_report
from audit.review.services import deciding, signing_off
from audit.review.services.deciding import Judgement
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
        "Rule 4.1(l), read with an assumed value, which is not law",
        "Rule 3.3: the regulator's text",
        "45.00 was due",
        "The shooter was not recorded.",
        "1 session could not be checked at all",
        "It broke.",
        f"{hostile.pk} {hostile.table}",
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
    monkeypatch.undo()  # so that the renderer has a process of its own
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library libpango-1.0-0')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    ask_for_report(cast["compliance"], [checked()], draft=False)
    run_jobs()
    report = Report.objects.get()
    assert (report.status, report.number) == ("failed", None)
    assert "pango" in report.failure.split("run: ")[1]
    assert making.why_no_pdf() == report.failure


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
        {"last_day": "2026-03-14"},
        {"month": "2026-13"},
        {"month": "2026-03", "table": "nowhere"},
        {"first_day": "2026-03-14", "last_day": "9999-12-31"},
        {"first_day": "2020-01-02", "last_day": "2020-01-01"},
    ],
)
def test_a_bad_request_makes_no_report(api_of, body):
    assert ask(api_of("compliance"), **body).status_code == 400
    assert not Report.objects.exists()


def test_page_one_of_a_period_answers_an_inspector(cast, checked, issue):
    signed, _ = checked(), checked(log("open time=2026-03-14T08:00 table=CR-2; roll 1 1; close time=09:30"))
    Table.objects.create(code="CR-3")
    underpaid, overpaid = (signed.cases.get(finding__code=code) for code in ("underpaid", "overpaid"))
    deciding.decide(
        underpaid, cast["pit_boss"], Judgement(outcome="confirmed", reason="Seen", remedy="player_paid"), None
    )
    deciding.decide(overpaid, cast["pit_boss"], Judgement(outcome="dismissed", reason="Misread stack"), None)
    deciding.decide_many(signed.cases.all(), cast["pit_boss"], Judgement(outcome="confirmed", reason="Four dice"))
    signing_off.complete(signed, cast["pit_boss"])
    signing_off.sign_off(signed, cast["compliance"])

    content = bytes(issue(days=(signed.day, signed.day), paper="Letter").file.content)
    reader = PdfReader(io.BytesIO(content))
    pages = [" ".join(page.extract_text().split()) for page in reader.pages]

    for words in (
        "Not signed off: 1 of 2 sessions",
        "No record at 1 table: CR-3",
        "of 72.0 table-hours",
        "Owed to players 10.00 Paid to players 10.00 Still owed 0.00 Overpaid 0.00",
        "Reviewed by pit_boss (1). Signed off by compliance (1).",
    ):
        assert words in pages[0]
    assert "Misread stack" in " ".join(pages)
    assert all("Audit report 1" in page and f"Page {count} of" in page for count, page in enumerate(pages, start=1))
    assert "The rules, one by one" in [each.title for each in reader.outline[1] if not isinstance(each, list)]
    assert reader.pages[0].mediabox.upper_right == (612, 792)


def test_a_period_with_no_record_never_looks_clean(issue):
    assert "Nothing was recorded" in text_of(bytes(issue(days=(date(2020, 1, 1), date(2020, 1, 2))).file.content))


def test_a_correction_names_what_it_supersedes_and_leaves_it_as_it_was(cast, checked, issue):
    session = checked()
    first = issue(session)
    issue(session, draft=True)
    second = issue(session, supersedes=first, reason="A decision was added.")

    assert "Audit report 2" in (text := text_of(bytes(second.file.content)))
    assert "supersedes report 1. A decision was added." in text
    with pytest.raises(ConflictError, match="Correct that one"):
        issue(session, supersedes=first, reason="Again")
    with pytest.raises(DatabaseError, match=REFUSAL), transaction.atomic():
        Report.objects.filter(pk=first.pk).update(number=9)


def test_the_regulators_download_is_recorded_as_a_delivery(checked, issue, api_of):
    report = issue(checked())
    for role in ("compliance", "regulator"):
        api_of(role).get(f"/api/v1/reports/{report.pk}/pdf/")

    deliveries = api_of("regulator").get(f"/api/v1/reports/{report.pk}/").json()["deliveries"]
    assert [(each["by"], each["downloaded"]) for each in deliveries] == [("regulator", True)]


def test_a_schedule_drafts_each_period_once_and_tells_compliance(cast, run_jobs, settings, mailoutbox, browser_of):
    need_pdfs()
    settings.EMAIL_HOST = "localhost"
    Account.objects.filter(role="compliance").update(email="officer@example.com")
    schedules.add_schedule(cast["compliance"], "month")
    schedules.prepare_due_drafts()
    assert not Report.objects.exists()

    this_month = calendar.today().replace(day=1)
    first = (this_month - timedelta(days=40)).replace(day=1)
    Schedule.objects.update(next_day=first)
    schedules.prepare_due_drafts()
    run_jobs()

    report = Report.objects.get()
    assert (report.status, report.first_day, (report.last_day + timedelta(days=1)).day) == ("draft", first, 1)
    assert Schedule.objects.get().next_day == report.last_day + timedelta(days=1)
    assert [(mail.to, "is ready" in mail.subject) for mail in mailoutbox] == [(["officer@example.com"], True)]
    assert "scheduled draft to issue" in browser_of("compliance").get("/today/").text
