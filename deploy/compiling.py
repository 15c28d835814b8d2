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
    # Every game has its play in these.
    "games/*/play.py",
    "games/*/wagers/[a-z]*.py",
    "games/*/checks/[a-z]*.py",
)
GAMES_OWN_LISTS = "games/*/also_compiled.txt"  # any more files of that folder, one to a line

# mypyc writes one C file of half a million lines, and GCC would spend two minutes on checking its indentation.
_QUICKER = "-Wno-misleading-indentation"


def modules_to_compile(checkout: Path) -> list[str]:
    paths = {path for pattern in COMPILED for path in checkout.glob(pattern)}
    for own_list in checkout.glob(GAMES_OWN_LISTS):
        paths |= {own_list.parent / name for name in own_list.read_text().split()}
    return sorted(str(path.relative_to(checkout)) for path in paths)


def compile_engine(checkout: Path, folder: Path) -> list[Path]:
    """Gives the extension modules, which it makes in a copy of ``games`` in ``folder``."""
    shutil.copytree(checkout / "games", folder / "games", dirs_exist_ok=True)
    modules = modules_to_compile(folder)
    command = [sys.executable, "-m", "mypyc", "--ignore-missing-imports", *modules]
    options = {"MYPYC_OPT_LEVEL": "2", "MYPYC_DEBUG_LEVEL": "0", **os.environ}
    options["CPPFLAGS"] = f"{options.get('CPPFLAGS', '')} {_QUICKER}"  # CFLAGS would replace Python's own flags
    # Each module also has a small library of its own, and other cores build those meanwhile.
    (folder / "setup.cfg").write_text(f"[build_ext]\nparallel = {os.cpu_count() or 1}\n")
    subprocess.run(command, cwd=folder, env=options, check=True, capture_output=True, text=True)
    shutil.rmtree(folder / "build")
    shutil.rmtree(folder / ".mypy_cache", ignore_errors=True)
    return [path for path in folder.rglob("*") if path.suffix in (".so", ".pyd")]
