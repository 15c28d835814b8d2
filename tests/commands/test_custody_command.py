import json
import subprocess
import sys
from pathlib import Path

import pytest

from compliance.cli.main import main
from games.custody.breaches import CODES
from games.custody.entries import COLUMNS, EVENTS
from tests.custody_logs import READY, custody_log
from tests.logs import log

DOCS = Path(__file__).parents[2] / "docs"
TOO_LONG = custody_log(READY + "4 in_play A T1; 30 withdraw A")


@pytest.fixture
def custody(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("BOXPERSON_JURISDICTION", raising=False)
    monkeypatch.delenv("BOXPERSON_TIME_ZONE", raising=False)

    def run(data, *flags):
        Path("sets.csv").write_bytes(data)
        code = main(["custody", "sets.csv", *flags, "--json"])
        return code, json.loads(capsys.readouterr().out)

    return run


def test_the_manual_shows_what_it_prints_and_it_loads_no_django():
    script = "import sys; from compliance.cli.main import main; main(); sys.exit('django' in sys.modules)"
    flags = ["--jurisdiction", "maryland", "--time-zone", "America/New_York"]
    command = [sys.executable, "-c", script, "custody", "docs/custody-example.csv", *flags]
    done = subprocess.run(command, cwd=DOCS.parent, env={}, capture_output=True, text=True, check=True)
    page = (DOCS / "custody.md").read_text()
    assert "2 FINDINGS" in done.stdout
    assert done.stdout in page
    assert (DOCS / "custody-example.csv").read_text() in page
    assert [word for word in (*CODES, *EVENTS, *COLUMNS) if f"`{word}`" not in page] == []


def test_findings_have_their_code_set_and_line(custody):
    code, document = custody(TOO_LONG)
    (finding,) = document["findings"]
    assert (code, document["verdict"], document["jurisdiction"]) == (1, "findings", "example")
    assert {
        "code": "set_too_long_in_play",
        "set": "A",
        "line": 5,
        "time": "2026-06-02T04:00:00",
    }.items() <= finding.items()


def test_a_clean_log_is_compliant(custody):
    code, document = custody(custody_log(READY))
    assert (code, document["verdict"], document["stock"]["dice"]["issued"]) == (0, "compliant", 1)


def test_the_jurisdiction_is_the_flags_or_else_the_environments(custody, monkeypatch):
    monkeypatch.setenv("BOXPERSON_JURISDICTION", "indiana")
    code, document = custody(TOO_LONG)
    assert (code, document["verdict"], document["not_checked"][0]["check"]) == (0, "incomplete", "set_too_long_in_play")

    Path("ours.yaml").write_text("name: ours\ntitle: Ours\ndice: {rule: R 1, basis: house, longest_in_play: 8 hours}\n")
    (finding,) = custody(TOO_LONG, "--jurisdiction", "ours.yaml")[1]["findings"]
    assert (finding["rule"], finding["basis"], finding["time"]) == ("R 1", "house", "2026-06-01T12:00:00")

    code, document = custody(TOO_LONG, "--jurisdiction", "atlantis")
    assert (code, document["verdict"], document["problems"][0]["file"]) == (2, None, "atlantis")


def test_a_bad_file_is_refused_with_its_lines(custody):
    code, document = custody(custody_log("1 receive A; 2 eat A; 3 issue"))
    assert (code, document["findings"], [problem["line"] for problem in document["problems"]]) == (2, [], [3, 4])


def test_play_is_checked_though_another_of_its_files_is_refused(custody):
    Path("t2.csv").write_bytes(log("open craps table=T2 time=2026-06-01T12:00; setup dice_set A; roll 1 2"))
    Path("unnamed.csv").write_bytes(log("open craps table=T1 time=2026-06-01T12:00; roll 1 2"))
    code, document = custody(custody_log(READY + "4 in_play A T1"), "--play", "lost.csv", "t2.csv", "unnamed.csv")
    (finding,) = document["findings"]
    assert (code, finding["code"], finding["file"], finding["line"]) == (2, "set_not_in_play", "t2.csv", 3)
    assert len(document["not_checked"]) == 2


def test_the_blank_workbook_has_a_custody_logs_header(custody):
    assert main(["template", "--custody", "blank.xlsx"]) == 0
    (problem,) = custody(Path("blank.xlsx").read_bytes())[1]["problems"]
    assert problem["message"] == "The file has a header and no entries."
