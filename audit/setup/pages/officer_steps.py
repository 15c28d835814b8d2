"""A compliance officer's steps. They explain, and lead to the pages on which rules and quotas are always kept."""

from django.http import HttpResponse
from django.utils import timezone

from audit.core.pages.access import SignedIn, needs
from audit.core.roles import Right
from audit.jurisdictions.selectors import jurisdiction_at
from audit.rulebooks.forms import HouseRulesForm
from audit.rulebooks.selectors.timeline import Timeline
from audit.setup.pages.guiding import show_step
from audit.setup.selectors.guides import officers
from audit.setup.selectors.rules import own_versions, rules_of_each_game
from games.registry import DEFAULT_GAME


@needs(Right.KEEP_RULEBOOKS)
def rules(request: SignedIn) -> HttpResponse:
    context = {"games": rules_of_each_game(), "jurisdiction": jurisdiction_at(timezone.now())}
    return show_step(request, "rules", context)


@needs(Right.KEEP_RULEBOOKS)
def house(request: SignedIn) -> HttpResponse:
    in_force = Timeline().rulebook_at(DEFAULT_GAME.name, None, timezone.now())
    context = {"form": HouseRulesForm(initial={"extends": in_force}), "versions": own_versions(request.user)}
    return show_step(request, "house", context)


@needs(Right.KEEP_RULEBOOKS)
def approval(request: SignedIn) -> HttpResponse:
    context = {"versions": own_versions(request.user), "others": officers().exclude(pk=request.user.pk)}
    return show_step(request, "approval", context)


@needs(Right.KEEP_RULEBOOKS)
def plan(request: SignedIn) -> HttpResponse:
    return show_step(request, "plan", {})
