"""The main job over HTTP, on real servers and real Celery workers."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor

from games.money import format_money
from tests.logs import simulated
from tests.pdfs import text_of
from tests.servers import Site, free_port, migrated_postgres, need_pdfs, redis

LOG, PLANTED = simulated(sessions=4, tables=2, rolls=40, mistakes=2)


def upload(api):
    """The same bytes, several times at once."""
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: api.post("logs/", files={"file": ("shift.csv", LOG)}), range(4)))
    assert sorted(reply.status_code for reply in replies) == [200, 200, 200, 202]
    (sessions,) = {tuple(reply.json()["sessions"]) for reply in replies}
    return list(sessions)


def follow_to_the_pdf(api, sessions):
    assert [api.once(f"sessions/{pk}/", "checked", "failed")["verdict"] for pk in sessions] == ["findings"] * 4
    findings = [found for pk in sessions for found in api.get(f"findings/?session={pk}").json()["results"]]
    assert [(found["line"], found["code"], found["effect"]) for found in findings] == [
        (mistake.line, mistake.code, format_money(mistake.effect)) for mistake in PLANTED
    ]
    decision = {"outcome": "confirmed", "reason": "Seen"}
    with ThreadPoolExecutor(6) as pool:  # reviewers who decide at once
        replies = pool.map(lambda _: api.post(f"findings/{findings[0]['id']}/decide/", json=decision), range(6))
    assert sorted(reply.status_code for reply in replies) == [201, 409, 409, 409, 409, 409]
    reports = [api.post("reports/", json={"sessions": sessions}).json()["id"] for _ in range(2)]
    assert {api.once(f"reports/{pk}/", "issued", "failed")["number"] for pk in reports} == {1, 2}
    text = text_of(api.get(f"reports/{reports[0]}/pdf/").content)
    assert all(f", line {mistake.line}" in " ".join(text.split()) for mistake in PLANTED)


def many_write_at_once(api):
    logs = [simulated(seed=seed, first_table=seed, rolls=5, mistakes=1)[0] for seed in range(10, 42)]
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda data: api.post("logs/", files={"file": ("a.csv", data)}), logs))
    assert {
        api.once(f"sessions/{reply.json()['sessions'][0]}/", "checked", "failed")["status"] for reply in replies
    } == {"checked"}


def test_on_sqlite_with_the_worker_inside_the_server(tmp_path):
    need_pdfs()
    site = Site(tmp_path)
    with site.serving():
        api = site.client("compliance")
        follow_to_the_pdf(api, upload(api))
    assert "Traceback" not in site.output.read_text()


def test_on_postgresql_with_redis_and_a_separate_worker(tmp_path):
    need_pdfs()
    port = free_port()
    with migrated_postgres() as database:
        site = Site(tmp_path, DATABASE_URL=database, REDIS_URL=f"redis://127.0.0.1:{port}/0")
        with site.serving("serve", "--no-worker"):
            api = site.client("compliance")
            sessions = upload(api)  # Redis is not up yet, and the upload is accepted all the same
            with redis(port):
                assert api.get(f"sessions/{sessions[0]}/").json()["status"] == "queued"
                with site.start("worker"):
                    follow_to_the_pdf(api, sessions)
                    many_write_at_once(api)
                    assert site.run("trail").stdout.startswith("WHOLE")
    assert not (tmp_path / "data" / "boxperson.sqlite3").exists()


def test_jobs_that_were_queued_when_the_server_was_killed_run_at_the_next_start(tmp_path):
    site = Site(tmp_path, REDIS_URL=f"redis://127.0.0.1:{free_port()}/0")
    with site.serving("serve", "--no-worker"):
        api = site.client("recorder")
        sessions = upload(api)
    del site.environment["REDIS_URL"]
    with site.serving():
        assert {api.once(f"sessions/{pk}/", "checked", "failed")["status"] for pk in sessions} == {"checked"}
    with sqlite3.connect(tmp_path / "data" / "boxperson.sqlite3") as database:
        assert database.execute("SELECT count(*) FROM audit_run").fetchone() == (4,)
