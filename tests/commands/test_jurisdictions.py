import json

import pytest

from compliance import environment
from compliance.cli.main import main


def printed(capsys, *arguments, exits=0):
    assert main(["jurisdictions", *map(str, arguments)]) == exits
    out, error = capsys.readouterr()
    return " ".join((out + error).split())


def test_list_and_show_say_what_is_assumed_and_not_set(capsys):
    assert "maryland 8 figures, 7 assumed" in printed(capsys, "list")
    shown = printed(capsys, "show", "michigan")
    assert "answers in writing within: 14 days [R 432.11502, the regulator's text]" in shown
    assert "28 days [R 432.11502, assumed]" in shown
    assert "A set in play is changed within: not set" in shown


def test_an_export_can_be_changed_and_compared(capsys, tmp_path):
    main(["jurisdictions", "export", "michigan"])
    ours = tmp_path / "ours.yaml"
    ours.write_text(capsys.readouterr().out.replace("90 days", "30 days"))
    (change,) = json.loads(printed(capsys, "diff", "michigan", ours, "--json"))["changes"]
    assert (change["key"], change["new"]) == ("video.keep", "30 days [R 432.11502, the regulator's text]")


def test_a_bad_name_or_file_exits_with_2(capsys, tmp_path):
    assert "Did you mean michigan?" in printed(capsys, "show", "michgan", exits=2)
    (tmp_path / "ours.yaml").write_text("name: ours\ncraps: {}")
    (problem,) = json.loads(printed(capsys, "show", tmp_path / "ours.yaml", "--json", exits=2))["problems"]
    assert (problem["line"], problem["column"]) == (2, "craps")


def test_the_variable_takes_only_a_shipped_name(monkeypatch):
    monkeypatch.setenv("BOXPERSON_JURISDICTION", " Michigan ")
    assert environment.jurisdiction() == "michigan"
    monkeypatch.setenv("BOXPERSON_JURISDICTION", "nevada")
    with pytest.raises(environment.SettingError, match="Use one of: example indiana"):
        environment.jurisdiction()
