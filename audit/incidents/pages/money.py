"""The money on an incident's page, and recording more."""

from typing import Any

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render

from audit.core.errors import RefusedError
from audit.core.models import Account
from audit.core.pages.access import SignedIn, needs
from audit.core.pages.kept_form import takes_form
from audit.core.roles import Right
from audit.incidents.models import Incident
from audit.incidents.selectors.incidents import incident_of, is_named
from audit.incidents.selectors.money import money_of
from audit.incidents.selectors.unlinked import unlinked_findings
from audit.incidents.services.money import pay
from audit.review.pages.approvals import approvals_on, tell_outcome
from audit.review.payment_forms import PaymentForm
from games.money import format_money


def money_context(account: Account, incident: Incident) -> dict[str, Any]:
    money = money_of(incident, account)
    unlinked = unlinked_findings(money, account)
    may_be_paid = any(pair.holds_up_award for pair in unlinked)
    amount = format_money(money.owed) if money.owed and not may_be_paid else ""
    may_review = account.may(Right.REVIEW) and not is_named(account, incident)
    return approvals_on(account, Q(incident=incident)) | {
        "money": money,
        "unlinked": unlinked,
        "may_record_money": may_review and (account.may(Right.OVERSEE) or not money.is_escalated),
        "payment_form": PaymentForm(auto_id="payment_%s", initial={"amount": amount}),
    }


@takes_form(PaymentForm)
@needs(Right.REVIEW)
def payments(request: SignedIn, pk: int) -> HttpResponse:
    """What was typed stays on the page if it is refused."""
    incident = incident_of(request.user, pk)
    if request.method != "POST":
        return redirect(incident)
    form = PaymentForm(request.POST, auto_id="payment_%s")
    if form.is_valid():
        try:
            outcome = pay(incident, request.user, **form.cleaned_data)
        except RefusedError as error:
            form.add_error(None, str(error))
        else:
            tell_outcome(request, outcome)
            return redirect(incident)
    context = money_context(request.user, incident) | {"incident": incident, "payment_form": form}
    return render(request, "incidents/payment.html", context)
