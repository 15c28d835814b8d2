"""``make compile``: compiles this checkout's engine if it can, and says which engine will run.

``games/compiled.py`` finds the result.
"""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from importlib.util import find_spec
from pathlib import Path

from deploy.compiling import compile_engine
from games.compiled import BUILDS, PACKAGE, build_name, matching_build

_BUILDS_KEPT = 3  # a process that is still running may import from an earlier one


class NotCompiledError(Exception):
    """The message says why."""


def main() -> int:
    wanted = os.environ.get("BOXPERSON_COMPILE")
    if wanted not in (None, "", "0", "1"):
        print(f"BOXPERSON_COMPILE is {wanted!r}. Use 0 or 1.", file=sys.stderr)
        return 1
    if wanted == "0":
        print("The engine runs as plain Python, because BOXPERSON_COMPILE is 0.")
        return 0
    if not matching_build():
        try:
            _require_tools()
            _build()
        except NotCompiledError as error:
            print(f"The engine runs as plain Python, so checking is slower: {error}")
            return 1 if wanted == "1" else 0
    print("The engine is compiled.")
    return 0


def _require_tools() -> None:
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl"
    if not shutil.which(shlex.split(compiler)[0]):
        raise NotCompiledError("there is no C compiler. On Debian or Ubuntu: sudo apt-get install gcc python3-dev")
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        raise NotCompiledError("Python's headers are missing. On Debian or Ubuntu: sudo apt-get install python3-dev")
    if not find_spec("mypyc"):
        raise NotCompiledError("mypyc is not installed. To install it, run: make compile")


def _build() -> None:
    print("Compiling the engine. It takes about three minutes, and is done again only if games/ changes.")
    print("To go without, press Ctrl-C and set BOXPERSON_COMPILE=0.", flush=True)
    try:
        BUILDS.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=BUILDS, prefix=".") as scratch:
            unfinished = Path(scratch, "build")
            _compile_aloud(unfinished)
    except subprocess.CalledProcessError as error:
        last_lines = (error.stdout + error.stderr).splitlines()[-10:]
        raise NotCompiledError("\n".join(["compiling failed.", *last_lines])) from None
    except OSError as error:
        raise NotCompiledError(str(error)) from None
    _remove_old_builds()


def _compile_aloud(unfinished: Path) -> None:
    started = time.monotonic()
    with ThreadPoolExecutor(1) as pool:
        compiling = pool.submit(_compile_and_name, unfinished)
        while wait([compiling], timeout=10).not_done:
            print(f"  still compiling, after {time.monotonic() - started:.0f} s", flush=True)
    compiling.result()


def _compile_and_name(unfinished: Path) -> None:
    # The name is that of a copy, since the checkout may be edited while it compiles.
    sources = unfinished.with_name("sources")
    shutil.copytree(PACKAGE, sources / "games")
    name = build_name(sources / "games")
    compile_engine(sources, unfinished)
    if not (BUILDS / name).exists():  # or another process has just made it
        unfinished.rename(BUILDS / name)


def _remove_old_builds() -> None:
    builds = sorted(BUILDS.glob("[!.]*"), key=lambda build: build.stat().st_mtime)
    for build in builds[:-_BUILDS_KEPT]:
        shutil.rmtree(build, ignore_errors=True)


if __name__ == "__main__":
    sys.exit(main())
