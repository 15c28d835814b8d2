"""Mapping a file's columns, and editing a profile."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

import games
from audit.core.errors import RefusedError
from audit.core.models import Log
from audit.core.once.answers import reads_logs
from audit.core.pages.access import SignedIn, needs
from audit.core.pages.paging import whole_numbers
from audit.core.roles import Right
from audit.core.selectors.sessions import visible_logs
from audit.intake.forms import HowToRead
from audit.intake.models import ImportProfile
from audit.intake.pages.log import read_again
from audit.intake.pages.mapping_form import MappingForm, our_words
from audit.intake.pages.mapping_sample import SHOWN, Sample
from audit.intake.selectors import current_profiles, is_recorded
from audit.intake.services.profiles import NameInUseError, save_if_agreed
from audit.intake.services.reading import stated_with
from games.problems import counted_problems


@reads_logs
@needs(Right.SEND_PLAY)
def map_columns(request: SignedIn, pk: int) -> HttpResponse:
    log = get_object_or_404(visible_logs(request.user), pk=pk)
    if is_recorded(log):
        return redirect(log)
    try:
        sample, misread = _sample_of(request, log)
    except games.InputError as error:
        messages.error(request, f"Its columns cannot be mapped. {error}")
        return redirect(log)
    base = current_profiles().filter(name=log.profile["name"]).first() if log.profile else None
    stated = {"encoding": log.stated_encoding} | {key: value for key, value in stated_with(log).items() if value}
    guess = None if base or request.POST else sample.guess()
    start_from = base.profile if base else guess
    form = MappingForm(request.POST or None, sample.sheet.header, sample.cells, start_from, **stated)
    form.initial["based_on"] = base.pk if base else None
    if misread:
        form.add_error("encoding", misread)
    context: dict[str, Any] = {"log": log, "base": base}
    saved = _try_out(request, form, sample, context)
    if saved:
        return read_again(request, log, profile=saved)
    if guess:
        context["may_save"] = True
        with suppress(games.InputError):  # further down than the guess looked; Preview then says where
            context |= sample.preview(guess)
    return render(request, "intake/map_columns.html", context)


def _sample_of(request: SignedIn, log: Log) -> tuple[Sample, str]:
    """In the form's encoding, on which the columns' names hang. Also gives what is wrong with that, if anything."""
    typed = HowToRead({"encoding": request.POST.get("encoding")})
    if "encoding" not in request.POST or not typed.is_valid():
        return Sample(log, log.stated_encoding), ""
    try:
        return Sample(log, typed.cleaned_data["encoding"] or None), ""
    except games.InputError as error:
        return Sample(log, log.stated_encoding), str(error)


@needs(Right.SEND_PLAY)
def edit_profile(request: SignedIn, pk: int) -> HttpResponse:
    base = get_object_or_404(ImportProfile, pk=pk)
    form = MappingForm(request.POST or None, [], [], base.profile)
    form.initial["based_on"] = base.pk
    read_with_it = visible_logs(request.user).filter(read_with__profile__name=base.name)
    context: dict[str, Any] = {"base": base, "last_file": read_with_it.order_by("pk").last()}
    saved = _try_out(request, form, None, context)
    if saved:
        messages.success(request, f"{saved.name} is saved. Files that have been read stay as they were read.")
        return redirect("profiles")
    return render(request, "intake/map_columns.html", context)


def _try_out(
    request: SignedIn, form: MappingForm, sample: Sample | None, context: dict[str, Any]
) -> ImportProfile | None:
    """Gives the profile if it is saved. If not, the ``context`` gets a preview, the problems, or a question."""
    context |= {"form": form, "words": our_words(), "may_save": sample is None}
    if not form.is_valid():
        return None
    replaces = whole_numbers(request.POST, "replace")
    try:
        profile = form.profile()
        context["may_save"] = True  # even if rows have problems, for those may be the file's
        if replaces or "save" in request.POST:
            return save_if_agreed(request.user, profile, replaces[0] if replaces else form.cleaned_data["based_on"])
        if sample:
            context |= sample.preview(profile)
    except games.InputError as error:
        context["problems"] = error.problems[:SHOWN]
        context["counted_problems"] = counted_problems(error.problems)
        context["more_problems"] = len(error.problems) > SHOWN
    except NameInUseError as error:
        context["in_use"] = error.holder
    except RefusedError as error:
        form.add_error("name", str(error))
    return None
