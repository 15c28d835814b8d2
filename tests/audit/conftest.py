"""A fixed cast, one account for each role. Jobs run when a test says so; tests/journeys has the real workers."""

import pytest
from django.test import Client

from audit.models import Job, Session
from audit.roles import ROLES
from audit.services import accounts, jobs
from audit.services.uploads import receive_log
from tests.logs import FILES


@pytest.fixture
def cast(db):
    return {role: accounts.ensure_account(role, role) for role in ROLES}


@pytest.fixture
def browser_of(cast):
    def sign_in(role):
        client = Client()
        client.force_login(cast[role])
        return client

    return sign_in


@pytest.fixture
def api_of(cast):
    return lambda role: Client(headers={"Authorization": f"Bearer {accounts.new_token(cast[role])}"})


@pytest.fixture
def run_jobs(db):
    def run():
        for _ in range(jobs.MOST_ATTEMPTS + 2):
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
