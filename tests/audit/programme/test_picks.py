from collections import Counter
from datetime import UTC, date, datetime, timedelta
from html import unescape
from re import search

import pytest
from django.db import DatabaseError, transaction
from django.template.loader import render_to_string
from django.utils import timezone

from audit.core import calendar
from audit.core.casino import settings_held
from audit.core.errors import RefusedError
from audit.core.services.confidentiality import set_confidential
from audit.models import Draw, Pick, PickSkip, Session, Staff, Table, TrailEntry
from audit.programme.drawing_lots import draw_lots
from audit.programme.selectors.pick_pool import pool_for
from audit.programme.selectors.picks import gives_the_same_again, picks_between, visible_picks
from audit.programme.services import picks
from audit.programme.services.quotas import change_quota, end_quota, set_quota
from tests.logs import log

NOW = datetime(2026, 3, 18, 12, tzinfo=UTC)
MARCH = (date(2026, 3, 1), date(2026, 3, 31))
MINUTE = timedelta(minutes=1)
DAY = timedelta(days=1)


class Floor:
    def __init__(self, cast, checked, monkeypatch):
        self.cast = cast
        self.checked = checked
        self.now = NOW
        monkeypatch.setattr(timezone, "now", lambda: self.now)
        for number in (1, 2):
            Table.objects.create(code=f"CR-{number}", game="craps")
            Staff.objects.create(code=f"D-{number}", name=f"Sample Dealer {number}")

    def quota(self, per, audits=1, minutes=20, every="month"):
        figures = {"audits": audits, "least_minutes": minutes, "starts": date(2026, 2, 1)}
        return set_quota(self.cast["compliance"], per=per, every=every, **figures)

    def draw(self, most=50, to="recorder", seed="seed"):
        with settings_held():  # as in a request; otherwise each date costs a query
            return picks.make_draw(self.cast["compliance"], to=self.cast[to], most=most, seed=seed, now=self.now)

    def pick(self, per="table", **options):
        self.quota(per)
        return self.draw(most=1, **options).picks.get()

    def state(self, pick, role="compliance"):
        return visible_picks(self.cast[role]).get(pk=pick.pk).state

    def play(self, table, starts, minutes, dealer="D-9"):
        ends = starts + minutes * MINUTE
        opening = f"open table={table} time={starts.isoformat()}; crew {dealer} A"
        return self.checked(log(f"{opening}; bet A field 5; roll 3 4; take A field; close time={ends.isoformat()}"))


@pytest.fixture
def floor(cast, checked, monkeypatch):
    return Floor(cast, checked, monkeypatch)


@pytest.mark.parametrize("video_days", [1, 3, 7])
def test_picks_lie_in_the_past_the_period_the_shift_and_the_videos_life(floor, settings, video_days):
    settings.VIDEO_DAYS = video_days
    floor.now = datetime(2026, 3, 2, 23, 7, tzinfo=UTC)  # February may still be on video
    for per in ("dealer", "table", "shift"):
        floor.quota(per, audits=2)
    draw = floor.draw()
    drawn = list(visible_picks(floor.cast["compliance"]))
    assert {pick.quota.per for pick in drawn} == {"dealer", "table", "shift"}
    assert {pick.first_day.month for pick in drawn} == ({2, 3} if video_days == 7 else {3})
    for pick in drawn:
        assert pick.ends <= floor.now
        assert pick.first_day <= pick.day <= pick.last_day
        assert pick.shift in ("", calendar.day_and_shift(pick.starts)[1])
        assert calendar.today() <= pick.due
        assert calendar.start_of(pick.due + timedelta(days=1)) <= pick.starts + timedelta(days=video_days)
    assert gives_the_same_again(draw)


def test_no_table_or_hour_is_favoured(floor, cast):
    floor.quota("table")
    pool = pool_for(cast["compliance"], NOW)
    lots = [draw_lots(pool, str(seed), 1)[0] for seed in range(400)]
    assert min(Counter(lot.table for lot in lots).values()) > 160
    assert len({lot.starts.hour for lot in lots}) == 24


def test_time_that_is_on_record_is_not_drawn(floor):
    floor.quota("table", audits=9)
    session = floor.play("CR-1", NOW - timedelta(days=6), 5 * 24 * 60)
    assert min(pick.starts for pick in floor.draw().picks.filter(table=session.table)) >= session.ended


