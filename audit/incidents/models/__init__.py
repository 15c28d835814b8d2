from audit.incidents.models.deadlines import Deadline
from audit.incidents.models.history import IncidentEntry, IncidentLink, IncidentOutcome
from audit.incidents.models.incidents import Incident
from audit.incidents.models.letters import Letter, LetterDraft
from audit.incidents.models.recordings import IncidentRecording

__all__ = [
    "Deadline",
    "Incident",
    "IncidentEntry",
    "IncidentLink",
    "IncidentOutcome",
    "IncidentRecording",
    "Letter",
    "LetterDraft",
]
