"""The long form of the fault test. If anything is lost, it stops with an error."""

from tests.benchmarks.measuring import Row
from tests.faults import kill_the_embedded_server, kill_the_stack
from tests.servers import Site
from tests.stack import stack


def row(what, load):
    kept = f"{len(load.logs):,} logs, a feed and {len(load.reports)} reports acknowledged, and none lost"
    return Row(what, kept, "None lost", True)


def measure(folder):
    with stack() as site:
        yield row("30 kills, of each worker, gunicorn, Redis and PostgreSQL in turn", kill_the_stack(site, 30))
    yield row("20 kills of the embedded server", kill_the_embedded_server(Site(folder), 20))
