"""The versions that an account may see, and where each stands."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils import timezone

from audit.core.models import Account
from audit.core.roles import Right
from audit.jurisdictions.models import JurisdictionVersion
from audit.jurisdictions.selectors.in_force import Span, approved_versions, leading
from games.jurisdictions.model import Jurisdiction

State = JurisdictionVersion.State


def visible_versions(account: Account) -> QuerySet[JurisdictionVersion]:
    """Of the casino's own."""
    own = JurisdictionVersion.objects.filter(shipped=False)
    versions = own.select_related("author", "approver", "document").defer("document__content")
    if account.may(Right.KEEP_RULEBOOKS):
        return versions
    if account.may(Right.READ_RULEBOOKS):
        return versions.filter(state=State.APPROVED)
    return versions.none()


def as_it_was_shipped(name: str, number: str) -> Jurisdiction | None:
    copies = JurisdictionVersion.objects.filter(name=name, shipped=True)
    return next((copy.jurisdiction for copy in copies if str(copy.number) == number), None)


def standing(version: JurisdictionVersion, spans: Sequence[Span]) -> str:
    """Its state, or for an approved one ``in force``, ``scheduled``, ``superseded`` or just ``approved``."""
    if version.state != State.APPROVED:
        return version.state
    now = timezone.now()
    its_spans = [span for span in spans if span.version == version]
    if any(span.holds(now) for span in its_spans):
        return "in force"
    if any(span.start and span.start > now for span in its_spans):
        return "scheduled"
    approved = list(approved_versions(version.name))
    return "approved" if leading(approved, max(now, version.starts)) == version else "superseded"


def baseline(version: JurisdictionVersion) -> JurisdictionVersion | None:
    """The version that it replaces, or would replace."""
    approved = list(approved_versions(version.name))
    if version in approved:
        return leading(approved[: approved.index(version)], version.starts)
    now = timezone.now()
    return leading(approved, max(now, version.in_force_from or now))
