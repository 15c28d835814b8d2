"""What is compiled by mypyc, and how, for a wheel and for a checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# What runs for every row. A compiled class has no __dict__, so these may not use cached_property.
COMPILED = (
    "games/replay.py",
    "games/money.py",
    "games/shared.py",
    "games/log/amounts.py",
    "games/log/cells.py",
    "games/log/event_reader.py",
    "games/log/lines.py",
    "games/log/rows.py",
    "games/log/sheet_reader.py",
    "games/log/times.py",
    "games/table/[a-z]*.py",
    "games/cards/deck.py",
    "games/blackjack/boxes.py",
    "games/blackjack/dealing.py",
    "games/blackjack/hands.py",
    "games/blackjack/house.py",
    "games/blackjack/plays.py",
    "games/blackjack/rounds.py",
    "games/blackjack/totals.py",
    "games/blackjack/verdicts.py",
    # Every game has its play in these.
    "games/*/play.py",
    "games/*/wagers/[a-z]*.py",
    "games/*/checks/[a-z]*.py",
)


def compile_engine(checkout: Path, folder: Path) -> list[Path]:
    """Gives the extension modules, which it makes in a copy of ``games`` in ``folder``."""
    shutil.copytree(checkout / "games", folder / "games", dirs_exist_ok=True)
    paths = {path for pattern in COMPILED for path in folder.glob(pattern)}
    modules = sorted(str(path.relative_to(folder)) for path in paths)
    command = [sys.executable, "-m", "mypyc", "--ignore-missing-imports", *modules]
    options = {"MYPYC_OPT_LEVEL": "2", "MYPYC_DEBUG_LEVEL": "0", **os.environ}
    subprocess.run(command, cwd=folder, env=options, check=True, capture_output=True, text=True)
    shutil.rmtree(folder / "build")
    shutil.rmtree(folder / ".mypy_cache", ignore_errors=True)
    return [path for path in folder.rglob("*") if path.suffix in (".so", ".pyd")]
