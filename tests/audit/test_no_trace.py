"""Every route answers a role that may not see confidential sessions as it would if there were none.

The same open play is put into two worlds, and one of them has confidential play around it. The clock stands still,
and ids are made to agree, so the answers are compared byte for byte. The routes come from the URL configuration.
"""

import difflib
import json
import logging
import re
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest
from django.apps import apps
from django.contrib.messages import get_messages
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, models, transaction
from django.urls import URLResolver, get_resolver, reverse

from audit.core import jobs
from audit.core.services import accounts
from audit.core.services.confidentiality import set_confidential
from audit.incidents.models import Incident
from audit.incidents.services import acts as incident_acts
from audit.incidents.services import linking
from audit.intake.services import feeds
from audit.intake.services.uploads import receive_log
from audit.models import Certificate, Job, Report, ReportEntry, ReportFile, Session, Staff, Table
from audit.programme.services.quotas import set_quota
from audit.reports.services.packs import ask_for_pack
from audit.reports.services.reporting import ask_for_report
from audit.review.services import deciding, noting, signing_off
from audit.review.services.revising import revise
from tests.audit.acts import QUOTA
from tests.audit.incidents.disputes import dispute, hand_to_regulator
from tests.audit.incidents.opening import open_from
from tests.audit.test_access import ROUTES
from tests.certificates import SAMPLE_PEM
from tests.logs import log

ROLES = ("pit_boss", "recorder", "regulator", "admin")
DAY = "2026-03-14"
NOW = datetime(2026, 3, 15, 1, tzinfo=UTC)
# Where the ids of each stage begin.
SECRET, OPEN, LATER_SECRET, ASKED = 100, 1000, 2000, 3000
IDS = (SECRET + 1, SECRET + 2, OPEN + 1, OPEN + 2)

# The trail records every act, on whatever session. Nothing else is left out that reads the database.
SET_ASIDE = {"trail", "api:trail", "api:openapi", "api:docs", "sign-out", "admin:logout", "admin:jsi18n"}
# A question that reads only these tables is not asked again.
HOLD_NO_PLAY = {
    *("casinosettings", "recoverycode"),
    *("account", "apitoken", "answer", "trailentry", "certificate", "importprofile", "recording", "pulse"),
    *("rulebook", "rulebookversion", "rulebookstep", "enactment"),
    *("jurisdictionversion", "jurisdictionstep", "jurisdictionchoice"),
}
CHANGES_EACH_TIME = (
    r'name="(csrfmiddlewaretoken|once)" value="[^"]*"',
    r"(?m)^boxperson_(check_seconds|queue_depth|jobs_\w+|oldest_job_age_seconds)\{.*\n",  # the workers' load
    r"(?<=/)\d+(?=/change/)",  # a table that an admin adds keeps the id that confidential play gave it
)
QUERIES = (
    {"day": DAY, "table": "CR-1", "at": "20:01", "seat": "Ann", "player": "Ann", "dealer": "D-1"}
    | {"quota": OPEN + 1, "subject": "D-1"},
    {"day": DAY, "table": "vip-9", "at": "20:01", "seat": "Ann"},
    {"day": DAY, "table": "CR-1", "at": "21:01", "seat": "Moriart", "q": "Moriart"},
    {"day": "2026-03-15"},
    {"day": DAY, "quota": OPEN + 1, "subject": "D-99"},
    {"first_day": DAY, "export": "csv"},
)


def play(table, time, player="Ann", staff="D-1", paid=5):
    """A pass line wager of 10 that is paid short."""
    return (
        f"open table={table} time={DAY}T{time}:00;bet {player} pass 10 staff={staff} time={time}:10;"
        f"roll 3 4 time={time}:20;pay {player} pass {paid} staff={staff};close time={time}:50"
    )


OPEN_PLAY = play("CR-1", "20:01")
SECRET_PLAY = play("VIP-9", "20:01", "Moriarty", "D-99")
SECRET_BESIDE_OPEN = play("CR-1", "21:01", "Moriarty", "D-99")
SECRET_OVER_OPEN = play("CR-1", "20:01", paid=4)
COPIED_PLAY = play("CR-2", "19:01")
FED_ROWS = [
    {"event": "bet", "player": "Ann", "wager": "pass", "amount": "10"},
    {"event": "roll", "die1": 3, "die2": 4},
    {"event": "pay", "player": "Ann", "wager": "pass", "amount": "5"},
    {"event": "roll", "die1": 2, "die2": 2},
]


