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
from games.money import format_money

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
    """``supersedes`` is the id of the outcome that stands, so that nobody overrules one that they have not seen."""
    incident = lock(incident, by, deciding=True)
    if supersedes != incident.outcome_id:
        raise ConflictError(_why_stale(incident))
    require_words(found, "Say what was found.")
    awarded = _award(incident, result, awarded)
    if contradicts_claim(incident, result, awarded):
        raise RefusedError(
            f"{format_money(awarded)} is less than the {format_money(incident.amount or 0)} that was claimed, "
            "so the claim is upheld only in part. Record it so, or correct the award or the amount claimed."
        )
    if accepted is None:
        accepted = _is_taken_as_accepted(incident, result, awarded)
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


def contradicts_claim(incident: Incident, result: str, awarded: int) -> bool:
    """Only a dispute's amount is a patron's claim."""
    return incident.kind == Incident.Kind.DISPUTE and result == Result.UPHELD and incident.falls_short(awarded)


def _is_taken_as_accepted(incident: Incident, result: str, awarded: int) -> bool:
    """What the patron said of one result and award does not carry over to another."""
    standing = incident.outcome
    if standing and (standing.result, standing.awarded) == (result, awarded):
        return standing.accepted
    if result == Result.UPHELD:
        return not incident.falls_short(awarded)
    return result == Result.WITHDRAWN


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
