"""Recording steps on their pages, with no JavaScript."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from audit.custody.pages.wording import STEP_PAGES
from audit.custody.selectors.stock import find_set
from audit.custody.services.judging import judge_what_is_due
from audit.models import CustodyEntry, CustodyFile, Table
from tests.audit.custody.keeping import Clock, as_file, found, put_in_play, take, whole_life


@pytest.fixture
def pit(browser_of):
    return browser_of("pit_boss")


def send(browser, event, sets="", **typed):
    return browser.post(f"/custody/step/?event={event}", {"sets": sets, "kind": "dice", "witness": "W-1"} | typed)


def anyway(warned):
    return re.search(r'name="anyway" value="(\w+)"', warned.text)[1]


def test_each_step_offers_the_next_with_the_same_sets(pit):
    reply = send(pit, "receive", " S-1\r\ns-1\r\n\r\nS/2 & co\tS-1\r\n")
    for event in ("issue", "inspect", "in_play", "withdraw", "collect", "cancel"):
        offered = re.search(r'href="([^"]+)" ?> Next', pit.get(reply.url).text)[1].replace("&amp;", "&")
        assert f"event={event}&" in offered
        form = pit.get(offered).context["form"]
        assert form["sets"].value() == "S-1\nS/2 & co\n"
        reply = send(pit, event, form["sets"].value(), table="C1" if event == "issue" else form.initial["table"])
    assert found() == []
    assert (find_set("S/2 & co").place, find_set("S-1").table) == ("cancelled", "C1")
    assert set(CustodyEntry.objects.values_list("staff", "staff_known")) == {("pit_boss", "signed_in")}
    assert CustodyEntry.objects.count() == 14


def test_enter_can_press_only_a_disabled_button(pit):
    for event in STEP_PAGES:
        form = pit.get("/custody/step/", {"event": event}).text.partition("data-scanned")[2]
        assert re.search("<button[^>]*>", form)[0] == "<button disabled hidden>"
        assert form.count("autofocus") == 1


@pytest.mark.parametrize("role", ["pit_boss", "recorder"])
def test_a_breach_is_warned_of_and_then_recorded_as_it_happened(browser_of, role):
    browser = browser_of(role)
    warned = send(browser, "issue", "S-404")
    assert "Was it mistyped?" in warned.text
    assert not CustodyEntry.objects.exists()

    # Agreeing to one warning does not agree to another.
    assert "witness missing" in send(browser, "issue", "S-404", witness="", anyway=anyway(warned)).text
    assert not CustodyEntry.objects.exists()
    assert send(browser, "issue", "S-404", anyway=anyway(warned)).status_code == 302
    assert found() == [("set_unknown", "S-404")]


@pytest.mark.parametrize(
    ("event", "typed", "warning"),
    [
        ("receive", {"sets": "S-1"}, "Now in store, by the log: S-1."),
        ("issue", {"sets": "S-3"}, "Now in play, by the log: S-3."),
        ("issue", {"sets": "S-2"}, "Set S-2 was issued while it was on hold for examination."),
        ("issue", {"sets": "S-1", "witness": "s-3"}, "s-3 is a set, and is given as the witness."),
        ("issue", {"sets": "S-1", "table": "C11"}, "C11 is not one of the floor&#x27;s tables."),
    ],
)
def test_a_slip_that_is_no_breach_is_warned_of(cast, pit, event, typed, warning):
    Table.objects.create(code="C1")
    take(cast["pit_boss"], "receive", "S-1", "S-2")
    take(cast["pit_boss"], "hold", "S-2")
    put_in_play(cast["pit_boss"], "S-3")
    assert warning in send(pit, event, **typed).text


def test_a_count_is_blind_so_its_first_figure_is_recorded(cast, pit):
    take(cast["pit_boss"], "receive", *(f"S-{letter}" for letter in "abcdefghijklmnopq"))
    blank = pit.get("/custody/step/?event=count")
    assert not re.search(r"\b17\b", re.sub("<[^>]*>", " ", blank.text))
    assert len({anyway(send(pit, "count", count=count, witness="S-a")) for count in (15, 17)}) == 1

    recorded = pit.get(send(pit, "count", count=15).url)
    assert "recorded, and differs" in recorded.text
    assert "Count again</a>" in recorded.text
    send(pit, "count", count=17)
    assert found() == [("count_differs", "")]


def test_a_used_set_that_is_returned_says_so_and_keeps_its_clock(cast, pit):
    put_in_play(cast["pit_boss"], "S-1")
    for event in ("withdraw", "collect", "return"):
        take(cast["pit_boss"], event, "S-1")
    for address in ("/custody/stock/?place=in_store", "/custody/set/?set=S-1"):
        page = pit.get(address)
        assert re.search("Used: not for play.*left to cancel.{,200}Assumed", page.text)
    assert list(page.context["next_steps"]) == ["collect", "cancel"]
    assert "Used already" in send(pit, "issue", "S-1").text


def test_a_refused_step_keeps_what_was_scanned(pit):
    refused = send(pit, "receive", "S-1\nS-2", time="2099-01-01T10:00")
    assert "has not come yet" in refused.text
    assert "S-1 S-2</textarea>" in refused.text
    assert "is not an id" in send(pit, "receive", "S" * 500).text
    assert "Split them" in send(pit, "receive", "\n".join(map(str, range(1001)))).text
    assert not CustodyEntry.objects.exists()


def test_time_left_is_shown_until_it_runs_out_and_never_without_a_limit(cast, browser_of, monkeypatch, settings):
    settings.JURISDICTION = "maryland"
    clock = Clock(monkeypatch)
    put_in_play(cast["pit_boss"], "S-1")
    take(cast["pit_boss"], "receive", "C-1", kind="cards")
    take(cast["pit_boss"], "collect", "C-1", kind="cards")

    def page(address):
        return browser_of("pit_boss").get(address).text.replace("\xa0", " ")

    assert "Limit not set: not checked" in page("/custody/stock/?place=collected")
    assert "left to withdraw" not in page("/today/")
    clock.move(hours=21)
    assert "3 hours left" in page("/custody/")
    assert re.search("at C1.{,100}left to withdraw.{,200}Assumed", page("/today/"))
    clock.move(hours=4)
    assert "Was due" in page("/custody/")
    judge_what_is_due()
    assert "Its time has run out" in page("/custody/")
    assert "1</b> open breach" in page("/today/")


def test_a_correction_is_a_new_entry_and_the_old_one_stays_in_sight(cast, pit):
    take(cast["pit_boss"], "receive", "S-1")
    slip = take(cast["surveillance"], "issue", "S-11")
    form = pit.get(f"/custody/log/{slip.pk}/").context["form"]
    typed = {field.name: field.value() or "" for field in form} | {"set": "S-1"}
    address = f"/custody/log/{slip.pk}/correct/"
    assert "This field is required" in pit.post(address, typed).text

    page = pit.post(address, typed | {"reason": "Scanned <twice>"}, follow=True)
    assert "Since corrected" in page.text
    assert "Scanned &lt;twice&gt;" in page.text
    corrected = page.context["entry"]
    assert (corrected.staff, corrected.time, found()) == ("surveillance", slip.time, [])
    assert "corrected already" in pit.post(address, typed | {"reason": "Again"}).text

    pit.post(f"/custody/log/{corrected.pk}/correct/", {"strike_out": "yes", "reason": "Never issued"})
    assert find_set("S-1").place == "in_store"
    assert pit.get("/custody/log/?only=corrections").context["page"].paginator.count == 2


def test_a_file_is_refused_with_its_lines_or_taken_once(pit, run_jobs):
    def upload(content):
        return pit.post("/custody/files/upload/", {"file": SimpleUploadedFile("cage.csv", content)}, follow=True)

    good = as_file(*whole_life("S-1"), (9, "S-2", "issue"))
    refused = upload(good.replace(b"inspect", b"polish"))
    assert [(problem.line, problem.column) for problem in refused.context["problems"]] == [(4, "event")]
    assert not CustodyFile.objects.exists()

    assert "Not known yet" in upload(good).text
    assert "is not fully checked" in pit.get("/custody/").text
    run_jobs()
    again = upload(good)
    assert "sent before" in again.text
    assert "1 found with it" in again.text
    assert pit.get("/custody/set/?set=s-1").text.count("Only imported") == 14


def test_the_log_is_filtered_and_a_filter_that_cannot_be_read_matches_nothing(cast, pit):
    put_in_play(cast["pit_boss"], "S-1", "S-2")

    def matching(**asked):
        return len(pit.get("/custody/log/", asked).context["lines"])

    assert [matching(), matching(set="s-1"), matching(event="issue"), matching(table="c1")] == [8, 4, 2, 2]
    assert [matching(staff="w-1"), matching(last_day="2020-01-01"), matching(first_day="soon")] == [8, 0, 0]
    assert pit.get("/custody/log/?set=S-2&export=csv").getvalue().count(b"S-2") == 4
    assert pit.get("/custody/files/?blank").getvalue().startswith(b"PK")


def test_no_page_asks_more_of_the_database_for_more_rows(cast, pit, django_assert_max_num_queries):
    put_in_play(cast["surveillance"], *(f"S-{number}" for number in range(30)))
    unwitnessed = take(cast["surveillance"], "issue", *(f"X-{number}" for number in range(30)), witness="pit_boss")
    for page in ("", "stock/", "log/", "breaches/", "witness/", f"steps/{unwitnessed.step_id}/"):
        with django_assert_max_num_queries(40 if page == "" else 25):
            assert pit.get(f"/custody/{page}").status_code == 200


def test_a_set_that_is_left_lying_comes_to_be_not_checked_by_time_alone(cast, monkeypatch):
    clock = Clock(monkeypatch)
    put_in_play(cast["pit_boss"], "S-1")
    for event, set_id in (("withdraw", "S-1"), ("receive", "S-2"), ("issue", "S-2")):
        take(cast["pit_boss"], event, set_id)
    judge_what_is_due()
    assert (find_set("S-1").not_checked, find_set("S-2").not_checked) == ("", "")
    clock.move(days=9)
    judge_what_is_due()
    assert "never collected" in find_set("S-1").not_checked
    assert "neither put in play nor returned" in find_set("S-2").not_checked


def test_a_date_with_no_time_is_shown_with_none(pit, run_jobs):
    content = b"time,set,event,staff,witness\n2026-03-02,S-1,receive,D-17,W-1\n"
    pit.post("/custody/files/upload/", {"file": SimpleUploadedFile("cage.csv", content)})
    run_jobs()
    page = pit.get("/custody/set/?set=S-1").text
    assert "no time given" in page
    assert "00:00" not in page
