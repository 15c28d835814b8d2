import time
from statistics import quantiles
from typing import NamedTuple

from tests.servers import eventually


class Row(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool | None = None


def under(what, value, limit, unit):
    return Row(
        what,
        f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f} {unit}",
        f"Under {limit:,} {unit}",
        value < limit,
    )


def seconds(act, *arguments, **options):
    start = time.perf_counter()
    act(*arguments, **options)
    return time.perf_counter() - start


def p95(values):
    return quantiles(values, n=20, method="inclusive")[-1]


def upload(api, data):
    reply = api.post("logs/", files={"file": ("sample.csv", data)})
    assert reply.status_code == 202, reply.text
    return reply.json()["sessions"]


def wait_until_checked(api):
    def waiting(status):
        return api.get(f"sessions/?status={status}&page_size=1").json()["results"]

    eventually(lambda: not (waiting("queued") or waiting("checking")), 600)
    assert not waiting("failed")
