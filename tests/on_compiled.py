"""``make test-compiled``: runs tests in a copy of the checkout, compiled as ``make demo`` compiles it."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
INTAKE = [
    f"tests/audit/intake/test_{name}.py" for name in ("upload", "profiles", "feeds", "recorder", "recorded_so_far")
]
USUAL = ("tests/games", "tests/golden/test_golden.py", *INTAKE)
PROOF = "import tests.settings, games.replay; assert not games.replay.__file__.endswith('.py')"


def main(arguments):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(CHECKOUT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__"), dirs_exist_ok=True)
        variables = {"BOXPERSON_COMPILE": "1", "TEST_COMPILED": "1", "ONLY_FOR_COMPILED": "1"}
        in_the_copy = {"cwd": folder, "env": os.environ | variables}
        subprocess.run([sys.executable, "-m", "deploy.compile_checkout"], check=True, **in_the_copy)
        subprocess.run([sys.executable, "-c", PROOF], check=True, **in_the_copy)
        return subprocess.run([sys.executable, "-m", "pytest", "-n2", *arguments], **in_the_copy).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or USUAL))
