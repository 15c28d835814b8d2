"""Editing a draft, as a form or as YAML."""

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render

from audit.core.errors import ConflictError
from audit.core.pages.access import SignedIn, needs
from audit.core.roles import Right
from audit.jurisdictions.forms.figures import FiguresForm
from audit.jurisdictions.forms.versions import SourceForm
from audit.jurisdictions.models import JurisdictionVersion
from audit.jurisdictions.pages.versions import version_for
from audit.jurisdictions.services import versions as service
from games.problems import InputError


@needs(Right.KEEP_RULEBOOKS)
def figures(request: SignedIn, pk: int) -> HttpResponse:
    version = version_for(request, pk)
    form = FiguresForm(request.POST or None, version.jurisdiction, version.edition)
    return _edit(request, version, form, "jurisdictions/figures.html")


@needs(Right.KEEP_RULEBOOKS)
def source(request: SignedIn, pk: int) -> HttpResponse:
    version = version_for(request, pk)
    initial = {"edition": version.edition, "source": version.source}
    form = SourceForm(request.POST or None, request.FILES or None, initial=initial)
    return _edit(request, version, form, "jurisdictions/source.html")


def _edit(request: SignedIn, version: JurisdictionVersion, form: Form, template: str) -> HttpResponse:
    """Whatever is refused is shown again as it was typed."""
    if version.state != JurisdictionVersion.State.DRAFT and not form.is_bound:
        messages.info(request, f"Only a draft can be edited, and this is {version.state}.")
        return redirect(version)
    service.require_author(version, request.user)
    problems = []
    if form.is_valid():
        try:
            service.edit(version, request.user, **form.cleaned_data)
        except InputError as error:
            problems = error.problems
        except ConflictError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, "The draft is saved.")
            return redirect(version)
    return render(request, template, {"version": version, "form": form, "problems": problems})
