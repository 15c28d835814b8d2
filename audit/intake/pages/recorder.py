"""The recorder. The page's script only carries entries here and shows the answers."""

import json
from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.formats import date_format
from django.views.decorators.http import require_POST

import games
from audit.core.drawing.picture import picture
from audit.core.errors import RefusedError
from audit.core.fields import valid_data
from audit.core.headers import CONTENT_SECURITY_POLICY
from audit.core.pages.access import SignedIn, needs
from audit.core.roles import Right
from audit.core.template_filters import money
from audit.core.trail import chain
from audit.intake.models import Recording
from audit.intake.models.recordings import END, UNDO
from audit.intake.pages.checklist import StartForm, games_of_tables
from audit.intake.pages.logs import session_or_log
from audit.intake.pages.recorder_clock import LONGEST_VIDEO, stretches_from
from audit.intake.pages.recorder_taps import keys_shown, seat_buttons, targets_drawn
from audit.intake.selectors import visible_discards
from audit.intake.services import recording as service
from audit.intake.services.recorded_so_far import SoFar, so_far
from games.game import Game
from games.game.shorthand import EntryError
from games.log.writer import event_cells
from games.recorder.chips import CHIP_VALUE
from games.recorder.entries import LONGEST, events_of
from games.recorder.help import help_lines, names_offered
from games.recorder.showing import is_cleared, rows_shown, scene_and_results
from games.recorder.table_so_far import EVERY_WAGER, WAGERS, TableSoFar
from games.registry import GAMES

_RECENT = 8  # entries
_MAY_BE_FILLED_IN = ("table", "game", "starts", "camera", "dealer", "least_minutes", "blind")  # by a link
_COUNTS = (1, 2, 3, 4, 5, 10, 20)  # of chips, each with a button
_STAKES = (5, 10, 20, 25, 50, 100)
_OWN_WORDS = {UNDO: "Undo the last entry", END: "Finish, and have the session checked"}


class EntryForm(forms.Form):
    key = forms.CharField(max_length=40)
    text = forms.CharField(max_length=LONGEST)
    seconds = forms.IntegerField(min_value=0, max_value=LONGEST_VIDEO)
    after = forms.CharField(max_length=40, required=False)
    question = forms.CharField(max_length=40, required=False)


class RecentEntry(NamedTuple):
    time: datetime | None
    in_words: str


class Purpose(NamedTuple):
    """What a later subject has a recording made for."""

    title: str
    address: str
    confidential: bool  # so its recording must be too
    on_start: Callable[[Recording], None]


@needs(Right.SEND_PLAY)
def start(request: SignedIn) -> HttpResponse:
    return starting_page(request, {name: request.GET[name] for name in _MAY_BE_FILLED_IN if name in request.GET})


def starting_page(request: SignedIn, filled_in: dict[str, Any], purpose: Purpose | None = None) -> HttpResponse:
    this_minute = timezone.localtime().replace(second=0, microsecond=0)
    game_at = games_of_tables(request.user)
    initial = {"starts": this_minute, "game": game_at.get(filled_in.get("table", "").strip().lower())}
    form = StartForm(request.POST or None, initial=initial | filled_in)
    if purpose and purpose.confidential:
        form.initial["confidential"] = True
        form.fields["confidential"].disabled = True
    if form.is_valid():
        try:
            with chain.audited():
                started = service.start_recording(request.user, **form.cleaned_data)
                if purpose:
                    purpose.on_start(started)
        except RefusedError as error:
            form.add_error(None, str(error))
        else:
            _warn_of_a_dealer_with_no_seats(request, started)
            return redirect(started)
    unfinished = Recording.objects.filter(by=request.user, log=None, steps=None).order_by("-id")
    context = {
        "form": form,
        "purpose": purpose,
        "games_of_tables": json.dumps(game_at),
        "unfinished": unfinished,
        "any_discarded": visible_discards(request.user).exists(),
    }
    return render(request, "intake/start_recording.html", context)


def _warn_of_a_dealer_with_no_seats(request: SignedIn, started: Recording) -> None:
    """Others may deal at the table too, so no seat is taken to be theirs."""
    for row in started.opening_events():
        if _serves_no_seat(GAMES[started.game], row):
            messages.warning(
                request,
                f"{row.staff} is on record, but serves no seat, so no finding will name them. "
                f"To give them seats, type this before the play: crew {row.staff} 1,2,3",
            )


def _serves_no_seat(game: Game, row: games.Event) -> bool:
    """Whether it names a dealer at the post that serves seats, and gives them none."""
    vocabulary = game.vocabulary
    has_no_seats = row.kind == "crew" and row.item == vocabulary.posts[0] and not row.value
    return has_no_seats and not vocabulary.gives_whole_table(row)


@needs(Right.SEND_PLAY)
def recording(request: SignedIn, pk: int) -> HttpResponse:
    own = own_recording(request, pk)
    if own.log:
        return session_or_log(request, own.log, list(own.log.session_ids()[:2]))
    if own.is_discarded():
        return redirect("recording-discarded", own.pk)
    with so_far(own) as now:
        game = now.table.game
        names = names_offered(game, now.table.book)
        recorded = _recorded_so_far(own, now)
    context = {
        "examples": game.shorthand.examples,
        "help": help_lines(game, blind=own.blind),
        "names": [(short, game.vocabulary.label(wager)) for short, wager in names],
        "result_pad": game.shorthand.result_pad,
        "counts": _COUNTS if game.shorthand.counts_chips else _STAKES,
        **recorded,
    }
    response = render(request, "intake/recording.html", context)
    response["Content-Security-Policy"] = f"{CONTENT_SECURITY_POLICY}; media-src blob:"  # the video is never uploaded
    return response


