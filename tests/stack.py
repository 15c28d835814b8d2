"""The production processes, started by the same script that users run."""

import os
import shlex
import signal
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import requests

from tests.servers import Site, eventually, program, running

SCRIPT = Path(__file__).parents[1] / "deploy/one_machine.py"


class Stack(Site):
    def __init__(self, folder, **variables):
        super().__init__(folder, **variables)
        self.url = f"https://localhost:{self.port}"
        self.trusted = str(folder / "tls/certificate.pem")

    def readiness(self):
        with suppress(requests.RequestException, OSError):
            return requests.get(f"{self.url}/readyz", verify=self.trusted, timeout=10).json()["status"]

    def pid(self, name):
        return int((self.folder / f"run/{name}.pid").read_text() or 0)

    def kill(self, name):
        """As ``kill -9``. It returns once the script has started another."""
        pid = self.pid(name)
        os.kill(pid, signal.SIGKILL)
        eventually(lambda: self.pid(name) not in (0, pid))

    def logs(self):
        return {path.stem: path.read_text() for path in self.folder.glob("logs/*.log")}


@contextmanager
def stack(*flags, **variables):
    for name in ("initdb", "redis-server", "nginx"):
        program(name)
    with tempfile.TemporaryDirectory(prefix="boxperson-stack-") as name:
        Path(name).chmod(0o755)  # PostgreSQL and nginx may run as another user
        site = Stack(Path(name), **variables)
        command = [sys.executable, SCRIPT, name, "--port", site.port, *flags]
        with site.output.open("w") as out, running(command, signal.SIGTERM, env=site.environment, stdout=out) as script:
            eventually(lambda: script.poll() is not None or site.readiness() == "ok", seconds=300)
            assert script.poll() is None, site.logs()
            words = shlex.split((site.folder / "environment").read_text())
            site.environment |= dict(word.split("=", 1) for word in words if word != "export")
            yield site
