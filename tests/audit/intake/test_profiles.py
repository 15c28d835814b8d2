"""Making and editing profiles in the pages, by sending back each form as a browser would."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from audit.intake.pages.mapping_form import MappingForm
from audit.intake.services.profiles import save_profile
from audit.models import ImportProfile, Log, Session
from games import parse_profile
from tests.audit.intake.test_upload import send
from tests.logs import FILES

WHOLE = b"""
name: Vendor
row_is: throw
session: [Pit, Hand]
columns: {table: Pit, total: Sum, puck: Coming out, event: [Kind, Call]}
values:
  puck: {Y: "off", N: "on"}
  event: {off table: no_roll, fine: "", "*": roll}
  table: {One: CR-1}
fixed: {dice_set: red}
date_order: mdy
decimal_mark: ","
encoding: GBK
"""
WHEN_AND_DICE = {"when": "time", "dice": "dice"}


def press(browser, page, typed=None, **button):
    """``typed`` is by label."""
    form = page.context["form"]
    sent = {field.name: (typed or {}).get(field.label, field.value()) or "" for field in form}
    assert set(typed or {}) <= {field.label for field in form}
    return browser.post(page.request["PATH_INFO"], sent | button, follow=True)


@pytest.fixture
def pit(browser_of):
    return browser_of("pit_boss")


def mapped(browser, data, meanings):
    refused = send(browser, data, "/upload/")
    page = browser.get(f"{refused.context['log'].get_absolute_url()}map/")
    return press(browser, page, {"Name of the profile": "Vendor", **meanings})


@pytest.mark.parametrize(("name", "throws"), [("dice-in-brackets.csv", [3]), ("three-days.csv", [2, 2, 1])])
def test_an_export_of_throws_is_mapped(pit, run_jobs, name, throws):
    press(pit, mapped(pit, f"exports/{name}", WHEN_AND_DICE), save="")
    run_jobs()
    assert [session.run.rolls for session in Session.objects.order_by("day")] == throws


def test_a_meaning_in_two_fields_is_mapped(pit, run_jobs):
    columns = {"at": "time", "type": "event", "what": "event", "seat": "player", "on": "wager", "chips": "amount"}
    columns |= {"faces": "dice", "Each row is": "event"}
    page = mapped(pit, "exports/meaning-in-two-fields.jsonl", columns)
    words = {"wager made": "bet", "dice thrown": "roll", "wager won": "pay", "wager lost": "take"}
    press(pit, page, words, save="")
    run_jobs()
    run = Session.objects.get().run
    assert (run.rolls, [(found.code, found.effect) for found in run.findings.all()]) == (2, [("underpaid", -1000)])


def test_a_profile_is_saved_though_its_file_has_a_fault(pit):
    preview = mapped(pit, "exports/one-die.csv", WHEN_AND_DICE)
    assert [problem.line for problem in preview.context["problems"]] == [3]
    refused = press(pit, preview, save="")
    assert [problem["line"] for problem in refused.context["log"].problems] == [3]
    assert "Correct its profile" in refused.text
    assert "the same problems" in press(pit, refused).text
    corrected = (FILES / "exports/one-die.csv").read_bytes().replace(b",4\n", b",4-1\n")
    send(pit, corrected, "/upload/", profile="Vendor")
    assert Session.objects.count() == 1


def test_a_profile_keeps_its_date_order_and_a_correction_offers_a_revision(browser_of, run_jobs, settings):
    browser = browser_of("surveillance")
    export = b"when,dice\n03/04/2026 20:00,2-3\n03/04/2026 20:01,4-1\n"
    unclear = mapped(browser, export, WHEN_AND_DICE)
    assert unclear.context["problems"]
    for order, shown in (("dmy", "3 Apr 2026, 20:01:00"), ("mdy", "4 Mar 2026, 20:01:00")):
        assert shown in press(browser, unclear, {"03/04/2026 is": order}).text
    press(browser, unclear, {"03/04/2026 is": "mdy"}, save="")
    settings.DATE_ORDER = "dmy"
    send(browser, export.replace(b"20:", b"21:"), "/upload/", profile="Vendor")
    run_jobs()
    assert [session.day.month for session in Session.objects.all()] == [3, 3]

    first = Log.objects.filter(accepted=True).first()
    opened = browser.get(f"{first.get_absolute_url()}map/")
    offer = press(browser, press(browser, opened, {"03/04/2026 is": "dmy"}), save="")
    assert "3 Apr 2026, 20:00" in offer.text
    assert "Month first" in browser.get(first.get_absolute_url()).text

    asked = press(browser, opened, {"Amounts are written": ","}, save="")
    assert ("changed since you opened it" in asked.text, ImportProfile.objects.count()) == (True, 2)
    press(browser, asked, replace=ImportProfile.objects.last().pk)
    assert ImportProfile.objects.count() == 3


def test_editing_loses_nothing_and_asks_if_someone_else_was_first(pit, cast):
    first = save_profile(cast["recorder"], parse_profile(WHOLE))
    page = pit.get(f"/upload/profiles/{first.pk}/edit/")
    press(pit, page, save="")
    assert ImportProfile.objects.count() == 1
    press(pit, page, {"Y": "on"}, save="")
    assert ImportProfile.objects.last().profile == parse_profile(WHOLE.replace(b'Y: "off"', b'Y: "on"'))
    assert "There is a profile named" in press(pit, page, {"N": "off"}, save="").text
    assert ImportProfile.objects.count() == 2


def test_a_profiles_file_asks_before_it_replaces_another(pit, api_of):
    def upload(source):
        return pit.post("/upload/profiles/", {"file": SimpleUploadedFile("vendor.yaml", source)}, follow=True)

    assert "was not saved" in upload(WHOLE.replace(b"mdy", b"ymd")).text
    upload(WHOLE)
    asked = upload(WHOLE.replace(b"mdy", b"dmy")).context
    assert ImportProfile.objects.get() == asked["in_use"]
    pit.post("/upload/profiles/", {"source": asked["source"], "replace": asked["in_use"].pk})
    assert ImportProfile.objects.last().profile.date_order == "dmy"

    for replaces, status in ((None, 409), (asked["in_use"].pk, 409), (ImportProfile.objects.last().pk, 201)):
        body = {"source": WHOLE.decode(), "replaces": replaces}
        assert api_of("pit_boss").post("/api/v1/profiles/", body, "application/json").status_code == status


def test_a_file_with_no_columns_is_not_offered_a_mapping(pit):
    assert "Map its columns" not in send(pit, b"%PDF-1.7", "/upload/").text


def test_a_shoes_export_is_known_by_its_headings_and_only_strange_cards_are_asked_about(pit, run_jobs):
    export = (FILES / "cards/shoe.csv").read_bytes().replace(b"AH", b"14H")
    page = mapped(pit, export, {})
    assert next(field.label for column in page.context["form"].columns() for field in column.words) == "14H"
    press(pit, page, {"14H": "AH"}, save="")
    run_jobs()
    profile = ImportProfile.objects.get().profile
    assert profile.columns == parse_profile((FILES / "cards/shoe.yaml").read_bytes()).columns
    assert profile.values == {"player_cards": {"14H": "AH"}}
    assert Session.objects.get().game == "baccarat"


def test_a_columns_examples_are_its_first_in_the_file():
    form = MappingForm(None, ["P1", "P2"], [["KS", "4H"], ["10C", "4H"], ["8C", "10C"]], None)
    assert [column.examples for column in form.columns()] == [["KS", "10C", "8C"], ["4H", "10C"]]
