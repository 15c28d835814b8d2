import json

from tests.logs import FILES, simulated
from tests.servers import Site


def test_patterns_counts_the_same_play_once(tmp_path):
    data, _ = simulated(rolls=200, weights=(1, 1, 1, 1, 1, 3))
    (tmp_path / "loaded.csv").write_bytes(data)
    done = Site(tmp_path).run("patterns", tmp_path / "loaded.csv", tmp_path / "loaded.csv", "--json")
    (alert,) = json.loads(done.stdout)["alerts"]
    assert (done.returncode, alert["kind"], alert["table"], alert["staff"]) == (1, "dice_bias", "CR-1", None)
    assert (alert["test"]["throws"], alert["p_value"] < 1e-6) == (200, True)
    done = Site(tmp_path).run("patterns", FILES / "clean.csv", FILES / "three-mistakes.csv")
    assert (done.returncode, "too little data" in done.stdout) == (2, True)


def test_a_wheel_that_is_simulated_crooked_is_found(tmp_path):
    flags = ["--game", "roulette", "--spins", "400", "--players", "1", "--favour", "3..15", "--by", "200"]
    assert Site(tmp_path).run("simulate", *flags, "-o", tmp_path / "worn.csv").returncode == 0
    done = Site(tmp_path).run("patterns", tmp_path / "worn.csv")
    assert (done.returncode, "the arc from 3 to 15 (5 numbers) came up" in done.stdout) == (1, True)


def test_a_false_shuffle_is_simulated_only_where_it_can_show(tmp_path):
    site = Site(tmp_path)
    flags = ["simulate", "--game", "baccarat", "--shuffle", "false"]
    assert site.run(*flags, "--rounds", "10", "-o", tmp_path / "false.csv").returncode == 0
    assert "shoe_repeated" in site.run("check", tmp_path / "false.csv", "--json").stdout
    assert "at least 10 rounds" in site.run(*flags, "--rounds", "9").stderr


def test_patterns_says_the_same_on_any_number_of_cores(tmp_path):
    data, _ = simulated(sessions=14, tables=3, players=10, mistakes=2)
    assert data.count(b"\n") > 20_000  # enough to be shared
    path = tmp_path / "play.csv"
    path.write_bytes(data)
    alone = Site(tmp_path).run("patterns", path, "--json", "--jobs", "1")
    shared = Site(tmp_path).run("patterns", path, "--json", "--jobs", "3")
    assert json.loads(shared.stdout)["looked_at"]["sessions"] == 14
    assert shared.stdout == alone.stdout


def test_a_list_from_a_wheel_with_two_zeros_is_not_tested_as_having_one(tmp_path):
    pockets = ["00", *map(str, range(37))] * 10
    path = tmp_path / "spins.txt"
    path.write_text("\n".join(pockets))
    done = Site(tmp_path).run("patterns", path, "--list", "roulette")
    assert (done.returncode, "Wheel at" in done.stdout, "No alert" in done.stdout) == (2, False, False)
    assert all(words in done.stdout for words in ("10 spins of 00", "roulette-double-zero", "--rules"))
    done = Site(tmp_path).run("patterns", path, "--list", "roulette", "--rules", "roulette-double-zero")
    assert (done.returncode, "1 test of wheels" in done.stdout) == (0, True)
    assert "No alert. Nothing shows bias in the wheels." in done.stdout
