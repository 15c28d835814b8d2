"""A checkout runs compiled code only while its source is unchanged. The engine here is tiny, and really compiled."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import games.replay
from deploy.compiling import COMPILED, modules_to_compile
from tests.servers import program

CHECKOUT = Path(__file__).parents[2]
ASK = "import games.replay as replay; print(replay.answer(), type(replay.answer).__name__)"
COMPILED_ANSWER = "1 builtin_function_or_method"


def python(checkout, *words, **variables):
    environment = os.environ | {"BOXPERSON_COMPILE": "", "MYPYC_OPT_LEVEL": "0"} | variables
    return subprocess.run([sys.executable, "-B", *words], cwd=checkout, env=environment, capture_output=True, text=True)


def compile_in(checkout, **variables):
    return python(checkout, "-m", "deploy.compile_checkout", **variables)


def answer_of(checkout, **variables):
    return python(checkout, "-c", ASK, **variables).stdout.strip()


def write_checkout(folder):
    shutil.copytree(CHECKOUT / "deploy", folder / "deploy")
    (folder / "deploy/__init__.py").touch()
    (folder / "games").mkdir()
    shutil.copy(CHECKOUT / "games/compiled.py", folder / "games")
    (folder / "games/__init__.py").write_text("from games import compiled\n")
    (folder / "games/replay.py").write_text("def answer() -> int:\n    return 1\n")
    (folder / "games/rules.yaml").write_text("pays: 1\n")
    return folder


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    program("cc", "gcc")
    folder = write_checkout(tmp_path_factory.mktemp("checkout"))
    assert compile_in(folder).stdout.endswith("The engine is compiled.\n")
    return folder


@pytest.fixture
def checkout(built, tmp_path):
    return shutil.copytree(built, tmp_path / "checkout")


def test_a_new_process_runs_the_compiled_engine_unless_told_not_to(checkout):
    assert answer_of(checkout) == COMPILED_ANSWER
    assert answer_of(checkout, BOXPERSON_COMPILE="0") == "1 function"


def test_it_is_compiled_once(checkout):
    assert compile_in(checkout, CC="false").stdout == "The engine is compiled.\n"


def test_an_edit_runs_at_once_even_if_it_keeps_the_size_and_time_of_the_file(checkout):
    source = checkout / "games/replay.py"
    before = source.stat()
    source.write_text(source.read_text().replace("1", "2"))
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert answer_of(checkout) == "2 function"

    source.write_text(source.read_text().replace("2", "1"))
    assert answer_of(checkout) == COMPILED_ANSWER


@pytest.mark.parametrize("name", ["rules.yaml", "new.py"])
def test_a_change_to_a_file_that_is_not_compiled_counts_too(checkout, name):
    (checkout / "games" / name).write_text("# changed\n")
    assert answer_of(checkout) == "1 function"


@pytest.mark.parametrize(("compiler", "why"), [("no-such-compiler", "no C compiler"), ("false", "compiling failed")])
def test_without_a_working_compiler_it_says_so_and_the_source_runs(tmp_path, compiler, why):
    checkout = write_checkout(tmp_path)
    done = compile_in(checkout, CC=compiler)
    assert done.returncode == 0
    assert "runs as plain Python" in done.stdout
    assert why in done.stdout
    assert answer_of(checkout) == "1 function"


def test_it_fails_if_compiling_is_insisted_on(tmp_path):
    assert compile_in(write_checkout(tmp_path), CC="no-such-compiler", BOXPERSON_COMPILE="1").returncode == 1


def test_every_pattern_of_the_list_finds_a_module():
    assert [pattern for pattern in COMPILED if not any(CHECKOUT.glob(pattern))] == []
    modules = modules_to_compile(CHECKOUT)
    assert "games/blackjack/totals.py" in modules
    assert [module for module in modules if not (CHECKOUT / module).is_file()] == []


def test_the_tests_and_their_processes_run_the_plain_source():
    assert os.environ["BOXPERSON_COMPILE"] == "0"
    assert games.replay.__file__ == str(CHECKOUT / "games/replay.py")
