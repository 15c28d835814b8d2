PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check $(INSTALL_FLAGS)

.PHONY: demo compile quick test test-postgres test-compiled bench lint format pins

demo: compile
	$(BIN)/boxperson demo --port $(PORT)

# Into .compiled, which is used only until games/ is edited. With no compiler it says so, and succeeds.
compile: .venv/installed-mypyc
	@$(BIN)/python -m deploy.compile_checkout

# For use while working: no browser, no server and no long search.
QUICK := tests/golden/test_golden.py tests/test_templates.py tests/commands/test_manual.py \
	$(addprefix tests/games/test_,scenarios.py reader.py as_dealt.py untidy_tables.py edges.py wording.py cloth.py) \
	tests/audit/intake/test_upload.py tests/audit/review/test_deciding.py tests/audit/test_access.py::test_who_may_look

quick: .venv/installed-dev
	$(BIN)/pytest --quiet --numprocesses 2 $(QUICK)

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

# The tests of tests/audit again, on a throwaway PostgreSQL server.
test-postgres: .venv/installed-dev
	$(BIN)/python -m tests.on_postgres

# The engine's tests again, on the replay as `make compile` and a wheel compile it.
test-compiled: .venv/installed-dev
	$(BIN)/python -m tests.on_compiled

# ONLY names some of them, such as: make bench ONLY=reports
bench: .venv/installed-dev
	$(BIN)/python -m tests.benchmarks $(ONLY)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djangofmt --check templates
	BOXPERSON_DATA=.venv/lint-data $(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/installed-dev
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format .
	$(BIN)/djangofmt templates

# Needs uv.
pins:
	uv pip compile --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "make pins" \
		pyproject.toml --extra dev -o requirements-dev.txt
	uv pip compile --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "make pins" \
		pyproject.toml --constraint requirements-dev.txt -o requirements.txt

.venv/installed: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Boxperson needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	@echo "Installing into .venv; this takes a minute or two, and is done once."
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP) --requirement requirements.txt --editable .
	@touch $@

.venv/installed-mypyc: .venv/installed requirements-dev.txt
	$(PIP) --constraint requirements-dev.txt mypy setuptools types-pyyaml
	@touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(PIP) --requirement requirements-dev.txt
	@touch $@
