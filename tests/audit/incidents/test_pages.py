"""The pages of incidents, and the ways to them."""

import re
from datetime import UTC, datetime, timedelta
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from audit.core.services.confidentiality import set_confidential
from audit.incidents.services import acts, deciding, linking
from audit.models import Incident
from tests.audit.incidents.clock import Clock
from tests.audit.incidents.disputes import OCCURRED, dispute, hand_to_regulator
from tests.audit.jurisdictions.changing import change_to


def words_of(response):
    return " ".join(unescape(re.sub("<[^>]+>", " ", response.text)).split())


def address_named(response, label):
    return unescape(re.search(rf'href="([^"]+)"\s*>\s*{label}', response.text)[1])


def as_filled_in(form):
    """What a browser would send if nothing were changed."""
    return {field.name: field.field.widget.format_value(field.value()) or "" for field in form} | {
        field.name: field.value() or "" for field in form if field.widget_type == "select"
    }


def test_a_table_and_a_few_words_open_one_and_what_is_due_at_once_comes_first(browser_of, settings):
    settings.JURISDICTION = "mississippi"
    pit = browser_of("pit_boss")
    form = as_filled_in(pit.get("/incidents/new/").context["form"])
    typed = {"table": "PAI-GOW 2", "summary": "<b>Refused</b>", "amount": "1200"}
    page = pit.post("/incidents/new/", form | typed, follow=True)
    incident = Incident.objects.get()
    assert (incident.kind, incident.amount) == ("dispute", 120000)
    assert timezone.now() - incident.occurred < timedelta(minutes=2)
    assert "What to do next Tell the regulator Due now" in words_of(page)
    assert "No time is set here for: answer the patron in writing;" in words_of(page)
    assert "<b>Refused</b>" not in page.text
    assert "Assumed, not law" not in page.text


def test_a_refusal_keeps_what_was_typed(browser_of):
    typed = {"kind": "cheating", "table": "CR-1", "summary": "Past posting", "occurred": "2090-01-01T00:00"}
    page = browser_of("pit_boss").post("/incidents/new/", typed)
    assert "is in the future" in page.text
    assert "Past posting" in page.text
    assert re.search(r'value="cheating" checked', page.text)
    assert not Incident.objects.exists()


def test_an_assumed_deadline_says_so_and_one_that_was_missed_stays_missed(cast, browser_of):
    incident = dispute(cast["pit_boss"])
    pit = browser_of("pit_boss")
    assert "Tell the regulator Overdue since 14 Mar, 13:00 Assumed" in words_of(pit.get(incident.get_absolute_url()))
    page = pit.post(f"/incidents/{incident.pk}/meet/", {"duty": "tell_regulator"}, follow=True)
    assert "Tell the regulator Overdue" not in words_of(page)
    assert "Missed, done late" in page.text
    assert page.text.count("Assumed, not law") == incident.deadlines.exclude(due=None).count()
    assert "1 missed" in pit.get("/incidents/", {"deadline": "missed"}).text


def test_filling_in_a_blank_needs_no_reason_but_changing_a_fact_does(cast, browser_of):
    incident = dispute(cast["pit_boss"], occurred=OCCURRED.replace(microsecond=5), staff=["D-17"])
    pit = browser_of("pit_boss")
    address = f"/incidents/{incident.pk}/correct/"
    form = as_filled_in(pit.get(address).context["form"])
    assert "Give a reason" in pit.post(address, form | {"amount": "60"}).text
    assert pit.post(address, form | {"witnesses": "Seat 4"}).status_code == 302
    assert [change.name for change in incident.entries.last().changes] == ["Witnesses"]
    assert "Someone has corrected this" in pit.post(address, form | {"game": "Keno"}).text


@pytest.mark.parametrize("source", ["session", "finding"])
def test_play_opens_one_and_then_shows_it_to_those_who_may_see_it(source, cast, checked, browser_of):
    session = checked()
    address = (session if source == "session" else session.cases.first()).get_absolute_url()
    pit = browser_of("pit_boss")
    opening = address_named(pit.get(address), "Open an incident")
    form = as_filled_in(pit.get(opening).context["form"])
    pit.post(opening, form)
    assert "is already about this" in pit.post(opening, form).text
    incident = Incident.objects.get()
    assert (incident.table, incident.links.get().session) == ("CR-1", session)
    assert str(incident) in pit.get(address).text

    acts.set_confidential(incident, cast["surveillance"], confidential=True)
    for hidden_on in (address, "/incidents/", "/today/"):
        assert f'"{incident.get_absolute_url()}"' not in pit.get(hidden_on).text
        assert f'"{incident.get_absolute_url()}"' in browser_of("surveillance").get(hidden_on).text
    assert pit.get(incident.get_absolute_url()).status_code == 404


def test_the_dispute_page_leads_to_an_incident_and_back(checked, browser_of):
    opened = timezone.localtime(checked().opened)
    pit = browser_of("pit_boss")
    asked = {"table": "CR-1", "seat": "Zoë", "date": opened.date(), "at": f"{opened:%H:%M}"}
    opening = address_named(pit.get("/dispute/", asked), "Open an incident")
    form = as_filled_in(pit.get(opening).context["form"])
    page = pit.post(opening, form | {"summary": "Short paid"}, follow=True)
    incident = Incident.objects.get()
    assert (incident.patron, incident.occurred) == ("Zoë", opened.replace(second=0))
    assert str(incident) in pit.get(address_named(page, "See the patron"), follow=True).text


