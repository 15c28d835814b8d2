"""Payments as they stand now: how much of each is left, which finding it is for, and what is still owed."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import Prefetch, Q, QuerySet

from audit.core.models import Account, Finding
from audit.core.roles import Right
from audit.core.selectors.sessions import counted_once, visible_sessions
from audit.review.claims import claims
from audit.review.models import Case, Payment, PaymentStep
from audit.verifying import owing
from games.log.vocabulary import player_key

Act = PaymentStep.Act
Kind = Payment.Kind


@dataclass
class Entry:
    """A payment, with what its steps have made of it."""

    payment: Payment
    steps: list[PaymentStep]
    case: Case | None = None  # the finding that it is now for, even if that is dismissed or no longer found
    excess: int = 0  # the money that moved beyond what that finding accounts for

    @property
    def case_ids(self) -> list[int | None]:
        """The cases that it has been for, the latest last."""
        moved_to = [step.case_id for step in self.steps if step.act == Act.MOVED]
        return [self.payment.case_id, *moved_to]

    @property
    def naming_its_player(self) -> Finding | Payment:
        """A person may have moved it to another seat's finding, because the log had the wrong seat."""
        return self.case.finding if self.case else self.payment

    @property
    def reversed(self) -> int:
        return self._total(Act.REVERSED)

    @property
    def shown_amount(self) -> int:
        """A share is shown as what it now comes to."""
        return self.left if self.payment.is_share else self.payment.amount

    @property
    def shown_reversed(self) -> int:
        return 0 if self.payment.is_share else self.reversed

    @property
    def left(self) -> int:
        return self.payment.amount - self.reversed

    @property
    def unsettled(self) -> int:
        """What is paid or recovered with no finding, and waits for a person."""
        return owing.unsettled(self.as_sum(), self.excess)

    def as_sum(self) -> owing.Sum:
        return owing.Sum(self.payment.kind, self.left, self._total(Act.LET_STAND))

    def _total(self, act: str) -> int:
        return sum(step.amount or 0 for step in self.steps if step.act == act)


