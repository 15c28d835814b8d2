"""The originals of a session that is a copy, and the same finding in one of them."""

from audit.core.models import Copy, Finding, Session
from audit.review.models import Case
from games.findings import place_of
from games.log.vocabulary import player_key


def original_ids(session_id: int | None) -> set[int]:
    """With their own originals."""
    found: set[int] = set()
    copies = {session_id}
    while copies:
        originals = set(Copy.objects.filter(session__in=copies).values_list("original", flat=True))
        copies = {*(originals - found)}
        found |= originals
    return found


def same_case(finding: Finding, original: Session) -> Case | None:
    """Either session may have been revised. If the match is in doubt there is none, and a person settles the money."""
    if finding.run_id is None:
        return None
    cases = original.cases.filter(current=True, finding__run__isnull=False).select_related("finding")
    alike = [case for case in cases if _rough_facts(case.finding) == _rough_facts(finding)]
    identical = [case for case in cases if case.finding.identity == finding.identity]
    for matches in (identical, alike):
        if len(matches) == 1:
            return matches[0]
    return None


def _rough_facts(finding: Finding) -> tuple[object, ...]:
    return player_key(finding.player or ""), *place_of(finding), finding.roll, finding.effect > 0
