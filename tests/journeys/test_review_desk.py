import io
import os
import re
from pathlib import Path

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.accessibility import violations_on
from tests.logs import FILES, simulated
from tests.servers import Site, eventually

CLEAN = (FILES / "clean.csv").read_bytes()
NOT_TOURED = re.compile(r"/(pdf|file|yaml|document|history|password|add)/$|\.(json|pem|xlsx)|attachments|^/api/")
# The acts on an incident share one template, of which its correction and its outcome are toured.
ALIKE = re.compile(r"^/incidents/N/(meet|give-up|take-back|reopen|link|unlink|hold-video|release-video|record)/")


def upload(page, data):
    page.goto("/upload/")
    page.get_by_label("Session log").set_input_files({"name": "log.csv", "mimeType": "text/csv", "buffer": data})
    page.get_by_role("button", name="Upload and check").click()
    expect(page.get_by_role("link", name="Replay the table")).to_be_visible()
    return page.url


def confirm_and_sign_off(page, officer, session, count):
    page.goto(session)
    page.get_by_role("link", name="Decide several at once").click()
    page.get_by_label("Tick all on this page").check()
    page.get_by_label("Reason").fill("Seen on the video.")
    page.get_by_role("button", name="Confirm these").click()
    expect(page.get_by_text(f"Findings decided: {count}.")).to_be_visible()
    page.goto(session)
    page.get_by_role("button", name="Complete the review").click()
    expect(page.get_by_role("button", name="Sign off", exact=True)).to_have_count(0)

    officer.goto(session)
    officer.get_by_role("button", name="Sign off", exact=True).click()
    expect(officer.get_by_text("The session is signed off.")).to_be_visible()


def test_upload_replay_decide_and_sign_off(sign_in):
    page = sign_in("pit_boss")
    session = upload(page, CLEAN)
    page.get_by_role("link", name="Replay the table").click()
    page.wait_for_url("**/replay/")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("heading", name="Roll 2: 8")).to_be_visible()
    expect(page.locator(".stack.wins")).to_have_count(1)
    page.locator(".cloth").drag_to(
        page.locator(".cloth"), source_position={"x": 400, "y": 99}, target_position={"x": 99, "y": 99}
    )
    expect(page.get_by_role("heading", name="Roll 3: 4")).to_be_visible()
    page.get_by_role("link", name="\u2039 Back").tap()
    page.get_by_role("link", name="Underpaid").click()
    expect(page.locator(".stack.lit")).to_contain_text("Hard 8")

    page.get_by_label("Reason").fill("Paid at 7 to 1.")
    page.get_by_role("button", name="Confirm").click()
    page.get_by_label("Slip number").fill("S-1041")
    page.get_by_role("button", name="Record it").click()
    expect(page.get_by_role("link", name="Player paid 10.00")).to_be_visible()
    expect(page.get_by_text("Nothing is outstanding.")).to_be_visible()
    confirm_and_sign_off(page, sign_in("compliance"), session, 2)


def test_a_dispute_takes_one_form_and_prints_on_one_page(sign_in):
    page = sign_in("pit_boss")
    data, planted = simulated(seed=4, first_table=77, rolls=120, players=14, mistakes=30)
    upload(page, data)
    for seat in sorted({mistake.player for mistake in planted if mistake.player})[:4]:
        page.get_by_role("link", name="Dispute").click()
        page.get_by_label("Table").select_option("CR-77")
        page.get_by_label("About when").fill("20:30")
        page.get_by_label("Seat or patron").fill(seat.removeprefix("seat-"))
        page.get_by_label("Calendar date").fill("2026-03-14")
        page.get_by_role("button", name="Show").click()
        expect(page.locator(".story tbody").nth(3)).to_be_visible()
        assert [len(PdfReader(io.BytesIO(page.pdf(format=paper))).pages) for paper in ("A4", "Letter")] == [1, 1]


def test_a_waiting_page_shows_its_result_and_loses_neither_a_press_nor_a_tick(sign_in):
    page = sign_in("pit_boss")
    looks = []

    def hold(route):
        """The list is served as if a check were running, and its look for the result is kept waiting."""
        if "x-unattended" in route.request.headers:
            looks.append(route)
            return
        html = route.fetch().text().replace("<main ", '<main data-waiting="yes" ')
        script = '<script type="module" src="/static/audit/waiting.js"></script>'
        route.fulfill(body=html.replace("</head>", f"{script}</head>"), content_type="text/html")

    page.route("**/sessions/", hold)
    page.goto("/sessions/")
    page.get_by_label("Search").fill("half typed")
    tick = page.locator("input[name=session]").first
    tick.hover()
    page.mouse.down()
    while not looks:
        page.wait_for_timeout(50)
    with page.expect_response("**/sessions/"):
        looks[0].continue_()
    page.wait_for_timeout(300)
    page.mouse.up()
    expect(page.locator("main[data-waiting]")).to_have_count(0)
    expect(tick).to_be_checked()
    expect(page.get_by_label("Search")).to_have_value("half typed")
    page.get_by_label("Tick all").check()
    expect(page.locator("input[name=session]").last).to_be_checked()