class Ledger:
    """The payments of some sessions, read in at most three queries. The caller sees to who may see the sessions."""

    def __init__(self, session_ids: Collection[int | None]) -> None:
        every_entry = entries_of(Payment.objects.filter(session__in=session_ids))
        self._by_payment = {entry.payment.pk: entry for entry in every_entry}
        # When a share is taken back no money moves, so it is not shown as a payment that was reversed.
        self.entries = [entry for entry in every_entry if entry.left or not entry.payment.is_share]
        case_ids = {case_id for entry in every_entry for case_id in entry.case_ids if case_id}
        # Every case that has had a payment, whether or not it still has.
        self.cases = Case.objects.select_related("finding").in_bulk(case_ids)
        self._by_case: dict[int | None, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            self._by_case[entry.case_ids[-1]].append(entry)
        for case_id, entries in self._by_case.items():
            _set_case_and_excess(self.cases[case_id] if case_id else None, entries)

    def entry(self, payment: Payment) -> Entry:
        return self._by_payment[payment.pk]

    def on(self, case: Case) -> list[Entry]:
        """What has been paid, recovered or written off on a finding."""
        return self._by_case.get(case.pk, [])

    def to_player(self, session_id: int, names: Iterable[str]) -> list[Entry]:
        """Those of a seat or patron in a session, in any spelling, whether or not they have a finding."""
        keys = set(map(player_key, names))
        in_session = (entry for entry in self.entries if entry.payment.session_id == session_id)
        return [entry for entry in in_session if keys & _players_of(entry)]

    def money_of(self, case: Case) -> dict[str, int]:
        """The figures that a case keeps for the lists."""
        entries = self.on(case)
        sums = [entry.as_sum() for entry in entries]
        return {
            "outstanding": owing.outstanding(case.finding.effect, sums, stands=stands(case)),
            "paid": total(entries, Kind.PLAYER_PAID),
            "recovered": total(entries, Kind.MONEY_RECOVERED),
            "written_off": total(entries, Kind.WRITTEN_OFF),
        }

    def with_no_finding(self) -> dict[str, int]:
        """The figures that a session keeps for the lists. They are never netted."""
        unsettled: dict[str, int] = defaultdict(int)
        for entry in self.entries:
            unsettled[entry.payment.kind] += entry.unsettled
        return {
            "paid_with_no_finding": unsettled[Kind.PLAYER_PAID],
            "recovered_with_no_finding": unsettled[Kind.MONEY_RECOVERED],
        }


def entries_of(payments: QuerySet[Payment]) -> list[Entry]:
    """In their order, and not yet set against any finding."""
    steps = Prefetch("steps", PaymentStep.objects.select_related("by").order_by("id"))
    in_order = payments.select_related("by").prefetch_related(steps).order_by("id")
    return [Entry(payment, list(payment.steps.all())) for payment in in_order]


def as_they_stand(payments: Collection[Payment]) -> list[Entry]:
    """Whether they are a session's or an incident's."""
    ledger = Ledger({payment.session_id for payment in payments if payment.session_id})
    of_incidents = Payment.objects.filter(pk__in=[payment.pk for payment in payments if not payment.session_id])
    on_incidents = {entry.payment.pk: entry for entry in entries_of(of_incidents)}
    return [on_incidents.get(payment.pk) or ledger.entry(payment) for payment in payments]


def stands(case: Case) -> bool:
    return case.current and case.state != Case.State.DISMISSED and not case.finding.corrected


def takes_money(case: Case) -> bool:
    return stands(case) and bool(case.outstanding or not case.finding.effect)


def total(entries: Iterable[Entry], kind: str | None = None) -> int:
    """Less the reversals."""
    return sum(entry.left for entry in entries if kind in (None, entry.payment.kind))


def given_up(entries: list[Entry]) -> int:
    """What was paid or written off, which is what counts against a limit of authority."""
    return total(entries, Kind.PLAYER_PAID) + total(entries, Kind.WRITTEN_OFF)


def kinds_for(effect: int) -> list[Kind]:
    """The kinds of payment that go the right way for a finding."""
    if effect < 0:
        return [Kind.PLAYER_PAID, Kind.WRITTEN_OFF]
    if effect > 0:
        return [Kind.MONEY_RECOVERED, Kind.WRITTEN_OFF]
    return list(Kind)


def findings_with_room(entry: Entry) -> list[Case]:
    """Those of its session to which a person may move a payment, the player's own first."""
    if not entry.left or entry.excess != entry.left:
        return []
    payment = entry.payment
    cases = Case.objects.filter(session=payment.session_id, current=True).select_related("finding").order_by("finding")
    fitting = [case for case in cases if takes_money(case) and payment.kind in kinds_for(case.finding.effect)]
    return sorted(fitting, key=lambda case: case.finding.player != payment.player)


def visible_payments(account: Account) -> QuerySet[Payment]:
    if not account.may(Right.READ_FINDINGS):
        return Payment.objects.none()
    of_sessions = Q(session__in=visible_sessions(account).values("pk"))
    of_incidents = Q(session=None, incident__in=claims().visible(account).values("pk"))
    return Payment.objects.filter(of_sessions | of_incidents)


def counted_payments(account: Account) -> QuerySet[Payment]:
    """Each sum of money once: not as a copy has it, nor as a share of a payment that is itself among them."""
    shares = Q(session__isnull=False, incident__in=claims().visible(account).values("pk"))
    return visible_payments(account).filter(counted_once(account, "session__")).exclude(shares)


def _set_case_and_excess(case: Case | None, entries: list[Entry]) -> None:
    sums = [entry.as_sum() for entry in entries]
    effect = case.finding.effect if case else 0
    excesses = owing.beyond(effect, sums, stands=case is not None and stands(case))
    for entry, excess in zip(entries, excesses, strict=True):
        entry.case = case
        entry.excess = excess


def _players_of(entry: Entry) -> set[str]:
    named = entry.naming_its_player
    return {player_key(name) for name in (named.player, named.patron) if name}
