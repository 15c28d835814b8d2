import subprocess
import sys

from tests.logs import FILES
from tests.servers import Site

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_schemathesis_finds_no_server_error_and_no_reply_outside_the_schema(tmp_path):
    site = Site(tmp_path)
    with site.serving():
        api = site.client("compliance")
        api.post("logs/", files={"file": (FILES / "clean.csv").read_bytes()})
        api.once("sessions/1/", "checked")
        api.post("feeds/", json={"table": "ET-1"})
        api.post("reports/", json={"sessions": [1]})
        api.post("rulebook-versions/", json={"rulebook": "house", "extends": "craps-division"})
        api.post("jurisdiction-versions/", json={"source": "name: ours"})
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{api.url}openapi.json", "--checks", CHECKS]
        options = ["--seed", "1", "--max-examples", "4", "--phases", "fuzzing", "--suppress-health-check", "all"]
        options += ["--request-timeout", "90"]  # a PDF may take over the usual 10 s on a busy machine
        header = ["--header", f"Authorization: Bearer {api.token}"]
        done = subprocess.run([*command, *options, *header], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
