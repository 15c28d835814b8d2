"""Keeps what this release stores and offers, as sample data: python -m tests.releases.freeze VERSION"""

import gzip
import json
import os
import shutil
import sqlite3
import sys
import tempfile
from pathlib import Path

import django

from tests.releases.sample_data import fill
from tests.servers import Site

LISTS = (
    "sessions/",
    "findings/",
    "payments/",
    "reports/",
    "rulebook-versions/",
    "pattern-alerts/",
    "profiles/",
    "feeds/",
    "quotas/",
    "jurisdiction-versions/",
    "incidents/",
    "incidents/1/history/",
    "incidents/1/letters/",
    "custody/entries/",
    "custody/files/",
    "custody/breaches/",
)
SIGNED = {"report.pdf": 1, "pack.pdf": 2, "packet.pdf": 3}


def freeze(kept, scratch):
    site = Site(scratch, BOXPERSON_TIME_ZONE="UTC", BOXPERSON_SAMPLE_DATA="1", BOXPERSON_CASINO="Sample")
    with site.serving():
        api = site.client("compliance")
        fill(api, site.client("compliance", "second"))
        for name, report in SIGNED.items():
            (kept / name).write_bytes(api.get(f"reports/{report}/pdf/").content)
        (kept / "certificate.pem").write_bytes(api.get("certificate/").content)
        (kept / "api.json.gz").write_bytes(
            gzip.compress(json.dumps({path: api.every(path) for path in LISTS}).encode())
        )
    shutil.rmtree(scratch / "data/keys")  # no private key is kept, not even a sample's
    (scratch / "data/secret-key").unlink()
    site.environment["BOXPERSON_SECRET_KEY"] = "unused"
    site.run("backup", kept / "backup.zip").check_returncode()
    with sqlite3.connect(scratch / "data/boxperson.sqlite3") as database:
        database.execute("VACUUM INTO ?", [str(scratch / "copy")])
    (kept / "boxperson.sqlite3.gz").write_bytes(gzip.compress((scratch / "copy").read_bytes()))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.releases.interface import interface

    folder = Path(__file__).resolve().with_name(sys.argv[1])
    folder.mkdir()  # what a release stored is never made again
    with tempfile.TemporaryDirectory() as temporary:
        freeze(folder, Path(temporary))
    (folder / "interface.txt").write_text("\n".join(interface()) + "\n")