@needs(Right.SEND_PLAY)
@require_POST
def enter(request: SignedIn, pk: int) -> JsonResponse:
    own = own_recording(request, pk)
    try:
        entry = valid_data(EntryForm(request.POST))
        own = service.enter(own, **entry)
    except service.StaleError as error:
        own.refresh_from_db()
        return JsonResponse({"refused": str(error), "stale": True, **_drawn_again(own)})
    except service.ValueWantedError as error:
        return JsonResponse({"refused": str(error), "around": error.around})
    except RefusedError as error:
        return JsonResponse({"refused": str(error)})
    return JsonResponse({"finished": True} if own.log_id else _drawn_again(own))


@needs(Right.SEND_PLAY)
def hint(request: SignedIn, pk: int) -> JsonResponse:
    """What an entry would record, or why it would be refused."""
    own = own_recording(request, pk)
    text = request.GET.get("text", "")
    if meaning := _OWN_WORDS.get(text.strip().lower()):
        return JsonResponse({"hint": meaning, "ready": True})
    try:
        with so_far(own) as now:
            events = events_of(text, now.table)
    except (EntryError, RefusedError) as error:
        return JsonResponse({"hint": str(error), "ready": False})
    game = GAMES[own.game]
    meaning = game.shorthand.entry_in_words(events) or "; ".join(_in_words(game, event) for event in events)
    return JsonResponse({"hint": meaning, "ready": True})


def own_recording(request: SignedIn, pk: int) -> Recording:
    return get_object_or_404(Recording, pk=pk, by=request.user)


def _drawn_again(own: Recording) -> dict[str, str]:
    """Nothing, if its rules have just been withdrawn: an entry that is stored must not be called refused."""
    try:
        with so_far(own) as now:
            recorded = _recorded_so_far(own, now)
    except RefusedError:
        return {}
    return {"table": render_to_string("intake/parts/recorded.html", recorded)}


def _recorded_so_far(own: Recording, now: SoFar) -> dict[str, Any]:
    """The part of the page that is drawn again after each entry."""
    table = now.table
    recent = []
    for events in reversed(now.entries[-_RECENT:]):
        row_by_row = "; ".join(_with_note(table.game, event) for event in events)
        recent.append(RecentEntry(events[0].time, table.game.shorthand.entry_in_words(events) or row_by_row))
    questions = table.questions()
    # Not while any wager waits, as what was due on one may tell what is due on the next.
    shows_what_was_due = table.blind and not questions
    return {
        "recording": own,
        "standing": json.dumps(_standing(own, now)),
        **_cloth(table),
        "winners_may_follow": table.game.shorthand.winners_may_follow,
        "counts_chips": table.game.shorthand.counts_chips,
        "enters_every_wager": table.way == EVERY_WAGER,
        "result_name": table.game.vocabulary.result_name,
        "turn": table.turn,
        "questions": questions,
        "recent": recent,
        "blind": table.blind,
        "payments": table.payments() if shows_what_was_due else [],
    }


def _cloth(table: TableSoFar) -> dict[str, Any]:
    scene, results = scene_and_results(table)
    drawn = picture(table.book, scene, rows_shown(table), results, None, cleared=is_cleared(table, scene))
    return {
        "picture": drawn,
        "targets": targets_drawn(table.book),
        "taps_a_result": any(target.result for target in drawn.plan.targets),
        "keys": keys_shown(table, drawn.plan),
        "seats": seat_buttons(table),
    }


def _standing(own: Recording, now: SoFar) -> dict[str, Any]:
    """For the page's script: what its next entry follows and answers, and how its clock is set."""
    reached = (now.table.last_time or own.starts) - own.starts
    return {
        "title": f"{own}, {date_format(timezone.localtime(own.starts), 'j M Y')}",
        "last": now.last_key,
        "question": now.table.name_of_list(),
        "starts": int(own.starts.timestamp()),
        "stretches": [stretch._asdict() for stretch in stretches_from(own.starts)],
        "reached": int(reached.total_seconds()),
    }


def _with_note(game: Game, row: games.Event) -> str:
    in_words = _in_words(game, row)
    return f"{in_words} ({row.note.lower()})" if row.note else in_words


def _in_words(game: Game, row: games.Event) -> str:
    """A row on one line: who, what, on which wager, how much, and then its other cells."""
    if games_own := game.shorthand.in_words(row):
        return games_own
    if row.kind == "setup" and row.item == WAGERS:
        return "Every wager is entered" if row.value == EVERY_WAGER else "Only winners are entered"
    if row.kind == "setup" and row.item == CHIP_VALUE:
        return f"{row.player} has chips worth {row.value}"
    parts = [row.player or row.staff, row.kind.replace("_", " ")]
    said = {"event", "player", "wager", "number", "amount", "staff", "note"}
    if row.wager:
        parts.append(game.vocabulary.label(row.wager, row.number))
        said.update(game.vocabulary.own_columns)  # the label shows where the wager lies
    parts.append("?" if row.unread else money(row.amount))
    for column, cell in event_cells(game.vocabulary, row).items():
        if column in ("commission", "marker"):
            parts.append(f"{column} {cell}")
        elif column not in said:
            parts.append(cell)
    parts += (row.extra or {}).values()
    if _serves_no_seat(game, row):
        parts.append("(no seats: no finding will name them, and each seat keeps any dealer that it had)")
    return " ".join(part for part in parts if part)
