"""What a period's report says of incidents and custody."""

import re
from datetime import date, timedelta

import pytest

from audit.custody.services import steps
from audit.incidents.services import acts, deciding
from audit.incidents.services.money import pay
from audit.models import Table
from audit.operations.trail_check import faults
from audit.reports.selectors import visible_reports
from audit.reports.services.reporting import ask_for_report
from tests.audit.incidents.disputes import OCCURRED, corrected_twice, dispute

MARCH = (date(2026, 3, 1), date(2026, 3, 31))


@pytest.fixture
def drafted(cast, run_jobs, monkeypatch):
    monkeypatch.setattr("audit.reports.services.making.make_pdf", lambda html: " ".join(html.split()).encode())

    def make(by="compliance", days=MARCH, **options):
        report = ask_for_report(cast[by], draft=True, days=days, **options)
        run_jobs()
        report.refresh_from_db()
        assert report.ready, report.failure
        return bytes(report.file.content).decode()

    return make


def test_a_period_with_incidents_and_no_sessions_counts_them_within_its_scope(cast, drafted, settings):
    settings.JURISDICTION = "michigan"
    pit = cast["pit_boss"]
    by = cast["surveillance"]
    Table.objects.create(code="BJ-4", pit="North")
    answered = dispute(pit, table="bj-4", patron="Moriarty")
    acts.meet(answered, pit, "answer_patron", OCCURRED + timedelta(days=2))
    acts.meet(answered, pit, "keep_video", OCCURRED + timedelta(days=2))
    deciding.decide(answered, by, "partly_upheld", "Moriarty was right", 5000)
    pay(answered, pit, kind="player_paid", amount=2000)
    secret = dispute(pit, table="CR-9")
    acts.set_confidential(secret, by, confidential=True)
    dispute(pit, occurred=OCCURRED + timedelta(days=30))

    whole = drafted(pseudonyms=True)
    for words in (
        "Michigan",
        "<b>2 incidents.</b>",
        "2 deadlines missed",
        f"A deadline was missed in {secret.number}.",
        "That is of the play alone",
        "Paid besides the above: 20.00.",
        "Still owed besides the above: 30.00.",
        "<b>Not set,</b> and so not checked, in 2 incidents",
        "<b>No custody log was kept,</b> so dice and cards were not checked.",
    ):
        assert words in whole
    assert "Moriarty" not in whole
    assert "No breach" not in whole
    for part in (drafted(pit="North"), drafted("pit_boss")):
        assert "<b>1 incident.</b>" in part
        assert "deadline was missed" not in part

    assert visible_reports(pit).count() == 1
    acts.set_confidential(answered, by, confidential=True)
    assert visible_reports(pit).count() == 0
    assert list(faults()) == []


def test_custody_is_counted_and_a_table_with_no_log_does_not_look_clean(cast, drafted, run_jobs):
    by = cast["pit_boss"]
    steps.record(steps.Step("receive", sets=["S-1", "S-2"], kind="dice", time=OCCURRED, witness="D-17"), by)
    steps.record(steps.Step("in_play", sets=["S-1"], table="CR-1", time=OCCURRED + timedelta(hours=1)), by)
    run_jobs()
    whole = drafted()
    for words in (
        "Received <b>2</b>",
        "Cancelled <b>0</b>",
        "Set not inspected",
        "2 breaches of custody.",
        "which is not law: 2.",
    ):
        assert words in whole
    assert "No incident is on record" in whole
    elsewhere = drafted(table=Table.objects.create(code="CR-2"))
    assert "<b>No custody log was kept</b> for these tables" in elsewhere
    assert "Set not inspected" not in elsewhere


def test_a_corrected_duty_counts_once_and_an_interim_letter_apart(cast, drafted, browser_of, settings, monkeypatch):
    settings.JURISDICTION = "michigan"
    settings.CASINO_NAME = "Harbour Casino"
    incident = corrected_twice(cast["pit_boss"], monkeypatch)
    report = drafted()
    for words in (
        "1 deadline missed",
        "Missed before a correction: 1.",
        f"by the corrected facts:</b> {incident.number}, answer the patron in writing.",
        "in time but by an interim letter: 1",
        f"an interim one, with no outcome, in {incident.number}.",
    ):
        assert words in report
    counted = re.findall(r'<td class="number[^>]*>(\d+)</td>', report.partition("The casino's duty")[2])
    assert counted[:8] == ["0", "0", "0", "0", "0", "1", "0", "0"]  # the answer, and then the video

    pit = browser_of("pit_boss")
    ((_, next_deadline, misses, earlier_misses),) = pit.get("/incidents/").context["rows"]
    assert (next_deadline.name, misses, earlier_misses) == ("keep_video", 0, 1)
    assert pit.get("/today/").context["pressing"].overdue_count == 1
    assert pit.get(incident.get_absolute_url()).text.count("As they stood before a correction") == 1
    assert list(faults()) == []
