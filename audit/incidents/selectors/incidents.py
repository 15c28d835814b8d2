"""Who may see an incident, and how much of it. Every list, count, alert and report of incidents starts here."""

import re

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from audit.core.folding import folded
from audit.core.models import Account, Session
from audit.core.roles import Right
from audit.core.selectors.sessions import in_the_open, is_named_in, visible_to
from audit.incidents.models import Incident, IncidentEntry, IncidentLink
from audit.incidents.models.history import Target
from audit.patterns.selectors import is_about
from audit.review.models import Case

Act = IncidentEntry.Act
Audience = IncidentEntry.Audience


def open_incidents() -> QuerySet[Incident]:
    """Those that are no secret from the pit."""
    return Incident.objects.filter(Q(follows=None) | in_the_open("follows__"), confidential=False)


def visible_incidents(account: Account) -> QuerySet[Incident]:
    """The regulator's role reads those whose packet has been issued, as it reads the sessions of issued reports."""
    if account.may(Right.OVERSEE):
        incidents = Incident.objects.all()
    elif account.may(Right.REVIEW):
        incidents = open_incidents()
    elif account.may(Right.READ_FINDINGS):
        incidents = Incident.objects.filter(with_regulator=True)
    else:
        incidents = Incident.objects.none()
    return incidents.select_related("opened_by", "outcome__by", "follows", "jurisdiction_version")


def incident_of(account: Account, pk: int | str) -> Incident:
    return get_object_or_404(visible_incidents(account), pk=pk)


def may_see(account: Account, incident: Incident) -> bool:
    return visible_incidents(account).filter(pk=incident.pk).exists()


def _link_visible_to(account: Account, prefix: str = "") -> Q:
    if account.may(Right.OVERSEE):
        return Q((f"{prefix}pk__isnull", False))
    return Q((f"{prefix}session__isnull", False)) & visible_to(account, f"{prefix}session__")


def standing_links() -> QuerySet[IncidentLink]:
    """Those that have not been unlinked, whoever may see them."""
    unlinked = IncidentEntry.objects.filter(link=OuterRef("pk"), act=Act.UNLINKED)
    return IncidentLink.objects.exclude(Exists(unlinked))


def links_known_to(account: Account) -> QuerySet[IncidentLink]:
    links = standing_links().filter(_link_visible_to(account))
    return links.select_related("session__table", "case__finding", "alert").order_by("id")


def visible_links(account: Account, incident: Incident) -> QuerySet[IncidentLink]:
    """The incident must be one that the account may see."""
    return links_known_to(account).filter(incident=incident)


def visible_entries(account: Account, incident: Incident) -> QuerySet[IncidentEntry]:
    """The incident must be one that the account may see. An entry about a link is as secret as what it links to."""
    entries = incident.entries.select_related("by", "attachment", "outcome", "link__case", "link__session")
    entries = entries.defer("attachment__content")
    if account.may(Right.OVERSEE):
        return entries
    audiences = [Audience.EVERYONE, Audience.REVIEWERS] if account.may(Right.REVIEW) else [Audience.EVERYONE]
    addressed = Q(audience__in=audiences) | Q(by=account, act=Act.COMMENTED)
    return entries.filter(addressed, Q(link=None) | _link_visible_to(account, "link__"))


def columns_for(target: Target) -> dict[str, int | None]:
    """Those of a link to it."""
    if isinstance(target, Case):
        return {"session_id": target.session_id, "case_id": target.pk, "alert_id": None}
    if isinstance(target, Session):
        return {"session_id": target.pk, "case_id": None, "alert_id": None}
    return {"session_id": None, "case_id": None, "alert_id": target.pk}


def incidents_about(account: Account, target: Target) -> QuerySet[Incident]:
    """A session's include those about its findings."""
    wanted = {column: pk for column, pk in columns_for(target).items() if pk}
    links = links_known_to(account).filter(**wanted)
    return visible_incidents(account).filter(pk__in=links.values("incident")).order_by("id")


def is_named(account: Account, incident: Incident) -> bool:
    """As staff in it, or in the play that it links to. No correction or unlinking undoes that.

    Only links that the account may see count, for a refusal would tell of the others.
    """
    own_names = _names_of(account)
    for detail in incident.entries.filter(act__in=(Act.OPENED, Act.CORRECTED)).values_list("detail", flat=True):
        if any(own_names & _ways_to_read(named) for named in detail["facts"]["staff"]):
            return True
    for link in incident.links.filter(_link_visible_to(account)).select_related("session", "alert"):
        if link.session and is_named_in(account, link.session):
            return True
        if link.alert and is_about(link.alert, account):
            return True
    return False


def _names_of(account: Account) -> set[str]:
    names = [account.username, account.get_full_name()]
    if account.staff:
        names += [account.staff.code, account.staff.name]
    return {folded(name) for name in names if name}


def _ways_to_read(named: str) -> set[str]:
    """People type ``D-17``, ``dealer D-17`` or a name with its id in brackets."""
    parts = [*re.split(r"[()]", named), *named.split()]
    return {folded(" ".join(part.split())) for part in parts}
