import resource
import sqlite3
from itertools import count

from tests.faults import QUICK, kill_the_embedded_server
from tests.logs import simulated
from tests.servers import Site, need_pdfs


def test_nothing_is_lost_when_the_server_is_killed(tmp_path):
    need_pdfs()
    assert kill_the_embedded_server(Site(tmp_path, **QUICK), 2).refusals


def test_a_full_disk_gives_an_error_and_no_half_written_evidence(tmp_path):
    """A limit on the size of the server's files makes its writes fail as a full disk does, and needs no root."""
    site, sessions = Site(tmp_path, **QUICK), []
    with site.serving() as server:
        api = site.client("compliance")
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (1_500_000, resource.RLIM_INFINITY))
        for seed in count():
            upload = {"file": simulated(seed=seed, mistakes=1)[0]}
            if not (reply := api.post("logs/", files=upload)).ok:
                break
            sessions += reply.json()["sessions"]
        assert (reply.status_code, "disk is full" in reply.json()["detail"]) == (503, True)
        assert site.run("trail").stdout.startswith("WHOLE")
        with sqlite3.connect(tmp_path / "data/boxperson.sqlite3") as database:
            assert database.execute("SELECT count(*) FROM audit_log").fetchone() == (len(sessions),)

        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        sessions += api.post("logs/", files=upload).json()["sessions"]
        assert {api.once(f"sessions/{pk}/", "checked", "failed")["finding_count"] for pk in sessions} == {1}
