"""The recorder opens at an incident's table and time, and its session is linked by itself."""

from datetime import timedelta

import pytest

from audit.incidents.services import acts, linking
from audit.models import Recording, Session
from tests.audit.incidents.disputes import dispute
from tests.audit.intake.recording import START, Tab

PLAY = "1 pass 10; 34"


@pytest.fixture
def incident(cast):
    return dispute(cast["pit_boss"], table="CR-1", game="Craps")


def start(browser, incident, **fields):
    return Tab(browser, browser.post(f"/incidents/{incident.pk}/record/", START | fields).url)


def linked(incident):
    return [link.session for link in incident.links.all()]


def test_it_opens_there_and_then_and_links_once_it_is_finished(incident, browser_of, run_jobs):
    pit = browser_of("pit_boss")
    address = f"/incidents/{incident.pk}/record/"
    form = pit.get(address).context["form"]
    assert (form["table"].value(), form["game"].value()) == ("CR-1", "craps")
    assert form["starts"].value() == incident.occurred - timedelta(minutes=5)
    tab = start(pit, incident).enter(PLAY)
    assert pit.get(address).url == pit.post(address, START).url == tab.address
    assert "pit_boss is recording it" in browser_of("surveillance").get(incident.get_absolute_url()).text
    run_jobs()
    assert linked(incident) == []
    tab.send("end")
    run_jobs()
    assert linked(incident) == [Session.objects.get()]

    start(pit, incident).enter(PLAY).send("end")  # the same play again
    run_jobs()
    assert linked(incident) == list(Session.objects.order_by("id"))


def test_one_that_is_discarded_links_nothing_until_someone_else_has_it_checked(incident, cast, browser_of, run_jobs):
    pit = browser_of("pit_boss")
    tab = start(pit, incident).enter(PLAY)
    pit.post(f"{tab.address}discard/", {"reason": "Wrong camera"})
    run_jobs()
    assert linked(incident) == []
    assert "There is no record" in pit.get(incident.get_absolute_url()).text

    acts.set_confidential(incident, cast["surveillance"], confidential=True)
    browser_of("surveillance").post(f"/record/discarded/{tab.pk}/check/", {"reason": "It was the right one"})
    run_jobs()
    session = Session.objects.get()
    assert linked(incident) == [session]
    assert str(incident) not in pit.get(session.get_absolute_url()).text


def test_one_that_was_linked_by_hand_meanwhile_is_not_linked_twice(incident, cast, browser_of, run_jobs):
    start(browser_of("pit_boss"), incident).enter(PLAY).send("end")
    linking.link(incident, cast["pit_boss"], Session.objects.get())
    run_jobs()
    assert len(linked(incident)) == 1


def test_a_confidential_incident_is_recorded_in_confidence(incident, cast, browser_of):
    acts.set_confidential(incident, cast["surveillance"], confidential=True)
    start(browser_of("surveillance"), incident)
    assert Recording.objects.get().confidential


def test_the_pit_is_not_told_of_a_confidential_recording(incident, browser_of, run_jobs):
    def pits_page():
        return browser_of("pit_boss").get(incident.get_absolute_url()).context

    tab = start(browser_of("surveillance"), incident, confidential="on").enter(PLAY)
    assert not pits_page()["recordings"]
    entries = list(pits_page()["entries"])
    tab.send("end")
    run_jobs()
    assert linked(incident) == [Session.objects.get(confidential=True)]
    assert pits_page()["has_no_record"]
    assert list(pits_page()["entries"]) == entries
