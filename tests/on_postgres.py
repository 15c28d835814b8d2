"""Runs the tests of tests/audit on a throwaway PostgreSQL server: ``make test-postgres``."""

import os
import subprocess
import sys

from tests.servers import postgres

if __name__ == "__main__":
    with postgres() as url:
        command = [sys.executable, "-m", "pytest", "--numprocesses=2", *(sys.argv[1:] or ["tests/audit"])]
        code = subprocess.run(command, env=os.environ | {"TEST_DATABASE_URL": url}).returncode
    sys.exit(code)
