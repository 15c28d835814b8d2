"""An incident and the findings of its play: their money, their seat and their video."""

from datetime import date

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from audit.core.errors import ConflictError
from audit.core.services.confidentiality import set_confidential
from audit.incidents.selectors.incidents import visible_entries
from audit.incidents.services import acts, linking, video
from audit.incidents.services import deciding as outcomes
from audit.incidents.services.money import pay
from audit.incidents.services.other_money import MayBeSameMoneyError, state_other_money
from audit.models import Payment
from audit.operations.trail_check import faults
from audit.review.services import approving, deciding
from audit.review.services.authority import set_limits
from audit.review.services.money import paying
from audit.review.services.revising import revise
from tests.audit.incidents.disputes import dispute
from tests.audit.review.money_model import PAID, Model
from tests.logs import log

TEN = {"kind": PAID, "amount": "10", "slip": "S1"}


def short_by(dollars):
    return Model(effects=(-dollars, 0, 0)).as_log()


def words(reply):
    return " ".join(reply.text.split())


@pytest.fixture
def case(checked):
    return checked(short_by(10)).cases.get()


@pytest.fixture
def incident(case, cast):
    """Upheld for the finding's amount, with only the session linked."""
    facts = {"table": case.session.table.code, "occurred": case.happened, "patron": "Mrs Sample", "amount": 1000}
    incident = dispute(cast["pit_boss"], **facts)
    linking.link(incident, cast["pit_boss"], case.session)
    outcomes.decide(incident, cast["surveillance"], "upheld", "Seen", 1000)
    incident.refresh_from_db()
    return incident


def test_what_the_incident_paid_is_refused_on_the_finding_until_one_press_links_it(incident, case, cast, browser_of):
    pit = browser_of("pit_boss")
    assert "Say whether a finding in its play is this matter" in words(pit.get(incident.get_absolute_url()))
    pit.post(f"/incidents/{incident.pk}/payments/", TEN)

    assert pit.get(case.get_absolute_url()).context["payment_form"]["amount"].value() == ""
    refused = pit.post(f"/findings/{case.finding_id}/payments/", TEN).text
    assert f"recorded on incident {incident.number} already" in refused
    with pytest.raises(MayBeSameMoneyError):
        deciding.decide(case, cast["pit_boss"], deciding.Judgement(outcome="confirmed", reason="Ok", remedy=PAID), None)
    written_off = deciding.Judgement(outcome="confirmed", reason="Seen", remedy="written_off")
    assert deciding.decide_many([case], cast["pit_boss"], written_off).done == 0
    assert Payment.objects.count() == 1

    press = f"/incidents/{incident.pk}/link/?back=finding"
    assert press in refused
    page = pit.post(press, {"finding": case.finding_id}, follow=True)
    assert (page.context["case"].outstanding, page.context["unlinked"]) == (0, [])
    assert "Say whether" not in pit.get(incident.get_absolute_url()).text


def test_the_other_order_is_refused_until_it_is_stated_to_be_other_money(incident, case, cast, api_of, run_jobs):
    def post(route, body):
        return api_of("pit_boss").post(f"/api/v1/{route}/", body, content_type="application/json")

    def in_question():
        return api_of("pit_boss").get(f"/api/v1/incidents/{incident.pk}/payments/").json()["unlinked_findings"]

    assert post(f"findings/{case.finding_id}/payments", TEN).status_code == 201
    refused = post(f"incidents/{incident.pk}/payments", TEN)
    assert (refused.status_code, refused.json()["finding"]) == (409, case.finding_id)
    assert in_question() == [{"finding": case.finding_id, "at_risk": True}]

    statement = {"finding": case.finding_id, "reason": "Another spin"}
    assert [post(f"incidents/{incident.pk}/other-money", statement).status_code for _ in range(2)] == [200, 409]
    assert incident.entries.last().title == f"Other money: finding {case.short_number} is not this matter"
    revise(case.session, cast["surveillance"], short_by(13), "log.csv", "Miscounted")
    run_jobs()
    assert in_question() == []
    assert post(f"incidents/{incident.pk}/payments", TEN).status_code == 201
    paying.pay(case.session.cases.get(current=True), cast["pit_boss"], kind=PAID, amount=300)
    assert list(faults()) == []


