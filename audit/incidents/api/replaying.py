"""Whether an answer that was kept under an ``Idempotency-Key`` may be given again."""

from typing import Any

from audit.core.models import Account
from audit.core.selectors.sessions import visible_sessions
from audit.incidents.selectors.incidents import visible_incidents


def still_sees_incident(account: Account, answer: dict[str, Any], pk: int) -> bool:
    """For a route under one incident."""
    return visible_incidents(account).filter(pk=pk).exists()


def still_sees_what_it_names(account: Account, answer: dict[str, Any], pk: str = "") -> bool:
    """The answer is an incident with its links, or a refusal, which may name the incident that was opened before."""
    named = answer.get("id", answer.get("incident"))
    if not isinstance(named, int):
        return True
    sessions = {link["session"] for link in answer.get("links", ())} - {None}
    sees_its_play = visible_sessions(account).filter(pk__in=sessions).count() == len(sessions)
    return sees_its_play and still_sees_incident(account, answer, named)
