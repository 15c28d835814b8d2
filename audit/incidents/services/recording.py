"""Recording an incident's play from video, and linking the session that comes of it."""

from audit.core.models import Account, Session
from audit.core.trail import chain
from audit.incidents.models import Incident, IncidentRecording
from audit.incidents.selectors.incidents import columns_for, standing_links
from audit.incidents.services.entries import lock
from audit.incidents.services.linking import add_link
from audit.intake.models import Recording


@chain.audited()
def record_for(incident: Incident, by: Account, recording: Recording) -> None:
    incident = lock(incident, by)
    started = IncidentRecording.objects.create(incident=incident, recording=recording)
    chain.seal("recording started for an incident", by, started)


class LinkRecording:
    """The link is made in the name of whoever started the recording, whatever has become of their rights since."""

    def __init__(self, subject: int) -> None:
        self._started = IncidentRecording.objects.select_related("recording__by").get(recording=subject)

    def prepare(self) -> None:
        """Nothing is slow."""

    def store(self) -> None:
        recording = self._started.recording
        assert recording.log is not None
        sessions = list(Session.objects.select_for_update().filter(pk__in=list(recording.log.session_ids())))
        incident = Incident.objects.select_for_update().get(pk=self._started.incident_id)
        for session in sessions:
            if not standing_links().filter(incident=incident, **columns_for(session)).exists():
                add_link(incident, recording.by, session)

    def fail(self, reason: str) -> None:
        """The incident's page still offers the session, as one at its table and time."""
