"""Two incidents and a finding are paid, linked, decided and revised in any order, and no payment counts twice.

``MONEY_EXAMPLES=100`` makes it a longer search.
"""

import os
from collections import Counter
from dataclasses import dataclass
from datetime import date

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from audit.core.errors import RefusedError
from audit.incidents.selectors.incidents import standing_links
from audit.incidents.selectors.money import money_of, still_owed
from audit.incidents.services import deciding as outcomes
from audit.incidents.services import linking
from audit.incidents.services import money as claims
from audit.models import Payment, Report
from audit.operations.trail_check import faults
from audit.reports.document.evidence import gather
from audit.reports.document.incidents import incident_figures, incidents_in
from audit.review.selectors.payments import as_they_stand, counted_payments
from audit.review.services import deciding
from audit.review.services.checking import check_again
from audit.review.services.money import paying
from audit.review.services.revising import revise
from audit.verifying.bundle import totals_of
from games.money import parse_money
from tests.audit.incidents.disputes import dispute
from tests.audit.review.money_model import PAID, Model

CLAIM = 2000
DAY = date(2026, 3, 14)
FINDING = "finding"


@dataclass
class Paid:
    payment: Payment
    on: object  # an incident, or FINDING
    left: int


def short_by(dollars):
    return Model(effects=(-dollars, 0, 0)).as_log()


class Desk(RuleBasedStateMachine):
    def __init__(self, upload, cast, run_jobs, seen):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.by = cast["surveillance"]
        self.run_jobs = run_jobs
        self.seen = seen
        self.done = Counter()
        self.session = upload(short_by(10))
        self.incidents = [dispute(cast["pit_boss"], amount=CLAIM) for _ in range(2)]
        # The model
        self.short = 10
        self.dismissed = set()  # the shortfalls at which it was
        self.linked = set()
        self.awards = {}
        self.money = []

    def teardown(self):
        assert list(faults()) == []
        transaction.savepoint_rollback(self.savepoint)

    @property
    def case(self):
        return self.session.cases.get(current=True)

    def paid_on(self, *places):
        return sum(paid.left for paid in self.money if paid.on in places)

    def due(self):
        return 0 if self.short in self.dismissed else self.short * 100

    def outstanding(self):
        return max(0, self.due() - self.paid_on(FINDING, *self.linked))

    def choose(self, things):
        return self.data.draw(st.sampled_from(list(things)))

    @rule(data=st.data())
    def act(self, data):
        """The least used act comes first, so that the first example is a tour of them all."""
        self.data = data
        names = ["pay_at_table", "link", "award", "revise", "pay_on_finding", "recheck", "reverse", "review"]
        name = self.choose(sorted([*names, "link"], key=self.done.__getitem__))
        self.done[name] += 1
        getattr(self, name)()

    def pay_at_table(self):
        incident = self.choose(self.incidents)
        amount = self.choose([1000, 400, 1500])
        if money_of(incident, self.by).paid + amount > self.awards.get(incident, CLAIM):
            with pytest.raises(RefusedError, match="Only"):
                claims.pay(incident, self.by, kind=PAID, amount=amount)
        else:
            self.money.append(Paid(claims.pay(incident, self.by, kind=PAID, amount=amount), incident, amount))

    def pay_on_finding(self):
        left = self.outstanding()
        with pytest.raises(RefusedError):
            paying.pay(self.case, self.by, kind=PAID, amount=left + 1)
        if left:
            amount = self.choose([left, (left + 1) // 2])
            self.money.append(Paid(paying.pay(self.case, self.by, kind=PAID, amount=amount), FINDING, amount))

    def link(self):
        incident = self.choose(self.incidents)
        if incident in self.linked:
            linking.unlink(standing_links().get(incident=incident), self.by, "Another matter")
        else:
            linking.link(incident, self.by, self.case)
        self.linked ^= {incident}

    def award(self):
        incident = self.choose(self.incidents)
        amount = self.choose([1500, 1000, 300, None])
        if amount is not None:
            outcomes.decide(incident, self.by, "partly_upheld", "Seen", amount, supersedes=incident.outcome_id)
            self.awards[incident] = amount
        elif self.awards.pop(incident, None):
            outcomes.reopen(incident, self.by, "New video")
        incident.refresh_from_db()

    def revise(self):
        self.short = self.choose(short for short in (13, 10, 7) if short != self.short)
        revise(self.session, self.by, short_by(self.short), "log.csv", "Miscounted")
        self.run_jobs()

    def recheck(self):
        check_again(self.session)
        self.run_jobs()

    def reverse(self):
        standing = [paid for paid in self.money if paid.left]
        if standing:
            paid = self.choose(standing)
            amount = self.choose([(paid.left + 1) // 2, paid.left])
            paying.reverse(paid.payment, self.by, reason="Miskeyed", amount=amount)
            paid.left -= amount

    def review(self):
        outcome = "confirmed" if self.short in self.dismissed else "dismissed"
        deciding.decide(self.case, self.by, deciding.Judgement(outcome=outcome, reason="Seen"), self.case.decision_id)
        self.dismissed ^= {self.short}

    @invariant()
    def the_finding_is_owed_only_what_nobody_has_paid(self):
        self.session.refresh_from_db()
        assert self.session.still_owed == -self.case.outstanding == self.outstanding()
        assert self.session.paid_with_no_finding == max(0, self.paid_on(FINDING) - self.due())

    @invariant()
    def each_total_has_each_payment_once(self):
        moved = sum(paid.left for paid in self.money)
        assert sum(entry.left for entry in as_they_stand(list(counted_payments(self.by)))) == moved
        self.session.refresh_from_db()
        of_findings = totals_of(gather([self.session], pseudonyms=False, with_events=False).sessions)
        of_incidents = incident_figures(incidents_in(Report(patterns=True), DAY, DAY))["money"]
        assert parse_money(of_findings["paid"]) + parse_money(of_incidents["paid"]) == moved
        assert parse_money(of_findings["still_owed"]) == self.outstanding()
        assert parse_money(of_incidents["still_owed"]) == sum(
            owed.owed_besides_findings for owed in still_owed(self.by)
        )

    @invariant()
    def an_incident_counts_its_own_money_and_its_findings(self):
        for incident in self.incidents:
            money = money_of(incident, self.by)
            is_linked = incident in self.linked
            least = self.paid_on(incident, FINDING) if is_linked else self.paid_on(incident)
            # Of the other incident's money, it has what is needed to cover the finding, and no more than fits there.
            room = max(0, self.due() - self.paid_on(FINDING))
            of_the_other = min(room, self.paid_on(*self.linked - {incident})) if is_linked else 0
            needed = min(of_the_other, max(0, room - self.paid_on(incident)))
            assert least + needed <= money.paid <= least + of_the_other
            owed = max(0, self.awards.get(incident, 0) - money.paid)
            assert money.owed == owed
            assert money.owed_besides_findings == (max(0, owed - self.outstanding()) if is_linked else owed)
            self.seen["shared"] += bool(money.shares)
            self.seen["paid on the finding"] += bool(money.on_findings)


def test_no_order_of_acts_has_a_payment_counted_twice_or_owed_again(checked, cast, run_jobs):
    seen = Counter()
    limits = settings(
        max_examples=int(os.environ.get("MONEY_EXAMPLES", "3")),
        stateful_step_count=14,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(18)(lambda: Desk(checked, cast, run_jobs, seen)), settings=limits)
    assert seen["shared"]
    assert seen["paid on the finding"]