def run_jobs():
    while job := Job.objects.filter(state="queued").order_by("id").first():
        jobs.run(job.pk)
        assert not Job.objects.filter(pk=job.pk, state="queued").exists(), job


def upload(script, sender, **options):
    receipt = receive_log(log(script), "log.csv", sender, **options)
    run_jobs()
    return Session.objects.get(pk=receipt.sessions[0])


def feed(sender, table):
    opened, _ = feeds.open_feed(sender, table, "craps", time=NOW)
    feeds.append(opened, sender, 1, FED_ROWS, b"[]")
    run_jobs()
    opened.refresh_from_db()
    return opened


def start_ids_at(number):
    tables = [
        model._meta.db_table
        for model in apps.get_app_config("audit").get_models()
        if isinstance(model._meta.pk, models.AutoField)
    ]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            restart = "SELECT setval(pg_get_serial_sequence(name, 'id'), %s) FROM unnest(%s::text[]) AS name"
            cursor.execute(restart, [number, tables])
        else:
            cursor.executemany("DELETE FROM sqlite_sequence WHERE name = %s", [(table,) for table in tables])
            cursor.executemany("INSERT INTO sqlite_sequence VALUES (%s, %s)", [(table, number) for table in tables])


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def add_secrets(cast):
    """Some are confidential from the start, and some are marked after the pit or a recorder sent them."""
    surveillance = cast["surveillance"]
    secret = upload(SECRET_PLAY, surveillance, confidential=True)
    marked = upload(SECRET_BESIDE_OPEN, cast["pit_boss"])
    noting.assign(marked.cases.get(), surveillance, cast["pit_boss"])
    noting.escalate(marked.cases.get(), cast["pit_boss"], "Odd")
    ask_for_report(cast["pit_boss"], [marked], draft=True)
    ask_for_pack(cast["pit_boss"], marked.findings.all(), draft=True)
    open_from(cast["pit_boss"], marked.cases.get())
    overlapping = upload(SECRET_OVER_OPEN, cast["recorder"])
    upload(COPIED_PLAY, surveillance, confidential=True)
    for session in (marked, overlapping, feed(cast["table"], "ET-9").session):
        set_confidential(session, surveillance, confidential=True)
    paid = deciding.Judgement(outcome="confirmed", reason="Seen", remedy="player_paid", amount=200)
    deciding.decide(secret.cases.get(), surveillance, paid, None)
    signing_off.complete(secret, surveillance)
    signing_off.send_back(secret, cast["compliance"], "Look again")
    open_from(surveillance, secret.cases.get())
    dispute(surveillance, kind="cheating", table="VIP-9", patron="Moriarty", staff=["D-99"])
    run_jobs()


def add_open_play(cast):
    for per in ("dealer", "table", "shift"):
        set_quota(cast["compliance"], **QUOTA | {"per": per})
    session = upload(OPEN_PLAY, cast["recorder"])
    upload(COPIED_PLAY, cast["pit_boss"])
    # The corrected file also holds what is confidential in one of the worlds.
    corrected = log(f"{play('CR-1', '20:01', paid=6)};{SECRET_PLAY}")
    revise(session, cast["surveillance"], corrected, "corrected.csv", "Misread")
    run_jobs()
    session.refresh_from_db()
    noting.comment(session.cases.get(current=True), cast["pit_boss"], "Seen", SimpleUploadedFile("still.png", b"x"))
    incident, _ = open_from(cast["pit_boss"], session.cases.get(current=True))
    hand_to_regulator(incident, cast["compliance"])
    feed(cast["recorder"], "ET-1")
    ask_for_report(cast["pit_boss"], draft=True, days=(session.day, session.day))
    ask_for_pack(cast["pit_boss"], session.findings.filter(case__current=True), draft=True)
    run_jobs()
    certificate = Certificate.objects.create(pem=SAMPLE_PEM, fingerprint="f" * 64, subject="CN=Sample")
    issued = Report.objects.create(
        asked_by=cast["compliance"], draft=False, status="issued", number=1, certificate=certificate
    )
    issued.sessions.add(session)
    ReportFile.objects.create(report=issued, content=b"%PDF")
    ReportEntry.objects.create(report=issued, session=session, run=session.run)


