"""Recording steps, witnessing them and correcting them."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied

from audit.core.errors import ConflictError, RefusedError
from audit.custody.selectors import breaches, log, stock
from audit.custody.services import deciding, steps, witnessing
from audit.custody.services.steps import Step
from audit.models import Breach, CustodyEntry, Staff, TrailEntry
from audit.operations.trail_check import faults
from tests.audit.custody.keeping import Clock, found, put_in_play, take


@pytest.fixture
def pit(cast):
    return cast["pit_boss"]


def witness_of(set_id):
    return [line.witness_known for line in log.life_of(set_id) if line.stands]


def test_a_delivery_is_one_step_with_one_entry_in_the_trail(pit):
    names = [f"D-{number}" for number in range(200)]
    entry = take(pit, "receive", *names, " d-7 ")

    assert entry.step.entries.count() == 200
    assert (entry.staff, entry.staff_known, entry.witness_known) == ("pit_boss", "signed_in", "typed")
    assert TrailEntry.objects.filter(kind="custody_step").count() == 1
    assert stock.overview().totals["dice"]["in_store"] == 200
    assert found() == []
    assert list(faults()) == []


def test_a_preview_tells_of_the_breaches_and_stores_nothing(pit):
    take(pit, "receive", "A")
    before = CustodyEntry.objects.count(), TrailEntry.objects.count()
    step = Step("in_play", ["A", "B"], table="C1")

    warned = sorted((breach.code, breach.set_id) for breach in steps.preview(step, pit))

    assert warned == [("set_not_inspected", "A"), ("set_unknown", "B")]
    assert (CustodyEntry.objects.count(), TrailEntry.objects.count()) == before
    assert (found(), stock.find_set("A").place) == ([], "in_store")
    steps.record(step, pit)
    assert found() == warned


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (Step("lose", ["A"]), "The step is one of"),
        (Step("receive", [" "]), "Name from 1"),
        (Step("receive", ["A\0"]), "is not an id"),
        (Step("receive", ["A"], kind="tiles"), "dice or cards"),
        (Step("count", kind="dice"), "number of sets"),
        (Step("count", ["A"], kind="dice", count=1), "names no set"),
    ],
)
def test_a_step_that_makes_no_sense_is_refused(pit, step, words):
    with pytest.raises(RefusedError, match=words):
        steps.record(step, pit)


def test_who_may_record_and_when(cast, monkeypatch):
    clock = Clock(monkeypatch)
    for role in ("regulator", "admin"):
        with pytest.raises(PermissionDenied):
            take(cast[role], "receive", "A")
    with pytest.raises(RefusedError, match="not come yet"):
        take(cast["pit_boss"], "receive", "A", time=clock.now + timedelta(hours=1))
    assert not CustodyEntry.objects.exists()


def test_a_witness_confirms_on_the_spot_or_afterwards_and_once(cast, pit):
    witness = cast["surveillance"]
    steps.record(Step("receive", ["A"], kind="dice"), pit, witnessed_by=witness)
    step = take(pit, "issue", "A", witness="SURVEILLANCE").step
    assert witness_of("A") == ["signed_in", "typed"]
    assert list(log.awaiting_witness(witness)) == [step]

    with pytest.raises(PermissionDenied):
        witnessing.answer(step, cast["compliance"], agrees=True)
    assert witnessing.answer(step, witness, agrees=True) == witnessing.answer(step, witness, agrees=True)
    assert witness_of("A") == ["signed_in", "signed_in"]
    assert not log.awaiting_witness(witness)
    assert found() == []


def test_nobody_is_their_own_witness_under_either_of_their_names(pit):
    pit.staff = Staff.objects.create(code="P-4")
    pit.save()
    with pytest.raises(RefusedError, match="second person"):
        steps.record(Step("receive", ["A"]), pit, witnessed_by=pit)

    entry = take(pit, "receive", "A", witness="pit_boss")

    assert found() == [("witness_missing", "A")]
    with pytest.raises(PermissionDenied):
        witnessing.answer(entry.step, pit, agrees=True)


def test_a_denial_is_a_breach_that_outlasts_a_correction_and_a_confirmation_does_not(cast, pit):
    witness = cast["surveillance"]
    entry = take(pit, "receive", "A", witness="surveillance")
    witnessing.answer(entry.step, witness, agrees=False, note="I was off duty.")
    assert "denied" in Breach.objects.get().message

    again = steps.correct(entry, pit, "A note", Step("receive", ["A"], kind="dice", witness="surveillance", note="x"))
    assert (witness_of("A"), found()) == (["denied"], [("witness_missing", "A")])
    witnessing.answer(again, witness, agrees=True)
    assert (witness_of("A"), found()) == (["signed_in"], [])
    steps.correct(again.entries.get(), pit, "Cards", Step("receive", ["A"], kind="cards", witness="surveillance"))
    assert (witness_of("A"), found()) == (["typed"], [])


def test_corrections_of_corrections_leave_every_version_and_the_breachs_decision(cast, pit):
    officer = cast["compliance"]
    entry = take(pit, "receive", "A", witness="")
    breach = Breach.objects.get()
    deciding.decide(breach, officer, "confirmed", "Seen on video")

    struck = steps.correct(entry, officer, "Wrong set").entries.get()
    assert (found(), stock.find_set("A")) == ([], None)
    with pytest.raises(ConflictError, match="corrected already"):
        steps.correct(entry, officer, "Again")
    steps.correct(struck, officer, "It was right", Step("receive", ["A"], kind="dice", staff="pit_boss"))

    assert [line.stands for line in log.life_of("a")] == [False, False, True]
    assert Breach.objects.get(case__current=True, case__state="confirmed", case__waits=False) == breach
    assert [note.act for note in breach.notes.all()] == ["confirmed", "lost", "found_again"]
    assert list(faults()) == []


def test_a_breach_that_its_own_subject_removes_waits_for_someone_else(cast, pit, monkeypatch):
    clock = Clock(monkeypatch)
    began = put_in_play(pit, "A").time
    clock.move(hours=30)  # and no housekeeping has run

    take(pit, "withdraw", "A", time=began + timedelta(hours=8))

    assert found() == []
    (breach,) = breaches.waiting(cast["compliance"])
    assert (breach.code, breach.case.removed_by_named) == ("set_too_long_in_play", True)
    with pytest.raises(PermissionDenied, match="named"):
        deciding.decide(breach, pit, "dismissed", "I was late writing it")
    deciding.decide(breach, cast["compliance"], "dismissed", "The video agrees")
    assert not breaches.waiting(cast["compliance"])


def test_a_count_is_judged_again_when_an_earlier_entry_comes(pit, monkeypatch):
    clock = Clock(monkeypatch)
    first = take(pit, "receive", "A").time
    clock.move(days=1)
    count = take(pit, "count", count=2)
    assert found() == [("count_differs", "")]

    take(pit, "receive", "B", time=first)

    assert (found(), CustodyEntry.objects.get(pk=count.pk).stock_count.expected) == ([], 2)
    (due,) = stock.counts_due()
    assert (due.last, due.due.date().isoformat(), due.overdue) == (count.time, "2026-06-04", False)  # in UTC
    clock.move(days=100)
    assert stock.counts_due()[0].overdue
