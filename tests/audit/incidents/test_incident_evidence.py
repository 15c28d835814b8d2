"""An incident's records cannot be changed unseen."""

import pytest
from django.db import DatabaseError, transaction
from django.utils import timezone

from audit.core.triggers import REFUSAL
from audit.incidents.services import acts, deciding, linking
from audit.incidents.services.opening import correct
from audit.models import IncidentEntry, IncidentLink, IncidentOutcome
from audit.operations.trail_check import faults
from tests.audit.core.test_trail import tamper
from tests.audit.incidents.disputes import dispute


def test_the_database_refuses_and_the_trail_finds_what_gets_round_it(cast, checked):
    officer = cast["compliance"]
    incident = dispute(officer, confidential=True)
    linking.link(incident, officer, checked())
    correct(incident, officer, reason="Misheard", amount=6000)
    acts.meet(incident, officer, "answer_patron")
    deciding.decide(incident, officer, "partly_upheld", "It won", awarded=6000)
    assert list(faults()) == []

    for model in (IncidentEntry, IncidentLink, IncidentOutcome):
        with pytest.raises(DatabaseError, match=REFUSAL), transaction.atomic():
            model.objects.update(created=timezone.now())
    for statement, words in (
        ("UPDATE audit_incident SET amount = 1", "not as its history left it"),
        ("UPDATE audit_incident SET confidential = FALSE", "not as its history left it"),
        ("UPDATE audit_incident SET outcome_id = NULL", "not as its history left it"),
        ("UPDATE audit_incidentoutcome SET awarded = 1", "Incident outcome"),
        ("UPDATE audit_incidentlink SET session_id = NULL", "Incident link"),
        ("DELETE FROM audit_incidententry WHERE act = 'opened'", "has been removed"),
        ("UPDATE audit_deadline SET missed_after = NULL", "has been changed"),
        ("UPDATE audit_deadline SET ended = created WHERE name = 'keep_video'", "its deadline keep_video"),
        ("UPDATE audit_deadline SET shown = FALSE WHERE name = 'tell_regulator'", "its deadline tell_regulator"),
        ("DELETE FROM audit_deadline WHERE name = 'tell_regulator'", "has been removed"),
    ):
        assert words in tamper(statement), statement
