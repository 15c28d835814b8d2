"""The order of locks where money is shared: sessions by their ids, then incidents, then the trail.

A payment on one finding can move shares in every session of its incident. Were each locked only when it was reached,
two people who began at different sessions would wait for each other.
"""

from django.db.models import Q

from audit.core.models import Session
from audit.incidents.models import Incident, IncidentLink
from audit.review.selectors.originals import original_ids


def lock_play_of(incident: Incident, also: int | None = None) -> None:
    """``also`` is a session that is about to be linked."""
    linked = incident.links.values_list("session", flat=True)
    _lock(_joined_by_incidents({pk for pk in (*linked, also) if pk}))


def lock_play_around(session_id: int) -> None:
    """With no incident it locks nothing, and the caller's own lock is enough."""
    if IncidentLink.objects.filter(_to_play({session_id})).exists():
        _lock(_joined_by_incidents({session_id}))


def _joined_by_incidents(session_ids: set[int]) -> set[int]:
    found: set[int] = set()
    while new := session_ids - found:
        found |= new
        incidents = IncidentLink.objects.filter(_to_play(new)).values("incident")
        links = IncidentLink.objects.filter(incident__in=incidents).exclude(session=None)
        session_ids = set(links.values_list("session", flat=True)).union(*map(original_ids, new))
    return found


def _to_play(session_ids: set[int]) -> Q:
    return Q(session__in=session_ids) | Q(session__as_copy__original__in=session_ids)


def _lock(session_ids: set[int]) -> None:
    list(Session.objects.select_for_update().filter(pk__in=session_ids).order_by("id").values_list("pk"))
