"""How CI shares the tests among its three runs.

``make test`` alone runs every test, on SQLite and uncompiled. CI sets LEAVE_TO_OTHER_RUNS, so that it repeats a test of
``make test-postgres`` or ``make test-compiled`` only if that is listed here. No list can leave a test with no run.
"""

import os

# How a PDF is laid out and how a file is verified are the same on any database.
SQLITE_ALONE = (
    "tests/audit/core/test_layout.py",
    "tests/audit/reports/test_not_misleading.py",
    "tests/audit/reports/test_page_one.py",
    "tests/audit/test_access.py",  # test_no_trace.py asks every route on PostgreSQL
    "tests/audit/verifying/",
)

ON_BOTH_DATABASES = (
    # Triggers, locks, transactions and stored files
    "tests/audit/alerts/test_upgrading.py",
    "tests/audit/core/test_acting_once.py",
    "tests/audit/core/test_evidence.py",
    "tests/audit/core/test_jobs.py",
    "tests/audit/core/test_operations.py",
    "tests/audit/core/test_trail.py",
    "tests/audit/incidents/test_incident_evidence.py",
    "tests/audit/custody/test_files.py",
    "tests/audit/intake/test_long_writes.py",
    # Values that the two store, compare, sort or add up differently
    "tests/audit/core/test_clock_changes.py",
    "tests/audit/core/test_odd_requests.py",
    "tests/audit/core/test_spellings.py",
    "tests/audit/programme/test_coverage.py",
    "tests/audit/review/test_lists.py",
    "tests/audit/review/test_names_and_numbers.py",
    "tests/audit/review/test_payments.py",
    "tests/audit/review/test_searching.py",
)

UNCOMPILED_ALONE = (
    # Long tests of code that is not compiled
    "tests/games/patterns/",
    "tests/games/test_edges.py",
    "tests/games/test_house_rules.py",
    "tests/games/test_rulebook_files.py",
    "tests/games/test_rulebooks.py",
    "tests/games/test_file_kinds.py::test_workbooks_saved_by_libreoffice",
    "tests/games/test_workbooks.py::test_opendocument_as_libreoffice_saves_it",
    # It changes constants that compiling fixes.
    "tests/games/cards/test_shoe.py::test_the_stated_chance_bounds_the_true_one",
)

# The cases, as a compiled module can behave differently from its source. tests/contract and tests/audit run the source.
COMPILED_AND_NOT = ("tests/games/test_scenarios.py",)


def is_for_compiled(test):
    return test.startswith("tests/games/") and not test.startswith(UNCOMPILED_ALONE)


def is_for_postgres(test):
    return test.startswith("tests/audit/") and not test.startswith(SQLITE_ALONE)


def is_for_this_run(test):
    if os.environ.get("ONLY_FOR_POSTGRES"):
        return is_for_postgres(test)
    if os.environ.get("ONLY_FOR_COMPILED"):
        return not test.startswith(UNCOMPILED_ALONE)
    if os.environ.get("LEAVE_TO_OTHER_RUNS"):
        runs_elsewhere = is_for_postgres(test) or is_for_compiled(test)
        return test.startswith(ON_BOTH_DATABASES + COMPILED_AND_NOT) or not runs_elsewhere
    return True
