"""Breaches that come with time, their review, and their evidence."""

import re
import zipfile
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, connection, transaction

from audit.alerts.services import add_rule
from audit.backups import tables
from audit.backups.archive import write_backup
from audit.core.errors import ConflictError, RefusedError
from audit.custody import models as custody_models
from audit.custody.selectors import breaches, stock
from audit.custody.services import deciding, files, holds, witnessing
from audit.models import (
    Breach,
    BreachCase,
    BreachNote,
    CustodyEntry,
    CustodyFile,
    CustodySet,
    CustodyStep,
    Hold,
    Judging,
    Notice,
    Witnessing,
)
from audit.operations.housekeeping import keep_house
from audit.operations.trail_check import faults
from tests.audit.custody.keeping import Clock, as_file, found, put_in_play, take

EVIDENCE = (CustodyFile, CustodyStep, CustodyEntry, Witnessing, Hold, Judging, Breach, BreachNote)


@pytest.fixture
def told(cast, settings):
    """Each reviewer has asked for e-mail. Gives who has had what."""
    settings.EMAIL_HOST = "mail.invalid"  # no job is run, so nothing is sent
    for role in ("pit_boss", "surveillance", "compliance"):
        cast[role].email = f"{role}@casino.invalid"
        cast[role].save()
        add_rule(cast["compliance"], account=cast[role], severity="high" if role == "compliance" else "low")
    return lambda: sorted(Notice.objects.values_list("account__username", "subject"))


def test_a_breach_of_time_appears_once_and_is_told_to_those_who_may_decide_it(cast, told, monkeypatch):
    clock = Clock(monkeypatch)
    began = put_in_play(cast["pit_boss"], "A", "B").time
    clock.move(hours=24)
    keep_house()
    assert found() == []

    clock.move(seconds=1)
    keep_house()
    keep_house()
    take(cast["pit_boss"], "withdraw", "A")

    assert found() == [("set_too_long_in_play", "A"), ("set_too_long_in_play", "B")]
    assert set(Breach.objects.values_list("time", "basis")) == {(began + timedelta(hours=24), "assumed")}
    assert told() == [("surveillance", "Custody of dice and cards: 2 to review")]
    assert not CustodySet.objects.exclude(next_due=None)


def test_all_who_oversee_hear_that_a_held_set_was_moved_and_its_holder_that_it_was_released(cast, told):
    take(cast["pit_boss"], "receive", "A")
    holds.hold(["A"], cast["surveillance"], "Chipped")
    take(cast["pit_boss"], "cancel", "A")
    holds.end_hold("A", cast["compliance"], "It is gone")
    assert sorted(told()) == [
        ("compliance", "1 set moved while on hold"),
        ("surveillance", "1 set moved while on hold"),
        ("surveillance", "The hold on 1 set has ended"),
    ]


def test_a_figure_that_is_not_set_is_said_to_be_not_checked(cast, settings, monkeypatch):
    settings.JURISDICTION = "michigan"
    clock = Clock(monkeypatch)
    put_in_play(cast["pit_boss"], "A")
    clock.move(days=400)
    keep_house()
    overview = stock.overview()
    assert found() == []
    assert "The time in play for dice is not set in the jurisdiction 'Michigan'." in overview.not_checked
    assert [(count.due, count.overdue) for count in overview.counts_due] == [(None, False)]


def test_deciding_one_and_many(cast):
    pit, officer = cast["pit_boss"], cast["compliance"]
    take(pit, "receive", "A", witness="")
    take(pit, "receive", "B", "C", staff="D-17", witness="")
    own, first, second = Breach.objects.order_by("set_key")

    with pytest.raises(RefusedError, match="reason"):
        deciding.decide(first, pit, "dismissed", " ")
    with pytest.raises(PermissionDenied):
        deciding.decide(first, cast["regulator"], "confirmed", "Seen")
    dismissal = deciding.decide(first, pit, "dismissed", "The paper has a witness")
    with pytest.raises(ConflictError, match="decided this first"):
        deciding.decide(first, officer, "confirmed", "It has none")
    assert deciding.decide(first, officer, "confirmed", "It has none", dismissal.pk).supersedes == dismissal
    done, left = deciding.decide_many([own, first, second], pit, "confirmed", "Seen")
    deciding.comment(first, officer, "Spoke to D-17")

    assert (done, [reason.split(",")[0] for reason in left]) == (
        1,
        ["You are named in this breach", "It already has a decision."],
    )
    assert list(breaches.waiting(officer)) == [own]
    assert [note.act for note in breaches.notes_of(cast["regulator"], first)] == ["dismissed", "confirmed"]
    assert not breaches.visible_breaches(cast["recorder"])


@pytest.fixture
def one_of_each(cast, run_jobs):
    files.take_in("custody.csv", as_file((0, "A", "receive", {"witness": "surveillance"})), cast["pit_boss"])
    run_jobs()
    entry = CustodyEntry.objects.get()
    witnessing.answer(entry.step, cast["surveillance"], agrees=False, note="Not me", entry=entry)
    deciding.decide(Breach.objects.get(), cast["compliance"], "confirmed", "Seen")
    holds.hold(["A"], cast["compliance"], "Who brought it?")
    assert list(faults()) == []


def lift_the_guards():
    """As the database's owner could. It lasts until the test's transaction is undone."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL session_replication_role = replica")
            return
        for model in EVIDENCE:
            cursor.execute(f"DROP TRIGGER {model._meta.db_table}_no_update")
            cursor.execute(f"DROP TRIGGER {model._meta.db_table}_no_delete")


def test_the_database_refuses_to_change_any_of_it(one_of_each):
    for model in EVIDENCE:
        with pytest.raises(IntegrityError), transaction.atomic():
            model.objects.update(created="2020-01-01T00:00Z")


def test_a_backup_brings_all_of_it_back(one_of_each, tmp_path):
    """Its tables are emptied and filled from the backup, as in a restore. The journeys restore a whole site."""
    path = tmp_path / "backup.zip"
    manifest = write_backup(path)
    models = [getattr(custody_models, name) for name in custody_models.__all__ if name != "Known"]
    before = [list(model.objects.order_by("pk").values()) for model in models]
    lift_the_guards()
    with zipfile.ZipFile(path) as archive, connection.cursor() as cursor:
        for model in models:
            table = model._meta.db_table
            assert manifest["tables"][table]["rows"] == model.objects.count()
            cursor.execute(f"DELETE FROM {table}")
            with archive.open(f"tables/{table}") as part:
                tables.load(model, part)

    assert [list(model.objects.order_by("pk").values()) for model in models] == before
    assert list(faults()) == []


def test_the_trails_check_sees_what_was_changed_behind_its_back(one_of_each):
    lift_the_guards()
    CustodyEntry.objects.filter(event="receive").update(witness="W-1")
    Breach.objects.update(staff="")
    BreachCase.objects.update(current=False)
    CustodySet.objects.update(on_hold=False)

    assert [re.sub(r"\d+", "N", fault) for fault in faults()] == [
        "Custody step N, or something in it, has been changed (entry N).",
        "Judging N, or something in it, has been changed (entry N).",
        "Breach N is not in the state that its notes give.",
        "The set a is not where the custody log has it.",
    ]
