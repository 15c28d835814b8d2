"""Incidents for tests."""

from datetime import UTC, datetime

from audit.core.trail import chain
from audit.incidents.services.entries import add_entry, lock
from audit.incidents.services.opening import open_incident

OCCURRED = datetime(2026, 3, 14, 20, tzinfo=UTC)


def dispute(by, **facts):
    usual = {"kind": "dispute", "occurred": OCCURRED, "table": "BJ-4", "summary": "Says 21 was taken", "amount": 60000}
    return open_incident(by, **usual | facts)


@chain.audited()
def hand_to_regulator(incident, by):
    """What issuing a packet does to the incident, without the cost of a PDF."""
    add_entry(lock(incident, by), by, "packet")
