"""The jurisdiction in force, the shipped ones, and starting one's own."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from audit.core.pages.access import SignedIn, needs
from audit.core.roles import Right
from audit.jurisdictions.forms.versions import StartForm
from audit.jurisdictions.selectors.cautions import cautions_in_force, cautions_of
from audit.jurisdictions.selectors.in_force import span_at, spans
from audit.jurisdictions.selectors.versions import as_it_was_shipped, standing, visible_versions
from audit.jurisdictions.services import versions as service
from games.jurisdictions.describing import diff, sections_of, weekend_in_words
from games.jurisdictions.library import shipped, shipped_names
from games.jurisdictions.model import Jurisdiction
from games.problems import InputError


def figures_context(jurisdiction: Jurisdiction) -> dict[str, Any]:
    """For ``jurisdictions/parts/figures.html``."""
    return {
        "jurisdiction": jurisdiction,
        "sections": sections_of(jurisdiction),
        "weekend": weekend_in_words(jurisdiction.calendar),
    }


@needs(Right.READ_RULEBOOKS)
def overview(request: SignedIn) -> HttpResponse:
    all_spans = spans()
    in_force = span_at(timezone.now())
    own = visible_versions(request.user).order_by("name", "-number")
    context = {
        "in_force": in_force,
        "spans": all_spans,
        "cautions": cautions_in_force(),
        "shipped": [shipped(name) for name in shipped_names()],
        "own": [(version, standing(version, all_spans)) for version in own],
    }
    return render(request, "jurisdictions/overview.html", context | figures_context(in_force.jurisdiction))


@needs(Right.READ_RULEBOOKS)
def show_shipped(request: SignedIn, name: str) -> HttpResponse:
    if name not in shipped_names():
        raise Http404
    jurisdiction = as_it_was_shipped(name, request.GET.get("version", "")) or shipped(name)
    in_force = span_at(timezone.now()).jurisdiction
    context = {
        "is_from_an_earlier_release": jurisdiction != shipped(name),
        "is_in_force": jurisdiction == in_force,
        "changes": diff(in_force, jurisdiction) if in_force.name == name else [],
        "cautions": cautions_of(jurisdiction),
    }
    return render(request, "jurisdictions/shipped.html", context | figures_context(jurisdiction))


@needs(Right.KEEP_RULEBOOKS)
def start(request: SignedIn) -> HttpResponse:
    form = StartForm(initial={"copy_of": request.GET.get("copy_of")})
    problems = []
    if request.method == "POST":
        form = StartForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            draft = service.start(request.user, **form.cleaned_data)
        except InputError as error:
            problems = error.problems
        else:
            return redirect(draft) if request.FILES else redirect("jurisdiction-edit", draft.pk)
    return render(request, "jurisdictions/start.html", {"form": form, "problems": problems})
