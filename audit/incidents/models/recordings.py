from django.db import models

from audit.core.models.evidence import Evidence


class IncidentRecording(Evidence):
    """A recording that was started from an incident. Its session is linked once it is finished."""

    incident = models.ForeignKey("Incident", on_delete=models.PROTECT, related_name="recordings")
    recording = models.OneToOneField("Recording", on_delete=models.PROTECT, related_name="for_incident")

    def __str__(self) -> str:
        return f"Recording {self.recording_id} for incident {self.incident_id}"
