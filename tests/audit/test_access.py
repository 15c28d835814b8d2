"""Every route against every role, and against nobody. A route that is not listed here fails the test."""

import re
from contextlib import contextmanager
from datetime import date, timedelta

import pytest
from django.contrib.messages import ERROR, get_messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse

from audit.alerts import services as alerting
from audit.core.roles import ROLES
from audit.core.services.confidentiality import set_confidential
from audit.incidents.services import acts as incident_acts
from audit.intake.services import feeds
from audit.intake.services.profiles import save_profile
from audit.models import (
    Alert,
    Certificate,
    Letter,
    Note,
    Notice,
    PatternAlert,
    Report,
    ReportEntry,
    ReportFile,
    Session,
    Staff,
    Study,
)
from audit.patterns.services import deciding as pattern_review
from audit.programme.services import coaching
from audit.programme.services.picks import pick_for_me
from audit.programme.services.quotas import set_quota
from audit.reports.services import schedules
from audit.review.services import approving, noting
from audit.review.services.money import paying
from audit.rulebooks.services import versions
from audit.rulebooks.services.impact import ask_for_impact
from games import Profile
from tests.audit.acts import QUOTA, Act, waiting_dismissal
from tests.audit.custody.page_acts import things_in_custody
from tests.audit.custody.sending import things_sent_in
from tests.audit.incidents.disputes import dispute, hand_to_regulator
from tests.audit.jurisdictions import changing
from tests.certificates import SAMPLE_PEM

EVERYONE = set(ROLES)
COMPLIANCE = {"compliance"}
REVIEWERS = {"pit_boss", "surveillance", "compliance"}
OVERSEERS = {"surveillance", "compliance"}
SENDERS = REVIEWERS | {"recorder"}
READERS = REVIEWERS | {"regulator"}

WRITING = re.compile(r'^(?:INSERT(?: OR IGNORE)? INTO|UPDATE|DELETE FROM) "audit_(\w+)"')
OPEN_TO_ALL = {"welcome", "healthz", "readyz", "sign-in", "sign-out", "admin-sign-in", "api:openapi", "api:docs"}
TESTED_ELSEWHERE = {
    *("recording", "recording-enter", "recording-hint", "metrics"),
    *(f"recording-{act}" for act in ("correct", "discard", "discarded", "agree", "check")),
}
TESTED_ELSEWHERE |= {"unsent", "recovery-codes", "new-phone"}

