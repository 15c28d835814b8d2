import json

from tests.commands.test_check import boxperson
from tests.logs import log


def test_show_gives_exact_edges():
    edges = json.loads(boxperson("rules", "show", "craps-division", "--json").stdout)["edges"]
    assert (edges["pass"], edges["place:6"], edges["hardway:4"], edges["field"]) == ("7/495", "1/66", "1/9", "1/18")
    assert json.loads(boxperson("rules", "show", "hazard", "--json").stdout)["edges"]["caster"] == "37/2016"


def test_show_puts_the_edge_beside_the_figure_and_warns(tmp_path):
    (tmp_path / "a.yaml").write_text("name: a\nextends: craps-division\nwagers: {any_7: {pays: 6 to 1}}")
    done = boxperson("rules", "show", tmp_path / "a.yaml")
    assert done.returncode == 0
    assert "Pays: 6 to 1; edge -16.67% (-1/6)  [4.1(p), assumed]" in done.stdout
    assert "WARNING: Any 7 gives the player the edge" in done.stdout


def test_an_invalid_rulebook_exits_with_2(tmp_path):
    (tmp_path / "a.yaml").write_text("name: a\nextends: craps-division\nequipment:\n  dice_count: 4")
    done = boxperson("rules", "show", tmp_path / "a.yaml", "--json")
    assert done.returncode == 2
    assert [(each["line"], each["column"]) for each in json.loads(done.stdout)["problems"]] == [
        (4, "equipment.dice_count")
    ]


def test_rules_apply_only_to_the_sessions_of_their_game():
    done = boxperson("check", "-", "--json", "--rules", "craps-us", input=log("open craps; open hazard").decode())
    assert [each["rulebook"]["name"] for each in json.loads(done.stdout)["sessions"]] == ["craps-us", "hazard"]


def test_rulebooks_of_two_games_are_not_compared():
    done = boxperson("rules", "diff", "hazard", "craps-us")
    assert (done.returncode, done.stdout) == (2, "")