def test_drawing_again_replaces_nothing_even_after_the_quota_is_changed(floor, cast):
    quota = floor.quota("table")
    floor.draw(most=1)
    floor.draw()
    assert sorted(Pick.objects.values_list("table__code", flat=True)) == ["CR-1", "CR-2"]
    change_quota(quota, cast["compliance"], at_once=True, reason="Longer", audits=1, least_minutes=30)
    floor.now += timedelta(days=5)  # overdue picks hold their place too
    with pytest.raises(RefusedError, match="nothing to draw"):
        floor.draw()
    assert TrailEntry.objects.filter(kind="draw").count() == 2
    for model in (Draw, Pick):
        with pytest.raises(DatabaseError), transaction.atomic():
            model.objects.update(created=NOW)


def test_a_skip_needs_a_reason_acts_once_and_makes_the_audit_needed_again(floor, api_of):
    pick = floor.pick()
    floor.draw()
    api = api_of("recorder")
    replies = [api.post(f"/api/v1/picks/{pick.pk}/skip/", {"reason": reason}) for reason in (" ", "Closed", "Again")]
    assert [reply.status_code for reply in replies] == [400, 200, 409]
    assert (replies[1].json()["state"], PickSkip.objects.get().reason) == ("skipped", "Closed")
    assert floor.draw().picks.get().table == pick.table
    assert picks_between(None, *MARCH) == (3, 0, 1, 2, 0)


def test_a_pick_opens_the_recorder_filled_in_and_blind_and_the_recording_completes_it(floor, browser_of, run_jobs):
    pick = floor.pick()
    browser = browser_of("recorder")
    link = search(r'href="(/record/\?[^"]+)"', browser.get(pick.get_absolute_url()).text)[1]
    form = browser.get(unescape(link)).context["form"]
    filled_in = {field.name: field.value() or "" for field in form}
    browser.post(f"{browser.post('/record/', filled_in).url}discard/", {"reason": "The wrong camera"})
    assert floor.state(pick, "recorder") == "open"
    assert "The wrong camera" in browser_of("compliance").get(pick.get_absolute_url()).text
    recording = browser.post("/record/", filled_in).url
    assert "blind" in browser.get(recording).text
    for seconds, text in ((5, "3f5"), (1200, "34"), (1205, "take"), (1206, "end")):
        browser.post(f"{recording}enter/", {"key": seconds, "text": text, "seconds": seconds})
    assert "until it has been checked" in browser.get(pick.get_absolute_url()).text
    run_jobs()
    assert floor.state(pick, "recorder") == "done"
    assert "Recorded blind." in browser_of("compliance").get(Session.objects.get().get_absolute_url()).text
    with pytest.raises(RefusedError, match="done already"):
        picks.skip(pick, floor.cast["compliance"], reason="Too late")


@pytest.mark.parametrize(
    ("same_table", "late", "minutes", "state"),
    [
        (True, -30, 60, "done"),
        (True, 10, 20, "done"),
        (True, 11, 60, "open"),
        (True, 5, 19, "open"),
        (True, -30, 45, "open"),
        (False, 0, 60, "open"),
    ],
)
def test_an_upload_completes_the_pick_that_it_covers(floor, same_table, late, minutes, state):
    pick = floor.pick()
    floor.play(pick.table.code if same_table else "CR-7", pick.starts + late * MINUTE, minutes)
    assert floor.state(pick) == state


def test_a_dealers_pick_takes_a_new_audit_of_them_at_any_table_within_a_day(floor):
    pick = floor.pick("dealer")
    assert pick.table is None
    floor.play("CR-1", pick.starts + 60 * MINUTE, 30)
    floor.play("CR-1", pick.starts + 25 * 60 * MINUTE, 30, pick.dealer.code)
    assert floor.state(pick) == "open"
    floor.play("CR-2", pick.starts + 120 * MINUTE, 30, pick.dealer.code)
    assert floor.state(pick) == "done"


def test_a_confidential_session_completes_a_pick_only_for_those_who_may_know(floor, cast):
    pick = floor.pick()
    set_confidential(floor.play(pick.table.code, pick.starts, 20), cast["surveillance"], confidential=True)
    assert (floor.state(pick), floor.state(pick, "recorder")) == ("done", "open")
    assert picks_between(cast["pit_boss"], *MARCH) == (0, 0, 0, 0, 0)


