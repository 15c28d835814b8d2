"""Breaches of custody, and who may see them."""

from django.db.models import Q, QuerySet

from audit.core.models import Account
from audit.core.roles import Right
from audit.core.selectors.sessions import counted_once, in_the_open, is_named_in, visible_to
from audit.custody.models import Breach, BreachNote, CustodyEntry
from audit.custody.selectors.people import is_among
from games.custody.breaches import MOVED_ON_HOLD

CLOCK_STOPPED_BY = {"set_too_long_in_play": "withdraw", "set_not_cancelled": "cancel"}  # the breaches of time


def visible_breaches(account: Account) -> QuerySet[Breach]:
    """With those that are no longer found. One that comes of a session is seen only with that session."""
    if not account.may(Right.READ_FINDINGS):
        return Breach.objects.none()
    breaches = Breach.objects.all()
    if not account.may(Right.OVERSEE):
        breaches = breaches.filter(Q(session=None) | visible_to(account, "session__"))
    return breaches.select_related("case__decision__by").order_by("-time", "-id")


def counted_breaches(account: Account | None) -> QuerySet[Breach]:
    """For totals. With no account, those that anyone may know of."""
    seen = visible_breaches(account) if account else Breach.objects.filter(Q(session=None) | in_the_open("session__"))
    return seen.filter(Q(session=None) | counted_once(account, "session__"))


def waiting(account: Account) -> QuerySet[Breach]:
    """Those that are open, and those that were removed with no reason, or by someone whom they name."""
    return visible_breaches(account).filter(case__waits=True)


def notes_of(account: Account, breach: Breach) -> QuerySet[BreachNote]:
    """Comments are among reviewers."""
    notes = breach.notes.select_related("by", "step")
    return notes if account.may(Right.REVIEW) else notes.exclude(act=BreachNote.Act.COMMENT)


def removed_by_file(file: int) -> Q:
    """By its rows, and not by striking them out."""
    notes = BreachNote.objects.filter(step__file=file, step__reason="", act__in=BreachNote.LOSSES)
    return Q(pk__in=notes.values("breach"))


def is_above(breach: Breach, account: Account) -> bool:
    """Only those who may end a hold review a breach of one."""
    return breach.code == MOVED_ON_HOLD and not account.may(Right.OVERSEE)


def is_named(breach: Breach, account: Account) -> bool:
    if breach.session and is_named_in(account, breach.session):
        return True
    return is_among(account, breach.staff, breach.witness, *_kept_the_clock(breach))


def _kept_the_clock(breach: Breach) -> list[str]:
    """A breach of time blames nobody. But whoever started its clock, or stopped it, has a stake in it."""
    if breach.code not in CLOCK_STOPPED_BY or breach.entry is None:
        return []
    since = CustodyEntry.objects.filter(set_key=breach.set_key, time__gte=breach.entry.time)
    stopping = since.filter(event=CLOCK_STOPPED_BY[breach.code])
    return [breach.entry.staff, *stopping.values_list("staff", flat=True)]
