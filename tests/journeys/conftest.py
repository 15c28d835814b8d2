import re
import shutil
import sqlite3
from contextlib import ExitStack, closing

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from tests.servers import Site, eventually, launch_chromium

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


def has_work_left(site):
    with closing(sqlite3.connect(site.folder / "data/demo/boxperson.sqlite3", timeout=30)) as database:
        return database.execute("SELECT 1 FROM audit_job WHERE state IN ('queued', 'running')").fetchone()


@pytest.fixture(scope="session")
def first_demo(tmp_path_factory, worker_id):
    """The folder of a demo that was started from nothing, and stopped once idle. The workers share it."""
    own = tmp_path_factory.getbasetemp()
    whole_run = own if worker_id == "master" else own.parent
    kept = whole_run / "first-demo"
    with FileLock(whole_run / "first-demo.lock"):
        if not kept.exists():
            site = Site(tmp_path_factory.mktemp("dealing"))
            with site.serving("demo"):
                eventually(lambda: "Ctrl-C" in site.output.read_text())
                eventually(lambda: not has_work_left(site), seconds=300)
            site.folder.rename(kept)
    return kept


@pytest.fixture(scope="module")
def demo(chromium, first_demo, tmp_path_factory):
    """Each module has a copy of its own, since dealing and checking the sample week is slow."""
    site = Site(tmp_path_factory.mktemp("demo"), DJANGO_SETTINGS_MODULE="quick_passwords")
    shutil.copytree(first_demo / "data", site.folder / "data")
    with site.serving("demo"):
        eventually(lambda: "Ctrl-C" in site.output.read_text())
        yield site


@pytest.fixture
def sign_in(chromium, demo):
    """A tablet, signed in with the password that the demo printed. Any console error fails the test."""
    errors = []

    def open_page(name, site=demo, password=None, expected=None):
        tablet = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}
        page = stack.enter_context(chromium.new_context(base_url=site.url, **tablet)).new_page()
        page.set_default_timeout(30_000)

        def note(message):
            if message.type == "error" and not (expected and expected in message.text):
                errors.append((page.url, message.text))

        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto("/")
        page.get_by_label("Username").fill(name)
        page.get_by_label("Password").fill(
            password or re.search(rf"^  {name} +(\S+)$", demo.output.read_text(), re.M)[1]
        )
        page.get_by_role("button", name="Sign in").click()
        return page

    with ExitStack() as stack:
        yield open_page
    assert not errors, "\n".join(map(str, errors))