# Each route's method, the thing whose id it takes, and who may.
ROUTES = [
    ("home", "get", None, EVERYONE),
    ("password", "get", None, EVERYONE),
    ("two-factor", "get", None, EVERYONE),
    *(
        (name, method, None, {"admin", "compliance"})
        for name in ("roster", "roster-member")
        for method in ("get", "post")
    ),
    *(
        (name, method, None, {"admin"})
        for name in ("settings", "setup-casino", "setup-tables", "setup-officers")
        for method in ("get", "post")
    ),
    *((f"setup-{step}", "get", None, {"admin"}) for step in ("staff", "handover")),
    *((f"setup-{step}", "get", None, COMPLIANCE) for step in ("rules", "house", "approval", "plan")),
    ("setup", "get", None, {"admin", "compliance"}),
    *((f"setup-{act}", "post", None, {"admin", "compliance"}) for act in ("go-on", "leave")),
    ("upload", "get", None, SENDERS),
    ("upload", "post", None, SENDERS),
    ("log", "get", "log", SENDERS),
    ("log-file", "get", "log", SENDERS),
    ("log", "post", "log", SENDERS),
    *(("log-map", method, "log", SENDERS) for method in ("get", "post")),
    ("api:log-detail", "get", "log", SENDERS),
    ("log-revise", "get", "log", OVERSEERS),
    *((name, "post", "log", OVERSEERS) for name in ("log-revise", "api:log-revise")),
    *(("profile-edit", method, "profile", SENDERS) for method in ("get", "post")),
    ("template", "get", None, SENDERS),
    ("recordings-discarded", "get", None, SENDERS),
    *((name, method, None, SENDERS) for name in ("profiles", "record", "api:feed-list") for method in ("get", "post")),
    *((name, "get", "profile", SENDERS | READERS) for name in ("profile-yaml", "api:profile-detail")),
    ("api:profile-list", "get", None, SENDERS | READERS),
    ("api:profile-list", "post", None, SENDERS),
    ("live", "get", None, REVIEWERS),
    ("feed-act", "post", "feed", OVERSEERS),
    ("api:feed-detail", "get", "feed", SENDERS),
    ("api:feed-findings", "get", "feed", REVIEWERS),
    ("api:feed-batches", "post", "feed", SENDERS),
    ("api:feed-close", "post", "feed", SENDERS - {"pit_boss"}),
    ("sessions", "get", None, SENDERS | READERS),
    ("session", "get", "session", READERS),
    ("session-check", "post", "session", REVIEWERS),
    ("session-report", "post", "session", REVIEWERS),
    *((name, "get", None, REVIEWERS) for name in ("today", "dispute")),
    *((name, "post", None, REVIEWERS) for name in ("sessions-review", "findings-decide", "api:finding-decide-many")),
    *((f"session-{page}", "get", "session", READERS) for page in ("replay", "revisions")),
    ("session-add-finding", "get", "session", REVIEWERS),
    ("session-revise", "get", "session", OVERSEERS),
    ("findings", "get", None, READERS),
    ("finding", "get", "finding", READERS),
    *((name, "get", "payment", READERS) for name in ("payment", "api:payment-detail")),
    ("api:payment-list", "get", None, READERS),
    ("api:finding-history", "get", "finding", READERS),
    *((name, "get", None, READERS) for name in ("limits", "api:limits", "api:approval-list")),
    *((name, "post", None, COMPLIANCE) for name in ("limits", "api:limits")),
    ("api:approval-detail", "get", "approval", READERS),
    *((name, "get", None, REVIEWERS) for name in ("approvals", "dealers", "coach")),
    ("coach", "post", None, REVIEWERS),
    *(("coaching", method, "coaching", REVIEWERS) for method in ("get", "post")),
    *(
        (f"{side}{name}", *rest)
        for side in ("", "api:")
        for name, *rest in (
            *((f"session-{act}", "post", "session", REVIEWERS) for act in ("complete", "add-finding")),
            *((f"session-{act}", "post", "session", COMPLIANCE) for act in ("sign-off", "send-back")),
            *((f"session-{act}", "post", "session", OVERSEERS) for act in ("confidential", "revise")),
            *(
                (f"finding-{act}", "post", "finding", REVIEWERS)
                for act in ("decide", "comment", "assign", "escalate", "video", "payments", "dealer")
            ),
            *((f"payment-{act}", "post", "payment", REVIEWERS) for act in ("reverse", "settle")),
            *((f"approval-{act}", "post", "approval", REVIEWERS) for act in ("approve", "refuse", "withdraw")),
            ("finding-attachment", "get", "finding note", READERS),
        )
    ),
    *(("alerts", method, None, OVERSEERS) for method in ("get", "post")),
    ("alert-send-again", "post", "alert", OVERSEERS),
    ("notice-send-again", "post", "notice", OVERSEERS),
    ("alert-rule-turn-on", "post", "alert_rule", OVERSEERS),
    ("alert-rule-stop", "post", "alert_rule", OVERSEERS),
    *((name, method, None, OVERSEERS) for name in ("patterns", "api:study-list") for method in ("get", "post")),
    *((f"pattern-{page}", "get", None, OVERSEERS) for page in ("dealers", "dice", "results")),
    *((name, "get", "pattern", OVERSEERS) for name in ("pattern", "api:pattern-detail")),
    *(
        (name, "post", "pattern", OVERSEERS)
        for name in ("pattern", "pattern-comment", "api:pattern-decide", "api:pattern-comment")
    ),
    ("pattern-attachment", "get", "pattern pattern_note", OVERSEERS),
    ("api:pattern-list", "get", None, OVERSEERS),
    ("api:study-detail", "get", "study", OVERSEERS),
    *((name, "get", None, REVIEWERS) for name in ("coverage", "audits", "quotas", "api:coverage", "api:quota-list")),
    *(("quota-add", method, None, COMPLIANCE) for method in ("get", "post")),
    *(("quota", method, "quota", COMPLIANCE) for method in ("get", "post")),
    *((name, "post", "quota", COMPLIANCE) for name in ("quota-end", "api:quota-end", "api:quota-change")),
    *((name, "get", None, OVERSEERS | {"recorder"}) for name in ("picks", "api:pick-list")),
    *((name, "get", "pick", OVERSEERS | {"recorder"}) for name in ("pick", "api:pick-detail")),
    *((name, "post", "pick", OVERSEERS | {"recorder"}) for name in ("pick-skip", "api:pick-skip")),
    *((name, "post", "pick", OVERSEERS) for name in ("pick-assign", "api:pick-assign")),
    *((name, "post", None, OVERSEERS) for name in ("pick-for-me", "api:draw-list")),
    *((name, "get", "draw", OVERSEERS) for name in ("draw", "api:draw-detail")),
    ("api:draw-list", "get", None, OVERSEERS),
    ("api:quota-list", "post", None, COMPLIANCE),
    ("api:quota-detail", "get", "quota", REVIEWERS),
    ("api:incident-list", "get", None, READERS),
    ("api:incident-list", "post", None, REVIEWERS),
    *((f"api:incident-{part}", "get", "incident", READERS) for part in ("detail", "history")),
    ("api:incident-attachment", "get", "incident incident_entry", READERS),
    *(
        (f"api:incident-{act}", "post", "incident", REVIEWERS)
        for act in ("correct", "comment", "meet", "take-back", "decide", "reopen", "hold-video", "link", "unlink")
    ),
    *((f"api:incident-{act}", "post", "incident", OVERSEERS) for act in ("give-up", "release-video", "confidential")),
    ("incidents", "get", None, READERS),
    ("api:incident-payments", "get", "incident", READERS),
    *((f"{side}incident-payments", "post", "incident", REVIEWERS) for side in ("", "api:")),
    ("incident-packet", "post", "incident", REVIEWERS),
    *(("incident-open", method, None, REVIEWERS) for method in ("get", "post")),
    *((name, "get", "incident", READERS) for name in ("incident", "api:incident-letters")),
    ("incident-attachment", "get", "incident incident_entry", READERS),
    *(
        (f"incident-{act}", method, "incident", REVIEWERS)
        for act in ("correct", "comment", "meet", "take-back", "decide", "reopen", "hold-video", "link", "record")
        for method in ("get", "post")
    ),
    *((f"incident-{act}", "post", "incident", OVERSEERS) for act in ("give-up", "release-video", "confidential")),
    *((f"incident-{act}", "get", "incident", OVERSEERS) for act in ("give-up", "release-video")),
    *((f"{side}incident-other-money", "post", "incident", REVIEWERS) for side in ("", "api:")),
    *((f"incident-{page}", "get", "incident", REVIEWERS) for page in ("other-money", "play")),
    ("incident-unlink", "post", "incident incident_link", REVIEWERS),
    *((name, "get", "incident", REVIEWERS) for name in ("incident-letter", "api:incident-suggested-letter")),
    *((name, "post", "incident", REVIEWERS) for name in ("incident-letter", "api:incident-letters")),
    *((f"{side}incident-letter-pdf", "get", "incident letter", READERS) for side in ("", "api:")),
    *((name, "get", None, EVERYONE) for name in ("custody", "custody-witness")),
    *((f"custody-{page}", "get", None, SENDERS | READERS) for page in ("stock", "set", "log", "files")),
    *(("custody-step", method, None, SENDERS) for method in ("get", "post")),
    ("custody-recorded", "get", "custody_step", SENDERS | READERS),
    *(("custody-countersign", method, "custody_step", SENDERS) for method in ("get", "post")),
    ("custody-answer", "post", "custody_step", EVERYONE),
    ("custody-entry", "get", "custody_entry", SENDERS | READERS),
    ("custody-correct", "post", "custody_entry", SENDERS),
    ("custody-hold", "post", None, REVIEWERS),
    ("custody-release", "post", None, OVERSEERS),
    ("custody-strike-out", "post", "custody_file", OVERSEERS),
    ("custody-upload", "post", None, SENDERS),
    *((f"custody-{page}", "get", "custody_file", SENDERS | READERS) for page in ("file", "original")),
    ("custody-breaches", "get", None, READERS),
    ("custody-breaches-decide", "post", None, REVIEWERS),
    ("custody-breach", "get", "breach", READERS),
    *((f"custody-breach-{act}", "post", "breach", REVIEWERS) for act in ("decide", "comment")),
    ("reports", "get", None, READERS),
    ("report", "get", "report", READERS),
    ("report-pdf", "get", "report", READERS),
    ("reports", "post", None, REVIEWERS),
    ("findings-pack", "post", None, REVIEWERS),
    ("report-again", "post", "report", REVIEWERS),
    *((name, "post", "report", COMPLIANCE) for name in ("report-deliver", "api:report-deliver")),
    ("schedule-add", "post", None, COMPLIANCE),
    ("schedule-stop", "post", "schedule", COMPLIANCE),
    ("verifying", "get", None, READERS),
    ("certificate", "get", "certificate", READERS),
    ("api:certificate", "get", None, EVERYONE),
    ("api:report-certificate", "get", "report", READERS),
    *((name, "get", None, OVERSEERS | {"regulator"}) for name in ("trail", "api:trail")),
    ("rulebooks", "get", None, READERS),
    ("rulebooks", "post", None, COMPLIANCE),
    ("compare", "get", None, READERS),
    ("rulebook-schema", "get", None, READERS),
    *(
        (name, method, None, COMPLIANCE)
        for name in ("assign", "outdated", "whole-rulebook")
        for method in ("get", "post")
    ),
    ("rulebook-new-version", "post", "rulebook", COMPLIANCE),
    ("impact", "get", "impact", COMPLIANCE),
    *((f"version{page}", "get", "version", READERS) for page in ("", "-yaml", "-pdf", "-document")),
    *((f"version-{page}", method, "draft", COMPLIANCE) for page in ("edit", "source") for method in ("get", "post")),
    *(
        (f"{side}version-{act}", "post", "draft", COMPLIANCE)
        for side in ("", "api:")
        for act in ("submit", "approve", "send-back", "discard", "preview", "ask-to-withdraw", "withdraw", "keep")
    ),
    ("version-discard", "get", "draft", COMPLIANCE),
    ("version-draft-from", "post", "version", COMPLIANCE),
    *((f"api:version-{part}", "get", "version", READERS) for part in ("detail", "diff", "yaml", "pdf", "document")),
    ("api:version-detail", "patch", "draft", COMPLIANCE),
    *((f"api:{name}-list", "get", None, READERS) for name in ("version", "rulebook", "assignment")),
    *((f"api:{name}-list", "post", None, COMPLIANCE) for name in ("version", "assignment")),
    ("api:rulebook-detail", "get", "rulebook", READERS),
    ("api:rulebook-schema", "get", None, READERS),
    ("api:assignment-detail", "get", "assignment", READERS),
    ("api:impact-list", "get", None, COMPLIANCE),
    ("api:impact-detail", "get", "impact", COMPLIANCE),
    *((name, "get", None, READERS) for name in ("jurisdictions", "api:jurisdiction-list", "api:jurisdiction-in-force")),
    *((name, "get", "shipped_name", READERS) for name in ("jurisdiction-shipped", "api:jurisdiction-detail")),
    ("api:jurisdiction-in-force", "post", None, {"admin"}),
    *(("jurisdiction-start", method, None, COMPLIANCE) for method in ("get", "post")),
    *((f"jurisdiction-{page}", "get", "jurisdiction", READERS) for page in ("version", "yaml", "document")),
    *((f"api:jurisdiction-version-{part}", "get", "jurisdiction", READERS) for part in ("detail", "yaml", "document")),
    *(
        (f"jurisdiction-{page}", method, "jurisdiction_draft", COMPLIANCE)
        for page in ("edit", "source")
        for method in ("get", "post")
    ),
    *(
        (f"{side}-{act}", "post", "jurisdiction_draft", COMPLIANCE)
        for side in ("jurisdiction", "api:jurisdiction-version")
        for act in ("submit", "approve", "send-back", "discard")
    ),
    ("jurisdiction-draft-from", "post", "jurisdiction", COMPLIANCE),
    ("api:jurisdiction-version-list", "get", None, READERS),
    ("api:jurisdiction-version-list", "post", None, COMPLIANCE),
    ("api:jurisdiction-version-detail", "patch", "jurisdiction_draft", COMPLIANCE),
    ("api:session-runs", "get", "session", SENDERS | READERS),
    ("api:logs", "post", None, SENDERS),
    ("api:session-list", "get", None, SENDERS | READERS),
    ("api:session-detail", "get", "session", SENDERS | READERS),
    ("api:session-check", "post", "session", REVIEWERS),
    ("api:finding-list", "get", None, READERS),
    ("api:finding-detail", "get", "finding", READERS),
    ("api:report-list", "get", None, READERS),
    ("api:report-list", "post", None, COMPLIANCE),
    ("api:report-detail", "get", "report", READERS),
    ("api:report-pdf", "get", "report", READERS),
    *(
        (f"api:custody-{name}", "get", thing, SENDERS | READERS)
        for name, thing in (
            *((name, None) for name in ("entry-list", "entry-export", "file-list", "set-list", "stock")),
            ("entry-detail", "sent_entry"),
            ("set-detail", "sent_set"),
            *((f"file-{part}", "sent_file") for part in ("detail", "original")),
        )
    ),
    *((f"api:custody-{name}", "post", None, SENDERS) for name in ("entry-list", "file-list", "holds")),
    ("api:custody-entry-correct", "post", "sent_entry", SENDERS),
    ("api:custody-holds-release", "post", None, OVERSEERS),
    ("api:custody-file-strike-out", "post", "sent_file", OVERSEERS),
    ("api:custody-breach-list", "get", None, READERS),
    *((f"api:custody-breach-{part}", "get", "sent_breach", READERS) for part in ("detail", "history")),
    *((f"api:custody-breach-{act}", "post", "sent_breach", REVIEWERS) for act in ("decide", "comment")),
    ("api:custody-breach-decide-many", "post", None, REVIEWERS),
]


