"""The one Celery task. It takes a job's id; the job's row says what to do."""

from typing import Any

from celery import shared_task
from celery.signals import worker_ready
from django.db import close_old_connections

from audit.services import jobs


@shared_task(name="audit.run_job")
def run_job(job_id: int) -> None:
    close_old_connections()
    jobs.run(job_id)


@worker_ready.connect
def _sweep_from_workers_too(**_: Any) -> None:
    jobs.start_sweeper()
