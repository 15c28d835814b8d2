"""Opening an incident: at the table, or from a session, a finding, a pattern alert or the dispute page."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from audit.core.errors import RefusedError
from audit.core.fields import valid_data
from audit.core.pages.access import SignedIn, needs
from audit.core.pages.kept_form import takes_form
from audit.core.roles import Right
from audit.core.selectors.sessions import known_tables
from audit.incidents.forms.acts import SourceForm
from audit.incidents.forms.facts import OpeningForm
from audit.incidents.models import Incident
from audit.incidents.selectors.incidents import incidents_about
from audit.incidents.selectors.prefilling import prefilled
from audit.incidents.services.opening import open_incident

_MAY_BE_FILLED_IN = ("table", "occurred", "patron")  # by a link
_LATER = ("notified", "game", "contact", "staff", "witnesses", "attempt")


@takes_form(OpeningForm)
@needs(Right.REVIEW)
def open_one(request: SignedIn) -> HttpResponse:
    asked = SourceForm(request.GET)
    valid_data(asked)
    source = asked.source(request.user)
    initial: dict[str, Any] = {"kind": Incident.Kind.DISPUTE}
    if source:
        initial |= prefilled(source)
    initial |= {name: request.GET[name] for name in _MAY_BE_FILLED_IN if name in request.GET}
    if "occurred" not in initial:
        initial |= OpeningForm.as_of_now()
    form = OpeningForm(request.POST or None, initial=initial)
    form.fields["table"].widget.attrs |= {"list": "tables", "autocomplete": "off", "autocapitalize": "characters"}
    if form.is_valid():
        try:
            incident = open_incident(request.user, source=source, **form.cleaned_data)
        except RefusedError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"{incident} is open.")
            return redirect(incident)
    later = [form[name] for name in _LATER]
    context = {
        "form": form,
        "later": later,
        "shows_later": any(field.errors for field in later),
        "source": source,
        "earlier": incidents_about(request.user, source) if source else [],
        "tables": known_tables(request.user).filter(in_use=True).values_list("code", flat=True),
    }
    return render(request, "incidents/open.html", context)
