"""The recorder, the column mapper, a live feed and the API's docs, in a real browser."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from games import read_log

# Three players and twenty rolls. A run of full stops confirms that many settlements. Seat 2 is short-paid once.
HAND = """
    1p10; 2p10; 3dp10; 1s; 22; 1o10; 2 pl6,8 12; 3f5; 42; ..; r; 54; .; r; 53; .; =12; 2x; 1c10; 64; 3f5; 11; .; r;
    33; ..; 55; .; 13; ....; r; 65; ...; r; 23; 1o10; 44; .; 3h8 1; 26; ..; 51; .; 3f5; 12; .; r; 63; .; r; 15; ..;
    66; 36; 34; .....
"""


def picture(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)


def start_recording(page, table):
    page.goto("/record/")
    page.get_by_label("Table", exact=True).press_sequentially(table)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Entry")).to_be_focused()


def saved(page):
    expect(page.locator("#sending")).to_have_text("All saved")


def recorded(page):
    page.wait_for_url("**/sessions/*/")
    expect(page.get_by_role("link", name="Replay the table")).to_be_visible()
    log = re.search(r"/logs/\d+/", page.content())[0]
    return read_log(page.request.get(f"{log}file/").body())[0].events


def test_a_hand_is_recorded_by_keyboard_alone(sign_in):
    page, keystrokes = sign_in("surveillance"), 0
    start_recording(page, "CR-60")
    for entry in map(str.strip, HAND.split(";")):
        keys = entry if set(entry) == {"."} else entry + "\n"
        page.keyboard.type(keys)
        saved(page)
        keystrokes += len(keys)
        if entry == "13":
            page.keyboard.type("2 pl5 1")
            expect(page.locator("#hint")).to_contain_text("Place 5")
            picture(page, "recorder")
            page.keyboard.press("Escape")
    page.keyboard.type("end\nyes\n")
    events = [event for event in recorded(page) if event.kind not in ("open", "setup", "close")]
    print(f"{keystrokes} keystrokes for {len(events)} events")
    assert sum(event.kind == "roll" for event in events) == 20
    assert keystrokes / len(events) < 4
    expect(page.get_by_role("article")).to_contain_text("14.00 was due; 12.00 was paid")


def test_a_dropped_connection_and_a_reload_lose_nothing(sign_in):
    page = sign_in("surveillance", expected="ERR_")
    start_recording(page, "CR-61")
    page.route("**/enter/", lambda route: (route.fetch(), route.abort()))  # stored, and the answer is lost
    page.keyboard.type("1p10\n22\n1 pl6 1")
    expect(page.locator("#sending")).to_contain_text("No connection")
    page.reload()
    page.unroute_all(behavior="wait")
    expect(page.get_by_label("Entry")).to_be_focused()
    saved(page)
    page.keyboard.type("2\nend\nyes\n")
    assert [event.amount or event.total for event in recorded(page)[2:-1]] == [1000, 4, 1200]


def revise(page, reason):
    page.get_by_label("What was wrong").fill(reason)
    page.get_by_role("button", name="Revise").click()
    expect(page.get_by_role("row").filter(has_text="CR-62")).to_contain_text("1 finding")


def test_an_export_is_mapped_with_a_preview_corrected_and_changed_back(sign_in):
    page = sign_in("surveillance")
    page.goto("/upload/")
    export = b"Pit,Sum,Coming out,When\nCR-62,6,Y,03/04/2026 20:00:10\nCR-62,8,Y,03/04/2026 20:00:40\n"
    page.get_by_label("Session logs").set_input_files({"name": "export.csv", "mimeType": "text/csv", "buffer": export})
    page.get_by_role("button", name="Upload and check").click()
    picture(page, "refused")
    page.get_by_role("link", name="Map its columns").click()
    page.get_by_label("Name of the profile").fill("Vendor")
    for column, meaning in {"Pit": "table", "Sum": "total", "Coming out": "puck", "When": "time"}.items():
        page.get_by_label(column, exact=True).select_option(meaning)
    page.get_by_label("03/04/2026 is").select_option("dmy")
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Y", exact=True).fill("off")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("1 session and 2 rolls")).to_be_visible()
    expect(page.get_by_text("3 Apr 2026, 20:00:10").first).to_be_visible()
    picture(page, "mapping")
    page.get_by_role("button", name="Save, and read").click()
    expect(page.get_by_role("article")).to_contain_text("disc")

    page.goto("/upload/")
    page.get_by_role("row").filter(has_text="This reading stands").get_by_role("link", name="export.csv").click()
    first_reading = page.url
    page.get_by_role("link", name="Correct its profile").click()
    page.get_by_label("03/04/2026 is").select_option("mdy")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Save, and read").click()
    revise(page, "The month is first")
    expect(page.get_by_role("row").filter(has_text="CR-62")).to_contain_text("4 Mar")

    page.goto(first_reading)
    picture(page, "earlier-reading")
    page.get_by_role("button", name="Go back to this reading").click()
    revise(page, "The day was first after all")
    expect(page.get_by_role("row").filter(has_text="CR-62")).to_contain_text("3 Apr")
    page.goto("/upload/")
    expect(page.get_by_role("row").filter(has_text="export.csv").first).to_contain_text("This reading stands")
    picture(page, "readings")


def test_the_manuals_client_puts_a_wrong_payment_on_today_with_no_reload(sign_in, demo):
    page, api = sign_in("pit_boss"), demo.demo_client()
    source = re.search(r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/api.md").read_text(), re.S)[1]
    playing, closing = source.replace("http://127.0.0.1:8000", demo.url).split("\n\n# At closing time")
    names = {"TOKEN": api.token}
    exec(playing, names)
    expect(page.get_by_role("article").filter(has_text="Provisional")).to_contain_text("14.00 was due")
    picture(page, "live")
    exec(closing, names)
    assert api.once(f"sessions/{names['feed']['session']}/", "checked")["owed_to_players"] == "2.00"


def test_the_api_docs_need_nothing_from_outside(sign_in):
    page = sign_in("pit_boss")
    page.goto("/api/v1/docs/")
    page.get_by_placeholder("Filter by tag").fill("feeds")
    page.get_by_role("link", name="feeds", exact=True).click()
    page.get_by_text("/api/v1/feeds/{id}/batches/").click()
    expect(page.get_by_text("A gap gets 409")).to_be_visible()
    picture(page, "api-docs")
