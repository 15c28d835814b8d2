"""Only surveillance and compliance end a hold, whatever else is recorded."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied

from audit.core.errors import RefusedError
from audit.custody.selectors.stock import find_set
from audit.custody.services import deciding, files, holds, steps
from audit.models import Breach, CustodyEntry
from tests.audit.custody.keeping import START, Clock, as_file, found, take

MOVED = "set_moved_on_hold"


@pytest.fixture
def send(cast, run_jobs):
    def send(*rows):
        file = files.take_in("cage.csv", as_file(*rows), cast["pit_boss"]).file
        run_jobs()
        return f"/custody/files/{file.pk}/"

    return send


def test_each_step_with_a_held_set_is_recorded_and_leaves_the_hold(cast):
    pit = cast["pit_boss"]
    take(pit, "receive", "A")
    (own,) = holds.hold(["A"], pit, "Chipped")
    holds.hold(["A"], cast["compliance"], "Biased")
    for event in ("return", "issue", "inspect", "in_play", "withdraw", "collect", "cancel", "receive"):
        take(pit, event, "A", staff="D-17")
        assert find_set("A").on_hold
    moves = Breach.objects.order_by("id")
    assert [(breach.code, breach.entry.event) for breach in moves] == [
        (MOVED, event) for event in ("return", "issue", "in_play", "cancel", "receive")
    ]
    last = moves.last()
    for refused in (
        lambda: steps.correct(own.entry, pit, "Not held"),
        lambda: steps.correct(last.entry, pit, "Let go", steps.Step("release", ["A"])),
        lambda: deciding.decide(last, pit, "dismissed", "No harm"),
    ):
        with pytest.raises(PermissionDenied):
            refused()
    steps.correct(last.entry, pit, "It never was")
    assert moves.last().case.waits

    holds.end_hold("A", cast["compliance"], "True")
    assert not find_set("A").on_hold


def test_a_file_cannot_end_a_hold_that_was_made_here_and_its_page_says_so(cast, send, browser_of, monkeypatch):
    clock = Clock(monkeypatch, START + timedelta(hours=2))
    send((0, "A", "receive"), (1, "A", "hold"))
    holds.hold(["A"], cast["compliance"], "Biased")
    clock.move(hours=9)
    page = browser_of("compliance").get(send((3, "A", "release"), (4, "A", "issue"))).text
    assert (find_set("A").on_hold, found()) == (True, [(MOVED, "A")])
    assert "moved while on hold:</b> A." in page
    assert "though it has a release:</b> A." in page


def test_a_files_own_hold_ends_by_its_rows_and_not_by_the_pits_correction(cast, send):
    send(
        (0, "A", "receive"),
        (0, "B", "receive"),
        (1, "A", "issue"),
        (2, "A", "hold"),
        (2, "B", "hold"),
        (3, "B", "cancel"),
    )
    assert (find_set("B").on_hold, found()) == (False, [])
    later = steps.Step("issue", ["A"], START + timedelta(hours=3), witness="W-1")
    with pytest.raises(RefusedError, match="would end a hold"):
        steps.correct(CustodyEntry.objects.get(event="issue"), cast["pit_boss"], "It was later", later)
    take(cast["pit_boss"], "return", "A")
    assert (find_set("A").on_hold, found()) == (True, [(MOVED, "A")])
