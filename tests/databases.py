"""Which tests run on which database.

``make test`` alone runs every test on SQLite. CI runs ``make test-postgres`` too, and sets LEAVE_TO_POSTGRES so that
a test runs on both only if it is listed here. No list can leave a test with neither.
"""

import os

# How a PDF is laid out and how a file is verified are the same on any database.
SQLITE_ALONE = (
    "tests/audit/core/test_layout.py",
    "tests/audit/reports/test_not_misleading.py",
    "tests/audit/reports/test_page_one.py",
    "tests/audit/test_access.py::test_who_may_look",  # test_no_trace.py reads every page on PostgreSQL
    "tests/audit/verifying/",
)

BOTH = (
    # Every act, and so nearly every statement that writes
    "tests/audit/test_access.py::test_who_may_act",
    # Triggers, locks, transactions and stored files
    "tests/audit/alerts/test_upgrading.py",
    "tests/audit/core/test_acting_once.py",
    "tests/audit/core/test_evidence.py",
    "tests/audit/core/test_jobs.py",
    "tests/audit/core/test_operations.py",
    "tests/audit/core/test_trail.py",
    "tests/audit/intake/test_long_writes.py",
    "tests/audit/reports/test_reports.py",
    # Values that the two store, compare, sort or add up differently
    "tests/audit/core/test_clock_changes.py",
    "tests/audit/core/test_odd_requests.py",
    "tests/audit/core/test_spellings.py",
    "tests/audit/intake/test_upload.py",
    "tests/audit/programme/test_coverage.py",
    "tests/audit/review/test_lists.py",
    "tests/audit/review/test_names_and_numbers.py",
    "tests/audit/review/test_payments.py",
    "tests/audit/review/test_searching.py",
)


def is_for_postgres(test):
    return test.startswith("tests/audit/") and not test.startswith(SQLITE_ALONE)


def is_for_this_run(test):
    if os.environ.get("ONLY_FOR_POSTGRES"):
        return is_for_postgres(test)
    if os.environ.get("LEAVE_TO_POSTGRES"):
        return test.startswith(BOTH) or not is_for_postgres(test)
    return True
