"""A witness answers under their own sign-in: on their own device, or on the one that recorded the step."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from audit.core.errors import ConflictError
from audit.core.fields import valid_data
from audit.core.models import Account
from audit.core.pages.access import SignedIn, needs, way_back
from audit.core.pages.countersigning import CountersignForm
from audit.core.pages.kept_form import takes_form
from audit.core.pages.paging import page_of, whole_number
from audit.core.roles import Right
from audit.core.selectors.accounts import who_can_sign_in
from audit.custody.forms import AnswerForm
from audit.custody.models import CustodyEntry, CustodyStep, Known
from audit.custody.selectors import log
from audit.custody.selectors.people import is_among
from audit.custody.services import witnessing

_STEPS_ON_A_PAGE = 10


def witness_accounts() -> QuerySet[Account]:
    return who_can_sign_in().filter(is_active=True).select_related("staff")


@dataclass(frozen=True)
class Told:
    """A step as one thing. Its entries differ only in their sets."""

    step: CustodyStep
    lines: list[log.Line]

    @classmethod
    def of(cls, steps: Sequence[CustodyStep]) -> list["Told"]:
        lines = defaultdict(list)
        for line in log.lines_of(log.entries().filter(step__in=steps).order_by("id")):
            lines[line.entry.step_id].append(line)
        return [cls(step, lines[step.pk]) for step in steps]

    @property
    def standing(self) -> list[log.Line]:
        return [line for line in self.lines if line.stands]

    @property
    def stands(self) -> bool:
        return bool(self.standing)

    @property
    def line(self) -> log.Line:
        return (self.standing or self.lines)[0]

    @property
    def entry(self) -> CustodyEntry:
        return self.line.entry

    def witness_account(self) -> Account | None:
        """Whoever can confirm it."""
        named = (account for account in witness_accounts() if is_among(account, self.entry.witness))
        return next((account for account in named if not is_among(account, self.entry.staff)), None)


@needs(Right.SIGN_IN)
def waiting_page(request: SignedIn) -> HttpResponse:
    page = page_of(request, log.awaiting_witness(request.user), size=_STEPS_ON_A_PAGE)
    waiting = [(told, AnswerForm(auto_id=f"%s-{told.step.pk}")) for told in Told.of(list(page))]
    return render(request, "custody/witness.html", {"page": page, "to_answer": waiting})


@takes_form(AnswerForm)
@require_POST
@needs(Right.SIGN_IN)
def answer(request: SignedIn, pk: int) -> HttpResponse:
    step = get_object_or_404(CustodyStep, pk=pk)
    asked = valid_data(AnswerForm(request.POST))
    entry = step.entries.filter(pk=whole_number(request, "entry")).first()
    agrees = asked["answer"] == "confirm"
    witnessing.answer(step, request.user, agrees=agrees, note=asked["note"], entry=entry)
    messages.success(request, "You have confirmed it." if agrees else "The log now says that you did not witness it.")
    return redirect(way_back(request))


@never_cache
@sensitive_post_parameters()
@needs(Right.KEEP_CUSTODY)
def countersign(request: SignedIn, pk: int) -> HttpResponse:
    """The witness is never signed in here, so nothing of theirs stays open on the device."""
    step = get_object_or_404(CustodyStep, pk=pk, file=None)
    told = Told.of([step])[0]
    if not told.stands or told.line.witness_known != Known.TYPED:
        messages.info(request, "This step does not wait for a witness.")
        return redirect("custody-recorded", pk)
    witness = told.witness_account()
    if witness is None:
        raise ConflictError("Its witness has no account of their own, so cannot confirm it.")
    form = CountersignForm(request, witness)
    if form.is_valid():
        witnessing.answer(step, witness, agrees=True)
        messages.success(request, f"{witness} has confirmed it.")
        return redirect("custody-recorded", pk)
    return render(request, "custody/countersign.html", {"told": told, "witness": witness, "form": form})
