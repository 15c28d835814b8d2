"""Linking an incident to sessions, findings and pattern alerts."""

from django.core.exceptions import PermissionDenied

from audit.core.errors import ConflictError
from audit.core.models import Account, Session
from audit.core.roles import Right
from audit.core.selectors.sessions import is_named_in, may_see
from audit.core.trail import chain
from audit.incidents.models import Incident, IncidentEntry, IncidentLink
from audit.incidents.models.history import Target
from audit.incidents.selectors.incidents import columns_for, standing_links, visible_links
from audit.incidents.services.entries import add_entry, lock, require_words
from audit.incidents.services.locking import lock_play_of
from audit.incidents.services.sharing import settle_up
from audit.patterns.models import PatternAlert
from audit.review.models import Case

Act = IncidentEntry.Act


@chain.audited()
def link(incident: Incident, by: Account, target: Target) -> IncidentLink:
    """The pit never sees a link to confidential play or to an alert, so one may be made on any incident."""
    lock_play_of(incident, also=columns_for(target)["session_id"])
    target = locked_target(target, by)
    incident = lock(incident, by)
    if visible_links(by, incident).filter(**columns_for(target)).exists():
        raise ConflictError("That is linked already.")
    if isinstance(target, Case) and incident.payments.exists() and is_named_in(by, target.session):
        raise PermissionDenied("Its money would count against a session that names you, so someone else must link it.")
    return add_link(incident, by, target)


def locked_target(target: Target, by: Account) -> Target:
    """As it stands now, if this person may see it. Lock it before the incident."""
    if isinstance(target, PatternAlert):
        if not by.may(Right.OVERSEE):
            raise PermissionDenied
        return PatternAlert.objects.select_for_update().get(pk=target.pk)
    session = Session.objects.select_for_update().get(pk=columns_for(target)["session_id"] or 0)
    if not may_see(by, session):
        raise PermissionDenied
    return Case.objects.get(pk=target.pk) if isinstance(target, Case) else session


def add_link(incident: Incident, by: Account, target: Target, *, is_source: bool = False) -> IncidentLink:
    made = IncidentLink.objects.create(incident=incident, by=by, **columns_for(target))
    chain.seal("linked", by, made)
    add_entry(incident, by, Act.LINKED, link=made, detail={"is_source": is_source})
    settle_up(incident)
    return made


@chain.audited()
def unlink(made: IncidentLink, by: Account, reason: str) -> None:
    lock_play_of(made.incident)
    incident = lock(made.incident, by, deciding=True)
    require_words(reason)
    if not standing_links().filter(pk=made.pk).exists():
        raise ConflictError("That has been unlinked already.")
    if not visible_links(by, incident).filter(pk=made.pk).exists():
        raise PermissionDenied
    add_entry(incident, by, Act.UNLINKED, reason, link=made)
    settle_up(incident)