def test_it_is_never_assigned_to_the_pit_or_a_dealer_or_beyond_the_video(floor, cast, api_of):
    pick = floor.pick()
    cast["surveillance"].staff = Staff.objects.first()
    cast["surveillance"].save()
    api = api_of("compliance")

    def assign(to, due):
        return api.post(f"/api/v1/picks/{pick.pk}/assign/", {"to": to, "due": due}).status_code

    assert [assign(to, pick.last_due) for to in ("pit_boss", "surveillance", "regulator")] == [400] * 3
    assert [assign("compliance", due) for due in (pick.last_due + DAY, calendar.today() - DAY)] == [400] * 2
    assert [assign("compliance", pick.last_due) for _ in range(2)] == [200, 400]
    assert not visible_picks(cast["recorder"]).exists()


def test_overdue_picks_show_on_today_and_the_pit_sees_no_change_anywhere(floor, browser_of):
    floor.quota("table")
    floor.now += timedelta(days=5)
    pit = browser_of("pit_boss")

    def seen_by_the_pit():
        pages = [pit.get(address).text for address in ("/today/", "/plan/", "/record/", "/reports/verifying/")]
        return [[word for word in page.split() if not word.startswith("value=")] for page in pages]

    before = seen_by_the_pit()
    floor.now = NOW
    draw = floor.draw()
    floor.now += timedelta(days=5)
    assert seen_by_the_pit() == before
    officer = browser_of("surveillance")
    assert "2</b> overdue picks" in officer.get("/today/").text
    assert "it gives these picks" in officer.get(draw.get_absolute_url()).text


@pytest.mark.parametrize("at_a_time", [1, 50])
@pytest.mark.parametrize("per", ["table", "dealer", "shift"])
def test_a_pick_counts_for_every_quota_of_its_subject_that_it_meets(floor, per, at_a_time):
    floor.quota(per, audits=2, minutes=5)
    floor.quota(per, audits=1, minutes=30)
    floor.quota(per, audits=2, minutes=0, every="quarter")
    with settings_held():
        while pool_for(floor.cast["compliance"], NOW).needs:
            assert gives_the_same_again(floor.draw(most=at_a_time, seed=str(Draw.objects.count())))
    lengths = Counter(Pick.objects.values_list("table" if per == "table" else per, "minutes"))
    subjects = len(calendar.shifts()) if per == "shift" else 2
    assert set(lengths.values()) == {1}
    assert Counter(minutes for _, minutes in lengths) == {5: subjects, 30: subjects}


def test_a_waiting_pick_does_not_count_for_a_quota_that_it_is_too_short_for(floor):
    floor.quota("table", minutes=5)
    floor.draw()
    floor.quota("table", minutes=30)
    assert [pick.minutes for pick in floor.draw().picks.all()] == [30, 30]


@pytest.mark.parametrize("changed_first", [False, True])
def test_ending_a_quota_withdraws_the_picks_that_wait(floor, cast, browser_of, changed_first):
    officer = cast["compliance"]
    quota = floor.quota("table", audits=2)
    done, skipped, waiting, _ = floor.draw().picks.all()
    floor.play(done.table.code, done.starts, 20)
    picks.skip(skipped, officer, reason="Closed")
    if changed_first:
        quota = change_quota(quota, officer, at_once=True, reason="More", audits=3, least_minutes=20)
        assert floor.state(waiting) == "open"
    end_quota(quota, officer, at_once=True, reason="Set by mistake")
    floor.quota("table", audits=7)
    floor.now += 5 * DAY

    counts = picks_between(None, *MARCH)
    assert counts._asdict() == {"drawn": 4, "done": 1, "skipped": 1, "waiting": 0, "withdrawn": 2}
    assert "2 were withdrawn" in render_to_string(
        "reports/document/picks_in_all.html", {"statement": {"picks": counts}}
    )
    browser = browser_of("recorder")
    page = browser.get("/plan/picks/").text
    assert "No pick is waiting" in page
    assert page.count("Withdrawn") == page.count("Not due") == 2
    assert "Its quota was ended for March 2026" in browser.get(waiting.get_absolute_url()).text
    with pytest.raises(RefusedError, match="withdrawn"):
        picks.skip(waiting, officer, reason="Not needed")


def test_a_pick_stays_due_if_its_quota_is_met_otherwise_or_ends_with_the_period(floor, cast, browser_of):
    pick = floor.pick()
    floor.play(pick.table.code, NOW - 12 * DAY, 30)
    end_quota(pick.quota, cast["compliance"], at_once=False, reason="Not from April")
    assert floor.state(pick) == "open"
    assert "stays due even if other audits" in browser_of("recorder").get("/plan/picks/").text
