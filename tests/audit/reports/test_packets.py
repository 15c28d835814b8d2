"""The regulator's packet of an incident."""

import hashlib
import io
import json
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from audit.core.services.confidentiality import set_confidential
from audit.incidents.services import acts, deciding, linking
from audit.incidents.services.money import pay
from audit.models import Letter, Report, ReportEntry
from audit.operations.trail_check import faults
from audit.reports.selectors import visible_reports
from audit.reports.services.packets import ask_for_packet
from audit.verifying import bundle
from audit.verifying.report import verify
from audit.verifying.signature import attachments_of, read_certificates
from tests.audit.incidents.disputes import OCCURRED, corrected_twice, dispute
from tests.audit.verifying.test_verifying import blank_pdf, forged, run_verify
from tests.logs import log
from tests.pdfs import text_of
from tests.servers import need_pdfs

PLAY = """open craps table={table} time=2026-03-14T20:00; setup settlements all; bet Ann field 200
    roll 1 2 time=2026-03-14T20:01; pay Ann field {paid}; close time=2026-03-14T20:05"""


@pytest.fixture
def without_renderer(monkeypatch):
    """Gives the HTML of each packet that is made. Its PDF is blank, but is signed and has its attachments."""
    pages = []

    def make_pdf(html):
        pages.append(" ".join(html.split()))
        return blank_pdf()

    monkeypatch.setattr("audit.reports.services.making_packets.make_pdf", make_pdf)
    return pages


@pytest.fixture
def packet(cast, run_jobs):
    def make(incident, by="compliance", **options):
        report = ask_for_packet(cast[by], incident, **{"draft": False} | options)
        run_jobs()
        report.refresh_from_db()
        assert report.ready, report.failure
        return report

    return make


def verified(report, pdf=None):
    return verify(pdf or bytes(report.file.content), read_certificates(report.certificate.pem.encode()))


def faults_after(report, change):
    """Of a packet that is signed with the true key, and whose digests agree with what was changed."""
    files = dict(attachments_of(bytes(report.file.content)))
    documents = {name: json.loads(files[name]) for name in (bundle.INCIDENT_FILE, bundle.FINDINGS)}
    change(documents[bundle.INCIDENT_FILE], documents[bundle.FINDINGS]["sessions"], files)
    files |= {name: json.dumps(document).encode() for name, document in documents.items()}
    manifest = json.loads(files.pop(bundle.MANIFEST))
    manifest["files"] = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    pdf = forged(report, files | {bundle.MANIFEST: json.dumps(manifest).encode()})
    return " ".join(verified(report, pdf).faults)


def deadline(incident, name):
    return next(deadline for deadline in incident["deadlines"] if deadline["name"] == name)


def whole_dispute(cast, checked):
    """In Michigan it is answered late. Of its two sessions, one is 150 short and the other has no finding."""
    pit = cast["pit_boss"]
    incident = dispute(pit, table="CR-1", amount=20000, patron="Sample <patron>", staff=["D-17"])
    pay(incident, pit, kind="player_paid", amount=16000, slip="S-77")
    linking.link(incident, pit, checked(log(PLAY.format(table="CR-1", paid=50))).cases.get())
    linking.link(incident, pit, checked(log(PLAY.format(table="CR-2", paid=200))))
    picture = io.BytesIO()
    Image.new("RGB", (400, 240), "navy").save(picture, "PNG")
    acts.comment(incident, pit, "The layout", SimpleUploadedFile("layout.png", picture.getvalue()), "everyone")
    acts.comment(incident, pit, "Her statement", SimpleUploadedFile("statement", b"I was short."), "everyone")
    acts.comment(incident, cast["surveillance"], "A private thought", SimpleUploadedFile("p.txt", b"x"), "surveillance")
    acts.meet(incident, pit, "keep_video", OCCURRED + timedelta(days=1))
    acts.meet(incident, pit, "answer_patron", OCCURRED + timedelta(days=20))
    deciding.decide(incident, cast["surveillance"], "partly_upheld", "The field was paid short.", 18000)
    letter = blank_pdf()
    words = {"text": "We agree in part.", "appeal": "You may go to the board.", "signed": "For the casino"}
    digest = hashlib.sha256(letter).hexdigest()
    Letter.objects.create(incident=incident, number=1, pdf=letter, sha256=digest, by=pit, **words)
    return incident


