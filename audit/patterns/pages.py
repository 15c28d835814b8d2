"""Patterns across sessions: the alerts, and the dealers, randomisers and results of a study."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Page
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from audit.core import calendar, downloads
from audit.core.errors import RefusedError
from audit.core.fields import valid_data
from audit.core.folding import folded
from audit.core.models import Session
from audit.core.pages.access import SignedIn, needs
from audit.core.pages.paging import page_of, whole_number
from audit.core.roles import Right
from audit.patterns.charts import count_columns, ring_of, with_band_marks, with_rate_marks
from audit.patterns.forms import PatternDecisionForm, StudyForm
from audit.patterns.models import PatternAlert, Study
from audit.patterns.selectors import decided, furthest_reaching, is_about, still_open, visible_alerts, visible_studies
from audit.patterns.services import deciding
from audit.patterns.services.studying import ask_for_study, usual_period
from audit.review.forms import CommentForm
from games.log.vocabulary import id_key
from games.patterns.randomisers import ListedTest, randomisers_of, sections_of
from games.patterns.sessions import Data
from games.problems import listed
from games.registry import GAMES

_GROUPINGS = {"tables": "By table", "sets": "By set", "players": "By patron"}


def _study_context(request: SignedIn) -> dict[str, Any]:
    """Of the study in the address, or else the one that reaches the latest play."""
    studies = visible_studies(request.user).order_by("id")
    chosen = whole_number(request, "study")
    latest = get_object_or_404(studies, pk=chosen) if chosen else studies.last()
    study = latest if chosen else furthest_reaching(studies)
    result = study.result if study and study.result else {}
    sections = sections_of(GAMES.values(), result)
    randomiser_names = listed([section.randomiser.things for section in sections])
    return {
        "chosen": chosen,
        "latest": latest,
        "waiting": latest is not None and latest.status == Study.Status.QUEUED,
        "study": study,
        "result": result,
        "sections": sections,
        "tabs": [
            ("patterns", "Alerts"),
            ("pattern-dealers", "Dealers"),
            ("pattern-dice", randomiser_names.capitalize()),
            ("pattern-results", "Results"),
        ],
    }


@needs(Right.OVERSEE)
def patterns(request: SignedIn) -> HttpResponse:
    if request.method == "POST":
        asked = valid_data(StudyForm(request.POST))
        study = ask_for_study(request.user, **asked)
        return redirect(f"{reverse('patterns')}?study={study.pk}")
    alerts = visible_alerts(request.user).order_by("-id")
    first_day, last_day = usual_period(calendar.today())
    context = _study_context(request)
    context["form"] = StudyForm(initial={"first_day": first_day, "last_day": last_day})
    context["open"] = still_open(alerts)
    context["decided"] = page_of(request, decided(alerts), size=20)
    return render(request, "patterns/alerts.html", context)


@needs(Right.OVERSEE)
def dealers(request: SignedIn) -> HttpResponse:
    context = _study_context(request)
    cards = with_rate_marks(context["result"].get("dealers", []))
    if "staff" not in request.GET:
        context["cards"] = cards
        return render(request, "patterns/dealers.html", context)
    card = _card_of(request.GET["staff"], cards)
    if card is None:
        messages.info(request, "That dealer is not in this study.")
        return redirect("pattern-dealers")
    context["card"] = card
    context["trend"] = with_rate_marks(card["trend"])
    context["rolls"] = _page_of_rounds(request, card["rolls"])
    return render(request, "patterns/dealer.html", context)


def _page_of_rounds(request: SignedIn, rounds: list[Data]) -> Page[Data]:
    """Each with its game's word for a round."""
    page: Page[Data] = page_of(request, rounds)
    sessions = Session.objects.filter(pk__in=[place["session"] for place in page])
    game_of = dict(sessions.values_list("pk", "game"))
    page.object_list = [place | {"called": GAMES[game_of[place["session"]]].vocabulary.round_name} for place in page]
    return page