def add_later_secrets(cast):
    """Surveillance goes on working, on what the pit has a copy of too."""
    surveillance = cast["surveillance"]
    original = upload(COPIED_PLAY, surveillance, confidential=True)
    paid = deciding.Judgement(outcome="confirmed", reason="Seen", remedy="player_paid")
    deciding.decide(original.cases.get(), surveillance, paid, None)
    deciding.add_by_hand(original, surveillance, message="Past posting", severity="high", player="Moriarty")
    revise(original, surveillance, log(play("CR-2", "19:01", paid=3)), "again.csv", "Misread")
    receive_log(log(SECRET_PLAY).replace(b"pass", b"pas?"), "refused.csv", surveillance)
    upload(play("VIP-8", "22:01", "Moriarty"), surveillance, confidential=True)
    case = Session.objects.get(pk=OPEN + 1).cases.get(current=True)
    noting.comment(case, surveillance, "Watch D-1", SimpleUploadedFile("watch.png", b"y"))
    incident = Incident.objects.get(pk=OPEN + 1)
    linking.link(incident, surveillance, original.cases.filter(current=True).first())
    linking.unlink(linking.link(incident, surveillance, original), surveillance, "Moriarty was elsewhere")
    incident_acts.comment(incident, surveillance, "Watch D-1")
    dispute(surveillance, source=case, another=True, confidential=True)
    Report.objects.create(draft=True, first_day=DAY, last_day=DAY, table=original.table, patterns=True)
    run_jobs()


@contextmanager
def world(cast, stages):
    with undone():
        for first_id, stage in stages.items():
            start_ids_at(first_id)
            stage(cast)
        start_ids_at(ASKED)
        yield


def routes(patterns, prefix=""):
    """Each route's name, and the names of its arguments."""
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix)
        elif pattern.name and f"{prefix}{pattern.name}" not in SET_ASIDE:
            yield f"{prefix}{pattern.name}", tuple(pattern.pattern.regex.groupindex)


def methods_open_to(role, name):
    """The test of access proves that the rest are refused. A route that it does not list is tried in every way."""
    if name.startswith("admin:"):
        return (["get", "post"] if name.endswith(("table_add", "staff_add")) else ["get"]) if role == "admin" else []
    listed = [(method, allowed) for route, method, _, allowed in ROUTES if route == name]
    return [method for method, allowed in listed if role in allowed] if listed else ["get", "post"]


def address_of(name, arguments, number):
    return reverse(name, kwargs={argument: "audit" if argument == "app_label" else number for argument in arguments})


def queries_for(arguments):
    return [{}] if arguments else [{}, *QUERIES]


def bodies_for(arguments):
    """Each has what any act needs. For a route about no one thing, the others name what is secret."""
    act = {"outcome": "confirmed", "reason": "Why", "text": "Why", "note": "Why", "message": "What", "severity": "low"}
    act |= {"kind": "player_paid", "amount": "1", "draft": True, "game": "craps"}
    if arguments:
        return [act]
    secret_ids = [SECRET + 1, SECRET + 2]
    return [
        act | {"first_day": DAY, "table": "CR-1", "file": SECRET_BESIDE_OPEN, "finding": secret_ids, "code": "VIP-9"},
        act | {"first_day": DAY, "table": "VIP-9", "file": f"{SECRET_PLAY};{OPEN_PLAY}", "all_up_to": ASKED},
        act | {"first_day": DAY, "table": "ET-9", "file": COPIED_PLAY, "supersedes": SECRET + 1, "code": "D-99"},
        act | {"sessions": secret_ids, "findings": secret_ids, "session": secret_ids, "file": SECRET_OVER_OPEN},
    ]


