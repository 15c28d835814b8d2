"""Runs the tests of tests/audit on a throwaway PostgreSQL server: ``make test-postgres``."""

import os
import subprocess
import sys

from tests.servers import postgres

# Who may open a page, how a PDF is laid out and how a file is verified are the same on any database.
LEFT_OUT = "not (test_who_may_look or test_page_one or test_not_misleading or test_verifying or test_large_files)"

if __name__ == "__main__":
    with postgres(tables_in_template=True) as url:
        usual = ["tests/audit", "-k", LEFT_OUT]
        command = [sys.executable, "-m", "pytest", "--numprocesses=2", *(sys.argv[1:] or usual)]
        code = subprocess.run(command, env=os.environ | {"TEST_DATABASE_URL": url}).returncode
    sys.exit(code)
