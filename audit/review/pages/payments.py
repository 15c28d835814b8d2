"""A payment's page, on which it is reversed or settled, and the money shown on a finding's."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from audit.core.errors import RefusedError
from audit.core.models import Account
from audit.core.pages.access import SignedIn, needs
from audit.core.roles import Right
from audit.core.selectors.sessions import is_named_in
from audit.review.claims import claims
from audit.review.models import Approval, Case, DealerAction, Payment
from audit.review.pages.approvals import approvals_on, tell_outcome
from audit.review.payment_forms import DealerActionForm, PaymentForm, ReversalForm, SettlementForm
from audit.review.selectors.approvers import Approvers
from audit.review.selectors.cases import case_of
from audit.review.selectors.payments import (
    Entry,
    Ledger,
    as_they_stand,
    findings_with_room,
    kinds_for,
    takes_money,
    visible_payments,
)
from audit.review.services.money import paying
from games.money import format_money


@needs(Right.READ_FINDINGS)
def payment_page(request: SignedIn, pk: int) -> HttpResponse:
    return _page(request, _payment_for(request, pk))


@needs(Right.REVIEW)
def reverse(request: SignedIn, pk: int) -> HttpResponse:
    def act(payment: Payment, reason: str, amount: int | None) -> None:
        paying.reverse(payment, request.user, reason=reason, amount=amount)

    return _act(request, pk, "reversal", ReversalForm, act)


@needs(Right.REVIEW)
def settle(request: SignedIn, pk: int) -> HttpResponse:
    def act(payment: Payment, reason: str, finding: int | None) -> Approval | None:
        case = case_of(request.user, finding) if finding else None
        return paying.settle(payment, request.user, reason=reason, to=case)

    return _act(request, pk, "settlement", SettlementForm, act)


def money_on(account: Account, case: Case) -> dict[str, Any]:
    """For the page of its finding."""
    finding = case.finding
    ledger = Ledger([case.session_id])
    own = ledger.on(case)
    theirs = ledger.to_player(case.session_id, filter(None, (finding.player, finding.patron)))
    unlinked = claims().to_warn_of(account, case)
    may_be_paid = any(pair.is_paid_on_incident for pair in unlinked)
    amount = format_money(abs(case.outstanding)) if case.outstanding and not may_be_paid else ""
    form = PaymentForm(auto_id="payment_%s", initial={"amount": amount})
    offer_kinds(form, case)
    replaced = _earlier_cases(case, ledger)
    return {
        "payments": own,
        "payments_went_to": _later_cases(case, ledger),
        "replaced": replaced,
        "other_payments": [entry for entry in theirs if entry.excess and entry.case != case],
        "unlinked": unlinked,
        "takes_payment": takes_money(case),
        "payment_form": form,
        "dealer_actions": DealerAction.objects.filter(case__in=[case, *replaced]).select_related("by").order_by("id"),
        "dealer_form": DealerActionForm(auto_id="dealer_%s"),
    }


def _earlier_cases(case: Case, ledger: Ledger) -> list[Case]:
    """Those that are no longer found, and whose payments have come to this one."""
    earlier = []
    for entry in ledger.on(case):
        earlier += [ledger.cases[case_id] for case_id in entry.case_ids if case_id]
    return [other for other in dict.fromkeys(earlier) if not other.current and other != case]


def _later_cases(case: Case, ledger: Ledger) -> list[Case]:
    """Those to which this one's payments have gone."""
    now_for = [entry.case for entry in ledger.entries if case.pk in entry.case_ids]
    return [other for other in dict.fromkeys(now_for) if other and other != case]


def offer_kinds(form: forms.Form, case: Case) -> None:
    form.fields["kind"].widget.choices = [(kind.value, kind.label) for kind in kinds_for(case.finding.effect)]


def _payment_for(request: SignedIn, pk: int) -> Payment:
    return get_object_or_404(visible_payments(request.user).select_related("session__table"), pk=pk)


def _act(
    request: SignedIn, pk: int, name: str, form_class: type[forms.Form], act: Callable[..., object]
) -> HttpResponse:
    """What was typed stays on the page if the act is refused."""
    payment = _payment_for(request, pk)
    if request.method != "POST":
        return redirect(payment)
    form = form_class(request.POST, auto_id=f"{name}_%s")
    if form.is_valid():
        try:
            outcome = act(payment, **form.cleaned_data)
        except RefusedError as error:
            form.add_error(None, str(error))
        else:
            tell_outcome(request, outcome)
            return redirect(payment)
    return _page(request, payment, **{name: form})


def _page(request: SignedIn, payment: Payment, **sent_forms: forms.Form) -> HttpResponse:
    (entry,) = as_they_stand([payment])
    session = payment.session
    incident = claims().visible(request.user).filter(payments=payment).first()
    settlement = sent_forms.get("settlement") or SettlementForm(auto_id="settlement_%s")
    settlement.fields["finding"].widget.choices = _ways_to_settle(entry)
    context = {
        "entry": entry,
        "payment": payment,
        "approved_by": Approvers([payment.session_id], [payment.incident_id]).of_payment(payment),
        "session": session,
        "incident": incident,
        "named": is_named_in(request.user, session) if session else claims().is_named(request.user, incident),
        "reversal": sent_forms.get("reversal") or ReversalForm(auto_id="reversal_%s"),
        "settlement": settlement,
        "can_settle": bool(settlement.fields["finding"].widget.choices),
    }
    context |= approvals_on(request.user, Q(payment=payment))
    return render(request, "review/payment.html", context)


def _ways_to_settle(entry: Entry) -> list[tuple[int | str, str]]:
    ways: list[tuple[int | str, str]] = [("", "No finding: let it stand")] if entry.unsettled else []
    for case in findings_with_room(entry):
        finding = case.finding
        where = f", line {finding.line}" if finding.line else ""
        left = f": {format_money(abs(case.outstanding))} outstanding" if case.outstanding else ""
        what = f"{finding.short_number} {finding.title}, {finding.player or 'no player'}"
        ways.append((finding.pk, f"{what}{where}{left}"))
    return ways
