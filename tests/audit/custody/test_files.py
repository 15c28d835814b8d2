"""Custody logs that come as files."""

import csv
import io

import pytest

import games
from audit.core import jobs
from audit.core.casino import casino
from audit.core.errors import ConflictError
from audit.custody.selectors import log, stock, summary
from audit.custody.selectors.export import rows_to_export
from audit.custody.services import files, holds, steps
from audit.custody.services.judging import judge_what_is_due
from audit.models import Breach, CustodyEntry, CustodyFile, CustodySet, Job, NamedSet, Stay, TrailEntry
from audit.operations.trail_check import faults
from compliance.sample_data.floor import upload
from compliance.sample_data.staging import Stage
from games.custody import gaps
from games.custody.breaches import CODES
from games.custody.checking import check_log
from games.custody.reading import read_custody_log
from games.custody.rules import Rules
from games.custody.sample import sample_log
from games.custody.writing import write_custody_log
from games.jurisdictions.library import shipped
from games.problems import InputError
from tests.audit.custody.keeping import HEADER, START, Clock, as_file, found, take, whole_life


@pytest.fixture
def send(cast, run_jobs):
    def send(content, **options):
        file = files.take_in("custody.csv", content, cast["pit_boss"], **options).file
        run_jobs()
        return log.files().get(pk=file.pk).progress

    return send


def test_a_bad_file_is_refused_with_its_lines_and_changes_nothing(send):
    before = TrailEntry.objects.count()
    for bad in ((3, "A", "mislay"), (24 * 365 * 40, "A", "issue")):
        with pytest.raises(InputError) as refusal:
            send(as_file((0, "A", "receive"), bad))
        assert [problem.line for problem in refusal.value.problems] == [3]
    assert (CustodyFile.objects.count(), Job.objects.count(), TrailEntry.objects.count()) == (0, 0, before)


def test_no_row_is_added_twice_and_a_corrected_one_does_not_come_back(cast, send):
    life = whole_life("A")
    first = as_file(*life[:5])
    send(first)
    assert not files.take_in("again.csv", first, cast["recorder"]).is_new
    steps.correct(CustodyEntry.objects.get(event="withdraw"), cast["pit_boss"], "It never was")

    progress = send(as_file((2, "a", "inspect", {"witness": "W-9"}), *life[3:]))

    assert (progress.state, progress.added, progress.repeated, progress.differing) == ("checked", 2, 3, [2])
    standing = [line.entry.event for line in log.life_of("A") if line.stands]
    assert standing == ["receive", "issue", "inspect", "in_play", "collect", "cancel"]
    assert bytes(CustodyFile.objects.earliest("id").content) == first


def test_a_row_that_a_file_has_twice_is_kept_twice_and_once_only(send):
    twice = [(0, "A", "receive")] * 2
    assert send(as_file(*twice)).added == 2
    assert send(as_file(*twice, (1, "A", "issue"))).added == 1


def test_the_same_bytes_read_another_way_are_not_passed_over_in_silence(send):
    content = (HEADER + "03/04/2026 10:00,A,receive,D-17,W-1,dice,,,\n").encode()
    send(content, date_order="dmy")
    with pytest.raises(ConflictError, match="date order"):
        send(content, date_order="mdy")


def test_earlier_rows_may_come_later(send):
    life = whole_life("A")
    send(as_file(*reversed(life[3:])))
    assert found() == [("set_unknown", "A")]
    send(as_file(*life[:3]))
    assert (found(), Breach.objects.get().case.current) == ([], False)


def test_a_files_sets_are_timed_only_as_far_as_the_log_goes(cast, send):
    send(as_file(*whole_life("A")[:4], *whole_life("B")[:4]))
    holds.hold(["B"], cast["surveillance"], "Chipped")
    judge_what_is_due()
    assert found() == []
    assert "2 sets from a file" in stock.overview().not_checked[-1]

    send(as_file((5, "B", "withdraw"), (40, "C", "receive")))

    assert found() == [("set_too_long_in_play", "A")]


