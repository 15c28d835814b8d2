"""Runs the tests of tests/audit, or those named, on a throwaway PostgreSQL server: ``make test-postgres``."""

import os
import subprocess
import sys

from tests.servers import postgres


def main(arguments):
    with postgres(tables_in_template=True) as url:
        variables = {"TEST_DATABASE_URL": url, "ONLY_FOR_POSTGRES": "" if arguments else "1"}
        command = [sys.executable, "-m", "pytest", "--numprocesses=2", *(arguments or ["tests/audit"])]
        return subprocess.run(command, env=os.environ | variables).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
