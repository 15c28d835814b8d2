"""Real PostgreSQL, Redis and Boxperson processes, on loopback ports and in folders of their own."""

import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from functools import cache
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
import requests
from packaging.utils import canonicalize_name

from tests.schemas import fill_postgres, fill_sqlite


def missing(what):
    """A fresh clone may lack a program. CI may not."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def program(*names):
    folders = [
        os.environ["PATH"],
        "/usr/sbin",
        *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)),
    ]
    found = (shutil.which(name, path=os.pathsep.join(folders)) for name in names)
    return next(filter(None, found), None) or missing(names[0])


def launch_chromium(playwright):
    """The shell is the same engine without the windows, which cost seconds in each test."""
    path = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return playwright.chromium.launch(executable_path=path)


@cache
def _why_no_pdf():
    from audit.core.pdf.making import why_no_pdf

    return why_no_pdf()


def need_pdfs():
    if _why_no_pdf():
        missing("Pango")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(look, seconds=90):
    """The first true thing that ``look`` gives."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError):
            if found := look():
                return found
        time.sleep(0.1)
    raise AssertionError(f"nothing came within {seconds} s")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, stop=signal.SIGKILL, **options):
    process = subprocess.Popen(list(map(str, command)), start_new_session=True, **options)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, stop)
        process.wait()


@contextmanager
def postgres(*, tables_in_template=False):
    """Gives the DATABASE_URL of an empty database. Any that is created beside it is a copy of the template."""
    initdb, port = Path(program("initdb")).resolve(), free_port()
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL will not run as root
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        quietly = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(
            [initdb, "-D", "db", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-sync"], check=True, **quietly
        )
        server = [initdb.with_name("postgres"), "-D", "db", "-p", port, "-h", "127.0.0.1", "-k", folder, "-F"]
        server += ["-c", "jit=off"]  # with no statistics, it would compile queries on a few rows
        with running(server, signal.SIGQUIT, **quietly):
            ready = [initdb.with_name("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(port)]
            eventually(lambda: subprocess.run(ready).returncode == 0)
            address = f"postgresql://test@127.0.0.1:{port}"
            if tables_in_template:
                fill_postgres(f"{address}/template1", initdb.parent)
            yield f"{address}/postgres"


@contextmanager
def migrated_postgres():
    """As ``postgres``, with its tables and triggers. The production stack and each restore migrate from nothing."""
    with postgres() as url, tempfile.TemporaryDirectory() as folder:
        fill_postgres(url, Path(program("initdb")).resolve().parent)
        Site(Path(folder), DATABASE_URL=url).run("manage", "migrate", "--skip-checks").check_returncode()
        yield url


@contextmanager
def redis(port):
    command = [program("redis-server", "valkey-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with running(command, stdout=subprocess.DEVNULL):
        eventually(lambda: is_listening(port))
        yield


@cache
def _as_installed():
    """The variables under which a process can import only what requirements.txt gives."""
    tests = Path(__file__).parent
    pinned = {*map(canonicalize_name, re.findall(r"^(\S+)==", (tests.parent / "requirements.txt").read_text(), re.M))}
    hidden = (
        package
        for package, owners in packages_distributions().items()
        if not {*map(canonicalize_name, owners)} & {*pinned, "boxperson"}
    )
    return {"PYTHONPATH": str(tests / "as_installed"), "HIDDEN_PACKAGES": " ".join(hidden)}


@cache
def _migrated_database():
    """The bytes of an SQLite database that has its tables, and as yet no key or rulebook."""
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        site.database.parent.mkdir(mode=0o700)
        with closing(sqlite3.connect(site.database)) as database:
            fill_sqlite(database)
        site.run("manage", "migrate", "--skip-checks").check_returncode()
        with closing(sqlite3.connect(site.database)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return site.database.read_bytes()


class Site:
    """One installation, driven by its commands and over HTTP."""

    trusted = True  # or the file of a certificate

    def __init__(self, folder, **variables):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("DJANGO", "DATABASE"))}
        self.environment = inherited | _as_installed() | {"BOXPERSON_DATA": str(folder / "data")} | variables
        self.folder = folder
        self.database = folder / "data/boxperson.sqlite3"
        self.output = folder / "output.txt"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def run(self, *words):
        if words[0] in ("account", "token", "watch"):
            self.spare_migrating()
        command = [sys.executable, "-m", "compliance", *map(str, words)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True)

    @contextmanager
    def start(self, *words):
        with self.output.open("a") as output:
            command = [sys.executable, "-m", "compliance", *words]
            with running(command, env=self.environment, stdout=output, stderr=output) as process:
                yield process

    @contextmanager
    def serving(self, *words):
        if "demo" not in words:
            self.spare_migrating()
        with self.start(*words or ["serve"], "--port", self.port) as process:
            # A new demo takes the port at once, and answers once it has dealt its months: minutes, on a busy machine.
            eventually(lambda: process.poll() is not None or requests.get(f"{self.url}/healthz", timeout=300).ok)
            assert process.poll() is None, self.output.read_text()
            yield process

    def spare_migrating(self):
        """It takes seconds. The demo, the production stack and a restore still start from nothing."""
        is_own_folder = self.environment["BOXPERSON_DATA"] == str(self.database.parent)
        if is_own_folder and not self.environment.get("DATABASE_URL") and not self.database.exists():
            self.database.parent.mkdir(mode=0o700, exist_ok=True)
            self.database.write_bytes(_migrated_database())

    def browser(self, role):
        """Signed in to the pages."""
        password, browser = self.run("account", role, "--role", role).stdout.split()[-1], requests.Session()
        browser.verify, browser.trust_env = self.trusted, False
        form = {"username": role, "password": password}
        form["csrfmiddlewaretoken"] = browser.get(f"{self.url}/sign-in/", timeout=30).cookies["csrftoken"]
        assert "Sign out" in browser.post(f"{self.url}/sign-in/", form, headers={"Origin": self.url}, timeout=60).text
        return browser

    def client(self, role, name=None):
        done = self.run("token", name or f"api-{role}", "--role", role)
        assert done.returncode == 0, done.stderr
        return Client(self.url, done.stdout.removesuffix("\n"), self.trusted)

    def demo_client(self):
        return Client(self.url, self.output.read_text().split("(compliance): ")[1].split()[0])


class Client:
    def __init__(self, url, token, trusted=True):
        self.token, self._trusted = token, trusted
        self.url, self.headers = f"{url}/api/v1/", {"Authorization": f"Bearer {token}"}

    def get(self, path):
        return requests.get(self.url + path, headers=self.headers, verify=self._trusted, timeout=30)

    def post(self, path, **options):
        return requests.post(self.url + path, headers=self.headers, verify=self._trusted, timeout=300, **options)

    def every(self, path):
        page = self.get(path).json()
        return page["results"] + (self.every(page["next"].split("/api/v1/")[1]) if page["next"] else [])

    def once(self, path, *statuses):
        return eventually(lambda: (found := self.get(path).json())["status"] in statuses and found)