def test_a_confidential_incident_stops_only_those_who_know_and_warns_them_afterwards(incident, case, cast, browser_of):
    by = cast["surveillance"]
    acts.set_confidential(incident, by, confidential=True)
    pay(incident, by, kind=PAID, amount=1000)
    set_limits(cast["compliance"], {"pit_boss": 500}, "Policy")
    waiting = paying.pay(case, cast["pit_boss"], kind=PAID, amount=1000)
    with pytest.raises(MayBeSameMoneyError):
        approving.approve(waiting, by)
    approving.withdraw(waiting, cast["pit_boss"])
    with pytest.raises(PermissionDenied):
        state_other_money(incident, cast["pit_boss"], case, "Unseen")

    paying.pay(case, cast["pit_boss"], kind=PAID, amount=500)
    paying.pay(case, cast["pit_boss"], kind=PAID, amount=500, approved=True)
    assert incident.number not in browser_of("pit_boss").get(case.get_absolute_url()).text
    for twice in (case, incident):
        assert "may have been recorded twice" in browser_of("surveillance").get(twice.get_absolute_url()).text


def test_an_original_is_guarded_by_its_copys_incident_and_stays_secret(case, cast, checked):
    by = cast["surveillance"]
    set_confidential(case.session, by, confidential=True)
    incident = dispute(cast["pit_boss"])
    linking.link(incident, cast["pit_boss"], checked(short_by(10)))
    pay(incident, cast["pit_boss"], kind=PAID, amount=1000)
    with pytest.raises(ConflictError, match=incident.number):
        paying.pay(case, by, kind=PAID, amount=1000)
    statement = state_other_money(incident, by, case, "Another roll")
    paying.pay(case, by, kind=PAID, amount=1000)
    assert statement not in visible_entries(cast["pit_boss"], incident)


def test_the_patrons_play_is_found_by_a_linked_finding_or_else_by_a_choice(incident, case, cast, browser_of):
    pit = browser_of("pit_boss")
    address = f"/incidents/{incident.pk}/play/"
    assert address in pit.get(incident.get_absolute_url()).text
    choices = dict(pit.get(address).context["choices"])
    assert pit.get(choices["Ann"]).context["story"].findings == [case.finding]
    linking.link(incident, cast["pit_boss"], case)
    assert pit.get(address).url == choices["Ann"]


def test_the_only_seat_in_play_needs_no_choice(checked, cast, browser_of):
    session = checked(log("open craps table=CR-1 time=2026-03-14T20:00:00; bet seat-3 pass 10; roll 3 4; close"))
    incident = dispute(cast["pit_boss"], table="CR-1", occurred=session.opened, patron="Mrs Sample")
    page = browser_of("pit_boss").get(f"/incidents/{incident.pk}/play/", follow=True)
    assert "This is seat 3, the only one in play" in page.text
    assert page.context["story"].turns


def test_a_finding_says_of_its_video_what_an_incident_in_sight_says(incident, case, cast, browser_of, api_of):
    by = cast["surveillance"]
    pit = browser_of("pit_boss")

    def warnings():
        listed = api_of("pit_boss").get("/api/v1/findings/?needs=video").json()["results"]
        return ["video expired" in pit.get("/findings/").text, bool(listed)]

    linking.link(incident, by, case)
    until = date(timezone.now().year + 2, 3, 31)
    video.hold_video(incident, by, until, "Appeal")
    assert "but has not yet saved it" in pit.get(case.get_absolute_url()).text
    acts.meet(incident, by, "keep_video")
    page = words(pit.get(case.get_absolute_url()))
    assert f"has saved it, and holds it to the end of <b>{until.day} {until:%B %Y}</b>" in page
    assert "expired" not in page
    assert warnings() == [False, False]

    acts.set_confidential(incident, by, confidential=True)
    assert "and was not marked as saved." in words(pit.get(case.get_absolute_url()))
    assert warnings() == [True, True]