def _card_of(staff: str, cards: list[Data]) -> Data | None:
    for card in cards:
        if id_key(card["staff"]) == id_key(staff):
            return card
    return None


@needs(Right.OVERSEE)
def randomisers(request: SignedIn) -> HttpResponse:
    asked = request.GET.get("of", "")
    grouping = asked if asked in _GROUPINGS else "tables"
    context = _study_context(request)
    tests = [test for section in context["sections"] for test in section.tests_of(grouping)]
    tests.sort(key=lambda test: test.figures["p_value"])
    page = page_of(request, tests, size=12)
    context["groupings"] = _GROUPINGS
    context["of"] = grouping
    context["page"] = page
    context["tests"] = [(test, count_columns(test.figures), ring_of(test)) for test in page]
    return render(request, "patterns/randomisers.html", context)


@needs(Right.OVERSEE)
def results(request: SignedIn) -> HttpResponse:
    context = _study_context(request)
    found = context["result"].get("results", {"tables": [], "players": []})
    wanted = folded(request.GET.get("q", "").strip())
    matching = [result for result in found["players"] if wanted in folded(result["player"])]
    page = page_of(request, matching, size=25)
    context["tables"] = [with_band_marks(result) for result in found["tables"]]
    context["page"] = page
    context["players"] = [with_band_marks(result) for result in page]
    return render(request, "patterns/results.html", context)


@needs(Right.OVERSEE)
def pattern(request: SignedIn, pk: int) -> HttpResponse:
    alert = _alert(request, pk)
    form = PatternDecisionForm(request.POST or None)
    if form.is_valid():
        try:
            deciding.decide(alert, request.user, **form.cleaned_data)
        except RefusedError as error:
            messages.error(request, str(error))
        else:
            return redirect(alert)
    rates = [rate["per_thousand"] or 0 for rate in alert.found.get("rates", [])]
    test = _failed_test(alert)
    seen_and_due = _seen_and_due(alert.found)
    context = {
        "alert": alert,
        "found": alert.found,
        "most": max([*rates, *(count for _, count in seen_and_due)], default=0),
        "seen_and_due": seen_and_due,
        "ring": ring_of(test) if test else None,
        "test": test,
        "columns": count_columns(test.figures) if test else None,
        "rolls": _page_of_rounds(request, alert.found["rolls"]),
        "named": is_about(alert, request.user),
        "decision_form": form,
        "form": CommentForm(),
    }
    return render(request, "patterns/alert.html", context)


def _seen_and_due(found: Data) -> list[tuple[str, float]]:
    """Where the alert rests on one count."""
    if "wins" in found:
        counts = found["wins"]
    elif "test" not in found or "arc" not in found["test"]:
        return []
    elif found["kind"] == "record_repeats":
        counts = found["test"]["repeats"]
    elif found["test"]["method"] == "arcs":
        counts = found["test"]["arc"]
    else:
        return []
    return [("Seen", counts["seen"]), ("Expected by chance", counts["due"])]


def _failed_test(alert: PatternAlert) -> ListedTest | None:
    """Where the alert is on a randomiser."""
    for randomiser in randomisers_of(GAMES.values()):
        if randomiser.alert_kind == alert.found["kind"] or randomiser.name == alert.found.get("randomiser"):
            return ListedTest(randomiser, alert.found["test"])
    return None


@needs(Right.OVERSEE)
@require_POST
def comment(request: SignedIn, pk: int) -> HttpResponse:
    alert = _alert(request, pk)
    asked = valid_data(CommentForm(request.POST, request.FILES))
    deciding.comment(alert, request.user, **asked)
    return redirect(alert)


@needs(Right.OVERSEE)
def attachment(request: SignedIn, pk: int, note: int) -> FileResponse:
    alert = _alert(request, pk)
    attached_to = get_object_or_404(alert.notes, pk=note)
    return downloads.attachment(attached_to.attachment)


def _alert(request: SignedIn, pk: int) -> PatternAlert:
    return get_object_or_404(visible_alerts(request.user), pk=pk)
