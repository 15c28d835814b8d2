"""The empty tables that the migrations make. Migrating takes seconds, so its result is kept until a migration changes.

What follows each migration, such as triggers and shipped rulebooks, is not kept. Run ``migrate`` to add it.
"""

import hashlib
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

CHECKOUT = Path(__file__).parents[1]
MIGRATE = """
import gc, django
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
gc.set_threshold(50_000)
django.setup()
executor = MigrationExecutor(connection)
executor.migrate(executor.loader.graph.leaf_nodes())
connection.close()
"""


def _kept(database_version, make):
    sources = [*sorted(CHECKOUT.glob("audit/migrations/*.py")), CHECKOUT / "compliance/settings.py", Path(__file__)]
    digest = hashlib.sha256(repr([database_version, *map(version, ("django", "django-axes", "django-otp"))]).encode())
    for source in sources:
        digest.update(source.name.encode() + source.read_bytes())
    kept = user_cache_path("boxperson-tests", ensure_exists=True) / digest.hexdigest()
    with FileLock(kept.with_suffix(".lock")):
        if not kept.exists():
            with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
                make(Path(folder)).rename(kept)
    return kept


def _migrate(folder, url=""):
    own = {"DJANGO_SETTINGS_MODULE": "compliance.settings", "BOXPERSON_DATA": str(folder), "DATABASE_URL": url}
    subprocess.run([sys.executable, "-c", MIGRATE], cwd=CHECKOUT, env=os.environ | own, check=True)


def fill_sqlite(database):
    """Takes an open connection."""

    def make(folder):
        _migrate(folder)
        return folder / "boxperson.sqlite3"

    kept = _kept(sqlite3.sqlite_version, make)
    with closing(sqlite3.connect(f"{kept.as_uri()}?immutable=1", uri=True)) as tables:
        tables.backup(database)


def fill_postgres(url, programs):
    """``programs`` is the folder of the server's own psql and pg_dump."""

    def psql(*words):
        subprocess.run(
            [programs / "psql", "-qX", "-v", "ON_ERROR_STOP=1", *words, url], check=True, capture_output=True
        )

    def make(folder):
        scratch = f"{url.rpartition('/')[0]}/scratch"
        psql("-c", "CREATE DATABASE scratch")
        _migrate(folder, scratch)
        subprocess.run([programs / "pg_dump", "-f", folder / "tables.sql", scratch], check=True)
        return folder / "tables.sql"

    psql("-f", _kept(subprocess.check_output([programs / "pg_dump", "--version"]), make))
