"""Requests with one key that reach a real server at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from threading import Barrier

import pytest
import requests

from tests.logs import FILES
from tests.servers import Site, migrated_postgres

TWINS = 6


@pytest.mark.parametrize("database", [nullcontext, migrated_postgres], ids=["sqlite", "postgresql"])
def test_twins_act_once_and_get_one_answer(database, tmp_path):
    with database() as url:
        site = Site(tmp_path, DATABASE_URL=url or "")
        with site.serving():
            api = site.client("pit_boss")

            def race(path, **body):
                start = Barrier(TWINS)

                def send(_):
                    start.wait()
                    headers = api.headers | {"Idempotency-Key": path}
                    return requests.post(api.url + path, headers=headers, timeout=120, **body)

                with ThreadPoolExecutor(TWINS) as pool:
                    answers = list(pool.map(send, range(TWINS)))
                assert len({(answer.status_code, answer.text) for answer in answers}) == 1
                return answers[0]

            upload = race("logs/", files={"file": ("clean.csv", (FILES / "clean.csv").read_bytes())})
            assert upload.status_code == 202
            session = upload.json()["sessions"][0]
            added = race(f"sessions/{session}/findings/", json={"message": "A die fell", "severity": "low"})
            assert added.status_code == 201
            assert [finding["code"] for finding in api.every("findings/")].count("by_hand") == 1
