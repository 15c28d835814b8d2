"""One finding: its round, its arithmetic, and what is done about it."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from django import forms as django_forms
from django.db.models import Q
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from audit.core import downloads
from audit.core.errors import RefusedError
from audit.core.models import Account, Run
from audit.core.pages.access import SignedIn, needs
from audit.core.pages.kept_form import takes_form
from audit.core.roles import Right
from audit.core.selectors.sessions import is_named_in
from audit.review import forms
from audit.review.claims import claims
from audit.review.models import Case, Decision, Note
from audit.review.pages.approvals import approvals_on, tell_outcome
from audit.review.pages.payments import money_on, offer_kinds
from audit.review.pages.replay import render_with_table, table_at
from audit.review.payment_forms import DealerActionForm, PaymentForm
from audit.review.selectors.cases import case_of
from audit.review.selectors.notes import usual_audience, visible_notes
from audit.review.selectors.rounds import Round, Rounds
from audit.review.services import deciding, noting
from audit.review.services.money import paying, remedies
from games.trace import Settled


@needs(Right.READ_FINDINGS)
def finding_page(request: SignedIn, pk: int) -> HttpResponse:
    return _page(request, case_of(request.user, pk))


def _page(request: SignedIn, case: Case, **sent_forms: django_forms.Form) -> HttpResponse:
    context: dict[str, Any] = {
        "case": case,
        "finding": case.finding,
        "session": case.session,
        "named": is_named_in(request.user, case.session),
        "history": _history(request.user, case),
        "next_open": _next_open(case),
    }
    context |= _blank_forms(request.user, case)
    context |= _video_on_incidents(request.user, case)
    context |= money_on(request.user, case)
    context |= approvals_on(request.user, Q(case=case))
    if "payment_form" in sent_forms:
        offer_kinds(sent_forms["payment_form"], case)
    run = case.finding.run or case.session.run
    if run:
        context |= table_at(request, run, case.finding)
        context["working"] = _working(case, run, context["round"] if context["lit"] else None)
    return render_with_table(request, "review/finding.html", context | sent_forms)


def _video_on_incidents(account: Account, case: Case) -> dict[str, Any]:
    incidents = claims().keeping_video_of(account, case)
    is_saved = any(incident.video_saved and not incident.video_released for incident in incidents)
    return {"keeping_video": incidents, "is_saved_on_incident": is_saved}


def _history(account: Account, case: Case) -> list[Decision | Note]:
    decisions = case.decisions.select_related("by")
    notes = visible_notes(account, case).select_related("by", "attachment").defer("attachment__content")
    return sorted([*decisions, *notes], key=attrgetter("created"), reverse=True)


def _next_open(case: Case) -> Case | None:
    """After the session's last, its first."""
    still_open = case.session.cases.filter(current=True, state=Case.State.OPEN)
    others = still_open.exclude(pk=case.pk).order_by("finding")
    return others.filter(finding__gt=case.finding_id).first() or others.first()


def _blank_forms(account: Account, case: Case) -> dict[str, django_forms.Form]:
    audience = usual_audience(account)
    return {
        "decision_form": forms.DecisionForm(initial={"supersedes": case.decision_id}),
        "comment_form": forms.AddressedCommentForm(auto_id="comment_%s", initial={"audience": audience}),
        "assign_form": forms.AssignForm(initial={"to": case.assignee}),
        "escalate_form": forms.EscalateForm(auto_id="escalate_%s"),
        "video_form": forms.VideoForm(initial=vars(case)),
    }


def _working(case: Case, run: Run, own_round: Round | None) -> list[Settled]:
    """The arithmetic of what was due. ``own_round`` is the finding's, if that has been replayed already."""
    if own_round is None:
        rounds = Rounds(run)
        own_round = rounds.in_detail(rounds.step_of(case.finding))
    return [line for line, finding in own_round.settled if finding == case.finding and line.working]


def _act(request: SignedIn, pk: int, name: str, form: django_forms.Form, act: Callable[[Case], object]) -> HttpResponse:
    """What was typed stays on the page if the act is refused."""
    case = case_of(request.user, pk)
    if form.is_valid():
        try:
            outcome = act(case)
        except RefusedError as error:
            form.add_error(None, str(error))
        else:
            tell_outcome(request, outcome)
            return redirect(case)
    case = case_of(request.user, pk)
    # The page now shows whatever decision got there first, so a second try supersedes it knowingly.
    form.data = {**request.POST.dict(), "supersedes": case.decision_id or ""}
    return _page(request, case, **{name: form})


@takes_form(forms.DecisionForm)
@needs(Right.REVIEW)
@require_POST
def decide(request: SignedIn, pk: int) -> HttpResponse:
    form = forms.DecisionForm(request.POST)

    def act(case: Case) -> object:
        return deciding.decide(case, request.user, form.judgement(), form.cleaned_data["supersedes"])

    return _act(request, pk, "decision_form", form, act)


def _view_of(name: str, form_class: type[django_forms.Form], service: Callable[..., object]) -> Callable[..., Any]:
    """One that hands a form's fields to a service."""

    @takes_form(form_class)
    @needs(Right.REVIEW)
    @require_POST
    def view(request: SignedIn, pk: int) -> HttpResponse:
        form = form_class(request.POST, request.FILES, auto_id=f"{name}_%s")

        def act(case: Case) -> object:
            return service(case, request.user, **form.cleaned_data)

        return _act(request, pk, f"{name}_form", form, act)

    return view


comment = _view_of("comment", forms.AddressedCommentForm, noting.comment)
assign = _view_of("assign", forms.AssignForm, noting.assign)
escalate = _view_of("escalate", forms.EscalateForm, noting.escalate)
video = _view_of("video", forms.VideoForm, noting.locate_video)
pay = _view_of("payment", PaymentForm, paying.pay)
dealer = _view_of("dealer", DealerActionForm, remedies.act_on_dealer)


@needs(Right.READ_FINDINGS)
def attachment(request: SignedIn, pk: int, note: int) -> FileResponse:
    notes = visible_notes(request.user, case_of(request.user, pk))
    return downloads.attachment(get_object_or_404(notes, pk=note).attachment)
