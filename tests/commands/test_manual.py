"""The manual's examples are run, so that they cannot go stale."""

import json
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from games.books import parse_rulebook
from games.findings import CODES
from games.registry import GAMES
from games.table.wording import REASONS

CHECKOUT = Path(__file__).parents[2]


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (CHECKOUT / page).read_text(), re.S)[1]


def run(*words):
    return subprocess.run([sys.executable, *words], cwd=CHECKOUT, env={}, capture_output=True, text=True).stdout


def test_the_readme_shows_what_check_prints():
    assert block("README.md", "csv") == (CHECKOUT / "docs/example.csv").read_text()
    assert block("README.md", "console").partition("\n")[2] == run("-m", "compliance", "check", "docs/example.csv")


def test_the_python_example_runs():
    assert run("-c", block("docs/python.md", "python")).splitlines()[:3] == [
        "findings 800",
        "5 odds_over_limit 0 division",
        "8 underpaid -800 division",
    ]


def undocumented(names, *pages):
    text = "".join((CHECKOUT / f"docs/{page}.md").read_text() for page in pages)
    return [name for name in names if f"`{name}`" not in text]


def test_the_codes_and_unchecked_things_of_all_games_are_documented():
    assert undocumented([*CODES, *REASONS], "findings") == []


@pytest.mark.parametrize("name", GAMES)
def test_a_games_own_are_on_its_page(name):
    wording = GAMES[name].wording
    page = name.replace("_", "-")
    pages = [page, "cards"] if "](cards.md" in (CHECKOUT / f"docs/{page}.md").read_text() else [page]
    assert undocumented(wording.codes, *pages) == []
    assert undocumented(wording.reasons.keys() - REASONS.keys(), *pages) == []


def test_every_link_leads_somewhere():
    for page in (CHECKOUT / "README.md", *(CHECKOUT / "docs").glob("*.md")):
        for path, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
                assert anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings]


def test_the_rulebook_example_loads():
    assert parse_rulebook(block("docs/rulebooks.md", "yaml")).values["wagers.field.pays.12"].basis == "house"


def test_the_feed_client_sends_each_call_again_until_it_is_answered(monkeypatch):
    statuses = iter([502, 503, 504, 201, 504, 429, None, 202, 503, 202, 502, 202, 400])  # None drops the connection
    calls = []

    class Unsteady(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            calls.append((self.path.removeprefix("/api/v1/feeds/"), body.get("sequence")))
            if status := next(statuses):
                self.send_response(status)
                self.end_headers()
                self.wfile.write(b'{"id": 7, "next_sequence": 1}')

    monkeypatch.setattr("urllib3.Retry.get_backoff_time", lambda retry: 0)
    with HTTPServer(("127.0.0.1", 0), Unsteady) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        source = block("docs/api.md", "python")
        assert source.count("127.0.0.1:8000") == 1
        try:
            names = {"TOKEN": "token"}
            exec(source.replace("127.0.0.1:8000", f"127.0.0.1:{server.server_port}"), names)
            with pytest.raises(OSError, match=r"400: .*next_sequence"):  # the server's own words
                names["post"]("feeds/refused/")
        finally:
            server.shutdown()
    assert calls[:-1] == [("", None)] * 4 + [("7/batches/", 1)] * 4 + [("7/batches/", 2)] * 2 + [("7/close/", None)] * 2