def route_names(patterns, prefix=""):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield f"{prefix}{pattern.name}"
        elif pattern.namespace != "admin":
            yield from route_names(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix)


@pytest.fixture
def things(cast, checked, officers, monkeypatch, settings):
    """One of each, all behind an issued report."""
    session = checked()
    certificate = Certificate.objects.create(pem=SAMPLE_PEM, fingerprint="f" * 64, subject="CN=Sample")
    report = Report.objects.create(
        asked_by=cast["compliance"], draft=False, status="issued", number=1, certificate=certificate
    )
    ReportFile.objects.create(report=report, content=b"%PDF")
    ReportEntry.objects.create(report=report, session=session, run=session.run)
    monkeypatch.setattr("audit.rulebooks.pdf.make_pdf", str.encode)  # this is about who may, not about the PDF
    version = officers.approved("", "2030-01-01T00:00:00")
    draft = versions.start_version(cast["compliance"], version.rulebook)
    report.sessions.add(session)
    noting.comment(session.cases.first(), cast["pit_boss"], file=SimpleUploadedFile("still.png", b"x"))
    rule = alerting.add_rule(cast["compliance"], url="http://localhost/hook", failed_checks=True)
    days = {"first_day": session.day, "last_day": session.day}
    found = dict.fromkeys(("table", "dice_set", "staff", "player")) | {"kind": "dealer_lean", "money": "0", "rolls": []}
    pattern = PatternAlert.objects.create(turn=1, last_session=1, found=found | {"p_value": 0}, **days)
    still = SimpleUploadedFile("still.png", b"x")
    quota = set_quota(cast["compliance"], **QUOTA)
    set_quota(cast["compliance"], **QUOTA | {"per": "shift"})
    draw = pick_for_me(cast["compliance"], to=cast["recorder"], most=1)
    underpaid = session.cases.get(finding__code="underpaid")
    approval = waiting_dismissal(underpaid, cast["pit_boss"])
    approving.withdraw(approval, cast["pit_boss"])
    coached = {"findings": [underpaid.finding], "covered": "Odds", "follow_up_on": session.day + timedelta(days=28)}
    dealer = Staff.objects.get(code=underpaid.finding.staff)
    incident = dispute(cast["pit_boss"])
    attached = incident_acts.comment(incident, cast["pit_boss"], file=SimpleUploadedFile("still.png", b"x"))
    settings.CASINO_NAME = "Harbour"
    monkeypatch.setattr("audit.incidents.services.letters.make_pdf", str.encode)
    letter = Letter.objects.create(incident=incident, number=1, pdf=b"%PDF", by=cast["pit_boss"])
    hand_to_regulator(incident, cast["compliance"])
    return {
        "incident": incident.pk,
        "incident_link": 1,  # an act that needs one makes it
        "letter": letter.number,
        "incident_entry": attached.pk,
        "approval": approval.pk,
        "coaching": coaching.coach(dealer, cast["pit_boss"], day=session.day, **coached).pk,
        "payment": paying.pay(underpaid, cast["pit_boss"], kind="player_paid", amount=100).pk,
        "pattern": pattern.pk,
        "pattern_note": pattern_review.comment(pattern, cast["surveillance"], file=still).pk,
        "quota": quota.pk,
        "draw": draw.pk,
        "pick": draw.picks.get().pk,
        "study": Study.objects.create(**days).pk,
        "profile": save_profile(cast["recorder"], Profile(columns={"event": "What"})).pk,
        "feed": feeds.open_feed(cast["recorder"], "ET-1", "craps")[0].pk,
        "note": Note.objects.get().pk,
        "alert_rule": rule.pk,
        "notice": Notice.objects.create(account=cast["compliance"], subject="A draft", status="failed").pk,
        "alert": Alert.objects.create(rule=rule, session=session).pk,
        "shipped_name": "michigan",
        "jurisdiction": changing.approved(officers).pk,
        "jurisdiction_draft": changing.draft(officers.author).pk,
        "rulebook": version.rulebook_id,
        "version": version.pk,
        "draft": draft.pk,
        "assignment": officers.assign(version.rulebook, "2030-01-01T00:00:00").pk,
        "impact": ask_for_impact(draft, cast["compliance"], date.min, date.min, None).pk,
        "session": session.pk,
        "log": session.run.record.log_id,
        "finding": session.run.findings.first().pk,
        "report": report.pk,
        "certificate": certificate.pk,
        **things_sent_in(cast["recorder"]),
        **things_in_custody(cast),
        "schedule": schedules.add_schedule(cast["compliance"], "day").pk,
    }


