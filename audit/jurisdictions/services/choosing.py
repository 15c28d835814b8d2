"""Choosing the casino's jurisdiction."""

from django.conf import settings
from django.db import IntegrityError
from django.utils import timezone

from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account
from audit.core.trail import chain
from audit.jurisdictions.models import JurisdictionChoice, JurisdictionVersion
from audit.jurisdictions.selectors.in_force import approved_versions, leading, span_at
from audit.jurisdictions.services.pinning import store_the_first, stored_copy
from games.jurisdictions.library import DEFAULT, shipped_names
from games.problems import quoted

_CHANGED_SINCE = "Someone has changed the jurisdiction since you opened this page. Look at it again first."


@chain.audited()
def choose(by: Account | None, name: str, seen: int | None = None) -> JurisdictionChoice | None:
    """From now on. It gives None if that is in force already. ``seen`` is the edition of the choice that was shown.

    If nothing has been judged yet and no variable names a first, it holds for earlier times too: a casino that is
    setting up was never under the example.
    """
    last = JurisdictionChoice.objects.last()
    if last and last.by_id and seen not in (None, last.edition):
        raise ConflictError(_CHANGED_SINCE)
    version = _version_to_choose(name)
    if last is None and settings.JURISDICTION not in (DEFAULT, name):
        store_the_first()
        last = JurisdictionChoice.objects.last()
    if span_at(timezone.now()).version == version:
        return None
    edition = last.edition + 1 if last else 1
    try:
        choice = JurisdictionChoice.objects.create(edition=edition, version=version, by=by)
    except IntegrityError:
        raise ConflictError(_CHANGED_SINCE) from None
    chain.seal("jurisdiction chosen", by, choice)
    return choice


def _version_to_choose(name: str) -> JurisdictionVersion:
    """The casino's own keeps a name that a later release happens to ship."""
    if own := leading(list(approved_versions(name)), timezone.now()):
        return own
    if name in shipped_names():
        return stored_copy(name)
    raise RefusedError(f"{quoted(name)} is not shipped, and has no approved version that has started.")
