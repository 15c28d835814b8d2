"""Incidents for tests."""

from dataclasses import asdict
from datetime import UTC, datetime, timedelta

from audit.core.trail import chain
from audit.incidents.selectors.letters import suggestion_for
from audit.incidents.services.entries import add_entry, lock
from audit.incidents.services.letters import Words, issue_letter
from audit.incidents.services.opening import correct, open_incident
from tests.audit.incidents.clock import Clock

OCCURRED = datetime(2026, 3, 14, 20, tzinfo=UTC)


def dispute(by, **facts):
    usual = {"kind": "dispute", "occurred": OCCURRED, "table": "BJ-4", "summary": "Says 21 was taken", "amount": 60000}
    return open_incident(by, **usual | facts)


@chain.audited()
def hand_to_regulator(incident, by):
    """What issuing a packet does to the incident, without the cost of a PDF."""
    add_entry(lock(incident, by), by, "packet")


def corrected_twice(by, monkeypatch):
    """In Michigan. Its interim letter was late until the second correction, and its video was never saved."""
    monkeypatch.setattr("audit.incidents.services.letters.make_pdf", str.encode)
    Clock(monkeypatch, OCCURRED + timedelta(days=21))
    incident = dispute(by)
    issue_letter(incident, by, Words(**asdict(suggestion_for(incident))))
    correct(incident, by, reason="Misheard", occurred=OCCURRED - timedelta(days=1), notified=None)
    return correct(incident, by, reason="Misheard", notified=OCCURRED + timedelta(days=10))
