"""Findings in an incident's play that are not linked to it. Their money is counted apart, so it could move twice.

Each stays in question until a person links it, or states that it is other money. Nothing that is hidden from the
account is ever in question, for a warning or a refusal would tell of it.
"""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from audit.core.models import Account
from audit.core.selectors.sessions import counted_once, visible_sessions
from audit.incidents.models import Incident, IncidentEntry, IncidentLink
from audit.incidents.selectors.findings import cases_as_one, linked_mistakes, play_known_to
from audit.incidents.selectors.incidents import links_known_to, visible_entries, visible_incidents, visible_links
from audit.incidents.selectors.money import IncidentMoney, money_of_all
from audit.review.models import Case, Payment
from audit.review.selectors.originals import original_ids
from audit.review.selectors.payments import kinds_for, stands, takes_money

Kind = Payment.Kind


@dataclass(frozen=True)
class Unlinked:
    money: IncidentMoney
    case: Case

    @property
    def incident(self) -> Incident:
        return self.money.incident

    def stops_on_finding(self, kind: str) -> bool:
        """Whether the incident has money, which no finding counts, that one of this kind could repeat."""
        if kind == Kind.MONEY_RECOVERED or self.case.finding.effect > 0:
            return self.money.besides_findings(Kind.MONEY_RECOVERED) > 0
        return any(self.money.besides_findings(due) for due in (Kind.PLAYER_PAID, Kind.WRITTEN_OFF))

    def stops_on_incident(self, kind: str, amount: int) -> bool:
        """Whether the finding has money that this could repeat. What its linked findings take is plainly theirs."""
        if kind == Kind.MONEY_RECOVERED:
            return self.case.recovered > 0 and amount > self.money.overpaid_on_findings
        return self._given_up > 0 and amount > self.money.owed_on_findings

    @property
    def is_paid_on_incident(self) -> bool:
        return any(self.stops_on_finding(kind) for kind in kinds_for(self.case.finding.effect))

    @property
    def holds_up_award(self) -> bool:
        return self.stops_on_incident(Kind.PLAYER_PAID, self.money.owed)

    @property
    def may_be_on_both(self) -> bool:
        """The same money may have been recorded twice already."""
        recovered_twice = self.case.recovered and self.stops_on_finding(Kind.MONEY_RECOVERED)
        return bool(recovered_twice or (self._given_up and self.stops_on_finding(Kind.PLAYER_PAID)))

    @property
    def is_at_risk(self) -> bool:
        """Money has moved on one, and has moved or may yet on the other."""
        is_undecided = self.money.award is None
        paid_on_finding = self._given_up > 0 and (is_undecided or self.money.owed > 0)
        recovered_on_finding = self.case.recovered > 0 and is_undecided
        paid_on_incident = self.case.outstanding != 0 and self.is_paid_on_incident
        return self.may_be_on_both or paid_on_finding or recovered_on_finding or paid_on_incident

    @property
    def _given_up(self) -> int:
        """To write off an overpayment is no part of an award."""
        return self.case.paid + (self.case.written_off if self.case.finding.effect <= 0 else 0)


def unlinked_findings(money: IncidentMoney, account: Account) -> list[Unlinked]:
    """Those of an incident. The ones at risk come first, and then the largest."""
    linked = set(visible_links(account, money.incident).exclude(session=None).values_list("session", flat=True))
    if not linked:
        return []
    with_originals = linked.union(*map(original_ids, linked))
    sessions = visible_sessions(account).filter(counted_once(account), pk__in=with_originals)
    has_money = Q(paid__gt=0) | Q(recovered__gt=0)
    cases = Case.objects.filter(Q(current=True) | has_money, session__in=sessions.values("pk"))
    answered = _answered(account, money.incident)
    found = [
        Unlinked(money, case)
        for case in cases.select_related("finding").order_by("finding")
        if case not in answered and (stands(case) or case.paid or case.recovered)
    ]
    return sorted(found, key=lambda pair: (not pair.is_at_risk, -abs(pair.case.finding.effect)))


def unlinked_incidents(account: Account, case: Case) -> list[Unlinked]:
    """The other way about: the incidents in whose play a finding is."""
    links = links_to_play_of(account, case)
    incidents = list(visible_incidents(account).filter(pk__in=links.values("incident")).order_by("id"))
    if not incidents:
        return []
    alike = cases_as_one(case)
    unanswered = [incident for incident in incidents if _answered(account, incident).isdisjoint(alike)]
    return [Unlinked(money, case) for money in money_of_all(unanswered, play_known_to(account))]


def to_warn_of(account: Account, case: Case) -> list[Unlinked]:
    """On a finding's page. One with no effect takes any amount, so it is warned of money that went either way."""
    pairs = unlinked_incidents(account, case)
    return [pair for pair in pairs if pair.is_at_risk or (takes_money(case) and pair.is_paid_on_incident)]


def links_to_play_of(account: Account, case: Case) -> QuerySet[IncidentLink]:
    """To its session, to another finding there, or to the same play in a copy or an original."""
    same_play = {case.session_id, *original_ids(case.session_id)}
    return links_known_to(account).filter(Q(session__in=same_play) | Q(session__as_copy__original=case.session_id))


def _answered(account: Account, incident: Incident) -> set[Case]:
    """Those that are linked, or were stated to be other money. Both follow a finding through revisions."""
    answered: set[Case] = set()
    for alike in linked_mistakes([incident])[incident.pk]:
        answered.update(case for mistake in alike for case in (mistake.linked, mistake.now) if case)
    statements = visible_entries(account, incident).filter(act=IncidentEntry.Act.OTHER_MONEY)
    stated = Case.objects.filter(pk__in=[entry.detail["case"] for entry in statements])
    for case in stated.select_related("finding", "session"):
        answered.update(cases_as_one(case))
    return answered
