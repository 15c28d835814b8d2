"""Money on an incident: its limits, its secrets, and its findings."""

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from audit.core.errors import RefusedError
from audit.core.services.confidentiality import set_confidential
from audit.incidents.selectors.money import money_of
from audit.incidents.services import acts, linking
from audit.incidents.services import deciding as outcomes
from audit.incidents.services.money import pay
from audit.models import Approval, Payment, Session
from audit.operations.trail_check import faults
from audit.review.services import approving, deciding, noting
from audit.review.services.authority import set_limits
from audit.review.services.money import paying
from tests.audit.incidents.disputes import dispute
from tests.audit.review.money_model import PAID, Model

TWICE_SHORT = Model(effects=(-10, -15, 5)).as_log()


@pytest.fixture
def incident(cast):
    return dispute(cast["pit_boss"], amount=4000, patron="Sample patron")


@pytest.fixture
def cases(checked):
    """Short by 10, short by 15, and overpaid by 5."""
    return list(checked(TWICE_SHORT).cases.order_by("finding"))


def outstanding(cases):
    for case in cases:
        case.refresh_from_db()
    return [case.outstanding for case in cases]


def test_a_payment_at_the_table_covers_the_findings_that_its_play_later_gives(incident, checked, cast, browser_of):
    pit = browser_of("pit_boss")
    address = f"/incidents/{incident.pk}/payments/"
    assert "A claim is not owed until it is decided" in pit.get(incident.get_absolute_url()).text
    refused = pit.post(address, {"kind": PAID, "amount": "41", "slip": "S-77"}).text
    assert "Only 40.00 of the claim is left to pay" in refused
    assert "S-77" in refused
    pit.post(address, {"kind": PAID, "amount": "20", "slip": "S-77"})

    session = checked(TWICE_SHORT)
    cases = list(session.cases.order_by("finding"))
    linking.link(incident, cast["pit_boss"], session)
    assert "Money for this play is recorded on" in pit.get(cases[0].get_absolute_url()).text
    assert "· 10.00 outstanding" in pit.get(incident.get_absolute_url()).text
    for case in cases:
        linking.link(incident, cast["pit_boss"], case)
    assert outstanding(cases) == [0, -500, 500]

    outcomes.decide(incident, cast["surveillance"], "partly_upheld", "Short twice", 3000)
    page = pit.get(incident.get_absolute_url()).text
    assert "10.00 is still owed," in page
    assert f"10.00 of it counts against finding {cases[1].short_number}" in page
    assert f"5.00</b> · {incident.number}" in pit.get("/today/").text

    share = Payment.objects.get(case=cases[0])
    assert "This is not a second payment" in pit.get(share.get_absolute_url()).text
    with pytest.raises(RefusedError, match="changed there"):
        paying.reverse(share, cast["pit_boss"], reason="Miskeyed")
    pit.post(f"/payments/{share.carried_from_id}/reverse/", {"reason": "Miskeyed", "amount": "12"})
    assert outstanding(cases) == [-200, -1500, 500]
    assert "Player paid" not in pit.get(cases[1].get_absolute_url()).text.split("Record a payment")[0]
    assert list(faults()) == []


def test_no_decision_on_a_finding_repeats_or_undoes_what_its_incident_paid(incident, cases, cast):
    by = cast["surveillance"]

    def decide(outcome, remedy="", amount=None):
        cases[0].refresh_from_db()
        judgement = deciding.Judgement(outcome=outcome, reason="Seen", remedy=remedy, amount=amount)
        deciding.decide(cases[0], by, judgement, cases[0].decision_id)

    pay(incident, by, kind=PAID, amount=600)
    linking.link(incident, by, cases[0])
    decide("dismissed")
    assert Session.objects.get().paid_with_no_finding == 0
    with pytest.raises(RefusedError, match="may have been paid already"):
        decide("confirmed", PAID)
    decide("confirmed")
    with pytest.raises(RefusedError, match="Reverse it there"):
        decide("confirmed", PAID, 500)
    decide("confirmed", PAID)
    assert money_of(incident, by).paid == 1000
    decide("confirmed", PAID, 700)
    assert [entry.left for entry in money_of(incident, by).entries] == [600, 100]


