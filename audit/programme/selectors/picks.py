"""Who may see a pick, and where each stands. The pit sees none."""

from datetime import date
from typing import NamedTuple

from django.db.models import Case, Count, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce

from audit.core import calendar
from audit.core.models import Account, Session
from audit.core.roles import RIGHTS, Right
from audit.core.selectors.sessions import counted_once, holding_play, known_to, visible_sessions
from audit.programme.drawing_lots import draw_lots
from audit.programme.models import Draw, Pick, PickAssignment
from audit.programme.selectors.quotas import final_days

WAITING = (Pick.State.OPEN, Pick.State.OVERDUE)


class PickCounts(NamedTuple):
    drawn: int
    done: int
    skipped: int
    waiting: int  # open or overdue
    withdrawn: int


def visible_picks(account: Account) -> QuerySet[Pick]:
    """Surveillance and compliance see them all, and a recorder their own."""
    picks = _with_states(known_to(account), counted_once(account))
    picks = picks.select_related("table", "dealer", "quota", "skip__by").prefetch_related("assignments__to")
    if not account.may(Right.TAKE_PICKS):
        return picks.none()
    return picks if account.may(Right.OVERSEE) else picks.filter(Q(assignee_id=account.pk))


def visible_draws(account: Account) -> QuerySet[Draw]:
    draws = Draw.objects.select_related("by")
    return draws if account.may(Right.OVERSEE) else draws.none()


def waiting_picks(account: Account) -> QuerySet[Pick]:
    return visible_picks(account).filter(Q(state__in=WAITING))


def overdue_count(account: Account) -> int:
    return visible_picks(account).filter(Q(state=Pick.State.OVERDUE)).count()


def picks_between(account: Account | None, first_day: date, last_day: date, table: int | None = None) -> PickCounts:
    """For a report, of the picks whose play falls on these days. The counts tell of no table, dealer or time.

    A pick is done if this account may know of its session; with no account, by any session.
    For an account that may not see all picks, those that still wait are left out, and not counted as drawn.
    """
    known = known_to(account) if account else Q()
    picks = _with_states(known, counted_once(account)).filter(day__range=(first_day, last_day))
    if table is not None:
        picks = picks.filter(table=table)
    if account and not account.may(Right.OVERSEE):
        picks = picks.exclude(Q(state__in=WAITING))
    counts = picks.aggregate(
        drawn=Count("pk"),
        done=Count("pk", filter=Q(state=Pick.State.DONE)),
        skipped=Count("pk", filter=Q(state=Pick.State.SKIPPED)),
        waiting=Count("pk", filter=Q(state__in=WAITING)),
        withdrawn=Count("pk", filter=Q(state=Pick.State.WITHDRAWN)),
    )
    return PickCounts(**counts)


def near_misses(account: Account, pick: Pick) -> QuerySet[Session]:
    """Sessions that came after the draw and touch the pick's time, to show why it still waits."""
    sessions = visible_sessions(account).filter(holding_play(), pk__gt=pick.draw.last_session)
    at_the_time = sessions.filter(opened__lte=max(pick.latest_start, pick.ends), ended__gte=pick.starts)
    of_subject = Q(staff=pick.dealer) if pick.dealer else Q(table=pick.table)
    return at_the_time.filter(of_subject).order_by("id")


def assignees() -> QuerySet[Account]:
    """Nobody from the pit, and nobody who deals."""
    roles = [role for role, rights in RIGHTS.items() if Right.TAKE_PICKS in rights]
    accounts = Account.objects.filter(is_active=True, role__in=roles).select_related("staff")
    who_deal = [account.pk for account in accounts if account.staff and account.staff.is_dealer]
    return accounts.exclude(pk__in=who_deal)


def gives_the_same_again(draw: Draw) -> bool:
    """Whether the seed and the pool that were stored give the picks that were stored."""
    lots = draw_lots(draw.pool, draw.seed, draw.most)
    again = [(lot.need.quota, lot.table or lot.need.subject, lot.starts) for lot in lots]
    picks = draw.picks.order_by("id").annotate(code=Coalesce("table__code", "dealer__code"))
    return again == list(picks.values_list("quota", "code", "starts"))


def _with_states(*known: Q) -> QuerySet[Pick]:
    """``known`` are the conditions on a session that may complete one."""
    latest = PickAssignment.objects.filter(pick=OuterRef("pk")).order_by("-id")
    picks = Pick.objects.annotate(  # type: ignore[no-redef]
        assignee_id=Subquery(latest.values("to")[:1]),
        due=Subquery(latest.values("due")[:1]),
        completed_by=_completing_session(*known),
    )
    withdrawals = [
        When(quota=quota, first_day__gt=last_day, then=Value(Pick.State.WITHDRAWN))
        for quota, last_day in final_days().items()
    ]
    state = Case(
        When(skip__isnull=False, then=Value(Pick.State.SKIPPED)),
        When(completed_by__isnull=False, then=Value(Pick.State.DONE)),
        *withdrawals,
        When(due__lt=calendar.today(), then=Value(Pick.State.OVERDUE)),
        default=Value(Pick.State.OPEN),
    )
    return picks.annotate(state=state)  # type: ignore[no-redef]


def _completing_session(*known: Q) -> Coalesce:
    """The first checked session since the draw that covers the stretch, and shows the subject for long enough."""
    covering = Session.objects.filter(
        holding_play(),
        *known,
        status=Session.Status.CHECKED,
        pk__gt=OuterRef("draw__last_session"),
        opened__lte=OuterRef("latest_start"),
        ended__gte=OuterRef("ends"),
    ).order_by("id")
    seconds = OuterRef("minutes") * 60
    of_table = covering.filter(table=OuterRef("table"), seconds_on_record__gte=seconds)
    of_dealer = covering.filter(
        times_on_record__staff=OuterRef("dealer"),
        times_on_record__day__gte=OuterRef("first_day"),
        times_on_record__day__lte=OuterRef("last_day"),
        times_on_record__seconds__gte=seconds,
    )
    return Coalesce(Subquery(of_table.values("pk")[:1]), Subquery(of_dealer.values("pk")[:1]))
