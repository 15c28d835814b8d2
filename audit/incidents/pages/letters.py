"""Writing the patron's letter, and fetching one that was issued."""

from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.forms import model_to_dict
from django.http import FileResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from audit.core.downloads import download
from audit.core.errors import RefusedError
from audit.core.once.answers import takes_turns
from audit.core.pages.access import SignedIn, needs
from audit.core.pages.kept_form import takes_form
from audit.core.roles import Right
from audit.incidents.forms.letters import LetterForm
from audit.incidents.models import Incident
from audit.incidents.selectors.incidents import incident_of, is_named
from audit.incidents.selectors.letters import Suggestion, draft_of, letters_of, suggestion_for
from audit.incidents.services import letters


@takes_turns
@takes_form(LetterForm)
@needs(Right.REVIEW)
def write(request: SignedIn, pk: int) -> HttpResponseBase:
    incident = incident_of(request.user, pk)
    suggestion = suggestion_for(incident)
    draft = None if "afresh" in request.GET else draft_of(incident)
    initial = model_to_dict(draft) if draft else asdict(suggestion)
    form = LetterForm(request.POST.copy() or None, initial=initial)
    context: dict[str, Any] = {
        "incident": incident,
        "form": form,
        "suggestion": suggestion,
        "draft": draft,
        "issued": letters_of(incident),
        "is_named": is_named(request.user, incident),
        "is_stale": not form.is_bound and initial["facts"] != suggestion.facts,
    }
    if form.is_valid():
        try:
            return _save_or_issue(request, incident, form)
        except letters.StaleLetterError as error:
            form.add_error(None, f"{error} Nothing was issued.")
            context["is_stale"] = True
        except RefusedError as error:
            form.add_error(None, str(error))
            context["asks_about_staff"] = isinstance(error, letters.NamesStaffError)
    if context["is_stale"]:
        _take_as_warned(form, suggestion)
    return render(request, "incidents/letter.html", context)


def _save_or_issue(request: SignedIn, incident: Incident, form: LetterForm) -> HttpResponseBase:
    names_staff = form.cleaned_data.pop("names_staff")
    words = letters.Words(**form.cleaned_data)
    if "preview" in request.POST:
        return download(letters.preview(incident, words), f"{incident.number}-draft-letter.pdf", "application/pdf")
    if "save" in request.POST:
        letters.save_draft(incident, request.user, words)
        messages.success(request, "The draft is saved. It has not been issued.")
    else:
        letter = letters.issue_letter(incident, request.user, words, names_staff=names_staff)
        messages.success(request, f"{letter} is issued. Print it, sign it and give it to the patron.")
    return redirect(incident)


def _take_as_warned(form: LetterForm, suggestion: Suggestion) -> None:
    """The page shows what would be written now beside the old words, so the next press may issue them."""
    shown: Any = form.data if form.is_bound else form.initial
    shown["facts"] = suggestion.facts
    shown["number"] = suggestion.number


@needs(Right.READ_FINDINGS)
def pdf(request: SignedIn, pk: int, number: int) -> FileResponse:
    letter = get_object_or_404(incident_of(request.user, pk).letters, number=number)
    return download(letter.pdf, letter.file_name, "application/pdf")