def test_the_demo_starts_with_no_warning(first_demo, demo):
    for output in (first_demo / "output.txt", demo.output):
        assert "WARNING" not in output.read_text().partition("Ctrl-C")[0]


def test_a_revision(sign_in):
    page = sign_in("surveillance")
    original = CLEAN.replace(b"CR-1", b"CR-8")
    upload(page, original)
    page.get_by_role("link", name="Underpaid", exact=True).click()
    page.get_by_label("Reason").fill("Seen on the video.")
    page.get_by_role("button", name="Confirm").click()
    page.get_by_role("link", name="Table CR-8").click()
    page.get_by_role("link", name="Revise the log").click()
    fixed = original.replace(b",1500,", b",1250,").replace(b",,setup,,,,,,,,,,,drop_box,yes,", b"")
    page.get_by_label("Session log").set_input_files({"name": "fixed.csv", "mimeType": "text/csv", "buffer": fixed})
    page.get_by_label("What was wrong in the record").fill("The stack was miscounted.")
    page.get_by_role("button", name="See what would change").click()
    expect(page.get_by_role("heading", name="Findings that would go: 1")).to_be_visible()
    page.get_by_role("button", name="Revise and check again").click()
    expect(page.get_by_role("heading", name="No longer found: 1")).to_be_visible()
    expect(page.locator("tr.added")).to_contain_text("1,250.00")
    page.get_by_role("link", name="Back to the session").click()
    expect(page.get_by_role("article").filter(has_text="Underpaid")).to_contain_text("Confirmed by surveillance")


def tour(page, name):
    """Follow links to one page of each kind. With SCREENSHOTS naming a folder, keep a picture of each."""
    waiting, seen, faults = ["/"], set(), []
    while waiting:
        address = waiting.pop(0)
        kind = re.sub(r"\d+", "N", address.partition("?")[0]) + "?staff" * ("?staff" in address)
        if kind in seen or NOT_TOURED.search(kind) or ALIKE.search(kind):
            continue
        seen.add(kind)
        reply = page.goto(address)
        assert "default-src 'none'" in reply.headers["content-security-policy"]
        if os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(os.environ["SCREENSHOTS"], f"{name}{kind.replace('/', '-')}.png"), full_page=True)
        if page.evaluate("document.documentElement.scrollWidth") > 768:
            faults.append((address, "scrolls sideways"))
        violations = violations_on(page)
        faults += [
            (address, violation["id"], violation["nodes"][0]["html"])
            for violation in violations
            if violation["impact"] in ("serious", "critical")
        ]
        waiting += page.eval_on_selector_all("a[href^='/']", "links => links.map(link => link.getAttribute('href'))")
        waiting += page.eval_on_selector_all("a[href^='?staff']", "links => links.map(a => a.pathname + a.search)")
    assert not faults, "\n".join(map(str, faults))
    return seen


def test_every_page_is_accessible_and_fits_a_tablet_when_full(sign_in, demo):
    api = demo.demo_client()
    eventually(lambda: api.get("pattern-alerts/").json()["results"])
    seen = tour(sign_in("compliance"), "full")
    assert {"/patterns/N/", "/patterns/dealers/?staff", "/patterns/dice/", "/record/"} <= seen
    assert {"/today/", "/findings/N/", "/sessions/N/replay/", "/sessions/N/revise/", "/rulebooks/versions/N/"} <= seen
    assert {"/incidents/new/", "/incidents/N/", "/incidents/N/letter/", "/dispute/"} <= seen
    assert "/admin/audit/account/N/change/" in tour(sign_in("admin"), "admin")


def test_and_when_empty(sign_in, tmp_path):
    site = Site(tmp_path)
    password = site.run("account", "officer", "--role", "compliance").stdout.split()[-1]
    with site.serving():
        assert {"/today/", "/sessions/", "/findings/", "/dispute/"} <= tour(sign_in("officer", site, password), "empty")