def address_of(name, thing, things):
    return reverse(name, args=[things[part] for part in (thing or "").split()])


def test_every_route_is_listed():
    assert (
        set(route_names(get_resolver().url_patterns)) == {route[0] for route in ROUTES} | OPEN_TO_ALL | TESTED_ELSEWHERE
    )


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def send(client, name, method, address, body):
    """The response, and the tables that the request wrote to."""
    as_json = name.startswith("api:feed") or method == "patch"
    options = {"content_type": "application/json"} if as_json else {}
    with CaptureQueriesContext(connection) as queries:
        response = getattr(client, method)(address, body, **options)
    written = {table for query in queries for table in WRITING.findall(query["sql"])}
    return response, written - {"answer", "apitoken"}


def assert_done(response, written, is_api):
    """A page's act may end in a redirect though it was refused, so the status alone proves nothing."""
    if is_api:
        assert response.status_code in (200, 201, 202), response.content
    else:
        assert response.status_code == 302, re.findall(r'class="(?:errorlist|notice error)".{150}', response.text)
        assert not response.url.startswith("/sign-in/")
        assert [str(told) for told in get_messages(response.wsgi_request) if told.level >= ERROR] == []
    assert written


def test_nobody_may_without_signing_in(things, subtests):
    for name, method, thing, _ in ROUTES:
        with subtests.test(route=name, method=method):
            response = getattr(Client(), method)(address_of(name, thing, things))
            if name.startswith("api:"):
                assert response.status_code == 401
            else:
                assert response.url.startswith("/sign-in/")


