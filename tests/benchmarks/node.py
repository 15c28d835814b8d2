"""Running a script against a package from npm, which is installed in a folder of the benchmark's own."""

import os
import shutil
import subprocess


def run_node(package, script, *arguments, folder):
    """Gives what the script prints. ``package`` is ``name@version``, and comes from the registry that npm is set to."""
    npm = shutil.which("npm")
    if npm is None or shutil.which("node") is None:
        raise SystemExit(f"This benchmark needs Node and npm, to run {package}.")
    modules = folder / "node_modules"
    if not (modules / package.rpartition("@")[0]).exists():
        _run(npm, "install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", package)
    return _run("node", script, *arguments, env={**os.environ, "NODE_PATH": str(modules)})


def _run(*command, env=None):
    done = subprocess.run([str(word) for word in command], capture_output=True, encoding="utf-8", env=env, check=False)
    if done.returncode:
        raise SystemExit(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout
