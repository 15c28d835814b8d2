"""What the pages show of an incident is kept in ordinary rows. It must be what its sealed entries say."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from audit.incidents.models import Deadline, Incident
from audit.incidents.selectors.standing import Standing, kept_by_rule_until, standing_of


def incident_faults() -> Iterator[str]:
    for incident in Incident.objects.iterator():
        for fault in _faults(incident):
            yield f"{incident}: {fault}"


def _faults(incident: Incident) -> Iterator[str]:
    standing = standing_of(incident)
    if not standing.facts:
        yield "it has no history."
        return
    if _differs(incident, standing.of_incident(kept_by_rule_until(incident))):
        yield "it is not as its history left it."
    for deadline in incident.deadlines.select_related("replaced_by"):
        if _differs(deadline, _expected(deadline, standing)):
            yield f"its deadline {deadline.name} is not as its history left it."


def _expected(deadline: Deadline, standing: Standing) -> dict[str, Any]:
    if deadline.replaced_by is None:
        return standing.of_deadline(deadline)
    detail = deadline.replaced_by.detail
    if "deadline" not in detail:
        return {"replaced_by_id": None}  # that entry replaced nothing
    return {"pk": detail["deadline"], "ended": datetime.fromisoformat(detail["ended"]), "shown": detail["shown"]}


def _differs(row: Incident | Deadline, columns: dict[str, Any]) -> bool:
    return any(getattr(row, name) != value for name, value in columns.items())