def test_a_payment_beyond_a_limit_waits_for_someone_who_is_not_named(cases, cast, api_of, browser_of):
    incident = dispute(cast["pit_boss"], amount=4000, staff=["compliance"])
    set_limits(cast["compliance"], {"pit_boss": 1500}, "Policy")
    paying.pay(cases[0], cast["pit_boss"], kind=PAID, amount=1000)
    linking.link(incident, cast["pit_boss"], cases[0].session)
    assert "· 10.00 paid" in browser_of("pit_boss").get(incident.get_absolute_url()).text
    linking.link(incident, cast["pit_boss"], cases[0])
    address = f"/api/v1/incidents/{incident.pk}/payments/"

    def ask():
        reply = api_of("pit_boss").post(address, {"kind": PAID, "amount": "6"}, content_type="application/json")
        assert (reply.status_code, reply.json()["approval"]["total"]) == (202, "16.00")
        return Approval.objects.get(pk=reply.json()["approval"]["id"])

    first = ask()
    assert ask() == first
    outcomes.decide(incident, cast["surveillance"], "partly_upheld", "Seen", 2000)
    assert Approval.objects.get(pk=first.pk).state == "lapsed"
    approving.withdraw(ask(), cast["pit_boss"])

    waiting = ask()
    assert api_of("compliance").get("/api/v1/approvals/?state=for_me").json()["results"] == []
    for named in (approving.approve, lambda _, by: pay(incident, by, kind=PAID, amount=1)):
        with pytest.raises(PermissionDenied, match="named"):
            named(waiting, cast["compliance"])
    surveillance = browser_of("surveillance")
    assert f"Incident {incident.number}" in surveillance.get(reverse("approvals")).text
    assert "Waiting for a second person" in surveillance.get(incident.get_absolute_url()).text
    surveillance.post(reverse("approval-approve", args=[waiting.pk]), {"reason": ""})

    money = api_of("pit_boss").get(address).json()
    assert (money["awarded"], money["paid"], money["still_owed"]) == ("20.00", "16.00", "4.00")
    assert [payment["incident"] for payment in money["payments"]] == [None, incident.pk]
    assert "approved by surveillance" in surveillance.get(f"/payments/{money['payments'][1]['id']}/").text
    noting.escalate(cases[0], cast["pit_boss"], "Odd")
    with pytest.raises(PermissionDenied, match="escalated"):
        pay(incident, cast["pit_boss"], kind=PAID, amount=1)
    assert list(faults()) == []


def test_the_pit_learns_that_a_finding_was_paid_but_not_of_the_confidential_incident(incident, cases, cast, api_of):
    by = cast["surveillance"]
    acts.set_confidential(incident, by, confidential=True)
    own = pay(incident, by, kind=PAID, amount=3000)
    linking.link(incident, by, cases[0])
    pit = api_of("pit_boss")
    (seen,) = pit.get("/api/v1/payments/").json()["results"]
    assert (seen["amount"], seen["incident"], seen["player"], seen["patron"]) == ("10.00", None, "Ann", "Ann")
    assert pit.get(f"/api/v1/payments/{own.pk}/").status_code == 404
    assert pit.get(f"/api/v1/payments/?incident={incident.pk}").json()["results"] == []
    assert [payment["id"] for payment in api_of("compliance").get("/api/v1/payments/").json()["results"]] == [own.pk]


def test_money_on_a_confidential_finding_is_hidden_from_the_pit_and_stops_those_who_know(incident, cases, cast):
    by = cast["surveillance"]
    set_confidential(cases[0].session, by, confidential=True)
    paying.pay(cases[0], by, kind=PAID, amount=1000)
    linking.link(incident, by, cases[0])
    assert (money_of(incident, cast["pit_boss"]).entries, money_of(incident, by).paid) == ([], 1000)
    with pytest.raises(RefusedError, match=r"10\.00 is recorded already"):
        pay(incident, by, kind=PAID, amount=4000)


def test_a_finding_in_a_copy_and_in_its_original_are_both_covered_by_the_one_payment(incident, cases, cast, checked):
    by = cast["surveillance"]
    set_confidential(cases[0].session, by, confidential=True)
    copied = checked(TWICE_SHORT).cases.order_by("finding").first()
    assert copied.session != cases[0].session
    pay(incident, cast["pit_boss"], kind=PAID, amount=600)
    linking.link(incident, cast["pit_boss"], copied)
    assert outstanding([copied, cases[0]]) == [-400, -400]
    paying.pay(copied, cast["pit_boss"], kind=PAID, amount=400)
    assert outstanding([copied, cases[0]]) == [0, 0]
    assert [money_of(incident, account).paid for account in (by, cast["pit_boss"])] == [1000, 1000]
    assert list(faults()) == []


def test_money_recovered_and_written_off_go_their_own_ways(incident, cases, cast):
    by = cast["surveillance"]
    for case in cases:
        linking.link(incident, by, case)
    with pytest.raises(RefusedError, match="not owed until it is decided"):
        pay(incident, by, kind="written_off", amount=1)
    pay(incident, by, kind="money_recovered", amount=300)
    paying.pay(cases[2], by, kind="written_off", amount=200)
    outcomes.decide(incident, by, "partly_upheld", "Seen", 2500)
    pay(incident, by, kind="written_off", amount=1200)
    incident.refresh_from_db()
    money = money_of(incident, by)
    assert (money.paid, money.recovered, money.written_off, money.owed) == (0, 300, 1200, 1300)
    assert outstanding(cases) == [0, -1300, 0]
