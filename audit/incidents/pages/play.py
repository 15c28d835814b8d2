"""From an incident to its patron's play. The incident has a name, where the record may have only a seat."""

from datetime import datetime
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from audit.core.models import Account, Finding, Table
from audit.core.pages.access import SignedIn, needs
from audit.core.roles import Right
from audit.incidents.models import Incident
from audit.incidents.selectors.incidents import incident_of
from audit.incidents.selectors.money import money_of
from audit.incidents.selectors.play import table_of
from audit.review.selectors.dispute.names import spoken
from audit.review.selectors.dispute.story import Story


@needs(Right.REVIEW)
def patrons_play(request: SignedIn, pk: int) -> HttpResponse:
    incident = incident_of(request.user, pk)
    table = table_of(request.user, incident)
    if table is None:
        messages.warning(request, "There is no record of this table.")
        return redirect(incident)
    story = Story(request.user, table, incident.patron, incident.occurred)
    player = story.player
    if incident.patron and (player.stays or not story.players):
        return redirect(_address(table, incident.patron, incident.occurred))

    def go_to(seat: str, why: str) -> HttpResponse:
        messages.info(request, f"The record does not name the patron. This is {spoken(seat)}, {why}.")
        return redirect(_address(table, seat, incident.occurred))

    seats = {finding.player for finding in _linked_findings(request.user, incident, story) if finding.player}
    if len(seats) == 1:
        return go_to(seats.pop(), "from the linked finding")
    if len(story.players) == 1 and not player.patrons_in_play:
        return go_to(story.players[0], "the only one in play")
    names = dict.fromkeys([*story.players, *player.patrons_in_play])
    choices = [(spoken(name), _address(table, name, incident.occurred)) for name in names]
    return render(request, "incidents/seats.html", {"incident": incident, "choices": choices})


def _linked_findings(account: Account, incident: Incident, story: Story) -> list[Finding]:
    """Those in the play at its table and time."""
    there = {session.pk for session in story.sessions}
    return [case.finding for case in money_of(incident, account).cases if case.session_id in there]


def _address(table: Table, seat: str, moment: datetime) -> str:
    local = timezone.localtime(moment)
    asked = {"table": table.code, "seat": seat, "date": local.date(), "at": f"{local:%H:%M}"}
    return f"{reverse('dispute')}?{urlencode(asked)}"