def test_a_session_at_that_table_and_time_is_offered_unless_it_is_a_secret(cast, checked, browser_of):
    session = checked()
    incident = dispute(cast["pit_boss"], table="cr-1", occurred=session.opened)
    pit = browser_of("pit_boss")
    assert f"{session} is at this table and time" in words_of(pit.get(incident.get_absolute_url()))
    page = pit.post(f"/incidents/{incident.pk}/link/", {"session": session.pk}, follow=True)
    assert "is at this table and time" not in page.text
    assert session.get_absolute_url() in page.text

    set_confidential(session, cast["surveillance"], confidential=True)
    page = pit.get(incident.get_absolute_url())
    assert str(session) not in page.text
    assert "There is no record of this table" in page.text
    assert "Nothing has that number" in pit.post(f"/incidents/{incident.pk}/link/", {"session": session.pk}).text


def test_the_regulator_reads_it_and_is_offered_no_act(cast, checked, browser_of):
    incident = dispute(cast["pit_boss"])
    linking.link(incident, cast["pit_boss"], checked())
    acts.comment(incident, cast["surveillance"], "Watch this dealer")
    hand_to_regulator(incident, cast["compliance"])
    page = browser_of("regulator").get(incident.get_absolute_url())
    assert "Says 21 was taken" in page.text
    assert "Watch this dealer" not in page.text
    assert not re.findall(rf'(?:href|action)="{incident.get_absolute_url()}\w[^"]*', page.text)


def test_today_and_the_list_count_what_waits_in_as_many_queries_for_many_as_for_one(cast, browser_of):
    pit = browser_of("pit_boss")

    def queries(address):
        pit.get(address)  # the first request of a sign-in does more
        with CaptureQueriesContext(connection) as made:
            pit.get(address)
        return len(made)

    dispute(cast["pit_boss"], amount=100, occurred=timezone.now() - timedelta(days=13))
    for_one = [queries(address) for address in ("/incidents/", "/today/")]
    for _ in range(3):
        dispute(cast["pit_boss"])
    assert [queries(address) for address in ("/incidents/", "/today/")] == for_one

    pressing = pit.get("/today/").context["pressing"]
    assert [deadline.name for deadline in pressing.due] == ["tell_patron_of_right", "answer_patron"]
    assert (pressing.overdue_count, pressing.left_out) == (10, 5)
    assert len(pit.get("/incidents/", {"deadline": "overdue", "q": "i-0"}).context["rows"]) == 0
    assert "Enter a valid date" in pit.get("/incidents/", {"first_day": "soon"}).text


@pytest.mark.parametrize(("hour", "offset"), [(8, "-07:00"), (9, "-08:00")])
def test_a_time_left_alone_is_the_moment_even_in_the_hour_that_comes_twice(hour, offset, browser_of, monkeypatch):
    second = datetime(2026, 11, 1, hour, 30, 20, tzinfo=UTC)
    clock = Clock(monkeypatch, second + timedelta(milliseconds=100))
    pit = browser_of("pit_boss")
    change_to("michigan")
    clock.passes(milliseconds=100)
    page = pit.get("/incidents/new/")
    assert f'value="{offset}" selected' in page.text
    assert 'name="shown"' in page.text
    form = as_filled_in(page.context["form"]) | {"table": "BJ-4", "summary": "Short", "occurred_offset": offset}
    clock.passes(minutes=3)
    pit.post("/incidents/new/", form)
    incident = Incident.objects.get()
    assert (incident.occurred, incident.jurisdiction.name) == (second, "michigan")

    address = f"/incidents/{incident.pk}/correct/"
    with_no_seconds = {"occurred": "2026-11-01T01:30", "occurred_offset": offset, "notified_offset": offset}
    pit.post(address, as_filled_in(pit.get(address).context["form"]) | with_no_seconds | {"game": "Keno"})
    incident.refresh_from_db()
    assert [change.name for change in incident.entries.last().changes] == ["Game"]
    assert incident.jurisdiction.name == "michigan"

    clock.passes(minutes=13)
    asked = pit.post("/incidents/new/", form)
    assert "This is when the form was opened, and it is now 01:46." in asked.text
    pit.post("/incidents/new/", form | {"was_asked": asked.context["form"]["was_asked"].value()})
    pit.post("/incidents/new/", form | {"occurred": "2026-11-01T01:29"})
    later = Incident.objects.order_by("id").values_list("occurred", flat=True)[1:]
    assert list(later) == [second, second - timedelta(seconds=80)]


def test_the_patrons_acceptance_is_not_carried_over_to_a_smaller_award(cast, browser_of):
    incident = dispute(cast["pit_boss"])
    deciding.decide(incident, cast["pit_boss"], "upheld", "Seen", 60000)
    pit = browser_of("pit_boss")
    address = f"/incidents/{incident.pk}/decide/"
    form = as_filled_in(pit.get(address).context["form"]) | {"awarded": "100"}
    assert "upheld only in part" in pit.post(address, form).text
    assert "The patron has not accepted it" in pit.post(address, form | {"result": "partly_upheld"}, follow=True).text
