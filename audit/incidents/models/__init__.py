from audit.incidents.models.deadlines import Deadline
from audit.incidents.models.history import IncidentEntry, IncidentLink, IncidentOutcome
from audit.incidents.models.incidents import Incident

__all__ = [
    "Deadline",
    "Incident",
    "IncidentEntry",
    "IncidentLink",
    "IncidentOutcome",
]
