from pathlib import Path

import pytest

from tests.on_compiled import USUAL
from tests.sharing_out import COMPILED_AND_NOT, ON_BOTH_DATABASES, SQLITE_ALONE, UNCOMPILED_ALONE, is_for_this_run

CHECKOUT = Path(__file__).parents[1]


def test_every_name_in_the_lists_exists():
    for name in (*SQLITE_ALONE, *ON_BOTH_DATABASES, *UNCOMPILED_ALONE, *COMPILED_AND_NOT):
        path, _, function = name.partition("::")
        assert (CHECKOUT / path).exists(), name
        assert not function or f"def {function}(" in (CHECKOUT / path).read_text(), name


@pytest.mark.parametrize(
    ("test", "runs"),
    [
        ("tests/audit/test_new.py::test_new", ["alone", "postgres"]),
        ("tests/audit/core/test_trail.py::test_new", ["alone", "postgres", "sqlite"]),
        ("tests/audit/verifying/test_new.py::test_new", ["alone", "sqlite"]),
        ("tests/games/test_new.py::test_new", ["alone", "compiled"]),
        ("tests/games/test_scenarios.py::test_new", ["alone", "compiled", "sqlite"]),
        ("tests/games/test_rulebooks.py::test_new", ["alone", "sqlite"]),
        ("tests/journeys/test_new.py::test_new", ["alone", "sqlite"]),
    ],
)
def test_where_a_test_runs(test, runs, monkeypatch):
    variables = {
        "alone": "",
        "postgres": "ONLY_FOR_POSTGRES",
        "compiled": "ONLY_FOR_COMPILED",
        "sqlite": "LEAVE_TO_OTHER_RUNS",
    }

    def is_in(run):
        if run == "compiled" and not test.startswith(USUAL):
            return False
        with monkeypatch.context() as patch:
            for name in filter(None, variables.values()):
                patch.setenv(name, "1" if name == variables[run] else "")
            return is_for_this_run(test)

    assert list(filter(is_in, variables)) == runs
