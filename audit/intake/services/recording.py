"""The recorder's work. Every entry is stored as it is made."""

import secrets
from datetime import datetime, timedelta

from msgspec.structs import replace

import games
from audit.core import jobs
from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account, Table
from audit.core.selectors import floor
from audit.core.trail import chain
from audit.intake.models import Recording
from audit.intake.models.recordings import END, UNDO, at_the_table
from audit.intake.services.recorded_so_far import SoFar, rulebook_of, so_far
from audit.intake.services.uploads import receive_log, require_may_hide
from audit.rulebooks.selectors.timeline import when
from games.game.shorthand import EntryError
from games.log.storage import encode_events
from games.logs import json_lines_of
from games.recorder.chips import NoValueError
from games.recorder.entries import answers_the_list, around_a_value, events_of
from games.recorder.ordering import in_log_order
from games.registry import GAMES

_RECORDED_BLIND = "Recorded blind: what was due was not shown until the amount had been typed."
_STOPS_IN_MID_ROUND = "The recording stops in the middle of a round."


class StaleError(ConflictError):
    """An entry was typed on a page that did not show the recording as it stands."""


class ValueWantedError(RefusedError):
    """The entry would do with its colour's value, typed between the two parts of ``around``."""

    def __init__(self, message: str, around: tuple[str, str]) -> None:
        super().__init__(message)
        self.around = around


def start_recording(
    by: Account,
    table: str,
    game: str,
    starts: datetime,
    camera: str,
    confidential: bool,
    checklist: list[games.Event],
    blind: bool = False,
    least_minutes: int | None = None,
) -> Recording:
    if confidential:
        require_may_hide(by)
    opened = at_the_table(starts)
    new_row = GAMES[game].vocabulary.event_type
    opening = [
        new_row(0, opened, "open", value=game, note=f"camera {camera}" if camera else None),
        # A payment that the reviewer did not confirm is not checked. It is never taken as seen, or as missed.
        new_row(0, opened, "setup", item="settlements", value="some"),
        *(replace(row, time=opened) for row in checklist),
    ]
    if blind:  # said in the log too, so that it goes wherever the evidence does
        opening.append(new_row(0, opened, "note", value=_RECORDED_BLIND))
    recording = Recording(
        by=by,
        table=str(floor.named(Table, table) or table),
        game=game,
        starts=starts,
        confidential=confidential,
        blind=blind,
        least_minutes=least_minutes,
        opening=encode_events(opening),
    )
    rulebook_of(recording)  # a table with no rules is refused now, before any work is done
    recording.save()
    return recording


@chain.audited()
def correct(recording: Recording, table: str, starts: datetime) -> Recording:
    """Every entry keeps its place in the video, and so moves with the start. The log says what was corrected."""
    recording = Recording.objects.select_for_update().get(pk=recording.pk)
    require_open(recording)
    table = str(floor.named(Table, table) or table)
    if table == recording.table and at_the_table(starts) == recording.starts:
        return recording
    said = f"Corrected while recording: it had been given as table {recording.table}, from {when(recording.starts)}."
    opening = recording.opening_events()
    note = GAMES[recording.game].vocabulary.event_type(0, opening[0].time, "note", value=said)
    recording.opening = recording.as_stored([*opening, note])
    recording.table = table
    recording.starts = at_the_table(starts)
    rulebook_of(recording)
    recording.save()
    # By this entry, a page that still has the old clock is known to be stale.
    recording.entries.create(key=secrets.token_hex(16), text=said, counts=False)
    return recording


def session_of(recording: Recording) -> games.Session:
    """As it would be finished."""
    events = recording.opening_events()
    for stored in recording.entries.filter(counts=True).order_by("id").values_list("events", flat=True):
        events += recording.events_from(stored)
    vocabulary = GAMES[recording.game].vocabulary
    if _stops_in_mid_round(recording):
        events.append(vocabulary.event_type(0, events[-1].time, "gap", note=_STOPS_IN_MID_ROUND))
    events.append(vocabulary.event_type(0, events[-1].time, "close"))
    return games.Session(recording.table, recording.game, in_log_order(vocabulary, events))


def _stops_in_mid_round(recording: Recording) -> bool:
    """What the round still lacks must not then be taken for something that the dealer left out."""
    if not GAMES[recording.game].shorthand.rounds_unfold:
        return False
    try:
        with so_far(recording) as now:
            return now.table.unfolding is not None and now.table.unfolding.is_cut_short
    except RefusedError:
        return True  # with no rules, it cannot be shown that the round was whole


@chain.audited()
def enter(recording: Recording, key: str, text: str, seconds: int, after: str = "", question: str = "") -> Recording:
    """``seconds`` is the place in the video. An entry whose ``key`` has come before changes nothing.

    ``after`` is the key of the entry that this one was typed after, and ``question`` names the list that it answers.
    Each is checked if it is given.
    """
    recording = Recording.objects.select_for_update().get(pk=recording.pk)
    if recording.entries.filter(key=key).exists():
        return recording
    require_open(recording)
    word = text.strip().lower()
    with so_far(recording) as now:
        _require_up_to_date(now, text, after, question)
        made = [] if word in (UNDO, END) else _events_entered(recording, now, text, seconds)
    if word == UNDO:
        _undo(recording)
    elif word == END:
        _finish(recording)
    recording.entries.create(key=key, text=text, events=recording.as_stored(made), counts=bool(made))
    return recording


def require_open(recording: Recording) -> None:
    if recording.log_id:
        raise ConflictError("This recording is finished.")
    if recording.is_discarded():
        raise ConflictError("This recording was discarded.")


def take_in(recording: Recording) -> None:
    """Make a log of a recording that is locked."""
    name = f"recording-{recording.pk}.jsonl"
    data = json_lines_of(session_of(recording))
    log = receive_log(data, name, recording.by, confidential=recording.confidential).log
    if not log.accepted:
        raise RefusedError(f"It cannot be finished: {log.problems[0]['message']}")
    recording.log = log
    recording.save()
    if recording.blind:
        chain.seal("recorded blind", recording.by, recording)
    if hasattr(recording, "for_incident"):
        jobs.enqueue("link_recording", [recording.pk])


def _require_up_to_date(now: SoFar, text: str, after: str, question: str) -> None:
    if after and after != now.last_key:
        raise StaleError("The recording was changed on another page. This one is up to date again.")
    if question and answers_the_list(text, now.table.game) and question != now.table.name_of_list():
        raise StaleError("It answers a list that has changed since.")


def _events_entered(recording: Recording, now: SoFar, text: str, seconds: int) -> list[games.Event]:
    try:
        events = events_of(text, now.table)
    except EntryError as error:
        if isinstance(error, NoValueError) and (around := around_a_value(text)):
            raise ValueWantedError(f"What is one chip of colour {error.seat} worth?", around) from None
        raise RefusedError(str(error)) from None
    in_the_video = recording.starts + timedelta(seconds=seconds)
    # Someone who winds the video back to look again has not made the table's clock go back.
    time = at_the_table(max(in_the_video, now.table.last_time or recording.starts))
    return [replace(event, time=time) for event in events]


def _undo(recording: Recording) -> None:
    last = recording.entries.filter(counts=True).order_by("id").last()
    if last is None:
        raise RefusedError("There is nothing to undo.")
    last.counts = False
    last.save()


def _finish(recording: Recording) -> None:
    if not recording.entries.filter(counts=True).exists():
        raise RefusedError("Nothing has been recorded yet.")
    take_in(recording)
