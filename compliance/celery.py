"""The Celery application."""

import os

from celery import Celery
from celery.signals import setup_logging

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "compliance.settings")

app = Celery("boxperson", include=["audit.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # for every thread, not only this one


@setup_logging.connect
def _keep_djangos_logging(**_: object) -> None:
    """With any receiver here, Celery leaves the logging alone."""
