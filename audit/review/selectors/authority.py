"""The limits in force, what waits for a second person, and who may answer it."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from audit.core.models import Account, Finding, Session
from audit.core.roles import Right
from audit.core.selectors import floor
from audit.core.selectors.sessions import is_named_in, visible_sessions
from audit.review.claims import claims
from audit.review.models import Approval, AuthorityLimit
from audit.review.models.authority import LIMITED_ROLES

WAITING = Q(answer__isnull=True)


def limit_of(role: str) -> int | None:
    """None if it has no limit."""
    return AuthorityLimit.objects.filter(role=role).order_by("id").values_list("amount", flat=True).last()


def limits_in_force() -> dict[str, int | None]:
    return {role: limit_of(role) for role in LIMITED_ROLES}


def covers(limit: int | None, total: int) -> bool:
    return limit is None or total <= limit


def roles_that_cover(total: int) -> list[str]:
    """Their titles."""
    return [LIMITED_ROLES[role] for role, limit in limits_in_force().items() if covers(limit, total)]


def visible_approvals(account: Account) -> QuerySet[Approval]:
    if not account.may(Right.READ_FINDINGS):
        return Approval.objects.none()
    of_sessions = Q(session__in=visible_sessions(account).values("pk"))
    of_incidents = Q(incident__in=claims().visible(account).values("pk"))
    approvals = Approval.objects.filter(of_sessions | of_incidents)
    return approvals.select_related("session__table", "incident", "case__finding", "by", "answer__by")


def cases_waiting(findings: Iterable[Finding]) -> set[int]:
    """Of findings that are shown already, the cases that wait for a second person."""
    cases = [finding.case.pk for finding in findings]
    return set(Approval.objects.filter(WAITING, case__in=cases).values_list("case", flat=True))


def why_not_to_answer(account: Account, approval: Approval) -> str:
    """Blank if they may approve or refuse it."""
    if not account.may(Right.REVIEW):
        return "Your role may not answer it."
    if approval.by_id == account.pk:
        return "You asked for this, so someone else must answer it."
    if approval.incident and claims().is_named(account, approval.incident):
        return "You are named in this incident, so someone else must answer it."
    if approval.session and is_named_in(account, approval.session):
        return "You are named as staff in this session, so someone else must answer it."
    if approval.case and approval.case.escalated and not account.may(Right.OVERSEE):
        return "It was escalated, so surveillance or compliance answers it."
    if not covers(limit_of(account.role), approval.total):
        return "It is beyond your own limit too."
    return ""


def to_answer(account: Account) -> QuerySet[Approval]:
    """As ``why_not_to_answer``, for all that wait."""
    waiting = visible_approvals(account).filter(WAITING).exclude(by=account)
    if not (account.may(Right.REVIEW) and waiting.exists()):
        return waiting.none()
    limit = limit_of(account.role)
    if limit is not None:
        waiting = waiting.filter(total__lte=limit)
    if not account.may(Right.OVERSEE):
        waiting = waiting.exclude(case__escalated=True)
    own_ids = floor.same_id("staff__code", account.username)
    if account.staff:
        own_ids |= floor.same_id("staff__code", account.staff.code)
    named_in = Session.staff.through.objects.filter(own_ids).values("session")
    on_incidents = waiting.exclude(incident=None)
    of_their_own = [approval.pk for approval in on_incidents if claims().is_named(account, approval.incident)]
    return waiting.exclude(session__in=named_in).exclude(pk__in=of_their_own)
