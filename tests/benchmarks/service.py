"""A day of a million events on the production stack, from the upload to the last check."""

import time
from statistics import median

import psycopg

from games import read_log
from tests.benchmarks.measuring import Row, under, upload
from tests.logs import simulated
from tests.stack import stack

_SIZE = "SELECT pg_database_size(current_database())"


def a_day(data, checkers):
    """The seconds in all, those after the upload was acknowledged, and the bytes that the database grew by."""
    with stack("--checkers", checkers) as site:
        api = site.client("compliance")
        with psycopg.connect(site.environment["DATABASE_URL"], autocommit=True) as database:
            empty, start = database.execute(_SIZE).fetchone()[0], time.perf_counter()
            sessions = upload(api, data)
            stored = time.perf_counter()
            while database.execute("SELECT count(*) FROM audit_run").fetchone()[0] < len(sessions):
                assert time.perf_counter() - start < 600
                time.sleep(0.2)
            end = time.perf_counter()
            return end - start, end - stored, database.execute(_SIZE).fetchone()[0] - empty


def measure(folder):
    data, _ = simulated(sessions=320, tables=40, rolls=300, mistakes=2)
    events = sum(len(session.events) for session in read_log(data))
    assert events >= 1_000_000
    rounds = [(a_day(data, 1)[1], *a_day(data, 2)) for _ in range(3)]
    alone, whole, together, size = map(median, zip(*rounds, strict=True))
    yield under(f"A day of {events:,} events, from upload to checked", whole, 60, "s")
    measured = f"{alone / together:.2f} times as fast ({together:.1f} s and {alone:.1f} s)"
    yield Row("Two workers, beside one, on the checking", measured, "At least 1.6", alone >= 1.6 * together)
    yield Row("What that day adds to the database", f"{size / 2**20:.0f} MB")
