"""The recorder, opened at an incident's table and time."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from audit.core.pages.access import SignedIn, needs
from audit.core.roles import Right
from audit.incidents.models import Incident
from audit.incidents.selectors.incidents import incident_of
from audit.incidents.selectors.play import LEAD_IN, recordings_under_way
from audit.incidents.services.recording import record_for
from audit.intake.pages.recorder import Purpose, starting_page
from games.registry import GAMES


@needs(Right.REVIEW)
def record(request: SignedIn, pk: int) -> HttpResponse:
    incident = incident_of(request.user, pk)
    if begun := recordings_under_way(request.user, incident).filter(by=request.user).first():
        return redirect(begun)
    starts = timezone.localtime(incident.occurred - LEAD_IN).replace(second=0, microsecond=0)
    filled_in = {"table": incident.table, "starts": starts}
    if game := _game_of(incident):
        filled_in["game"] = game
    purpose = Purpose(
        title=str(incident),
        address=incident.get_absolute_url(),
        confidential=incident.is_confidential,
        on_start=lambda recording: record_for(incident, request.user, recording),
    )
    return starting_page(request, filled_in, purpose)


def _game_of(incident: Incident) -> str | None:
    """An incident's game is free text, which may be one that the recorder knows."""
    typed = incident.game.casefold()
    return next((game.name for game in GAMES.values() if typed in (game.name, game.title.casefold())), None)