@pytest.mark.parametrize("role", ROLES)
def test_who_may_look(role, things, browser_of, api_of, subtests):
    browser = browser_of(role)
    api = api_of(role)
    for name, method, thing, allowed in ROUTES:
        if method != "get":
            continue
        with subtests.test(route=name):
            client = api if name.startswith("api:") else browser
            response = client.get(address_of(name, thing, things), follow=True)
            assert response.status_code == (200 if role in allowed else 403)
            assert response.request["PATH_INFO"] != "/sign-in/"


@pytest.mark.parametrize("role", ROLES)
def test_who_may_act(role, things, cast, officers, browser_of, api_of, subtests):
    """Every role sends a request that would succeed. It takes effect for those who may, and only for them."""
    for name, method, thing, allowed in ROUTES:
        if method == "get":
            continue
        with subtests.test(route=name), undone():
            is_api = name.startswith("api:")
            client = api_of(role) if is_api else browser_of(role)
            act = Act(things, cast, officers, cast[role if role in allowed else "compliance"])
            body = act.body_for(name)
            address = address_of(name, thing, act.things) + act.query
            response, written = send(client, name, method, address, body)
            if role in allowed:
                assert_done(response, written, is_api)
            else:
                assert (response.status_code, written) == (403, set())


def test_a_reviewer_may_draft_the_correction_of_an_issued_report_but_not_issue_it(things, browser_of):
    address = address_of("report-again", "report", things)
    assert browser_of("pit_boss").post(address, {"issue": "", "reason": "Why"}).status_code == 403


