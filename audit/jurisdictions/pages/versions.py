"""One version: its figures, what it changes, and the steps to its approval."""

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from audit.core.downloads import attachment
from audit.core.errors import ConflictError, RefusedError
from audit.core.fields import valid_data
from audit.core.pages.access import SignedIn, needs
from audit.core.pages.kept_form import takes_form
from audit.core.roles import Right
from audit.jurisdictions import downloads
from audit.jurisdictions.forms.versions import SubmitForm
from audit.jurisdictions.models import JurisdictionVersion
from audit.jurisdictions.pages.overview import figures_context
from audit.jurisdictions.selectors.cautions import cautions_before_approval, cautions_of
from audit.jurisdictions.selectors.in_force import spans
from audit.jurisdictions.selectors.versions import baseline, standing, visible_versions
from audit.jurisdictions.services import versions as service
from audit.rulebooks.forms import EditionForm, SendBackForm
from games.jurisdictions.describing import diff


def version_for(request: SignedIn, pk: int) -> JurisdictionVersion:
    return get_object_or_404(visible_versions(request.user), pk=pk)


@needs(Right.READ_RULEBOOKS)
def show(request: SignedIn, pk: int) -> HttpResponse:
    return _page(request, version_for(request, pk))


def _page(request: SignedIn, version: JurisdictionVersion, submit_form: SubmitForm | None = None) -> HttpResponse:
    before = baseline(version)
    initial = {name: getattr(version, name) for name in ("edition", "reason", "reference", "in_force_from")}
    context = {
        "version": version,
        "standing": standing(version, spans()),
        "is_author": version.author == request.user,
        "before": before,
        "changes": diff(before.jurisdiction, version.jurisdiction) if before else [],
        "cautions": cautions_before_approval(version) + cautions_of(version.jurisdiction),
        "steps": version.steps.select_related("by").order_by("id"),
        "edition_form": EditionForm(initial=initial, auto_id=False),
        "submit_form": submit_form or SubmitForm(initial=initial),
        "send_back_form": SendBackForm(initial=initial, auto_id="back_%s"),
    }
    return render(request, "jurisdictions/version.html", context | figures_context(version.jurisdiction))


@takes_form(SubmitForm)
@needs(Right.KEEP_RULEBOOKS)
@require_POST
def submit(request: SignedIn, pk: int) -> HttpResponse:
    version = version_for(request, pk)
    form = SubmitForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            service.submit(version, request.user, **form.cleaned_data)
        except ConflictError:
            raise  # the page may no longer have this form on which to say so
        except RefusedError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, "Submitted. Another compliance officer can now approve it.")
            return redirect(version)
    return _page(request, version, form)


@needs(Right.KEEP_RULEBOOKS)
@require_POST
def approve(request: SignedIn, pk: int) -> HttpResponse:
    version = service.approve(version_for(request, pk), request.user, **valid_data(EditionForm(request.POST)))
    messages.success(request, f"{version} is approved.")
    return redirect(version)


@takes_form(SendBackForm)
@needs(Right.KEEP_RULEBOOKS)
@require_POST
def send_back(request: SignedIn, pk: int) -> HttpResponse:
    version = service.send_back(version_for(request, pk), request.user, **valid_data(SendBackForm(request.POST)))
    return redirect(version)


@needs(Right.KEEP_RULEBOOKS)
@require_POST
def discard(request: SignedIn, pk: int) -> HttpResponse:
    version = service.discard(version_for(request, pk), request.user, **valid_data(EditionForm(request.POST)))
    messages.success(request, "The draft is discarded.")
    return redirect(version)


@needs(Right.KEEP_RULEBOOKS)
@require_POST
def draft_from(request: SignedIn, pk: int) -> HttpResponse:
    draft = service.start(request.user, version_for(request, pk).source)
    return redirect("jurisdiction-edit", draft.pk)


@needs(Right.READ_RULEBOOKS)
def yaml(request: SignedIn, pk: int) -> FileResponse:
    return downloads.version_yaml(version_for(request, pk))


@needs(Right.READ_RULEBOOKS)
def document(request: SignedIn, pk: int) -> FileResponse:
    return attachment(version_for(request, pk).document)
