"""What is done about an incident. Each act has a small page, on which a refusal keeps what was typed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from audit.core.errors import RefusedError
from audit.core.fields import ReasonForm, valid_data
from audit.core.models import Account
from audit.core.pages.access import SignedIn, needs
from audit.core.pages.kept_form import takes_form
from audit.core.roles import Right
from audit.incidents.forms.acts import (
    DutyReasonForm,
    IncidentCommentForm,
    IncidentConfidentialForm,
    LinkForm,
    MeetForm,
    OtherMoneyForm,
    OutcomeForm,
    VideoHoldForm,
    VideoReleaseForm,
)
from audit.incidents.forms.facts import CorrectionForm
from audit.incidents.models import Incident
from audit.incidents.models.incidents import FACTS
from audit.incidents.selectors.deadlines import current_deadlines
from audit.incidents.selectors.incidents import incident_of, visible_links
from audit.incidents.selectors.terms import CASINO
from audit.incidents.services import acts, deciding, linking, opening, video
from audit.incidents.services.other_money import state_other_money
from audit.review.selectors.cases import case_of
from audit.review.selectors.notes import usual_audience
from games.money import format_money

_BLANK: tuple[object, ...] = (None, "", [])


@dataclass(frozen=True)
class Wording:
    title: str
    button: str
    done: str
    advice: str = ""


def _sent(request: SignedIn) -> dict[str, Any]:
    """To bind a form, if one was sent."""
    return {"data": request.POST, "files": request.FILES} if request.method == "POST" else {}


def _act(
    request: SignedIn, incident: Incident, form: forms.Form, wording: Wording, service: Callable[..., object]
) -> HttpResponse:
    """``service`` is given the incident, the person, and the form's values by name."""
    if form.is_valid():
        try:
            service(incident, request.user, **form.cleaned_data)
        except RefusedError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, wording.done)
            if request.GET.get("back") == "finding" and form.cleaned_data.get("finding"):
                return redirect("finding", form.cleaned_data["finding"])
            return redirect(incident)
    return render(request, "incidents/act.html", {"incident": incident, "form": form, "act": wording})


def _about_a_duty(request: SignedIn, incident: Incident, form_class: type[forms.Form]) -> forms.Form:
    form = form_class(**_sent(request), initial={"duty": request.GET.get("duty")})
    duties = [deadline for deadline in current_deadlines(incident).values() if deadline.party == CASINO]
    form.fields["duty"].widget.choices = [(deadline.name, deadline.title) for deadline in duties]
    form.order_fields(["duty"])
    return form


@takes_form(CorrectionForm)
@needs(Right.REVIEW)
def correct(request: SignedIn, pk: int) -> HttpResponse:
    incident = incident_of(request.user, pk)
    form = CorrectionForm.for_incident(incident, _sent(request).get("data"))
    form.fields["reason"].required = False
    form.fields["reason"].help_text = "Not needed if you only fill in what was blank."

    def change(incident: Incident, by: Account, *, reason: str, edition: int | None, **typed: Any) -> None:
        facts = {name: typed[name] for name in FACTS if form.is_corrected(name)}
        replaced = [name for name, value in facts.items() if getattr(incident, name) not in (*_BLANK, value)]
        is_stale = edition != incident.edition  # which is the better refusal
        if not reason and (is_stale or not replaced):
            reason = "Added after it was opened."
        opening.correct(incident, by, reason=reason, edition=edition, **facts)

    advice = "The history keeps what it said before. A new kind, time or amount may move the deadlines."
    return _act(request, incident, form, Wording("Add to or correct the facts", "Save", "Saved.", advice), change)


@takes_form(IncidentCommentForm)
@needs(Right.REVIEW)
def comment(request: SignedIn, pk: int) -> HttpResponse:
    form = IncidentCommentForm(**_sent(request), initial={"audience": usual_audience(request.user)})
    wording = Wording("Add a note or a file", "Add it", "Added.")
    return _act(request, incident_of(request.user, pk), form, wording, acts.comment)


@takes_form(MeetForm)
@needs(Right.REVIEW)
def meet(request: SignedIn, pk: int) -> HttpResponse:
    incident = incident_of(request.user, pk)
    wording = Wording("Record a duty as done", "Record it", "It is recorded as done.")
    return _act(request, incident, _about_a_duty(request, incident, MeetForm), wording, acts.meet)


@takes_form(DutyReasonForm)
@needs(Right.OVERSEE)
def give_up(request: SignedIn, pk: int) -> HttpResponse:
    incident = incident_of(request.user, pk)
    advice = "It leaves the list of what is overdue, and stays shown as missed."
    wording = Wording("A duty that can no longer be done", "Record it", "It is recorded as missed.", advice)
    return _act(request, incident, _about_a_duty(request, incident, DutyReasonForm), wording, acts.give_up)


@takes_form(DutyReasonForm)
@needs(Right.REVIEW)
def take_back(request: SignedIn, pk: int) -> HttpResponse:
    incident = incident_of(request.user, pk)
    advice = "The duty waits again. The history keeps both entries."
    wording = Wording("Take back what was recorded by mistake", "Take it back", "It is taken back.", advice)
    return _act(request, incident, _about_a_duty(request, incident, DutyReasonForm), wording, acts.take_back)


