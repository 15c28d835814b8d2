from pathlib import Path

import pytest

from tests.databases import BOTH, SQLITE_ALONE, is_for_this_run

CHECKOUT = Path(__file__).parents[1]


def test_every_name_in_the_lists_exists():
    for name in (*SQLITE_ALONE, *BOTH):
        path, _, function = name.partition("::")
        assert (CHECKOUT / path).exists(), name
        assert not function or f"def {function}(" in (CHECKOUT / path).read_text(), name


@pytest.mark.parametrize(
    ("test", "runs"),
    [
        ("tests/audit/test_new.py::test_new", ["alone", "postgres"]),
        ("tests/audit/core/test_trail.py::test_new", ["alone", "postgres", "sqlite"]),
        ("tests/audit/verifying/test_new.py::test_new", ["alone", "sqlite"]),
        ("tests/games/test_new.py::test_new", ["alone", "sqlite"]),
    ],
)
def test_where_a_test_runs(test, runs, monkeypatch):
    variables = {"alone": {}, "postgres": {"ONLY_FOR_POSTGRES": "1"}, "sqlite": {"LEAVE_TO_POSTGRES": "1"}}

    def is_in(run):
        with monkeypatch.context() as patch:
            for name in ("ONLY_FOR_POSTGRES", "LEAVE_TO_POSTGRES"):
                patch.setenv(name, variables[run].get(name, ""))
            return is_for_this_run(test)

    assert list(filter(is_in, variables)) == runs
