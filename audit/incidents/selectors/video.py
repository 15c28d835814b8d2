"""What incidents say of the video of their linked findings, as far as the account may see them."""

from django.db.models import Q, QuerySet

from audit.core.models import Account
from audit.incidents.models import Incident
from audit.incidents.selectors.findings import linked_mistakes
from audit.incidents.selectors.incidents import links_known_to, visible_incidents
from audit.review.models import Case


def keeping_video_of(account: Account, case: Case) -> list[Incident]:
    """Those linked to it that have saved, held or released their video."""
    links = links_known_to(account).filter(Q(session=case.session_id) | Q(session__as_copy__original=case.session_id))
    with_news = Q(video_saved=True) | Q(video_released=True) | Q(video_until__isnull=False)
    incidents = list(visible_incidents(account).filter(with_news, pk__in=links.values("incident")).order_by("id"))
    if not incidents:
        return []
    linked = linked_mistakes(incidents)
    return [
        incident
        for incident in incidents
        if any(case in (mistake.linked, mistake.now) for alike in linked[incident.pk] for mistake in alike)
    ]


def open_with_video_saved(account: Account) -> QuerySet[Case]:
    """The open findings that need no warning, as a linked incident has their video."""
    saved = visible_incidents(account).filter(video_saved=True, video_released=False)
    links = links_known_to(account).filter(incident__in=saved.values("pk"), case__isnull=False)
    # Few links need following: those whose finding was revised, or is in a copy.
    revised = Q(case__current=False, session__open_count__gt=0)
    to_follow = links.filter(revised | Q(session__as_copy__isnull=False))
    incidents = list(saved.filter(pk__in=to_follow.values("incident")))
    by_incident = linked_mistakes(incidents) if incidents else {}
    mistakes = [mistake for linked in by_incident.values() for alike in linked for mistake in alike]
    followed = [mistake.now.pk for mistake in mistakes if mistake.now]
    return Case.objects.filter(Q(pk__in=links.values("case")) | Q(pk__in=followed), state=Case.State.OPEN)
