"""A year of a 50-table floor's custody log: checked by the command, imported, and then read on the pages."""

import json
import os
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from random import Random
from statistics import median

from msgspec.structs import replace

from games.custody.breaches import CODES
from games.custody.sample import sample_log
from tests.benchmarks.engine import CHECKOUT, ENVIRONMENT
from tests.benchmarks.measuring import Row, p95, seconds, under
from tests.custody_logs import ZONE, as_file
from tests.servers import Site, eventually
from tests.stack import stack

TABLES = 50
DAYS = 365
ROUNDS = 3
ASKED = 40
PLANTED = [code for code in CODES if code != "set_not_in_play"] * 50
# A child of this large process would count its memory too, so a small one starts the command and reports on it.
_LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:])
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss, file=sys.stderr)
"""


def a_year():
    """Up to now, so that sets are in store, in play and awaiting cancellation."""
    now = datetime.now(UTC)
    start = (now - timedelta(days=DAYS, hours=6)).replace(minute=0, second=0, microsecond=0)
    sample = sample_log(TABLES, DAYS + 5, start, seed=1, planted=PLANTED)
    so_far = [entry for entry in sample.entries if entry.time <= now]
    assert len(so_far) >= 250_000
    return sample, so_far


def run_command(path, *flags):
    """What it printed, its seconds, its CPU seconds and its peak megabytes."""
    command = [sys.executable, "-m", "compliance", "custody", path, "--time-zone", ZONE.key, *flags]
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", _LAUNCHER, *command], capture_output=True, cwd=CHECKOUT, env=ENVIRONMENT
    )
    taken = time.perf_counter() - start
    cpu, kilobytes = map(float, done.stderr.split())
    return done.stdout, taken, cpu, kilobytes / 1024


def timed_command(what, path, data):
    """Yields the rows, and returns the findings."""
    path.write_bytes(data)
    printed, taken, cpu, megabytes = zip(*(run_command(path, "--json") for _ in range(ROUNDS)), strict=True)
    yield under(f"{what}: time ({median(cpu):.1f} s of CPU)", median(taken), 10, "s")
    yield under(f"{what}: memory", max(megabytes), 300, "MB")
    return json.loads(printed[0])["findings"]


def the_command(folder, sample):
    path = folder / "year.csv"
    found = yield from timed_command(f"`custody` on {len(sample.entries):,} rows", path, as_file(sample.entries, ZONE))
    is_exact = sorted((finding["code"], finding["set"] or "", finding["line"]) for finding in found) == sample.planted
    yield Row(f"Findings, with {len(sample.planted)} planted", f"{len(found):,}", "Those, on their lines", is_exact)

    as_typed = as_file([], ZONE) + b"".join(map(typed_row, sample.entries))
    yield from timed_command("The same with times such as 3/14/2026 08:05 PM", path, as_typed)

    unwitnessed = [replace(entry, witness="") for entry in sample.entries]
    found = yield from timed_command("The same with no witness on any row", path, as_file(unwitnessed, ZONE))
    assert len(found) > 100_000


def typed_row(entry):
    time = f"{entry.time.astimezone(ZONE):%m/%d/%Y %I:%M %p}"
    count = "" if entry.count is None else entry.count
    cells = (time, entry.set_id, entry.event, entry.staff, entry.witness, entry.kind, entry.table, str(count), "\n")
    return ",".join(cells).encode()


def import_file(api, data, where):
    start = time.perf_counter()
    reply = api.post("custody/files/", files={"file": ("year.csv", data)})
    assert reply.status_code == 202, reply.text
    answered = time.perf_counter() - start

    def checked():
        time.sleep(1)
        file = api.get(f"custody/files/{reply.json()['id']}/").json()
        assert not file["failure"], file["failure"]
        return file["status"] == "checked" and file

    added = eventually(checked, 3600)["added"]
    measured = f"Answered in {answered:.1f} s, checked in {time.perf_counter() - start:.0f} s"
    return Row(f"Importing {added:,} rows, {where}", measured)


def addresses(random, entries, breaches):
    entry = random.choice([entry for entry in random.sample(entries, 5) if entry.set_id])
    days = f"first_day={entry.time:%Y-%m-%d}&last_day={entry.time:%Y-%m-%d}"
    filters = [days, f"set={entry.set_id}", f"table=T{random.randint(1, TABLES)}", f"staff={entry.staff}"]
    return {
        "Custody's front page": "custody/",
        "What is in one place": "custody/stock/?place=" + random.choice(["in_store", "in_play", "collected"]),
        "A step's form": "custody/step/?event=" + random.choice(["receive", "issue", "in_play", "cancel", "count"]),
        "A set's life": f"custody/set/?set={entry.set_id}",
        "The log": f"custody/log/?page={random.randint(1, 5)}",
        "The log, filtered": "custody/log/?" + random.choice([*filters, "event=hold", "staff=nobody"]),
        "An entry": f"custody/log/{random.randint(1, len(entries))}/",
        "The breaches": "custody/breaches/?" + random.choice(["", "state=open", "code=set_reused", *filters]),
        "A breach": f"custody/breaches/{random.choice(breaches)['id']}/",
        "Today": "today/",
    }


def the_back_office(site, entries, where):
    api = site.client("compliance")
    yield import_file(api, as_file(entries, ZONE), where)
    breaches = api.every("custody/breaches/?page_size=1000")
    assert len(breaches) > len(PLANTED) * 0.9  # a few lie in the days to come

    browser = site.browser("pit_boss")
    random = Random(1)
    asked = [addresses(random, entries, breaches) for _ in range(ASKED)]

    def get(address):
        browser.get(f"{site.url}/{address}").raise_for_status()

    def record(number):
        step = {"set": f"N-{number}", "event": "receive", "kind": "dice", "witness": "S-02"}
        api.post("custody/entries/", json=step).raise_for_status()

    for page in asked[0]:
        taken = [1000 * seconds(get, pages[page]) for pages in asked]
        yield under(f"{page}, {where}, 95th percentile", p95(taken), 300, "ms")
    taken = [1000 * seconds(record, number) for number in range(ASKED)]
    yield under(f"Recording a step, {where}, 95th percentile", p95(taken), 300, "ms")


def measure(folder):
    parts = os.environ.get("CUSTODY_PARTS", "command sqlite postgres").split()
    sample, so_far = a_year()
    if "command" in parts:
        yield from the_command(folder, sample)
    if "sqlite" in parts:
        site = Site(folder)
        with site.serving():
            yield from the_back_office(site, so_far, "on SQLite")
    if "postgres" in parts:
        with stack() as site:
            yield from the_back_office(site, so_far, "on PostgreSQL")
