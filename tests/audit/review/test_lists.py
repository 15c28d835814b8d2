import csv
import html
import io
import re
from datetime import date, datetime

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from audit.core import calendar
from audit.models import Session, Table
from audit.review.services import deciding
from audit.review.services.deciding import Judgement
from tests.logs import log, simulated


@pytest.fixture
def two_tables(checked):
    checked(
        log(
            "open time=2026-03-14T07:00 table=CR-1; join 3 P-1;"
            "bet 3 field 5; roll 2 2; pay 3 field 4 staff=D-1 note=lens"
        )
    )
    checked(
        log(
            "open time=2026-03-15T02:00 table=CR-2; bet seat-4 field 50 item=verbal staff=D-2;"
            "roll 2 2; pay seat-4 field 90"
        )
    )
    Table.objects.filter(code="CR-2").update(pit="South")


@pytest.mark.parametrize(
    ("moment", "day", "shift"),
    [
        ("14T05:59:59", 13, "night"),
        ("14T06:00:00", 14, "day"),
        ("14T14:00:00", 14, "swing"),
        ("15T00:30:00", 14, "night"),
    ],
)
def test_the_gaming_day_starts_with_the_first_shift(db, moment, day, shift):
    assert calendar.day_and_shift(timezone.make_aware(datetime.fromisoformat(f"2026-03-{moment}"))) == (
        date(2026, 3, day),
        shift,
    )


@pytest.mark.parametrize(
    ("query", "tables"),
    [
        ("day=2026-03-14", "CR-2 CR-1"),
        ("day=2026-03-15", ""),
        ("shift=night", "CR-2"),
        ("pit=South", "CR-2"),
        ("table=cr-1", "CR-1"),
        ("dealer=D-2", "CR-2"),
        ("player=P-1", "CR-1"),
        ("player=4", "CR-2"),
        ("code=underpaid", "CR-1"),
        ("severity=medium", "CR-2"),
        ("q=d-1", "CR-1"),
        ("q=%25", ""),
        ("q=%00", ""),
        ("sort=table", "CR-1 CR-2"),
        ("sort=-table", "CR-2 CR-1"),
        ("sort=password", "CR-2 CR-1"),
        ("day=soon", ""),
    ],
)
def test_both_lists_filter_and_sort(two_tables, browser_of, query, tables):
    browser = browser_of("pit_boss")
    sessions, findings = (browser.get(f"/{name}/?{query}").context[name] for name in ("sessions", "findings"))
    assert [str(each.table) for each in sessions] == tables.split()
    assert list(dict.fromkeys(str(each.session.table) for each in findings)) == tables.split()


def test_every_figure_of_today_is_what_its_list_shows(two_tables, checked, browser_of, cast):
    earlier = checked(simulated(mistakes=6, start=datetime(2026, 3, 13, 12))[0])
    deciding.decide(earlier.cases.first(), cast["pit_boss"], Judgement(outcome="dismissed", reason="No"), None)
    browser = browser_of("pit_boss")
    page = browser.get("/today/?day=2026-03-14")
    figures = re.findall(r'href="(/\w+/\?[^"]*)"\s?>\s?(?:<span>[^<]*</span>)?\s?<b[^>]*>([\d.,]+)</b>', page.text)
    assert (page.context["figures"]["owed"], page.context["figures"]["overpaid"], len(figures) > 9) == (100, 4000, True)
    for address, figure in figures:
        listed = browser.get(html.unescape(address)).context
        if "." in figure:
            assert listed["totals"]["owed" if "money=owed" in address else "overpaid"] == int(re.sub(r"\D", "", figure))
        else:
            assert listed[address.split("/")[1]].paginator.count == int(figure), address
    assert [bar["day"].findings for bar in page.context["bars"]][-3:] == [0, 5, 3]
    assert browser.get("/today/?day=2026-03-14&shift=night").context["figures"]["unrecorded"] == 1


@pytest.mark.parametrize(
    "address",
    [
        "/today/?day=2026-03-14",
        "/sessions/",
        "/findings/",
        "/findings/?export=csv",
        "/sessions/?export=xlsx",
        "/upload/",
        "/api/v1/sessions/",
        "/api/v1/findings/",
    ],
)
def test_a_list_takes_the_same_number_of_queries_however_long(checked, cast, browser_of, api_of, address):
    client, counts = (api_of if "api" in address else browser_of)("compliance"), []
    for sessions in (1, 6):
        checked(simulated(seed=sessions, sessions=sessions, tables=sessions, rolls=30, mistakes=3)[0])
        for session in Session.objects.all():
            deciding.decide_many(
                session.cases.all()[:2], cast["pit_boss"], Judgement(outcome="confirmed", reason="Seen")
            )
        client.get(address)  # the first also notes that someone is there
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address).status_code == 200
        counts.append(len(queries))
    most = 48 if "today" in address else 27  # Today asks every subject
    assert counts[0] == counts[1] <= most


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "http://example.com", "007"])
def test_text_stays_text_in_exports_and_money_stays_a_number(checked, browser_of, text):
    checked(
        log(f"bet player={text} wager=field amount=5; roll 2 2; pay player={text} wager=field amount=4.90 note={text}")
    )
    browser = browser_of("pit_boss")
    (row,) = csv.DictReader(io.StringIO(browser.get("/findings/?export=csv").getvalue().decode("utf-8-sig")))
    assert (row["player"], row["effect"]) == ("'" * (text[0] in "=+-@") + text, "-0.10")

    names, cells = openpyxl.load_workbook(io.BytesIO(browser.get("/findings/?export=xlsx").getvalue())).active.rows
    cell = {name.value: each for name, each in zip(names, cells, strict=True)}
    assert [(cell[name].value, cell[name].data_type, cell[name].hyperlink) for name in ("player", "note")] == [
        (text, "s", None)
    ] * 2
    assert (cell["effect"].value, cell["effect"].data_type) == (-0.1, "n")


def test_a_list_that_is_too_long_to_count_says_so_and_still_pages_to_its_end(checked, browser_of, monkeypatch):
    monkeypatch.setattr("audit.review.pages.long_lists.MOST_COUNTED", 60)
    session, browser = checked(simulated(rolls=200, mistakes=130)[0]), browser_of("pit_boss")
    pages = [browser.get("/findings/", {"state": "open", "sort": "-effect", "page": page}) for page in (1, 2, 3)]
    assert "more than 60" in pages[0].text
    assert "Narrow the list" in pages[0].text
    assert [page.context["findings"].has_next() for page in pages] == [True, True, False]
    listed = [each for page in pages for each in page.context["findings"]]
    assert listed == sorted(session.findings.all(), key=lambda each: (abs(each.effect), each.pk))
    assert browser.get("/findings/").context["totals"]["owed"] == session.still_owed
