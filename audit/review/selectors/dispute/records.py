"""The sessions around a dispute. Only those that the asker may see, so a hidden one reads as no record."""

from datetime import timedelta

from django.db.models import Q, QuerySet

from audit.core.models import Account, Session, Table
from audit.core.selectors.sessions import holding_play, visible_sessions
from audit.review.selectors.dispute.spans import Span

_DAY = timedelta(days=1)
_MOST_OFFERED = 2  # on each side


def span_of(session: Session) -> Span:
    return Span.between(session.opened or session.played, session.ended or session.played)


def at_table(account: Account, table: Table, span: Span) -> list[Session]:
    return list(_reaching(visible_sessions(account).filter(table=table), span))


def elsewhere(account: Account, table: Table, span: Span) -> list[Session]:
    # The bound on ``played`` lets an index do the search over every table.
    lately = visible_sessions(account).filter(played__range=(span.start - _DAY, span.end))
    return list(_reaching(lately.exclude(table=table), span))


def unplaced(account: Account, table: Table, span: Span) -> list[Session]:
    """Those that may hold the play: with no table at that time, or with no times and received within a day of it."""
    sessions = visible_sessions(account).filter(holding_play(), played__range=(span.start - _DAY, span.end + _DAY))
    untimed = sessions.filter(Q(table=table) | Q(table=None), opened=None, played__gte=span.start)
    return [*_reaching(sessions.filter(table=None), span), *untimed.order_by("played", "id")]


def nearest(account: Account, table: Table, span: Span) -> list[Session]:
    """The table's records before and after a time that has none. A wrong date is the likeliest cause."""
    timed = visible_sessions(account).filter(holding_play(), table=table, opened__isnull=False)
    before = timed.filter(played__range=(span.start - 2 * _DAY, span.start)).order_by("-played", "-id")
    after = timed.filter(played__range=(span.end, span.end + 2 * _DAY)).order_by("played", "id")
    return [*reversed(before[:_MOST_OFFERED]), *after[:_MOST_OFFERED]]


def _reaching(sessions: QuerySet[Session], span: Span) -> QuerySet[Session]:
    """A live session reaches to the present, however far its feed has been followed."""
    lasting = Q(ended__gte=span.start) | Q(opened__gte=span.start) | Q(status=Session.Status.OPEN)
    return sessions.filter(lasting, opened__lte=span.end).order_by("played", "id")