class Visitor:
    """One role's browser and program."""

    def __init__(self, role, browser, program):
        self._role = role
        self._browser = browser
        self._program = program

    def ask(self, method, address, data):
        """Whatever the request did is undone, so that no answer hangs on another."""
        client = self._program if address.startswith(("/api/", "/metrics")) else self._browser
        options = {}
        sent = json.loads(data)
        if address.startswith("/api/") and method == "post" and not address.endswith("/logs/"):
            options["content_type"] = "application/json"
        elif "file" in sent:
            sent["file"] = SimpleUploadedFile("sent.csv", log(sent["file"]))
        if method == "post" and connection.vendor == "postgresql":
            start_ids_at(ASKED)  # its sequences do not go back with a transaction
        with undone():
            response = getattr(client, method)(address, sent, **options)
            answer = text_of(response)
            if method == "post" and "file" in sent and response.status_code == 302:
                answer += text_of(client.get(response.url))
        client.cookies.pop("messages", None)
        return answer

    def explore(self):
        """The answer to each question that could tell of play."""
        answers = {}

        def ask(method, address, data):
            question = (method, address, json.dumps(data))
            tables = set()

            def note_tables(execute, sql, *rest):
                tables.update(re.findall(r'"audit_(\w+)"', sql))
                return execute(sql, *rest)

            with connection.execute_wrapper(note_tables):
                answer = self.ask(*question)
            if tables - HOLD_NO_PLAY:
                answers[question] = answer
                return answer
            return None

        for name, arguments in routes(get_resolver().url_patterns):
            address = address_of(name, arguments, IDS[0])
            for method in methods_open_to(self._role, name):
                first, *others = queries_for(arguments) if method == "get" else bodies_for(arguments)
                plain = ask(method, address, first)
                if plain is None and (method == "get" or arguments):
                    continue
                for data in others:
                    if ask(method, address, data) == plain and data is QUERIES[0]:
                        break  # it takes no notice of a query
                for number in IDS[1:] if arguments else ():
                    ask(method, address_of(name, arguments, number), first)
        return answers


def text_of(response):
    said = [str(message) for message in get_messages(response.wsgi_request)]
    body = response.getvalue().decode(errors="replace")
    if response.wsgi_request.path == reverse("verifying"):
        body = body.partition("Audit trail")[0]
    text = f"{response.status_code} {response.headers.get('Location')} {said}\n{body}"
    for pattern in CHANGES_EACH_TIME:
        text = re.sub(pattern, "", text)
    return text


@pytest.fixture
def still_world(monkeypatch, settings):
    class Stopped(datetime):
        @classmethod
        def now(cls, tz=None):
            return NOW.astimezone(tz)

    monkeypatch.setattr("django.utils.timezone.datetime", Stopped)
    monkeypatch.setattr("django.contrib.humanize.templatetags.humanize.datetime", Stopped)
    monkeypatch.setattr("audit.reports.services.making.make_pdf", str.encode)  # its words can then be compared
    monkeypatch.setattr("audit.reports.services.making_packs.make_pdf", str.encode)
    settings.REQUESTS_PER_MINUTE = 10**6
    logging.disable(logging.WARNING)
    yield
    logging.disable(logging.NOTSET)
    cache.clear()


def test_no_route_tells_of_a_confidential_session(still_world, cast, browser_of, api_of):
    cast["table"] = accounts.ensure_account("table", "recorder")
    Table.objects.create(code="CR-1", pit="North")
    # Both worlds' play names these, so they are given the same ids in both.
    Table.objects.create(code="CR-2", from_log=True)
    Staff.objects.create(code="D-1", from_log=True)
    visitors = {role: Visitor(role, browser_of(role), api_of(role)) for role in ROLES}

    without = {}
    with world(cast, {OPEN: add_open_play}):
        for role, visitor in visitors.items():
            without |= {(role, *question): answer for question, answer in visitor.explore().items()}
    with world(cast, {SECRET: add_secrets, OPEN: add_open_play, LATER_SECRET: add_later_secrets}):
        assert Session.objects.filter(confidential=True).count() == 6
        among_secrets = {(role, *question): visitors[role].ask(*question) for role, *question in without}

    differences = {}
    for question, answer in without.items():
        other = among_secrets[question]
        if other != answer:
            lines = difflib.unified_diff(answer.splitlines(), other.splitlines(), n=0)
            differences[question] = [line.strip()[:300] for line in lines][2:12]
    assert not differences, "\n".join(f"{question}\n" + "\n".join(lines) for question, lines in differences.items())

    # The questions do reach the open play, and acts are carried out.
    for role in ("pit_boss", "recorder", "regulator"):
        assert '"table":"CR-1"' in without[role, "get", f"/api/v1/sessions/{OPEN + 1}/", "{}"]
    assert "Draft audit report" in without["pit_boss", "get", f"/reports/{OPEN + 1}/pdf/", "{}"]
    statuses = {answer[:3] for (_, method, *_), answer in without.items() if method == "post"}
    assert statuses >= {"200", "201", "202", "302", "400"}
    assert "500" not in {answer[:3] for answer in without.values()}
