"""The findings that an incident is linked to, followed through revisions and from a copy to its original."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q

from audit.core.models import Account, Copy, Session
from audit.core.selectors.sessions import in_the_open, known_to, visible_to
from audit.incidents.models import Incident
from audit.incidents.selectors.incidents import standing_links
from audit.review.models import Case
from audit.review.selectors.originals import original_ids, same_case
from audit.review.selectors.successors import found_now_as

ALL_PLAY = Q()


@dataclass(frozen=True)
class Mistake:
    """One linked finding, in one session."""

    linked: Case
    now: Case | None  # none if the latest run has nothing in its place
    in_a_copy: bool


def play_known_to(account: Account | None) -> Q:
    """The condition on a session. With no account, it is what anyone may know."""
    return known_to(account) | visible_to(account) if account else in_the_open()


def linked_mistakes(incidents: Collection[Incident]) -> dict[int, list[list[Mistake]]]:
    """By incident, and then by link. One in a copy comes after the same mistake in each of its originals."""
    links = standing_links().filter(incident__in=incidents, case__isnull=False)
    links = links.select_related("case__finding", "case__session").order_by("id")
    copies = set(Copy.objects.filter(session__in=links.values("session")).values_list("session", flat=True))
    by_incident = defaultdict(list)
    for link in links:
        assert link.case is not None
        mistake = Mistake(link.case, found_now_as(link.case), link.session_id in copies)
        by_incident[link.incident_id].append([*_in_originals(mistake), mistake])
    return by_incident


def counted_mistakes(incidents: Collection[Incident], known: Q) -> dict[int, list[Mistake]]:
    """By incident: each in the session that counts, of those that are ``known``."""
    linked = linked_mistakes(incidents)
    session_ids = {mistake.linked.session_id for links in linked.values() for alike in links for mistake in alike}
    known_ids = set(Session.objects.filter(known, pk__in=session_ids).values_list("pk", flat=True))
    counted: dict[int, list[Mistake]] = defaultdict(list)
    for incident_id, links in linked.items():
        for alike in links:
            counted[incident_id] += [mistake for mistake in alike if mistake.linked.session_id in known_ids][:1]
    return counted


def cases_as_one(case: Case) -> set[Case]:
    """It, the finding that now stands in its place, and the same in its session's originals."""
    mistake = Mistake(case, found_now_as(case), Copy.objects.filter(session=case.session_id).exists())
    return {case, *(alike.now for alike in (mistake, *_in_originals(mistake)) if alike.now)}


def _in_originals(mistake: Mistake) -> list[Mistake]:
    if not (mistake.in_a_copy and mistake.now):
        return []
    found = []
    for original in Session.objects.filter(pk__in=original_ids(mistake.now.session_id)).order_by("id"):
        same = same_case(mistake.now.finding, original)
        if same:
            found.append(Mistake(same, same, Copy.objects.filter(session=original).exists()))
    return found
