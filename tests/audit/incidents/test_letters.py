"""The patron's letter."""

import hashlib
from dataclasses import asdict

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from audit.core.roster.keeping import save_member
from audit.incidents.selectors.deadlines import current_deadlines
from audit.incidents.selectors.letters import suggestion_for
from audit.incidents.selectors.staff_names import without_staff
from audit.incidents.services import acts, deciding, money
from audit.models import Incident, Letter, TrailEntry
from tests.audit.incidents.disputes import dispute
from tests.pdfs import text_of
from tests.servers import need_pdfs


@pytest.fixture(autouse=True)
def harbour(settings):
    settings.CASINO_NAME = "Harbour Casino"
    settings.CURRENCY = "USD"


@pytest.fixture
def quick_pdfs(monkeypatch):
    monkeypatch.setattr("audit.incidents.services.letters.make_pdf", str.encode)


def suggested(incident):
    return asdict(suggestion_for(Incident.objects.get(pk=incident.pk)))


def test_it_is_issued_in_the_words_that_staff_left_and_kept_byte_for_byte(cast, browser_of, api_of):
    need_pdfs()
    pit_boss = cast["pit_boss"]
    save_member(cast["admin"], "D-17", {"name": "Sample Dealer"})
    incident = dispute(pit_boss, patron="Zoë", staff=["D-17"], witnesses="Seat 4")
    deciding.decide(incident, pit_boss, "partly_upheld", "The video shows that d-17 took a 21.", awarded=25000)
    money.pay(incident, pit_boss, kind="player_paid", amount=10050)
    words = suggested(incident)
    words["text"] += "\n\nWe are <b>sorry</b>."
    pit = browser_of("pit_boss")
    for _ in range(2):
        assert pit.post(f"/incidents/{incident.pk}/letter/", words).url == incident.get_absolute_url()

    letter = Letter.objects.get()
    pdf = pit.get(letter.get_absolute_url()).getvalue()
    assert api_of("compliance").get(f"/api/v1/incidents/{incident.pk}/letters/1/pdf/").getvalue() == pdf
    assert hashlib.sha256(pdf).hexdigest() == letter.sha256
    text = text_of(pdf)
    for phrase in (
        "Harbour Casino",
        "Dear Zoë, We are writing about your dispute at table BJ-4 on 14 March 2026, at about 13:00.",
        "What we found: The video shows that a member of our staff took a 21.",
        "We decided that $250.00 was due to you. We have paid you $100.50. We still owe you $149.50.",
        "We are <b>sorry</b>.",
        "which is by 11 April 2026. We have not confirmed that limit",
    ):
        assert phrase in text
    assert [secret for secret in ("D-17", "d-17", "Seat 4", "pit_boss", "must") if secret in text] == []
    assert current_deadlines(incident)["answer_patron"].met_by.text == "By letter 1."
    assert TrailEntry.objects.filter(kind="letter", subject=letter.pk).exists()
    with pytest.raises(IntegrityError), transaction.atomic():
        Letter.objects.update(text="Other words")


@pytest.mark.parametrize(
    ("jurisdiction", "said"),
    [
        ("indiana", "must be filed within 5 business days of the incident, which is by 20 March 2026"),
        ("maryland", "There may be a time limit"),
    ],
)
def test_the_right_of_appeal_is_that_of_its_jurisdiction(jurisdiction, said, cast, settings):
    settings.JURISDICTION = jurisdiction
    assert said in suggested(dispute(cast["pit_boss"]))["appeal"]


@pytest.mark.parametrize("patron", ["", "3", "Seat 3", "seat-3", "P-1042"])
def test_nobody_is_greeted_as_a_seat_or_a_number(patron, cast):
    assert suggested(dispute(cast["pit_boss"], patron=patron))["text"].startswith("Dear patron,")


def test_what_an_investigation_found_is_not_suggested(cast):
    incident = dispute(cast["surveillance"])
    deciding.decide(incident, cast["surveillance"], "not_upheld", "They work with another player.")
    assert "another player" in suggested(incident)["text"]
    acts.set_confidential(incident, cast["surveillance"], confidential=True)
    assert "another player" not in suggested(incident)["text"]


def test_words_that_have_gone_stale_are_not_issued_unwarned(quick_pdfs, cast, browser_of):
    pit_boss = cast["pit_boss"]
    incident = dispute(pit_boss)
    address = f"/incidents/{incident.pk}/letter/"
    pit = browser_of("pit_boss")
    words = suggested(incident) | {"text": "My own words"}
    pit.post(address, words | {"save": ""})
    page = browser_of("compliance").get(address)
    assert "My own words" in page.text
    assert "may be out of date" not in page.text

    deciding.decide(incident, pit_boss, "partly_upheld", "Half was due.", awarded=30000)
    assert "may be out of date" in pit.get(address).text
    assert "My own words" not in pit.get(address + "?afresh").text
    refused = pit.post(address, words)
    assert "My own words" in refused.text
    assert "We still owe you $300.00" in refused.text
    assert not Letter.objects.exists()
    page = pit.post(address, words | {"facts": refused.context["form"]["facts"].value()}, follow=True)
    assert Letter.objects.get().text == "My own words"
    assert "Write a further letter" not in page.text

    money.pay(incident, pit_boss, kind="player_paid", amount=30000)
    assert "Write a further letter" in pit.get(incident.get_absolute_url()).text
    pit.post(address, suggested(incident))
    assert "We have paid you $300.00" in Letter.objects.get(number=2).text
    assert incident.entries.filter(act="met").count() == 1


