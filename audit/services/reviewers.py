"""What every act of review begins and ends with."""

from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, Sum

from audit.models import Account, Case, ReviewStep, Session
from audit.roles import Right
from audit.selectors.sessions import is_named_in, may_see


def begin(session: Session, by: Account, right: Right = Right.REVIEW) -> Session:
    """Lock the session, so that acts on it come one at a time, and see that this person may act."""
    session = Session.objects.select_for_update().get(pk=session.pk)
    if not (by.may(right) and may_see(by, session)):
        raise PermissionDenied
    if is_named_in(by, session):
        raise PermissionDenied("You are named as staff in this session, so someone else must review it.")
    return session


def reopen(session: Session, by: Account | None, why: str) -> None:
    """A completion or sign-off vouches only for what there was at the time."""
    if session.review != Session.Review.AWAITING:
        session.review, session.completed_by, session.signed_off_by = Session.Review.AWAITING, None, None
        ReviewStep.objects.create(session=session, run=session.run, act=ReviewStep.Act.REOPENED, note=why, by=by)


def end(session: Session) -> None:
    """Bring the session's totals up to date, and save it."""
    totals = session.cases.filter(current=True).aggregate(
        standing=Count("pk", filter=~Q(state=Case.State.DISMISSED)),
        dismissed=Count("pk", filter=Q(state=Case.State.DISMISSED)),
        open=Count("pk", filter=Q(state=Case.State.OPEN)),
        owed=Sum("outstanding", filter=Q(outstanding__lt=0), default=0),
        overpaid=Sum("outstanding", filter=Q(outstanding__gt=0), default=0),
    )
    session.finding_count, session.dismissed_count, session.open_count = (
        totals["standing"],
        totals["dismissed"],
        totals["open"],
    )
    session.still_owed, session.still_overpaid = -totals["owed"], totals["overpaid"]
    session.edition += 1
    session.save()
