"""Issuing reports on the embedded server, from the request to the signed PDF."""

import time
from contextlib import suppress
from datetime import datetime

import psutil

from tests.benchmarks.measuring import Row, p95, seconds, under, upload, wait_until_checked
from tests.logs import simulated
from tests.servers import Site


def measure(folder):
    site = Site(folder)
    with site.serving() as server:
        api, browser = site.client("compliance"), site.browser("pit_boss")
        for day in range(1, 31):  # 600 sessions and 2,000 findings
            plan = {"sessions": 20, "tables": 5, "mistakes": 4 if day <= 10 else 3, "start": datetime(2026, 4, day, 8)}
            sessions = upload(api, simulated(seed=day, **plan)[0])
        wait_until_checked(api)

        def issue(**body):
            start, memory, pages = time.perf_counter(), [], []
            pk = api.post("reports/", json=body).json()["id"]
            while (status := api.get(f"reports/{pk}/").json()["status"]) == "queued":
                with suppress(psutil.NoSuchProcess):
                    tree = psutil.Process(server.pid)
                    memory.append(sum(each.memory_info().rss for each in (tree, *tree.children(recursive=True))))
                pages.append(seconds(lambda: browser.get(f"{site.url}/findings/").raise_for_status()))
                time.sleep(0.2)
            assert status == "issued"
            return time.perf_counter() - start, max(memory) / 2**20, p95(pages) * 1000, pk

        yield under("A session report", issue(sessions=sessions[:1])[0], 5, "s")
        study = api.post("studies/", json={"first_day": "2026-04-01", "last_day": "2026-04-30"}).json()["id"]
        taken = seconds(api.once, f"studies/{study}/", "done")
        yield Row("A first study of the month's patterns, which the nightly ones would spread out", f"{taken:.0f} s")
        taken, memory, page, pk = issue(month="2026-04")
        yield under("A month's report: 600 sessions, 2,000 findings", taken, 60, "s")
        yield under("Its peak memory, server and renderer together", memory, 1024, "MB")
        yield Row("The findings page meanwhile, 95th percentile", f"{page:.0f} ms")
        (folder / "month.pdf").write_bytes(api.get(f"reports/{pk}/pdf/").content)
        (folder / "cert.pem").write_bytes(api.get("certificate/").content)
    words = ("verify", folder / "month.pdf", "--certificate", folder / "cert.pem")
    yield Row("Verifying it", f"{seconds(lambda: site.run(*words).check_returncode()):.1f} s")