def test_a_packet_has_the_whole_dispute_and_verifies_with_no_database(cast, checked, packet, settings, tmp_path):
    need_pdfs()
    settings.JURISDICTION = "michigan"
    report = packet(whole_dispute(cast, checked))
    pdf = bytes(report.file.content)
    text = text_of(pdf)
    for words in (
        "Incident packet 1",
        "Sample <patron>",
        "1 deadline was missed: answer the patron in writing.",
        "Missed, done late",
        "R 432.11502",
        "Assumed, and not law.",
        "The jurisdiction has no figure here.",
        "Still owed 20.00",
        "You may go to the board.",
        "2 sessions are replayed, with 1 linked finding.",
        "There is no finding",
        "The arithmetic",
    ):
        assert words in text
    assert "private" not in text
    files = attachments_of(pdf)
    assert (files["file-2"], files["letter-1.pdf"][:4], "file-3.txt" in files) == (b"I was short.", b"%PDF", False)
    assert b"private" not in files[bundle.INCIDENT_FILE]
    assert json.loads(files[bundle.MANIFEST])["format"] == 5  # an earlier verifier asks for a later release
    assert not ReportEntry.objects.exists()

    done = run_verify(tmp_path, pdf, report.certificate)
    assert (done.returncode, done.stderr) == (0, "")
    said = " ".join(done.stdout.split())
    for words in (
        "VERIFIED: incident packet 1",
        "Paid 160.00",
        "Missed, done late",
        "2 sessions replayed",
        "Not proved",
    ):
        assert words in said

    forgeries = {
        "whether it was met or missed": lambda it, *_: deadline(it, "answer_patron").update(missed=False, met=True),
        "its time, rule or basis": lambda it, *_: deadline(it, "patron_files").update(basis="statute"),
        "leaves out: Answer the patron": lambda it, *_: it["deadlines"].remove(deadline(it, "answer_patron")),
        "Still owed: the packet states 0.00": lambda it, *_: it["money"]["totals"].update(still_owed="0.00"),
        "letter-1.pdf is not the file": lambda _, __, files: files.update({"letter-1.pdf": b"Another"}),
        "do not follow from its events": lambda _, sessions, __: sessions[0]["findings"].clear(),
    }
    for fault, change in forgeries.items():
        assert fault in faults_after(report, change)


def test_a_packet_with_no_play_says_so_and_is_issued_and_corrected_as_a_report_is(
    cast, browser_of, api_of, run_jobs, without_renderer
):
    incident = dispute(cast["pit_boss"])
    compliance = browser_of("compliance")
    regulator = browser_of("regulator")
    draft = compliance.post(f"/incidents/{incident.pk}/packet/").url
    run_jobs()
    assert regulator.get(incident.get_absolute_url()).status_code == 404
    assert "Issue the incident packet" in compliance.get(draft).text
    compliance.post(f"{draft}again/", {"issue": ""})
    run_jobs()
    assert "This draft has been issued" in compliance.get(draft).text
    first = Report.objects.get(number=1)
    assert "There is no record of the play," in without_renderer[-1]
    assert "(an assumed figure, not law)" in without_renderer[-1]
    found = verified(first)
    assert (found.verified, found.incident.sessions_replayed, found.incident.money["awarded"]) == (True, 0, None)
    assert not any("Replaying" in claim for claim in found.proved)
    assert "Incident packet 1" in regulator.get(incident.get_absolute_url()).text
    assert regulator.get(first.get_absolute_url()).status_code == 200

    def ask(**body):
        return api_of("compliance").post("/api/v1/reports/", body, content_type="application/json")

    other = dispute(cast["pit_boss"])
    assert ask(incident=other.pk, supersedes=first.pk, reason="Wrong").status_code == 400
    assert ask(incident=incident.pk, pseudonyms=True).status_code == 400
    assert ask(incident=incident.pk, month="2026-03").status_code == 400
    assert ask(month="2026-03", supersedes=first.pk, reason="Wrong").status_code == 400
    assert ask(incident=incident.pk, supersedes=first.pk, reason="Now decided").json()["incident"] == incident.pk
    run_jobs()
    assert "It supersedes incident packet 1." in without_renderer[-1]
    assert list(faults()) == []


def test_the_pit_reads_only_its_own_drafts_and_only_while_nothing_in_them_is_secret(
    cast, checked, packet, without_renderer
):
    pit = cast["pit_boss"]
    by = cast["surveillance"]
    incident = dispute(pit, staff=["compliance"])
    known, secret = (checked(log(PLAY.format(table=table, paid=50))) for table in ("CR-1", "CR-SECRET"))
    set_confidential(secret, by, confidential=True)
    linking.link(incident, pit, known)
    linking.link(incident, by, secret.cases.get())
    own = packet(incident, "pit_boss", draft=True)
    packet(incident, "surveillance", draft=True)
    assert ["CR-SECRET" in html for html in without_renderer] == [False, True]
    assert list(visible_reports(pit)) == [own]
    set_confidential(known, by, confidential=True)
    assert list(visible_reports(pit)) == []
    set_confidential(known, by, confidential=False)
    acts.set_confidential(incident, by, confidential=True)
    assert list(visible_reports(pit)) == []
    for role, draft in (("pit_boss", True), ("surveillance", False), ("compliance", False)):
        with pytest.raises(PermissionDenied):
            ask_for_packet(cast[role], incident, draft=draft)


def test_a_corrected_duty_counts_once_and_an_interim_letter_says_so(cast, packet, without_renderer, settings):
    settings.JURISDICTION = "michigan"
    settings.CASINO_NAME = "Harbour Casino"
    with pytest.MonkeyPatch.context() as monkeypatch:
        incident = corrected_twice(cast["pit_boss"], monkeypatch)
    assert verified(packet(incident)).faults == []
    for words in (
        "1 deadline was missed:</b> keep the video.",
        "not by the corrected facts: answer the patron in writing.",
        "Met, by an interim letter",
        "The patron's last letter was an interim one",
    ):
        assert words in without_renderer[0]
