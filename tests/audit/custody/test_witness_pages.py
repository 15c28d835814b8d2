"""A witness answers on their own device, or on the one that recorded the step."""

import pytest
from axes.models import AccessAttempt
from django_otp.oath import totp
from django_otp.plugins.otp_totp.models import TOTPDevice

from audit.core.selectors.signing_in import is_locked
from audit.models import Witnessing
from tests.audit.custody.keeping import found, take

PASSWORD = "a witness's own words"


@pytest.fixture
def entry(cast):
    cast["surveillance"].set_password(PASSWORD)
    cast["surveillance"].save()
    return take(cast["pit_boss"], "receive", "S-1", witness="Surveillance")


@pytest.fixture
def countersign(entry, browser_of):
    tablet = browser_of("pit_boss")
    return lambda **typed: tablet.post(f"/custody/steps/{entry.step_id}/countersign/", typed, follow=True)


@pytest.mark.parametrize("role", ["admin", "regulator", "recorder", "compliance"])
def test_every_role_finds_what_waits_for_it_and_nobody_else_can_answer(cast, browser_of, role):
    entry = take(cast["pit_boss"], "receive", "S-1", witness=role)
    answer = f"/custody/witness/{entry.step_id}/"
    witness = browser_of(role)
    assert 'href="/custody/"' in witness.get("/", follow=True).text
    assert "/custody/witness/" in witness.get("/custody/", follow=True).text
    assert answer in witness.get("/custody/witness/").text
    assert browser_of("pit_boss").post(answer, {"answer": "confirm"}).status_code == 403

    witness.post(answer, {"answer": "confirm"})
    assert "Nothing waits for you" in witness.get("/custody/witness/").text
    assert Witnessing.objects.get().by == cast[role]


def test_every_page_says_that_a_name_is_only_typed_until_its_owner_answers(entry, browser_of):
    witness = browser_of("surveillance")
    pages = ("log/", f"log/{entry.pk}/", "set/?set=S-1", f"steps/{entry.step_id}/")

    def saying(words):
        return [words in witness.get(f"/custody/{page}").text for page in pages]

    assert all(saying("Only typed"))
    assert "1</b> step for you to confirm" in witness.get("/today/").text
    witness.post(f"/custody/witness/{entry.step_id}/", {"answer": "deny", "note": "I was off duty"})
    assert all(saying("Denies it"))
    assert found() == [("witness_missing", "S-1")]
    witness.post(f"/custody/witness/{entry.step_id}/?entry={entry.pk}", {"answer": "confirm"})
    assert not any(saying("Only typed") + saying("Denies it"))


def test_on_the_same_tablet_the_witness_confirms_and_is_never_signed_in(cast, countersign):
    page = countersign(password=PASSWORD)
    assert Witnessing.objects.get().by == cast["surveillance"]
    assert page.context["user"] == cast["pit_boss"]
    assert "does not wait for a witness" in countersign(password=PASSWORD).text


def test_wrong_passwords_lock_the_witness_as_at_the_sign_in(cast, countersign):
    wrong = countersign(password="a guess")
    assert "not the password" in wrong.text
    assert "a guess" not in wrong.text + AccessAttempt.objects.get().post_data
    for _ in range(4):
        countersign(password="a guess")
    assert is_locked(cast["surveillance"])
    assert not is_locked(cast["pit_boss"])
    assert countersign(password=PASSWORD).status_code == 429
    assert not Witnessing.objects.exists()


def test_the_second_factor_is_asked_for_as_at_the_sign_in(cast, countersign, settings):
    settings.TWO_FACTOR_ROLES = ["surveillance"]
    assert "set it up first" in countersign(password=PASSWORD).text
    app = TOTPDevice.objects.create(user=cast["surveillance"], confirmed=True)
    assert countersign(password=PASSWORD).context["form"].has_error("code")
    assert "not the code" in countersign(password=PASSWORD, code="nothing").text
    assert not Witnessing.objects.exists()
    app.throttle_reset()
    countersign(password=PASSWORD, code=f"{totp(app.bin_key):06d}")
    assert Witnessing.objects.get().agrees


def test_a_name_with_no_account_stays_only_typed(cast, browser_of):
    step = take(cast["pit_boss"], "receive", "S-1", witness="G-7").step_id
    page = browser_of("pit_boss").get(f"/custody/steps/{step}/")
    assert "the name stays only typed" in page.text
    assert "countersign" not in page.text
