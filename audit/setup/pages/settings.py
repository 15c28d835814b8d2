"""The casino's settings. The first step of setting up has the same form."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from audit.core.casino import casino
from audit.core.pages.access import SignedIn, needs
from audit.core.roles import Right
from audit.core.trail import chain
from audit.jurisdictions.selectors import spans
from audit.jurisdictions.selectors.cautions import cautions_in_force
from audit.jurisdictions.services.choosing import choose
from audit.setup.forms.settings import SettingsForm
from audit.setup.selectors.changes import latest_changes
from audit.setup.selectors.guides import is_in_use
from audit.setup.services.settings import current_edition, save_settings


@needs(Right.ADMINISTER)
def casino_settings(request: SignedIn) -> HttpResponse:
    form = settings_form(request)
    if form.is_valid():
        save(request, form)
        return redirect("settings")
    context = {"changes": latest_changes(), "spans": spans(), "cautions": cautions_in_force()}
    return render(request, "setup/settings.html", form_context(form) | context)


def settings_form(request: SignedIn) -> SettingsForm:
    return SettingsForm(request.POST or None, casino(), current_edition())


def form_context(form: SettingsForm) -> dict[str, Any]:
    return {"form": form, "variables": settings.SET_BY_VARIABLE}


def save(request: SignedIn, form: SettingsForm) -> None:
    had_currency = bool(casino().currency)
    jurisdiction = form.cleaned_data["jurisdiction"]
    with chain.audited():
        changed = save_settings(request.user, **form.values())
        choice = choose(request.user, jurisdiction) if jurisdiction else None
    messages.success(request, "The settings are saved." if changed or choice else "The settings stay as they were.")
    if choice and choice.edition > 1:
        messages.info(request, f"{choice.version} holds from now. What happened earlier keeps its jurisdiction.")
    if not is_in_use():
        return
    if "time_zone" in changed or "shifts" in changed:
        messages.info(request, "Stored sessions keep their times, their gaming day and their shift.")
    if "currency" in changed and had_currency:
        messages.warning(request, "Nothing was converted. Stored amounts keep their figures, under the new currency.")
