from datetime import timedelta

import pytest
from celery import current_app
from django.utils import timezone
from redis import Redis

import games
from audit.core import broker, jobs
from audit.core.errors import ConflictError
from audit.core.sweeper import sweep
from audit.intake.services.uploads import receive_log
from audit.models import Job, Run, Session
from audit.operations.selectors import queues
from audit.review.services.checking import CheckSession, check_again
from tests.logs import FILES
from tests.servers import free_port, redis


@pytest.fixture
def job(cast):
    receive_log((FILES / "clean.csv").read_bytes(), "log.csv", cast["recorder"])
    return Job.objects.get()


def test_a_job_that_is_delivered_twice_makes_one_run(job):
    jobs.run(job.pk)
    jobs.run(job.pk)
    assert Run.objects.count() == 1


def test_a_crash_is_retried_then_shown_and_never_looks_clean(job, run_jobs, monkeypatch, browser_of):
    with monkeypatch.context() as broken:
        broken.setattr(games, "check_session", lambda *_: 1 // 0)
        run_jobs()
    session = Session.objects.get()
    assert (session.status, session.run, Job.objects.get(kind="check").attempts) == ("failed", None, jobs.MOST_ATTEMPTS)
    assert "Not checked, so there is no verdict" in browser_of("pit_boss").get(session.get_absolute_url()).text

    with monkeypatch.context() as broken:
        broken.setattr(games, "check_session", lambda *_: 1 // 0)
        check_again(session)
        run_jobs()
    assert queues()["checks"].failed == 1

    another = Job.objects.create(kind="check", subject=session.pk + 1, state="failed")
    browser_of("pit_boss").post(f"/sessions/{session.pk}/check/")
    run_jobs()
    assert Session.objects.get().run.verdict == "findings"
    assert list(Job.objects.filter(state="failed")) == [another]


def test_a_worker_that_was_taken_for_dead_stores_nothing(job, monkeypatch):
    prepare = CheckSession.prepare

    def stall(work):
        prepare(work)
        monkeypatch.undo()
        Job.objects.update(due=timezone.now())
        sweep()
        Job.objects.update(waits_until=None)
        jobs.run(job.pk)

    monkeypatch.setattr(CheckSession, "prepare", stall)
    jobs.run(job.pk)
    assert (Run.objects.count(), Job.objects.get(kind="check").attempts) == (1, 2)


def test_a_job_that_keeps_killing_its_worker_stops_at_the_cap(job):
    Job.objects.update(state="running", attempts=jobs.MOST_ATTEMPTS, due=timezone.now())
    sweep()
    assert "worker stopped" in Session.objects.get(status="failed").failure


def test_checking_again_keeps_the_earlier_run(checked, run_jobs):
    session = checked()
    check_again(session)
    with pytest.raises(ConflictError):
        check_again(session)
    run_jobs()
    assert list(Run.objects.order_by("id")) == [session.run, Session.objects.get().run]


@pytest.fixture
def store(settings, monkeypatch):
    """A real Redis, with no worker."""
    port = free_port()
    settings.REDIS_URL = f"redis://127.0.0.1:{port}/0"
    monkeypatch.setenv("CELERY_BROKER_URL", settings.REDIS_URL)
    assert current_app.conf.broker_url == settings.REDIS_URL
    with redis(port), Redis(port=port) as client:
        yield client


def sweep_later(times=1):
    for _ in range(times):
        Job.objects.update(due=timezone.now())
        sweep()


def test_a_queue_that_stands_still_gains_no_repeats_and_an_emptied_one_is_filled_again(db, store):
    jobs.enqueue("check", range(20))
    jobs.enqueue("report", range(3))
    jobs.enqueue("alert", range(3), destination="mail")
    sweep_later(5)
    assert [broker.depth(queue) for queue in jobs.QUEUES] == [20, 3, 0]
    store.flushall()
    sweep_later(5)
    assert [store.llen(queue) for queue in jobs.QUEUES] == [20, 3, 0]


def test_only_the_job_whose_message_went_with_a_worker_is_sent_again(db, store, monkeypatch):
    jobs.enqueue("check", range(5))
    sweep_later()
    store.rpop("checks")
    sent = []
    monkeypatch.setattr(broker, "send", sent.extend)
    sweep_later()
    assert sent == [(Job.objects.earliest("id").pk, "checks")]


def test_neither_the_sweeper_nor_a_stray_message_shortens_a_wait(job, store, monkeypatch):
    monkeypatch.setattr(games, "check_session", lambda *_: 1 // 0)
    monkeypatch.setitem(jobs.KINDS, "check", jobs.Kind(CheckSession, "checks", [timedelta(hours=1)]))
    jobs.run(job.pk)
    sweep_later(3)
    jobs.run(job.pk)
    assert (Job.objects.get().attempts, store.llen("checks")) == (1, 0)

    Job.objects.update(waits_until=timezone.now())
    sweep_later(3)
    assert store.llen("checks") == 1
