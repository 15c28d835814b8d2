"""Two sets from receipt to cancellation, with a scanner that types."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.accessibility import violations_on


def scan(page, *ids):
    """Into whatever has the focus."""
    for scanned in ids:
        page.keyboard.type(f"{scanned}\n")


def look_over(page, name):
    """For the pages that no link leads to, and so the tour of all pages does not reach."""
    if os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(os.environ["SCREENSHOTS"], f"custody-{name}.png"), full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= 768
    assert [found["id"] for found in violations_on(page) if found["impact"] in ("serious", "critical")] == []


def go_to(page, link):
    page.get_by_role("link", name=link, exact=True).click()
    page.wait_for_load_state()
    expect(page.get_by_label("Sets", exact=True)).to_be_focused()


def record(page, done):
    page.get_by_role("button", name="Record it").first.click()
    expect(page.get_by_role("heading", name=done)).to_be_visible()


def test_from_receipt_to_cancellation(sign_in, demo):
    page = sign_in("pit_boss")
    page.get_by_role("link", name="Custody", exact=True).click()
    go_to(page, "Receive")
    scan(page, "T-1", "T-2", "t-1")
    expect(page.get_by_text("2 sets. One that is scanned again counts once.")).to_be_visible()
    page.get_by_label("Dice").check()
    page.get_by_label("Witness").focus()
    scan(page, "recorder")
    record(page, "Received: 2 sets")
    look_over(page, "recorded")

    # The witness confirms on the same tablet.
    page.get_by_role("link", name="Confirm on this device").click()
    look_over(page, "countersign")
    page.get_by_label("Your password").fill(re.search(r"^  recorder +(\S+)$", demo.output.read_text(), re.M)[1])
    page.get_by_role("button", name="I saw it").click()
    expect(page.get_by_text("recorder has confirmed it.")).to_be_visible()

    # A set is misread, and the warning stops it.
    go_to(page, "Next: issue")
    scan(page, "T-22")
    page.get_by_label("Table").focus()
    scan(page, "CR-1", "surveillance")
    page.get_by_role("button", name="Record it").click()
    expect(page.get_by_role("alert")).to_contain_text("Was it mistyped?")
    look_over(page, "warning")
    page.get_by_label("Sets", exact=True).fill("T-1\nT-2")
    record(page, "Issued: 2 sets")

    go_to(page, "Next: inspect")
    page.get_by_label("Witness").fill("surveillance")
    record(page, "Inspected: 2 sets")

    # This witness confirms on their own.
    witness = sign_in("surveillance")
    witness.get_by_role("link", name="2 steps for you to confirm").click()
    look_over(witness, "witness")
    for still_waiting in (1, 0):
        witness.get_by_role("button", name="I saw it").first.click()
        expect(witness.get_by_role("article")).to_have_count(still_waiting)

    later_steps = {"put in play": "Put in play", "withdraw": "Withdrawn", "collect": "Collected", "cancel": "Cancelled"}
    for step, done in later_steps.items():
        go_to(page, f"Next: {step}")
        record(page, f"{done}: 2 sets")

    page.get_by_role("link", name="Now", exact=True).click()
    expect(page.get_by_label("Scan or type a set")).to_be_focused()
    scan(page, "t-2")
    expect(page.get_by_role("heading", name="Set T-2")).to_be_visible()
    expect(page.get_by_role("row")).to_have_count(1 + 7)
    expect(page.get_by_text("Signed in")).to_have_count(7 + 3)
    expect(page.get_by_role("heading", name="Breaches")).to_have_count(0)


def test_the_demo_has_only_its_planted_breaches_and_its_crooked_dice_can_be_held(sign_in):
    page = sign_in("surveillance")
    page.goto("/custody/breaches/")
    assert sorted(page.locator("td.wide > a").all_inner_texts()) == [
        "Count differs",
        "Set not cancelled in time",
        "Set not inspected",
        "Set too long in play",
        "Witness missing",
    ]
    page.goto("/patterns/")
    page.get_by_role("link", name="Dice: S-066").click()
    page.get_by_role("button", name="Put S-066 on hold").click()
    expect(page.get_by_text("Its clock is stopped")).to_be_visible()
