"""Choosing the casino's jurisdiction."""

from django.conf import settings
from django.db import IntegrityError
from django.utils import timezone

from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account
from audit.core.trail import chain
from audit.jurisdictions.models import JurisdictionChoice
from audit.jurisdictions.selectors.in_force import span_at
from audit.jurisdictions.selectors.offered import offers
from audit.jurisdictions.services.pinning import store_the_first, stored_copy
from games.jurisdictions.library import DEFAULT
from games.problems import quoted


@chain.audited()
def choose(by: Account | None, name: str) -> JurisdictionChoice | None:
    """From now on. It gives None if that is in force already.

    If nothing has been judged yet and no variable names a first, it holds for earlier times too: a casino that is
    setting up was never under the example.
    """
    offer = offers().get(name)
    if offer is None:
        raise RefusedError(f"{quoted(name)} is not shipped, and has no approved version that has started.")
    if settings.JURISDICTION != DEFAULT:
        store_the_first()
    last = JurisdictionChoice.objects.last()
    version = offer.version or stored_copy(name)
    now = timezone.now()
    if span_at(now).version == version:
        return None
    edition = last.edition + 1 if last else 1
    try:
        choice = JurisdictionChoice.objects.create(edition=edition, version=version, by=by, created=now)
    except IntegrityError:
        raise ConflictError("The jurisdiction was set at the same moment by someone else. Look at it again.") from None
    chain.seal("jurisdiction chosen", by, choice)
    return choice