@pytest.mark.parametrize("dies_in", ["_store_lot", "judge_sets", "judge_counts_since"])
def test_a_file_outlives_a_kill_and_never_looks_whole_or_clean_meanwhile(cast, run_jobs, monkeypatch, dies_in):
    monkeypatch.setattr(files, "ROWS_IN_A_STEP", 4)
    monkeypatch.setattr(files, "SETS_IN_A_LOT", 1)
    rows = [row for number in range(12) for row in whole_life(f"S{number}", number)[:2]]
    rows += [(20 + number, f"K{number}", "receive") for number in range(12)]
    works = getattr(files, dies_in)
    lives_left = [None] * {"_store_lot": 6, "judge_sets": 1, "judge_counts_since": 0}[dies_in]

    def dying(*arguments):
        if not lives_left:
            raise SystemExit
        lives_left.pop()
        return works(*arguments)

    file = files.take_in("custody.csv", as_file(*rows, (50, "", "count", {"count": 11})), cast["pit_boss"]).file
    monkeypatch.setattr(files, dies_in, dying)
    with pytest.raises(SystemExit):
        run_jobs()
    monkeypatch.setattr(files, dies_in, works)

    assert CustodyEntry.objects.exists()
    assert log.entries().count() == (0 if dies_in == "_store_lot" else 37)
    assert stock.overview().checking == [file]
    assert not summary.summary(None, START.date(), START.date())["complete"]
    take(cast["pit_boss"], "count", count=0 if dies_in == "_store_lot" else 12)
    assert not Breach.objects.exists()  # no count is held against half of the sets

    Job.objects.update(due=START)
    jobs.take_back_the_dead()
    run_jobs()

    assert (log.entries().count(), stock.overview().checking) == (38, [])
    assert stock.overview().totals["dice"]["in_store"] == 12
    assert found() == [("count_differs", "")] * (2 if dies_in == "_store_lot" else 1)
    assert list(faults()) == []


def test_a_file_that_was_given_up_says_so_and_goes_on_when_it_is_sent_again(send, monkeypatch):
    content = as_file(*whole_life("A"))
    with monkeypatch.context() as patch:
        patch.setattr(files, "judge_sets", lambda *_: 1 / 0)
        assert "internal error" in send(content).failure
    assert stock.overview().checking
    progress = send(content)
    assert (progress.state, progress.failure, stock.find_set("A").place) == ("checked", "", "cancelled")


def test_the_back_office_finds_what_the_command_finds(send):
    planted = [code for code in CODES if code != "set_not_in_play"]
    entries = sample_log(tables=2, days=12, start=START, planted=planted).entries
    text = io.StringIO()
    write_custody_log(entries, text)

    send(text.getvalue().encode())

    example = shipped("example")
    by_command = check_log(entries, Rules(lambda _: example, casino().zone)).breaches
    assert sorted(code for code, _ in found()) == sorted(planted)
    assert found() == sorted((breach.code, breach.set_id) for breach in by_command)
    assert TrailEntry.objects.filter(kind__in=("custody_step", "judging")).count() < 10


def test_a_date_alone_stays_one_through_a_correction_and_an_export(cast, send):
    events = ("receive", "issue", "inspect", "in_play")
    rows = [f"2026-03-02,A,{event},D-17,W-1,dice,C1,," for event in events]
    send((HEADER + "\n".join([*rows, "2026-03-03 20:00,A,withdraw,D-17,,,,,"])).encode())
    in_play = CustodyEntry.objects.get(event="in_play")
    steps.correct(in_play, cast["compliance"], "Misread", steps.Step("in_play", ["A"], table="C2"))
    assert (found(), stock.find_set("A").not_checked) == ([], gaps.TIMES_MISSING["set_too_long_in_play"].reason)
    assert Stay.objects.get().is_rough

    out = io.StringIO()
    csv.writer(out).writerows(rows_to_export(log.standing()))
    read_back = read_custody_log(out.getvalue().encode())
    assert [entry.time_known for entry in read_back.entries] == ["day", "day", "day", "day", ""]
    assert "date with no time" in "".join(read_back.remarks)
    assert "not read" not in "".join(read_back.remarks)


def test_the_demos_log_to_try_agrees_with_its_custody_log_at_every_start(cast, run_jobs, monkeypatch, tmp_path):
    clock = Clock(monkeypatch)
    stage = Stage()
    stage.write_log_to_try(tmp_path)
    clock.move(hours=1)
    stage.write_log_to_try(tmp_path)
    path = stage.write_log_to_try(tmp_path)
    upload(games.read_log(path.read_bytes()), path.name)
    run_jobs()
    assert (found(), list(NamedSet.objects.values_list("not_checked", flat=True))) == ([], [""])
    assert set(CustodySet.objects.values_list("place", flat=True)) == {"cancelled"}
