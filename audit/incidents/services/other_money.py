"""Refusing money that may have been recorded already, until a person says whether it is the same."""

from django.core.exceptions import PermissionDenied

from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account
from audit.core.roles import Right
from audit.core.selectors.sessions import is_named_in, may_see
from audit.core.trail import chain
from audit.incidents.models import Incident, IncidentEntry
from audit.incidents.selectors.money import IncidentMoney
from audit.incidents.selectors.unlinked import Unlinked, links_to_play_of, unlinked_findings, unlinked_incidents
from audit.incidents.services.entries import add_entry, lock, require_words
from audit.incidents.services.locking import lock_play_of
from audit.review.models import Case

Audience = IncidentEntry.Audience


class MayBeSameMoneyError(ConflictError):
    def __init__(self, pair: Unlinked, recorded_on: str) -> None:
        super().__init__(
            f"This may be the money that is recorded on {recorded_on} already. "
            "First link the finding to the incident, or state that it is other money."
        )
        self.extra = {"incident": pair.incident.pk, "finding": pair.case.finding_id}


def require_not_on_an_incident(case: Case, by: Account, kind: str) -> None:
    for pair in unlinked_incidents(by, case):
        if pair.stops_on_finding(kind):
            raise MayBeSameMoneyError(pair, f"incident {pair.incident.number}")


def require_not_on_a_finding(money: IncidentMoney, by: Account, kind: str, amount: int) -> None:
    for pair in unlinked_findings(money, by):
        if pair.stops_on_incident(kind, amount):
            raise MayBeSameMoneyError(pair, f"finding {pair.case.short_number}")


@chain.audited()
def state_other_money(incident: Incident, by: Account, case: Case, reason: str) -> IncidentEntry:
    """Each may then be paid in full. Linking the finding later overrules it."""
    lock_play_of(incident, also=case.session_id)
    case = Case.objects.select_related("finding", "session").get(pk=case.pk)
    incident = lock(incident, by, deciding=True)
    if not may_see(by, case.session) or is_named_in(by, case.session):
        raise PermissionDenied
    if case.escalated and not by.may(Right.OVERSEE):
        raise PermissionDenied("The finding was escalated, so surveillance or compliance must say this.")
    require_words(reason)
    links = links_to_play_of(by, case).filter(incident=incident)
    if not links.exists():
        raise RefusedError("That finding is not in this incident's play, so their money is apart already.")
    if not any(pair.incident == incident for pair in unlinked_incidents(by, case)):
        raise ConflictError("That finding is linked, or has been stated to be other money already.")
    # An entry is as secret as its link. With no link to the finding's own session, it could tell of a hidden original.
    own_link = links.filter(session=case.session_id).first()
    return add_entry(
        incident,
        by,
        IncidentEntry.Act.OTHER_MONEY,
        reason,
        link=own_link or links.first(),
        audience=Audience.SURVEILLANCE if by.may(Right.OVERSEE) and not own_link else Audience.EVERYONE,
        detail={"case": case.pk, "finding": case.short_number},
    )
