import gc
import sqlite3
from contextlib import closing

import pytest
from django.db import connection

import compliance.celery  # noqa: F401  (so that jobs are sent to the broker in the settings)
from audit.core.pdf import renderer
from tests.schemas import fill_sqlite
from tests.servers import missing
from tests.sharing_out import is_for_this_run

# Each collection walks all that Django and pytest hold, so have far fewer of them.
gc.set_threshold(50_000, 20, 100)

SLOWEST_FIRST = (
    "tests/journeys",
    "tests/contract/test_every_game.py",
    "tests/audit/test_no_trace.py",
    "tests/audit/test_access.py",
    "tests/golden",
    "tests/releases",
    "tests/commands",
    "tests/audit",
)


def pytest_collection_modifyitems(config, items):
    """The quick files come last, so that neither worker waits long for the other."""

    def place(item):
        places = (place for place, folder in enumerate(SLOWEST_FIRST) if item.nodeid.startswith(folder))
        return next(places, len(SLOWEST_FIRST))

    config.hook.pytest_deselected(items=[item for item in items if not is_for_this_run(item.nodeid)])
    items[:] = sorted((item for item in items if is_for_this_run(item.nodeid)), key=place)


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    """SQLite's tables are there before Django looks, so it has nothing to migrate. on_postgres.py does likewise."""
    if connection.vendor != "sqlite":
        yield
        return
    name = connection.settings_dict["TEST"]["NAME"] = "file:tests?mode=memory&cache=shared"
    with closing(sqlite3.connect(name, uri=True)) as database:
        fill_sqlite(database)
        yield


@pytest.fixture(autouse=True)
def render_in_this_process(monkeypatch):
    """A new process takes a second to load WeasyPrint. The servers and commands that the tests start still use one."""

    def render(folder):
        try:
            renderer.render(folder)
        except SystemExit:
            missing("Pango")

    monkeypatch.setattr("audit.core.pdf.making._render", render)


def pytest_unconfigure():
    gc.freeze()  # or Python walks everything several times as it exits
