"""Incidents that come of play, and who may know of them."""

from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from audit.core.errors import ConflictError, RefusedError
from audit.core.services.confidentiality import set_confidential
from audit.incidents.selectors.incidents import incidents_about, visible_entries, visible_incidents, visible_links
from audit.incidents.services import acts, deciding, linking
from audit.models import PatternAlert, Staff
from audit.operations.trail_check import faults
from audit.review.services.revising import revise
from tests.audit.incidents.disputes import dispute, hand_to_regulator
from tests.audit.incidents.opening import open_from
from tests.logs import FILES

OVERSEERS = {"surveillance", "compliance"}


@pytest.fixture
def who_sees(cast):
    return lambda incident: {role for role, account in cast.items() if incident in visible_incidents(account)}


@pytest.fixture
def alert(db):
    found = {"kind": "dealer_player", "table": None, "dice_set": None, "staff": "D-17", "player": "P-4"}
    day = date(2026, 3, 14)
    return PatternAlert.objects.create(turn=1, last_session=1, found=found, first_day=day, last_day=day)


def test_each_role_sees_its_own(cast, who_sees):
    reported = dispute(cast["pit_boss"], kind="cheating")
    watched = dispute(cast["surveillance"], kind="cheating")
    assert who_sees(reported) == OVERSEERS | {"pit_boss"}
    assert who_sees(watched) == OVERSEERS
    hand_to_regulator(watched, cast["compliance"])
    assert who_sees(watched) == OVERSEERS | {"regulator"}
    with pytest.raises(PermissionDenied):
        acts.comment(watched, cast["pit_boss"], "Seen")
    with pytest.raises(PermissionDenied):
        dispute(cast["pit_boss"], confidential=True)

    acts.comment(watched, cast["surveillance"], "Watch D-17")
    acts.set_confidential(watched, cast["surveillance"], confidential=False)
    assert [entry.act for entry in visible_entries(cast["pit_boss"], watched)] == ["opened", "packet"]


def test_a_finding_opens_one_incident_which_follows_it_through_a_revision(cast, checked, run_jobs, api_of):
    session = checked()
    finding = session.findings.get(code="underpaid")
    pit = api_of("pit_boss")
    opened = pit.post("/api/v1/incidents/", {"finding": finding.short_number, "kind": "dispute"}).json()
    assert (opened["summary"], opened["staff"]) == (finding.message, [finding.staff])
    assert opened["amount"] == f"{-finding.effect / 100:.2f}"

    corrected = (FILES / "clean.csv").read_bytes().replace(b",1500,", b",1400,")
    revise(session, cast["surveillance"], corrected, "fixed.csv", "Miscounted")
    run_jobs()
    case = session.cases.get(origin=finding)
    assert case.finding != finding
    again = pit.post("/api/v1/incidents/", {"finding": case.finding_id})
    assert (again.status_code, again.json()["incident"]) == (409, opened["id"])
    assert pit.get(f"/api/v1/incidents/{opened['id']}/").json()["links"][0]["finding"] == case.finding_id
    assert pit.post("/api/v1/incidents/", {"finding": case.finding_id, "another": True}).status_code == 201
    assert incidents_about(cast["pit_boss"], session).count() == 2


def test_a_session_has_one_for_each_patron_and_its_staff_may_not_decide_it(cast, checked):
    session = checked()
    pit = cast["pit_boss"]
    first, _ = open_from(pit, session)
    assert open_from(pit, session) == (first, False)
    dispute(pit, source=session, occurred=first.occurred, patron="Seat 2")

    link = visible_links(pit, first).get()
    with pytest.raises(ConflictError):
        linking.link(first, pit, session)
    linking.unlink(link, pit, "Wrong table")
    with pytest.raises(ConflictError):
        linking.unlink(link, pit, "Wrong table")
    assert first not in incidents_about(pit, session)
    pit.staff = Staff.objects.filter(sessions=session).first()
    with pytest.raises(PermissionDenied):
        deciding.decide(first, pit, "withdrawn", "Nothing in it")


def test_play_that_becomes_confidential_takes_its_incident_and_its_links_along(cast, checked, who_sees):
    session = checked()
    pit = cast["pit_boss"]
    surveillance = cast["surveillance"]
    opened_from_it, _ = open_from(pit, session.cases.first())
    only_linked = dispute(pit)
    linking.link(only_linked, pit, session)

    set_confidential(session, surveillance, confidential=True)
    assert who_sees(opened_from_it) == OVERSEERS
    assert "pit_boss" in who_sees(only_linked)
    assert not visible_links(pit, only_linked)
    assert [entry.act for entry in visible_entries(pit, only_linked)] == ["opened"]
    with pytest.raises(RefusedError):
        dispute(surveillance, source=session, confidential=False)

    acts.set_confidential(opened_from_it, surveillance, confidential=False)
    assert "pit_boss" in who_sees(opened_from_it)
    assert not visible_links(pit, opened_from_it)
    assert list(faults()) == []


def test_a_pattern_alert_stays_with_surveillance(cast, alert, who_sees, api_of):
    incident, _ = open_from(cast["surveillance"], alert)
    assert (incident.kind, incident.patron, incident.staff) == ("cheating", "P-4", ["D-17"])
    assert who_sees(incident) == OVERSEERS

    ordinary = dispute(cast["pit_boss"])
    linking.link(ordinary, cast["surveillance"], alert)
    assert not visible_links(cast["pit_boss"], ordinary)
    assert api_of("pit_boss").post("/api/v1/incidents/", {"alert": alert.pk}).status_code == 404
