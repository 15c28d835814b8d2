import os
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.accessibility import violations_on
from tests.servers import Site, eventually

PASSWORD = "a long pass phrase"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def arrive(page, heading):
    """The page has that heading, passes axe, and fits a tablet."""
    expect(page.get_by_role("heading", name=heading, level=1)).to_be_visible()
    page.wait_for_load_state()
    violations = violations_on(page)
    assert [violation["id"] for violation in violations] == [], heading
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), heading
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"first run, {heading}.png"), full_page=True)


def fill_in_account(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("The password again").fill(PASSWORD)


def test_from_an_empty_database_to_the_audit_plan(chromium, tmp_path):
    site = Site(tmp_path, BOXPERSON_TIME_ZONE="", BOXPERSON_PAPER="Letter")
    tablet = {"viewport": {"width": 768, "height": 1024}}
    with site.serving(), chromium.new_context(base_url=site.url, **tablet) as context:
        page = context.new_page()
        page.goto(eventually(lambda: re.search(r"http\S+/welcome/\S+", site.output.read_text()))[0])
        arrive(page, "Welcome to Boxperson")
        fill_in_account(page, "admin")
        press(page, "Make the account")

        arrive(page, "The casino")
        expect(page.get_by_label("Paper")).to_be_disabled()
        expect(page.get_by_text("BOXPERSON_PAPER is set in the environment, and wins")).to_be_visible()
        page.get_by_label("Name").fill("Harbour Casino")
        page.get_by_label("Currency").fill("GBP")
        page.get_by_label("Time zone").select_option("Europe/London")
        press(page, "Save and continue")

        page.get_by_label("Id in logs").fill("CR-1")
        page.get_by_label("Minimum").fill("5")
        press(page, "Add the table")
        expect(page.get_by_role("cell", name="£5.00")).to_be_visible()
        arrive(page, "Tables")
        press(page, "Continue")

        arrive(page, "Staff")
        page.get_by_role("link", name="Open the roster").click()
        page.locator(".reminder").get_by_role("link", name="Staff").click()
        press(page, "Skip for now")

        for name in ("first", "second"):
            expect(page.get_by_role("heading", name=f"Add the {name} officer")).to_be_visible()
            fill_in_account(page, name)
            press(page, "Add the account")
        expect(page.get_by_role("heading", name="Add another officer")).to_be_visible()
        arrive(page, "Compliance accounts")
        press(page, "Continue")
        arrive(page, "Hand over")
        press(page, "Finish")
        page.get_by_role("link", name="Settings", exact=True).click()
        arrive(page, "The casino's settings")
        press(page, "Sign out")

        expect(page.get_by_text("Harbour Casino")).to_be_visible()
        page.get_by_label("Username").fill("first")
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Sign in")
        arrive(page, "Rules in force")
        expect(page.get_by_text("allows only single odds")).to_be_visible()
        press(page, "Continue")

        page.get_by_label("Name").fill("harbour")
        press(page, "Start house rules")
        arrive(page, "harbour")
        page.locator(".reminder").get_by_role("link", name="Your own rules").click()
        arrive(page, "Your own rules")
        press(page, "Continue")
        arrive(page, "Second approval")
        expect(page.get_by_text("can be approved by: second")).to_be_visible()
        press(page, "Continue")
        arrive(page, "The audit plan")
        press(page, "Finish")
        page.wait_for_url("**/plan/")