def test_no_route_shows_the_pit_a_confidential_session(things, cast, browser_of, api_of):
    session = Session.objects.get(pk=things["session"])
    set_confidential(session, cast["surveillance"], confidential=True)
    for name, method, thing, allowed in ROUTES:
        for role in allowed & {"pit_boss", "recorder"}:
            client, address = (api_of if name.startswith("api:") else browser_of)(role), address_of(name, thing, things)
            if thing in ("session", "log", "finding", "finding note", "report", "payment", "approval", "coaching"):
                assert getattr(client, method)(address).status_code == 404, (name, role)
            elif thing is None and method == "get":
                for query in (
                    {},
                    {"export": "csv"},
                    {"day": session.day, "table": "CR-1", "at": "23:59", "seat": "Zoë"},
                ):
                    shown = " ".join(client.get(address, query).getvalue().decode(errors="replace").split())
                    traces = (
                        session.get_absolute_url(),
                        "+250.00",
                        '"250.00"',
                        "Hard 8",
                        "log.csv",
                        "Report 1",
                        '"status":"issued"',
                        "3 findings",
                    )
                    assert [trace for trace in traces if trace in shown] == [], (name, role)
    assert browser_of("pit_boss").get("/today/", {"day": session.day}).context["figures"]["overpaid"] == 0
    assert browser_of("surveillance").get("/today/", {"day": session.day}).context["figures"]["overpaid"] == 25000


def test_the_admin_site_is_the_admins_alone(things, browser_of):
    pages = [f"/admin/audit/{model}/" for model in ("account", "table", "staff", "apitoken")]
    for page in ["/admin/", *pages]:
        assert {role for role in ROLES if browser_of(role).get(page).status_code == 200} == {"admin"}


def test_a_signed_in_browser_cannot_be_made_to_call_the_api(browser_of):
    assert browser_of("compliance").get("/api/v1/sessions/").status_code == 401


def test_a_recorder_sees_only_what_it_sent(things, cast, api_of, browser_of):
    cast["recorder"] = type(cast["recorder"]).objects.create(username="other", role="recorder")
    assert api_of("recorder").get("/api/v1/sessions/").json()["results"] == []
    assert browser_of("recorder").get(f"/logs/{things['log']}/file/").status_code == 404
