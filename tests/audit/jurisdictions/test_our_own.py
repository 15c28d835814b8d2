"""A casino enters its own jurisdiction, two officers approve it, and an admin chooses it."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from audit.jurisdictions import selectors
from audit.jurisdictions.forms.figures import FiguresForm
from audit.jurisdictions.services import pinning, versions
from audit.jurisdictions.services.choosing import choose
from audit.models import CasinoSettings, JurisdictionChoice, JurisdictionVersion
from games.jurisdictions.library import shipped, shipped_text
from tests.audit.acts import SETTINGS
from tests.audit.jurisdictions import changing

API = "/api/v1/jurisdiction-versions/"


def as_shown(version):
    """What a browser would send of the form, untouched."""
    form = FiguresForm(None, version.jurisdiction, version.edition)
    return {field.html_name: field.value() for field in form if field.value()}


def act(client, name, version, **body):
    version.refresh_from_db()
    response = client.post(reverse(f"jurisdiction-{name}", args=[version.pk]), {"edition": version.edition} | body)
    version.refresh_from_db()
    return response


def page_of(client, version):
    return client.get(version.get_absolute_url()).text


def test_from_a_shipped_one_to_the_casinos_own(cast, officers, browser_of, settings):
    settings.TIME_ZONE = "UTC"
    officer = browser_of("compliance")
    officer.post(reverse("jurisdiction-start"), {"name": "Our-Indiana", "copy_of": "indiana"})
    version = JurisdictionVersion.objects.get()
    typed = {
        "title": "<b>Ours</b>",
        "disputes.answer_patron": "10 Business Days",
        "holidays": "2099-12-25 Yule\r\n\r\n",
    }
    assert act(officer, "edit", version, **as_shown(version) | typed).status_code == 302
    assert set(version.jurisdiction.figures) > set(shipped("indiana").figures)
    assert version.jurisdiction.figure("disputes.answer_patron").text == "10 business days"

    admin = browser_of("admin")
    body = SETTINGS | {"time_zone": "UTC", "jurisdiction": "our-indiana"}
    act(officer, "submit", version, **changing.papers())
    assert "Select a valid choice" in admin.post("/settings/", body).text
    assert browser_of("regulator").get(version.get_absolute_url()).status_code == 404
    assert act(officer, "approve", version).status_code == 403
    officer.force_login(officers.approver)
    act(officer, "approve", version)
    assert "This is not the casino's jurisdiction" in page_of(officer, version)

    pinning.version_at(timezone.now())
    assert "holds from now" in admin.post("/settings/", body, follow=True).text
    page = browser_of("pit_boss").get(reverse("jurisdictions")).text
    assert "Jurisdiction: &lt;b&gt;Ours&lt;/b&gt;" in page
    assert "The regulator&#x27;s text </span> 68 IAC 12-1-7" in page
    assert "Not set" in page
    assert "Your video lasts 7 days (BOXPERSON_VIDEO_DAYS), but that of errors and violations" in page
    assert page.count("Your video lasts") == 1
    assert [span.jurisdiction.name for span in selectors.spans()] == ["example", "our-indiana"]


def test_the_form_untouched_changes_nothing_and_the_examples_labels_are_no_rules(cast):
    version = versions.start(cast["compliance"], versions.first_text("ours", "example"))
    form = FiguresForm(as_shown(version), version.jurisdiction, version.edition)
    assert form.is_valid()
    assert form.cleaned_data["source"] == version.source
    assert {figure.rule for figure in version.jurisdiction.figures} == {""}


@pytest.mark.parametrize(
    ("typed", "field", "said"),
    [
        ({"disputes.answer_patron.basis": "statute"}, "disputes.answer_patron.rule", "needs its rule"),
        ({"video.keep": "a week"}, "video.keep", "Write a period"),
        ({"video.keep.rule": "R 1"}, "video.keep", "has a rule and no figure"),
        ({"disputes.threshold": "500"}, "disputes.threshold", "A threshold needs the time"),
        ({"holidays": "2027-01-01\n\n03/04/2027"}, "holidays", "line 3: '03/04/2027' cannot stand here"),
        ({"title": "a\x00"}, "title", "cannot stand here"),
    ],
)
def test_what_the_form_refuses(cast, typed, field, said):
    version = changing.draft(cast["compliance"])
    form = FiguresForm(as_shown(version) | typed, version.jurisdiction, version.edition)
    assert list(form.errors) == [field]
    assert said in form.errors[field][0]


def test_a_refused_edit_keeps_what_was_typed(cast, browser_of):
    officer = browser_of("compliance")
    version = changing.draft(cast["compliance"])
    before = version.source
    page = act(officer, "source", version, source="name: ours\nvideo:\n  kept: 9 days").text
    assert "Did you mean keep?" in page
    assert "kept: 9 days" in page
    assert "This draft is of ours" in act(officer, "source", version, source="name: theirs").text
    stale = act(officer, "edit", version, edition=0, title="Typed long ago").text
    assert "has changed since you opened it" in stale
    assert "Typed long ago" in stale
    assert version.source == before


def test_starting_from_a_file_or_with_a_name_that_is_taken(cast, browser_of):
    officer = browser_of("compliance")
    start = reverse("jurisdiction-start")
    as_shipped = SimpleUploadedFile("michigan.yaml", shipped_text("michigan").encode())
    assert "such as our-michigan" in officer.post(start, {"file": as_shipped}).text
    officer.post(start, {"file": SimpleUploadedFile("ours.yaml", "name: ours\ntitle: Québec".encode("utf-16"))})
    assert "There is already one named ours" in officer.post(start, {"name": "ours"}).text
    assert str(JurisdictionVersion.objects.get()) == "Québec, version 1"


def test_each_step_twice_and_out_of_order(cast, officers, api_of):
    api = api_of("compliance")
    version = changing.submitted(officers.approver)

    def step(name, **body):
        return api.post(f"{API}{version.pk}/{name}/", body).status_code

    assert step("discard") == 409
    assert step("send-back", note=" ") == 400
    assert step("send-back", note="Wrong rule") == 200
    assert step("approve") == 409
    assert step("submit", **changing.papers()) == 403
    assert api.patch(f"{API}{version.pk}/", {"source": "name: ours"}, "application/json").status_code == 403

    versions.submit(version, officers.approver, reason="Mended", reference="GC-8")
    assert step("approve", edition=version.edition) == 409
    assert step("approve") == 200
    assert step("approve") == step("send-back", note="Too late") == step("discard") == 409
    history = api.get(f"{API}{version.pk}/").json()["history"]
    assert [entry["act"] for entry in history] == ["drafted", "submitted", "sent back", "submitted", "approved"]


def test_a_version_needs_its_papers_and_cannot_start_in_the_past(cast, api_of):
    api = api_of("compliance")
    made = api.post(API, {"source": "name: ours"}, "application/json").json()
    submit = f"{API}{made['id']}/submit/"
    assert api.post(submit, {"reason": "New", "reference": "GC-7"}).json() == {
        "detail": "A version needs its document."
    }
    backdated = api.post(submit, changing.papers() | {"in_force_from": "2020-01-01T00:00"})
    assert "cannot start in the past" in backdated.json()["detail"]
    refused = api.post(API, {"source": "name: ours\nvidoe: {}"}, "application/json")
    assert (refused.status_code, refused.json()["problems"][0]["line"]) == (400, 2)


def test_an_approver_sees_what_a_version_would_change_and_undo(cast, officers, browser_of, api_of):
    changing.approved(officers, days=14)
    choose(cast["admin"], "ours")
    begun_early = changing.submitted(officers.author, days=20)
    changing.approved(officers, days=12)
    scheduled = changing.approved(officers, days=10, starts=timezone.now() + timedelta(days=30))
    api = api_of("regulator")
    assert [found["state"] for found in api.get(API).json()["results"]] == ["superseded", "in_force", "scheduled"]
    later = api.get("/api/v1/jurisdiction/", {"at": scheduled.starts.isoformat()}).json()
    assert later["figures"]["disputes.answer_patron"]["value"] == "10 days"
    assert later["figures"]["video.keep"] is None

    page = page_of(browser_of("compliance"), begun_early)
    assert "<bdi>12 days [assumed]</bdi></td> <td><bdi>20 days [assumed]" in page
    assert "Version 3 was approved after this was begun" in page
    assert "If this is approved, version 4, which is to start on" in page
    versions.approve(begun_early, officers.approver)
    assert pinning.version_at(scheduled.starts) == begun_early
    assert api.get(f"{API}{scheduled.pk}/").json()["state"] == "superseded"


def test_saving_other_settings_leaves_the_jurisdiction_alone(cast, browser_of, settings):
    admin = browser_of("admin")
    admin.post("/settings/", SETTINGS | {"time_zone": "UTC", "jurisdiction": ""})
    assert CasinoSettings.objects.exists()
    assert not JurisdictionChoice.objects.exists()

    choose(cast["admin"], "indiana")
    settings.JURISDICTION = "michigan"
    page = admin.get("/settings/").text
    assert "Indiana (in force)" in page
    assert "BOXPERSON_JURISDICTION is michigan, and has no effect" in page
    assert "No holidays are listed" in page


def test_a_list_of_holidays_that_is_running_out_is_pointed_out(cast, browser_of):
    soon = timezone.localdate() + timedelta(days=30)
    source = f"name: ours\ndisputes: {{answer_patron: 5 business days}}\ncalendar: {{holidays: [{soon}]}}"
    version = versions.start(cast["compliance"], source)
    assert f"The list of holidays ends on {soon.day} {soon:%B %Y}" in page_of(browser_of("compliance"), version)
