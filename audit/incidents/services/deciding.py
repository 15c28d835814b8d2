"""An incident's outcome."""

from datetime import datetime

from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account
from audit.core.trail import chain
from audit.incidents.models import Incident, IncidentEntry, IncidentOutcome
from audit.incidents.services.alerting import alert_of
from audit.incidents.services.deadlines import set_deadlines
from audit.incidents.services.entries import add_entry, lock, require_words, time_of_act
from audit.incidents.services.sharing import lapse_overtaken

Act = IncidentEntry.Act
Result = IncidentOutcome.Result


@chain.audited()
def decide(
    incident: Incident,
    by: Account,
    result: str,
    found: str,
    awarded: int | None = None,
    accepted: bool | None = None,
    decided: datetime | None = None,
    supersedes: int | None = None,
) -> IncidentOutcome:
    """``supersedes`` is the id of the outcome that stands, so that nobody overrules one that they have not seen.

    Unless it is said, the patron is taken to accept only a claim that is upheld in full or withdrawn.
    """
    incident = lock(incident, by, deciding=True)
    if supersedes != incident.outcome_id:
        raise ConflictError(_why_stale(incident))
    require_words(found, "Say what was found.")
    awarded = _award(incident, result, awarded)
    if accepted is None:
        accepted = result in (Result.UPHELD, Result.WITHDRAWN)
    outcome = IncidentOutcome.objects.create(
        incident=incident,
        result=result,
        found=found,
        awarded=awarded,
        accepted=accepted,
        decided=time_of_act(incident, decided),
        supersedes_id=supersedes,
        by=by,
    )
    chain.seal("decided", by, outcome)
    add_entry(incident, by, Act.DECIDED, found, outcome=outcome, done=outcome.decided)
    set_deadlines(incident, by)
    lapse_overtaken(incident)
    alert_of(incident)
    return outcome


def _why_stale(incident: Incident) -> str:
    if incident.outcome is None:
        return "This incident has no outcome to supersede. It may have been reopened."
    return f"{incident.outcome.by} has recorded an outcome. To change it, supersede outcome {incident.outcome_id}."


def _award(incident: Incident, result: str, awarded: int | None) -> int:
    if result in (Result.NOT_UPHELD, Result.WITHDRAWN):
        if awarded:
            raise RefusedError("Nothing is awarded on a claim that is withdrawn or not upheld.")
    elif awarded is None and incident.amount:
        raise RefusedError("Say what is awarded, even if it is 0. The amount claimed is not assumed.")
    return awarded or 0


@chain.audited()
def reopen(incident: Incident, by: Account, reason: str) -> None:
    """It is unresolved again, and the duties that fell away are back."""
    incident = lock(incident, by, deciding=True)
    require_words(reason)
    if incident.outcome is None:
        raise ConflictError("This incident has no outcome, so it is open already.")
    add_entry(incident, by, Act.REOPENED, reason)
    set_deadlines(incident, by)
    lapse_overtaken(incident)
    alert_of(incident)
