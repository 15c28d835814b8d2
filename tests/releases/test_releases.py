"""What each release stored must open whole, and what it offered must still be there."""

import gzip
import json
import sqlite3
from pathlib import Path

import pytest

from tests import receivers
from tests.logs import FILES
from tests.releases.interface import interface
from tests.servers import Site, postgres

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/report.pdf"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
BY_THE_CLOCK = ("quiet", "video_warning")


def differences(now, then, place):
    """What a release showed that is now missing or different. More keys and later items may have come."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            if key not in now:
                yield f"{place}.{key} is gone"
            elif key not in BY_THE_CLOCK:
                yield from differences(now[key], value, f"{place}.{key}")
    elif isinstance(then, list) and isinstance(now, list):
        if len(now) < len(then):
            yield f"{place} had {len(then)} items, and has {len(now)}"
        for index, (item_now, item_then) in enumerate(zip(now, then, strict=False)):
            yield from differences(item_now, item_then, f"{place}[{index}]")
    elif now != then:
        yield f"{place} was {then!r}, and is {now!r}"


def allow_for_later_versions(now, then):
    """An upgrade may ship a new version of a rulebook, which supersedes the one that was in force."""
    renewed = {version["rulebook"] for version in now[len(then) :] if version["state"] == "in_force"}
    for version in then:
        if version["state"] == "in_force" and version["rulebook"] in renewed:
            version["state"] = "superseded"


def shown_by(release):
    return json.loads(gzip.decompress((release / "api.json.gz").read_bytes()))


def offered_by(release):
    """Release 0.1.0 listed only its callables. The rest of its names, taken from its code, lie beside its folder."""
    lists = [release / "interface.txt", *release.parent.glob(f"{release.name}-*.txt")]
    return {line for path in lists for line in path.read_text().splitlines()}


def assert_opens_whole(site, release):
    with site.serving():
        api = site.client("compliance")
        for path, then in shown_by(release).items():
            now = api.every(path)
            if path == "rulebook-versions/":
                allow_for_later_versions(now, then)
            assert list(differences(now, then, path)) == []
        assert api.get("reports/1/pdf/").content == (release / "report.pdf").read_bytes()
        browser = site.browser("surveillance")
        for page in ("sessions/2/", "sessions/4/replay/", "findings/1/", "patterns/1/", "patterns/dice/", "reports/1/"):
            assert browser.get(f"{site.url}/{page}").ok, page
        new = api.post("logs/", files={"file": (FILES / "clean.csv").read_bytes().replace(b"CR-1", b"CR-9")}).json()
        api.once(f"sessions/{new['sessions'][0]}/", "checked")
        assert api.post("logs/", files={"file": (FILES / "us-excel.csv").read_bytes()}).json()["sessions"] == [2]
    assert site.run("trail", release / "report.pdf").stdout.startswith("WHOLE")


def test_there_is_a_release():
    assert RELEASES


@pytest.mark.parametrize("path", ["findings/", "pattern-alerts/", "rulebook-versions/"])
def test_a_changed_state_is_a_difference(path):
    then = shown_by(RELEASES[0])[path]
    now = json.loads(json.dumps(then).replace('"state": "', '"state": "not ', 1))
    (difference,) = differences(now, then, path)
    assert ".state was" in difference


@each_release
def test_its_commands_routes_and_keys_are_still_there(release, db):
    assert offered_by(release) - set(interface()) == set()


@each_release
def test_its_reports_verify(release, tmp_path):
    for report in release.glob("*.pdf"):
        done = Site(tmp_path).run("verify", report, "--certificate", release / "certificate.pem")
        assert done.returncode == 0, done.stdout


@each_release
def test_its_database_opens(release, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/boxperson.sqlite3").write_bytes(gzip.decompress((release / "boxperson.sqlite3.gz").read_bytes()))
    assert_opens_whole(Site(tmp_path, BOXPERSON_TIME_ZONE="UTC"), release)


@each_release
def test_its_backup_moves_from_sqlite_to_postgresql(release, tmp_path):
    with postgres() as database:
        site = Site(tmp_path, BOXPERSON_TIME_ZONE="UTC", DATABASE_URL=database)
        done = site.run("restore", release / "backup.zip")
        assert done.returncode == 0, done.stderr
        assert_opens_whole(site, release)


def with_recovery_codes(site, expression):
    prelude = "from audit.core.services.recovery_codes import *; account = Account.objects.get(role='recorder')"
    return site.run(
        "manage", "shell", "--verbosity", "0", "--command", f"{prelude}; print({expression})"
    ).stdout.strip()


INCIDENTS = Path(__file__).parents[1] / "audit/incidents/installation.py"


def with_incidents(site, calls):
    with receivers.silent() as port:
        mailing = Site(site.folder, BOXPERSON_SMTP_URL=f"smtp://127.0.0.1:{port}")
        command = INCIDENTS.read_text() + calls
        done = mailing.run("manage", "shell", "--verbosity", "0", "--command", command)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_a_backup_carries_the_keys_and_incidents_and_a_restore_overwrites_nothing(tmp_path):
    (tmp_path / "new").mkdir()
    old, new, backup = Site(tmp_path), Site(tmp_path / "new"), tmp_path / "backup.zip"
    assert "no database here" in old.run("backup", backup).stderr
    old.client("recorder")
    code = with_recovery_codes(old, "make_anew(account)[0]")
    alerted_once_each = "2 met open open"
    assert with_incidents(old, "open_a_dispute_six_days_ago(); keep_house_at_once()") == alerted_once_each
    assert (old.run("backup", backup).returncode, backup.stat().st_mode & 0o077) == (0, 0)
    assert "not empty" in old.run("restore", backup).stderr
    whole = backup.read_bytes()
    (tmp_path / "damaged.zip").write_bytes(whole[: len(whole) // 2] + b"?" + whole[len(whole) // 2 + 1 :][:-30])
    assert "not a whole backup" in new.run("restore", tmp_path / "damaged.zip").stderr
    assert new.run("restore", backup).returncode == 0
    assert with_recovery_codes(new, f"[use(account, '{code}') for _ in range(2)]") == "[True, False]"
    assert with_incidents(new, "keep_house_at_once()") == alerted_once_each
    for key in (tmp_path / "data/secret-key", *tmp_path.glob("data/keys/*")):
        assert (tmp_path / "new" / key.relative_to(tmp_path)).read_bytes() == key.read_bytes()
    with pytest.raises(sqlite3.IntegrityError, match="never changed"):
        sqlite3.connect(tmp_path / "new/data/boxperson.sqlite3").execute("DELETE FROM audit_trailentry")
