"""A file that changes the past, and one that was misread."""

from datetime import timedelta

import pytest

from audit.core.errors import ConflictError
from audit.custody.selectors import log, stock, summary
from audit.custody.selectors.breaches import waiting
from audit.custody.selectors.coverage import Coverage
from audit.custody.services import deciding, files, steps
from audit.models import Breach, CustodyEntry, StockCount
from audit.operations.trail_check import faults
from tests.audit.custody.keeping import HEADER, START, as_file, found, take, whole_life
from tests.audit.jurisdictions.changing import change_to


@pytest.fixture
def send(cast, run_jobs):
    def send(content, **options):
        file = files.take_in("cage.csv", content, cast["pit_boss"], **options).file
        run_jobs()
        return log.files().get(pk=file.pk)

    return send


def test_a_breach_that_a_later_file_or_backdated_entry_removes_still_waits(cast, send, browser_of):
    played = [*whole_life("A")[:4], *whole_life("B")[:4]]
    send(as_file(*played, (28, "A", "withdraw")))
    edited = send(as_file(*played, (26, "A", "withdraw")))
    take(cast["recorder"], "withdraw", "B", staff="D-17", time=START + timedelta(hours=26))

    assert found() == []
    assert sorted(breach.set_id for breach in waiting(cast["compliance"])) == ["A", "B"]
    assert summary.summary(None, START.date(), START.date() + timedelta(days=2))["removed_by_entry"] == 2
    page = browser_of("compliance").get(f"/custody/files/{edited.pk}/")
    (removed,) = page.context["removed"]
    assert "None found" not in page.text
    assert removed.message in page.text
    assert 'value="dismissed"' in browser_of("compliance").get(removed.get_absolute_url()).text
    deciding.decide(removed, cast["compliance"], "dismissed", "The video shows 7:30")
    assert [breach.set_id for breach in waiting(cast["compliance"])] == ["B"]


def test_a_misread_file_is_struck_out_whole_and_sent_again(cast, send, run_jobs, browser_of):
    send(as_file(*whole_life("P")[:4]))
    rows = ["10:00,A,receive,D-17,W-1,dice,,,", "11:00,B,issue,D-17,W-1,dice,,,", "12:00,,count,D-17,W-1,dice,,1,"]
    content = (HEADER + "\n".join(f"03/02/2026 {row}" for row in rows)).replace("03/02", "02/06").encode()
    misread = send(content, date_order="dmy")
    steps.correct(
        CustodyEntry.objects.get(set_id="A"),
        cast["pit_boss"],
        "Other",
        steps.Step("receive", ["C"], kind="dice", witness="W-2"),
    )
    assert found() == [("set_too_long_in_play", "P"), ("set_unknown", "B")]

    browser_of("compliance").post(f"/custody/files/{misread.pk}/strike-out/", {"reason": "Month <first>"})
    assert stock.overview().checking == [misread]
    with pytest.raises(ConflictError, match="already"):
        files.strike_out(misread, cast["compliance"], "Twice")
    run_jobs()

    assert (found(), list(waiting(cast["compliance"])), StockCount.objects.count()) == ([], [], 0)
    assert set(log.standing().values_list("set_id", flat=True)) == {"P"}
    assert not Coverage().covers("dice", misread.first_time)
    assert "Month &lt;first&gt;" in browser_of("regulator").get(f"/custody/files/{misread.pk}/").text
    assert "Struck out with all of" in browser_of("regulator").get(f"/custody/log/{log.entries()[0].pk}/").text

    assert send(content, date_order="mdy").progress.added == 3
    assert Breach.objects.get(case__current=True).time.month == 2
    assert list(faults()) == []


def test_rows_that_an_overlapping_file_left_to_a_struck_one_can_be_sent_again(cast, send, run_jobs, browser_of):
    life = whole_life("A")
    first = send(as_file(*life[:3]))
    second = send(as_file(*life))
    files.strike_out(first, cast["surveillance"], "Wrong sheet")
    run_jobs()
    assert list(browser_of("pit_boss").get(f"/custody/files/{first.pk}/").context["leaning"]) == [second]
    again = send(as_file(*life))
    assert (again.progress.added, log.standing().count(), found()) == (3, 7, [])
    assert send(as_file(*life)) == again


def test_a_files_page_says_when_it_was_judged_under_an_earlier_jurisdiction(send, browser_of):
    file = send(as_file(*whole_life("A")))
    pit = browser_of("pit_boss")
    assert "in force now" not in pit.get(f"/custody/files/{file.pk}/").text
    change_to("maryland")
    page = pit.get(f"/custody/files/{file.pk}/").text
    assert "Its rows were not judged under Maryland" in page
    assert "Example" in page.partition("Judged under")[2]
    assert "The time between counts for cards is not set in the jurisdiction 'Maryland'." in stock.not_checked()
