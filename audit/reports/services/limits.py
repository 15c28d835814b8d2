"""How much one PDF may hold. Beyond it, making or verifying it would need too much memory."""

from collections.abc import Collection, Sequence

from django.db.models import OuterRef, Subquery, Sum

from audit.core.errors import RefusedError
from audit.core.models import Record, Session
from audit.review.models import Case

MOST_SESSIONS = 10_000
MOST_EVENTS = 12_000_000
MOST_FINDINGS = 50_000
MOST_DRAWN = 100  # in a packet; the renderer holds every drawing at once

_SMALLER_REPORTS = "Make several: each for fewer days or sessions, or for one pit or table."
_SMALLER_PACKS = "Make several, each with the findings of fewer sessions."


def require_report_fits(sessions: Sequence[Session]) -> None:
    """A draft has the same limits, so that it can be issued."""
    session_ids = [session.pk for session in sessions]
    _require_fits(session_ids, "A report holds", _SMALLER_REPORTS)


def require_pack_fits(cases: Sequence[Case]) -> None:
    session_ids = {case.session_id for case in cases}
    _require_fits(session_ids, "The sessions behind an evidence pack hold", _SMALLER_PACKS)


def require_packet_fits(session_ids: Collection[int], links: int) -> None:
    advice = "Unlink what the incident is not about."
    if links > MOST_DRAWN:
        raise RefusedError(f"A packet holds at most {MOST_DRAWN} linked findings and sessions. {advice}")
    _require_fits(session_ids, "The sessions behind a packet hold", advice)


def _require_fits(session_ids: Collection[int], it_holds: str, advice: str) -> None:
    def require(count: int, most: int, things: str) -> None:
        if count > most:
            raise RefusedError(f"{it_holds} at most {most:,} {things}, and this has {count:,}. {advice}")

    require(len(session_ids), MOST_SESSIONS, "sessions")
    require(_events_in(session_ids), MOST_EVENTS, "events")
    # Those of earlier checks are attached too.
    require(Case.objects.filter(session__in=session_ids).count(), MOST_FINDINGS, "findings")


def _events_in(session_ids: Collection[int]) -> int:
    """By the latest revision of each, so that one which waits to be checked counts."""
    latest = Record.objects.filter(session=OuterRef("pk")).order_by("-revision")
    sessions = Session.objects.filter(pk__in=session_ids).exclude(status=Session.Status.FAILED)
    total = sessions.aggregate(events=Sum(Subquery(latest.values("event_count")[:1])))
    return total["events"] or 0
