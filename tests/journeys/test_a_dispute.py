"""A dispute on a tablet, from the table to the patron's letter and the regulator's packet."""

import os
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.accessibility import violations_on
from tests.pdfs import text_of
from tests.servers import Site, need_pdfs

TABLET = 768
COUNTING = """
for (const kind of ["touchend", "keydown"]) {
    addEventListener(kind, () => (sessionStorage[kind] = Number(sessionStorage[kind] ?? 0) + 1), true);
}"""


@pytest.fixture
def site(tmp_path):
    """A new installation, with no log, table or rulebook of its own."""
    need_pdfs()
    new = Site(tmp_path, BOXPERSON_CASINO="Sample casino", BOXPERSON_CURRENCY="USD")
    new.passwords = {
        role: new.run("account", role, "--role", role).stdout.split()[-1] for role in ("pit_boss", "compliance")
    }
    with new.serving():
        yield new


@pytest.fixture
def tablet_of(chromium, site):
    def sign_in(role):
        tablet = {"viewport": {"width": TABLET, "height": 1024}, "has_touch": True}
        page = stack.enter_context(chromium.new_context(base_url=site.url, **tablet)).new_page()
        page.goto("/incidents/")
        page.get_by_label("Username").fill(role)
        page.get_by_label("Password").fill(site.passwords[role])
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url("/incidents/")
        return page

    with ExitStack() as stack:
        yield sign_in


def look_at(page, name):
    if os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(os.environ["SCREENSHOTS"], f"dispute-{name}.png"), full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= TABLET
    assert [found["id"] for found in violations_on(page) if found["impact"] in ("serious", "critical")] == []


def downloaded(page, link):
    with page.expect_download() as download:
        link.click()
    return Path(download.value.path())


def open_at_the_table(page):
    """Gives the taps and the keys that it took."""
    page.add_init_script(COUNTING)
    page.goto("/today/")
    page.get_by_role("link", name="Open an incident").tap()
    for label, typed in (("Table", "KE-3"), ("Amount claimed", "650"), ("What happened", "Says 7 was not paid")):
        page.get_by_label(label, exact=True).tap()
        page.keyboard.type(typed)
    look_at(page, "opening")
    page.get_by_role("button", name="Open the incident").tap()
    expect(page.locator(".urgent").first).to_contain_text("Tell the regulator Due now")
    return page.evaluate("[Number(sessionStorage.touchend), Number(sessionStorage.keydown)]")


def test_from_the_table_to_the_letter_and_the_packet(tablet_of, site):
    page = tablet_of("pit_boss")
    assert open_at_the_table(page) == [5, 26]
    expect(page.locator(".urgent").first).to_be_in_viewport()
    look_at(page, "opened")
    incident = page.url

    page.get_by_role("link", name="Mark as done : Tell the regulator").tap()
    page.get_by_label("How, and any reference").fill("By telephone, reference SAMPLE-9.")
    page.get_by_role("button", name="Record it").tap()
    expect(page.locator(".urgent")).to_have_count(0)

    page.get_by_role("link", name="Add to or correct these").tap()
    page.get_by_label("Staff involved").fill("D-04")
    page.get_by_role("button", name="Save").tap()

    page.get_by_role("link", name="Record the outcome").tap()
    page.get_by_label("Outcome").select_option("partly_upheld")
    page.get_by_label("What was found").fill("The video shows a wager of 10, not 20, which D-04 did not pay.")
    page.get_by_label("Awarded to the patron").fill("325")
    page.get_by_role("button", name="Record it").tap()
    page.get_by_role("button", name="Record the money").tap()
    expect(page.get_by_text("Nothing is still owed")).to_be_visible()

    page.get_by_role("link", name="Write the letter").tap()
    page.get_by_label("name and address").fill("Sample Patron 3\n1 Sample Street")
    look_at(page, "letter")
    page.get_by_role("button", name="Issue the letter").tap()
    letter = text_of(downloaded(page, page.get_by_role("link", name="Letter 1")).read_bytes())
    for phrase in ("Sample casino", "1 Sample Street", "a member of our staff did not pay", "have paid you $325.00"):
        assert phrase in letter
    expect(page.get_by_role("row").filter(has_text="Answer the patron")).to_contain_text("Met")

    officer = tablet_of("compliance")
    officer.goto(incident)
    rows_of_menu = officer.eval_on_selector_all(".bar nav a", "links => links.map(link => link.offsetTop)")
    assert len(set(rows_of_menu)) == 1
    look_at(officer, "answered")
    officer.get_by_role("button", name="Draft the packet").tap()
    officer.get_by_role("button", name="Issue the").tap()
    expect(officer.get_by_text("Issued and signed")).to_be_visible()
    packet = downloaded(officer, officer.get_by_role("link", name="Download PDF"))
    assert "SAMPLE-9" in text_of(packet.read_bytes())
    certificate = downloaded(officer, officer.get_by_role("link", name="Its certificate"))
    verified = site.run("verify", packet, "--certificate", certificate)
    assert verified.returncode == 0, verified.stdout + verified.stderr
