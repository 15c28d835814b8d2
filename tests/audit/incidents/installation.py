"""Run in the shell of a real installation, where several connections can act at once. It can import no test."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest.mock import patch

from django.db import connection
from django.utils import timezone

from audit.core.services.accounts import ensure_account
from audit.incidents.selectors.deadlines import deadlines_of
from audit.incidents.services import acts
from audit.incidents.services.alerting import alert_of_deadlines
from audit.incidents.services.opening import open_incident
from audit.models import Incident, Notice

AT_ONCE = 4


def open_a_dispute_six_days_ago():
    """Its regulator is told at the time. Nothing has yet looked at its video, which is about to be overwritten."""
    officer = ensure_account("officer", "compliance")
    officer.email = "officer@casino.example"
    officer.save()
    then = timezone.now() - timedelta(days=6)
    with patch("django.utils.timezone.now", return_value=then):
        incident = open_incident(officer, kind="dispute", occurred=then, table="BJ-4", summary="Short", amount=60000)
        acts.meet(incident, officer, "tell_regulator")


def keep_house_at_once():
    """Prints how many alerts there have been, and how the casino's duties stand."""
    start = threading.Barrier(AT_ONCE)

    def keep_house(_):
        start.wait()
        alert_of_deadlines()
        connection.close()

    with ThreadPoolExecutor(AT_ONCE) as pool:
        list(pool.map(keep_house, range(AT_ONCE)))
    duties = deadlines_of(Incident.objects.get()).filter(party="casino")
    print(Notice.objects.count(), *(duty.state for duty in duties))
