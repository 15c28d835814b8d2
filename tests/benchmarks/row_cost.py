"""What a row of each game costs beside a row of craps, and craps beside the last release."""

import io
import subprocess
import sys
import zipfile
from statistics import median

from deploy.compiling import compile_engine
from games.registry import DEFAULT_GAME, GAMES
from tests.benchmarks import checking_time, engine_logs
from tests.benchmarks.engine import CHECKOUT, run
from tests.benchmarks.measuring import Row
from tests.logs import simulated

RELEASE = "814cde3"
ROWS = 100_000
TURNS = 9
MOST_RATIO = 1.5
NOISE = 1.03  # how far apart two runs of one engine come


def write_sample(game, path):
    """Gives how many rows it has."""
    plan = {"rules": game.rules.default_rulebook, "rolls": 200, "players": 6}
    one_session, _ = simulated(**plan)
    log, _ = simulated(**plan, sessions=ROWS // one_session.count(b"\n"))
    path.write_bytes(log)
    return log.count(b"\n") - 1


def cpu_seconds(tree, log, rulebook):
    return float(run(sys.executable, "-P", checking_time.__file__, log, rulebook, cwd=tree))


def unpack_release(folder):
    command = ("git", "archive", "--format=zip", RELEASE, "games")
    archive = subprocess.run(command, cwd=CHECKOUT, capture_output=True, check=True)
    with zipfile.ZipFile(io.BytesIO(archive.stdout)) as files:
        files.extractall(folder)
    return folder


def beside_craps(tree, how, folder, rows):
    turns = [
        {name: cpu_seconds(tree, folder / f"{name}.csv", game.rules.default_rulebook) for name, game in GAMES.items()}
        for _ in range(TURNS)
    ]
    craps = DEFAULT_GAME.name
    for name, game in GAMES.items():
        if name != craps:
            ratio = median((took[name] / rows[name]) / (took[craps] / rows[craps]) for took in turns)
            what = f"A row of {game.title} beside one of craps, {how}"
            yield Row(what, f"{ratio:.2f} times the cost", f"At most {MOST_RATIO}", ratio <= MOST_RATIO)


def beside_release(tree, released, how, busy):
    rulebook = DEFAULT_GAME.rules.default_rulebook
    ratio = median(cpu_seconds(tree, busy, rulebook) / cpu_seconds(released, busy, rulebook) for _ in range(TURNS))
    return Row(f"Craps beside {RELEASE}, {how}", f"{ratio:.2f} times the cost", f"At most {NOISE}", ratio <= NOISE)


def measure(folder):
    rows = {name: write_sample(game, folder / f"{name}.csv") for name, game in GAMES.items()}
    busy = folder / "busy.csv"
    busy.write_bytes(engine_logs.busy_log())
    released = unpack_release(folder / "released")
    yield from beside_craps(CHECKOUT, "with no compiler", folder, rows)
    yield beside_release(CHECKOUT, released, "with no compiler", busy)

    compile_engine(CHECKOUT, folder / "built")
    compile_engine(released, folder / "released-built")
    yield from beside_craps(folder / "built", "compiled", folder, rows)
    yield beside_release(folder / "built", folder / "released-built", "compiled", busy)
