"""An incident's money: its own payments, and those on its linked findings, each counted once."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from audit.core.models import Account, Session
from audit.incidents.models import Incident
from audit.incidents.selectors.findings import Mistake, counted_mistakes, linked_mistakes, play_known_to
from audit.incidents.selectors.incidents import links_known_to, standing_links, visible_incidents
from audit.review.models import Case, Payment, PaymentStep
from audit.review.selectors.payments import Entry, Ledger, entries_of, kinds_for, stands, total

Kind = Payment.Kind


@dataclass
class IncidentMoney:
    incident: Incident
    own: list[Entry]
    on_findings: list[Entry]  # but for the shares of its own payments
    shares: list[Entry]
    cases: list[Case]  # its linked findings, as they are now

    @property
    def entries(self) -> list[Entry]:
        return sorted([*self.own, *self.on_findings], key=lambda entry: entry.payment.pk)

    @property
    def award(self) -> int | None:
        """None until it is decided."""
        return self.incident.outcome.awarded if self.incident.outcome else None

    @property
    def paid(self) -> int:
        return total(self.entries, Kind.PLAYER_PAID)

    @property
    def recovered(self) -> int:
        return total(self.entries, Kind.MONEY_RECOVERED)

    @property
    def written_off(self) -> int:
        """Of what the patron was due. To write off an overpayment is no part of an award."""
        due_to_patron = [entry for entry in self.entries if not entry.case or entry.case.finding.effect <= 0]
        return total(due_to_patron, Kind.WRITTEN_OFF)

    @property
    def given_up(self) -> int:
        """What counts towards the award, and against a limit of authority."""
        return self.paid + self.written_off

    @property
    def owed(self) -> int:
        """A claim is not owed until it is decided."""
        return max(0, (self.award or 0) - self.given_up)

    @property
    def owed_on_findings(self) -> int:
        return -sum(case.outstanding for case in self.cases if case.outstanding < 0)

    @property
    def overpaid_on_findings(self) -> int:
        return sum(case.outstanding for case in self.cases if case.outstanding > 0)

    @property
    def owed_besides_findings(self) -> int:
        """To add to a total that has the findings in it."""
        return max(0, self.owed - self.owed_on_findings)

    @property
    def most_to_pay(self) -> int | None:
        """In all. Until it is decided, that is the claim or what its findings show; none if neither is known."""
        if self.award is not None:
            return self.award
        return max(self.incident.amount or 0, self._shown_by_findings) or None

    @property
    def beyond_award(self) -> int:
        """Paid, and accounted for by neither the award nor a linked finding. Until then, by the claim."""
        if self.most_to_pay is None:
            return 0
        return max(0, self.paid - max(self.most_to_pay, self._shown_by_findings))

    @property
    def is_escalated(self) -> bool:
        return any(case.escalated for case in self.cases)

    def besides_findings(self, kind: str) -> int:
        """Of its own payments, what no finding counts."""
        return total(self.own, kind) - total(self.shares, kind)

    @property
    def _shown_by_findings(self) -> int:
        return -sum(case.finding.effect for case in self.cases if stands(case) and case.finding.effect < 0)


def money_of(incident: Incident, account: Account | None) -> IncidentMoney:
    """Money on a finding that is a secret from the account is left out. With none, all that is confidential is."""
    return money_of_all([incident], play_known_to(account))[0]


def money_of_all(incidents: Collection[Incident], known: Q) -> list[IncidentMoney]:
    """In a few queries for them all. ``known`` is the condition on the sessions whose findings count."""
    mistakes = counted_mistakes(incidents, known)
    ledger = Ledger({mistake.linked.session_id for found in mistakes.values() for mistake in found})
    own = defaultdict(list)
    for entry in entries_of(own_payments().filter(incident__in=incidents)):
        own[entry.payment.incident_id].append(entry)
    return [_money(incident, own[incident.pk], mistakes[incident.pk], ledger) for incident in incidents]


def _money(incident: Incident, own: list[Entry], mistakes: list[Mistake], ledger: Ledger) -> IncidentMoney:
    cases = list(dict.fromkeys(mistake.now for mistake in mistakes if mistake.now))
    # What was paid on a finding that is no longer found was still paid.
    ever = dict.fromkeys([*cases, *(mistake.linked for mistake in mistakes)])
    entries = [entry for case in ever for entry in ledger.on(case)]
    shares = [entry for entry in entries if entry.payment.incident_id == incident.pk]
    others = [entry for entry in entries if entry.payment.incident_id != incident.pk]
    return IncidentMoney(incident, own, others, shares, cases)


def own_payments() -> QuerySet[Payment]:
    """Those made on incidents, without their shares."""
    return Payment.objects.filter(session=None)


def still_owed(account: Account) -> list[IncidentMoney]:
    """The incidents on which more of an award is owed than their findings already count."""
    awarded = visible_incidents(account).filter(outcome__awarded__gt=0)
    in_doubt = list(_not_plainly_paid(awarded, account).order_by("id"))
    if not in_doubt:
        return []
    return [money for money in money_of_all(in_doubt, play_known_to(account)) if money.owed_besides_findings]


def _not_plainly_paid(incidents: QuerySet[Incident], account: Account) -> QuerySet[Incident]:
    """Most awards of the past were paid on the incident or on one finding, so their ledgers need not be read."""
    payments = own_payments().filter(incident=OuterRef("pk"), kind=Kind.PLAYER_PAID)
    paid = payments.values("incident").annotate(total=Sum("amount")).values("total")
    reversed_at_all = PaymentStep.objects.filter(payment__incident=OuterRef("pk"), payment__session=None)
    paid_here = Q(own_paid__gte=F("outcome__awarded")) & ~Exists(reversed_at_all)
    links = links_known_to(account).filter(incident=OuterRef("pk"), session__as_copy=None)
    paid_on_a_finding = Exists(links.filter(case__paid__gte=OuterRef("outcome__awarded")))
    return incidents.alias(own_paid=Coalesce(Subquery(paid), 0)).filter(~paid_here, ~paid_on_a_finding)


def incidents_on(session: Session) -> QuerySet[Incident]:
    """Those whose money may turn on its findings, or on the same findings in a copy of it."""
    here = Q(session=session) | Q(session__as_copy__original=session)
    return Incident.objects.filter(pk__in=standing_links().filter(here, case__isnull=False).values("incident"))


def may_pay(case: Case) -> bool:
    """Whether an incident that is linked to it has a payment that goes its way."""
    incidents = list(incidents_on(case.session))
    for incident_id, links in linked_mistakes(incidents).items():
        is_linked = any(mistake.now == case for alike in links for mistake in alike)
        if is_linked and _goes_its_way(entries_of(own_payments().filter(incident=incident_id)), case):
            return True
    return False


def kinds_that_count(case: Case) -> list[Kind]:
    """On an incident, only what is due to the patron is ever written off."""
    if not (stands(case) and case.finding.effect):
        return []
    return _kinds_going_its_way(case)


def _kinds_going_its_way(case: Case) -> list[Kind]:
    return [Kind.MONEY_RECOVERED] if case.finding.effect > 0 else kinds_for(case.finding.effect)


def _goes_its_way(entries: Iterable[Entry], case: Case) -> bool:
    return any(entry.left and entry.payment.kind in _kinds_going_its_way(case) for entry in entries)
