"""``make bench``: measures everything in one run, and prints each figure beside its target."""

import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

NAMES = (
    "engine",
    "row_cost",
    "dealing",
    "roulette",
    "baccarat",
    "blackjack",
    "shoe",
    "service",
    "uploads",
    "pages",
    "programme",
    "feed",
    "recorder",
    "live",
    "reports",
    "large_report",
    "faults",
    "patterns",
    "mixed_floor",
    "growth",
    "custody",
)

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"There is no benchmark named {unknown.pop()}. There are: {' '.join(NAMES)}")
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores\n")
    print("| What | Measured | Target | Result |\n|---|---|---|---|", flush=True)
    for name in sys.argv[1:] or NAMES:
        with tempfile.TemporaryDirectory() as folder:
            for row in import_module(f"tests.benchmarks.{name}").measure(Path(folder)):
                result = {True: "Met", False: "**Missed**", None: ""}[row.met]
                print(f"| {row.what} | {row.measured} | {row.target} | {result} |", flush=True)
