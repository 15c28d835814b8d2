"""Which jurisdiction is in force when, and that nothing rewrites the past."""

from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from audit.core.errors import RefusedError
from audit.jurisdictions import selectors
from audit.jurisdictions.services import pinning
from audit.jurisdictions.services.choosing import choose
from audit.models import JurisdictionChoice, JurisdictionVersion, TrailEntry
from games.jurisdictions.library import shipped_text

pytestmark = pytest.mark.django_db

LONG_AGO = timezone.now() - timedelta(days=400)


def names():
    return [span.jurisdiction.name for span in selectors.spans()]


def test_the_variable_names_the_first_and_reading_stores_nothing(settings):
    assert selectors.jurisdiction_at(LONG_AGO).name == "example"
    settings.JURISDICTION = "indiana"
    assert selectors.timeline().at(LONG_AGO).name == "indiana"
    assert not JurisdictionVersion.objects.exists()


def test_once_something_is_judged_the_variable_changes_nothing(settings):
    settings.JURISDICTION = "michigan"
    pinned = pinning.version_at(LONG_AGO)
    settings.JURISDICTION = "indiana"
    assert pinning.version_at(timezone.now()) == pinned
    assert names() == ["michigan"]
    sealed = TrailEntry.objects.filter(kind__startswith="jurisdiction").values_list("kind", flat=True)
    assert list(sealed) == ["jurisdiction", "jurisdiction_choice"]


def test_a_later_release_of_a_shipped_file_waits_to_be_chosen(settings, monkeypatch, cast):
    settings.JURISDICTION = "michigan"
    first = pinning.version_at(LONG_AGO)
    changed = shipped_text("michigan").replace("14 days", "7 days")
    monkeypatch.setattr(pinning, "shipped_text", lambda name: changed)
    assert pinning.version_at(timezone.now()) == first

    choose(cast["admin"], "michigan")
    answers = [span.jurisdiction.figure("disputes.answer_patron").text for span in selectors.spans()]
    assert answers == ["14 days", "7 days"]
    assert str(pinning.version_at(timezone.now())) == "Michigan, version 2"


def test_an_earlier_releases_figures_can_still_be_read(settings, monkeypatch, browser_of):
    settings.JURISDICTION = "michigan"
    earlier = shipped_text("michigan").replace("14 days", "13 days")
    monkeypatch.setattr(pinning, "shipped_text", lambda name: earlier)
    reader = browser_of("regulator")
    page = reader.get(pinning.version_at(LONG_AGO).get_absolute_url()).text
    assert "<b>13 days</b>" in page
    assert "with an earlier release" in page
    assert "This release ships other figures" in reader.get("/rulebooks/jurisdictions/").text


def test_nothing_shows_that_the_first_was_stored(api_of):
    """A confidential incident may be what stored it."""
    api = api_of("pit_boss")
    routes = ["/api/v1/jurisdiction/", "/api/v1/jurisdictions/", "/api/v1/jurisdiction-versions/"]
    before = [api.get(route).json() for route in routes]
    pinning.store_the_first()
    assert [api.get(route).json() for route in routes] == before


def test_a_choice_holds_from_its_moment(cast):
    pinning.version_at(LONG_AGO)
    choice = choose(cast["admin"], "maryland")
    timeline = selectors.timeline()
    assert timeline.at(choice.created - timedelta(microseconds=1)).name == "example"
    assert timeline.at(choice.created).name == "maryland"

    assert choose(cast["admin"], "maryland") is None
    choose(cast["admin"], "example")
    assert names() == ["example", "maryland", "example"]
    assert JurisdictionVersion.objects.count() == 2


@pytest.mark.parametrize(("variable", "in_turn"), [("example", ["indiana"]), ("michigan", ["michigan", "indiana"])])
def test_a_casino_that_is_setting_up_was_never_under_the_example(settings, cast, variable, in_turn):
    settings.JURISDICTION = variable
    choose(cast["admin"], "indiana")
    assert names() == in_turn


def test_a_choice_of_an_unknown_name_is_refused(cast):
    choose(cast["admin"], "indiana")
    with pytest.raises(RefusedError, match="'nevada' is not shipped"):
        choose(cast["admin"], "nevada")
    assert names() == ["indiana"]


def test_the_database_keeps_what_was_in_force():
    pinning.version_at(LONG_AGO)
    with pytest.raises(IntegrityError), transaction.atomic():
        JurisdictionVersion.objects.update(source="name: example")
    with pytest.raises(IntegrityError), transaction.atomic():
        JurisdictionChoice.objects.update(edition=5)
