"""A fixed cast, one account for each role. Jobs run when a test says so; tests/journeys has the real workers."""

from datetime import datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from audit.core import jobs
from audit.core.roles import ROLES
from audit.core.services import accounts
from audit.intake.services.uploads import receive_log
from audit.models import Job, Rulebook, Session, Table
from audit.reports.services.reporting import ask_for_report
from audit.rulebooks.services import versions
from tests.logs import FILES
from tests.servers import need_pdfs


class Browser(Client):
    """A page's ``text`` is on one line, so that a phrase is found wherever its template breaks it."""

    def request(self, **request):
        response = super().request(**request)
        if not response.streaming and response.get("Content-Type", "").startswith("text/html"):
            response.text = " ".join(response.text.split())
        return response


@pytest.fixture
def cast(db):
    return {role: accounts.ensure_account(role, role) for role in ROLES}


@pytest.fixture
def browser_of(cast):
    def sign_in(role):
        client = Browser()
        client.force_login(cast[role])
        return client

    return sign_in


@pytest.fixture
def api_of(cast):
    return lambda role: Client(headers={"Authorization": f"Bearer {accounts.new_token(cast[role])}"})


@pytest.fixture
def run_jobs(db):
    def run():
        for _ in range(12):
            if not Job.objects.filter(state="queued").update(waits_until=None):
                break
            for job in Job.objects.filter(state="queued").order_by("id"):
                jobs.run(job.pk)

    return run


@pytest.fixture
def checked(cast, run_jobs):
    """Upload a log and check it. Gives its first session."""

    def upload(data=None):
        receipt = receive_log(data or (FILES / "clean.csv").read_bytes(), "log.csv", cast["recorder"])
        assert receipt.log.problems == []
        run_jobs()
        return Session.objects.get(pk=receipt.sessions[0])

    return upload


class Officers:
    """Two compliance officers, who take versions through to approval."""

    def __init__(self, author):
        self.author, self.approver = author, accounts.ensure_account("second", "compliance")

    @staticmethod
    def moment(text):
        moment = datetime.fromisoformat(text)
        return moment if moment.tzinfo else timezone.make_aware(moment)

    def draft(self, text, name="house"):
        known = Rulebook.objects.filter(name=name).first()
        source = text if known and not known.extends else f"name: {name}\nextends: craps-division\n{text}"
        if known:
            return versions.start_version(self.author, known, source)
        return versions.start_house_rules(self.author, name, Rulebook.objects.get(name="craps-division"), source)

    def submitted(self, text, starts, name="house"):
        papers = {
            "reason": "New figures",
            "reference": "GC-7",
            "document": SimpleUploadedFile("letter.txt", b"Approved"),
        }
        return versions.submit(self.draft(text, name), self.author, in_force_from=self.moment(starts), **papers)

    def approved(self, text, starts, name="house"):
        return versions.approve(self.submitted(text, starts, name), self.approver)

    def assign(self, rulebook, starts, table=None):
        table = table and Table.objects.get_or_create(code=table)[0]
        return versions.assign(
            self.author, rulebook=rulebook, table=table, starts=self.moment(starts), reason="Approved", game="craps"
        )


@pytest.fixture
def officers(cast):
    return Officers(cast["compliance"])


@pytest.fixture
def issue(cast, run_jobs):
    """Issue a report, and give it."""
    need_pdfs()

    def make(*sessions, **options):
        report = ask_for_report(cast["compliance"], sessions, **{"draft": False} | options)
        run_jobs()
        report.refresh_from_db()
        assert report.ready, report.failure
        return report

    return make