@takes_form(OutcomeForm)
@needs(Right.REVIEW)
def decide(request: SignedIn, pk: int) -> HttpResponse:
    incident = incident_of(request.user, pk)
    initial: dict[str, Any] = {"supersedes": incident.outcome_id}
    if outcome := incident.outcome:
        initial |= {"result": outcome.result, "found": outcome.found, "awarded": outcome.awarded}
    form = OutcomeForm(**_sent(request), initial=initial)
    # A blank first choice, so that no claim is upheld by leaving the list alone.
    form.fields["result"].widget.choices = [("", "Choose"), *form.fields["result"].widget.choices]
    if incident.amount and incident.kind == Incident.Kind.DISPUTE:
        form.fields["awarded"].help_text = f"They claimed {format_money(incident.amount)}. Less is upheld in part."
    if outcome:
        before = "accepted" if outcome.accepted else "not accepted"
        unsaid = f"As before ({before}), unless the outcome or the award changes"
        form.fields["accepted"].widget.choices = [("", unsaid), *form.fields["accepted"].widget.choices[1:]]
    form.fields["found"].help_text = "The patron's letter starts from these words."
    wording = Wording("Record the outcome", "Record it", "The outcome is recorded.")
    return _act(request, incident, form, wording, deciding.decide)


@takes_form(ReasonForm)
@needs(Right.REVIEW)
def reopen(request: SignedIn, pk: int) -> HttpResponse:
    advice = "It becomes unresolved, and the duties that fell away are back. Money that was paid stays on record."
    wording = Wording("Reopen the incident", "Reopen it", "It is reopened.", advice)
    return _act(request, incident_of(request.user, pk), ReasonForm(**_sent(request)), wording, deciding.reopen)


@takes_form(LinkForm)
@needs(Right.REVIEW)
def link(request: SignedIn, pk: int) -> HttpResponse:
    form = LinkForm(**_sent(request))
    if not request.user.may(Right.OVERSEE):
        form.fields["alert"].widget = forms.HiddenInput()

    def link_it(incident: Incident, by: Account, **_: object) -> None:
        try:
            target = form.target(by)
        except Http404:
            raise RefusedError("Nothing has that number.") from None
        linking.link(incident, by, target)

    wording = Wording("Link by number", "Link it", "It is linked.", "Give the number of one, as its own page shows it.")
    return _act(request, incident_of(request.user, pk), form, wording, link_it)


@takes_form(ReasonForm)
@needs(Right.REVIEW)
def unlink(request: SignedIn, pk: int, link: int) -> HttpResponse:
    incident = incident_of(request.user, pk)
    made = get_object_or_404(visible_links(request.user, incident), pk=link)

    def end_it(_: Incident, by: Account, *, reason: str) -> None:
        linking.unlink(made, by, reason)

    wording = Wording(f"Unlink: {made}", "Unlink it", "It is unlinked.")
    return _act(request, incident, ReasonForm(**_sent(request)), wording, end_it)


@takes_form(OtherMoneyForm)
@needs(Right.REVIEW)
def other_money(request: SignedIn, pk: int) -> HttpResponse:
    incident = incident_of(request.user, pk)
    form = OtherMoneyForm(**_sent(request), initial={"finding": request.GET.get("finding")})

    def state_it(incident: Incident, by: Account, *, finding: int, reason: str) -> None:
        state_other_money(incident, by, case_of(by, finding), reason)

    advice = "The finding and the incident may then each be paid in full. This goes in the history, in your name."
    wording = Wording("The finding is other money", "Record it", "It is recorded as other money.", advice)
    return _act(request, incident, form, wording, state_it)


@takes_form(VideoHoldForm)
@needs(Right.REVIEW)
def hold_video(request: SignedIn, pk: int) -> HttpResponse:
    advice = "Boxperson does not control the recorder. The video must still be saved from it."
    wording = Wording("Hold the video", "Hold it", "The hold is recorded.", advice)
    return _act(request, incident_of(request.user, pk), VideoHoldForm(**_sent(request)), wording, video.hold_video)


@takes_form(VideoReleaseForm)
@needs(Right.OVERSEE)
def release_video(request: SignedIn, pk: int) -> HttpResponse:
    form = VideoReleaseForm(**_sent(request))
    wording = Wording("Release the video", "Release it", "The video is released.", "It may then be destroyed.")
    return _act(request, incident_of(request.user, pk), form, wording, video.release_video)


@needs(Right.OVERSEE)
@require_POST
def confidential(request: SignedIn, pk: int) -> HttpResponse:
    incident = incident_of(request.user, pk)
    asked = valid_data(IncidentConfidentialForm(request.POST))
    acts.set_confidential(incident, request.user, **asked)
    messages.success(request, "It is hidden from the pit." if asked["confidential"] else "The pit can see it.")
    return redirect(incident)