def test_a_program_is_refused_what_a_page_is(quick_pdfs, cast, api_of, settings):
    incident = dispute(cast["compliance"], staff=["D-17", "pit_boss"])
    api = api_of("compliance")
    address = f"/api/v1/incidents/{incident.pk}/letters/"
    words = api.get(f"/api/v1/incidents/{incident.pk}/suggested-letter/").json()

    def status(sender=api, **changes):
        return sender.post(address, words | changes, content_type="application/json").status_code

    assert status(api_of("pit_boss")) == 403
    assert [status(appeal=" "), status(text="x" * 8001), status(text="D-17 erred")] == [400, 400, 400]
    assert [status(facts="old"), status(number=2)] == [409, 409]
    settings.CASINO_NAME = ""
    assert status() == 400
    settings.CASINO_NAME = "Harbour Casino"
    assert status(text="D-17 erred", names_staff=True) == 201
    assert status(text="Written at the same time by someone else") == 409
    assert [letter["text"] for letter in api.get(address).json()["results"]] == ["D-17 erred"]


def test_a_job_title_goes_with_the_name_and_a_sentence_keeps_its_capital(cast):
    incident = dispute(cast["pit_boss"], staff=["dealer D-07", "Sample Person (D-08)"])
    for found, in_the_letter in {
        "Dealer D-07 paid 700": "A member of our staff paid 700",
        "It won. d-07 took it.\nThe pit boss D-08 agreed.": "It won. A member of our staff took it.\n"
        "A member of our staff agreed.",
        "We asked the dealer, D-07, about it": "We asked a member of our staff about it",
        "We asked the relief dealer (D-07).": "We asked a member of our staff.",
        "D-07 (dealer) erred": "A member of our staff erred",
        "D-07, the stickman, erred": "A member of our staff erred",
        "Floor supervisor Sample Person (D-08) saw it": "A member of our staff saw it",
        "It was Dealer D-07's error": "It was a member of our staff's error",
        "Dealers D-07 and D-08 agree": "Members of our staff agree",
        "The dealer had 20, as D-07 said": "The dealer had 20, as a member of our staff said",
        "Box D-070 won": "Box D-070 won",
    }.items():
        assert without_staff(incident, found) == in_the_letter


def test_an_old_small_dispute_is_told_of_its_right_by_a_letter_that_says_so(quick_pdfs, cast, browser_of):
    pit = browser_of("pit_boss")
    fresh = dispute(cast["pit_boss"], amount=30000, occurred=timezone.now())
    assert "before they leave" in pit.get(fresh.get_absolute_url()).text
    incident = dispute(cast["pit_boss"], amount=30000)
    page = pit.get(incident.get_absolute_url()).text
    assert "Still to do, since 14 Mar" in page
    assert [advice for advice in ("before they leave", "Due now", "settled now") if advice in page] == []

    address = f"/incidents/{incident.pk}/letter/"
    pit.post(address, suggested(incident) | {"appeal": "You cannot ask for an investigation."})
    assert current_deadlines(incident)["tell_patron_of_right"].waiting
    pit.post(address, suggested(incident))
    assert current_deadlines(incident)["tell_patron_of_right"].met_by.text == "By letter 2."


def test_an_interim_letter_stops_the_clock_but_the_outcome_is_still_owed(quick_pdfs, cast, browser_of):
    incident = dispute(cast["pit_boss"], occurred=timezone.now())
    address = f"/incidents/{incident.pk}/letter/"
    pit = browser_of("pit_boss")
    still_looking = suggested(incident)
    assert b"Draft. It has not been issued" in pit.post(address, still_looking | {"preview": ""}).getvalue()
    assert not Letter.objects.exists()
    assert "Met, by an interim letter" in pit.post(address, still_looking, follow=True).text
    assert b"Draft." not in bytes(Letter.objects.get().pdf)

    deciding.decide(incident, cast["pit_boss"], "not_upheld", "It lost.")
    page = pit.post(address, suggested(incident) | {"text": still_looking["text"]}, follow=True)
    assert "Give the patron the outcome in writing" in page.text
    assert "Give the patron the outcome in writing" not in pit.post(address, suggested(incident), follow=True).text
    assert [letter.interim for letter in Letter.objects.order_by("number")] == [True, True, False]
