"""Tiny custody logs for tests, put through the real reader."""

import csv
import io
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from games import ReadOptions
from games.custody.checking import check_log
from games.custody.entries import COLUMNS
from games.custody.reading import read_custody_log
from games.custody.rules import Rules
from games.custody.writing import write_custody_log
from games.jurisdictions.library import shipped
from games.jurisdictions.model import Timeline

ZONE = ZoneInfo("America/New_York")
MIDNIGHT = datetime(2026, 6, 1)
# Lines 2 to 4. A script that follows it begins on line 5.
READY = "1 receive A kind=dice; 2 issue A; 3 inspect A;"


def custody_log(script):
    """CSV for a script such as ``4 in_play A T1; 30.5 withdraw A``. A step begins with its hours past ``MIDNIGHT``."""
    out = io.StringIO()
    writer = csv.DictWriter(out, COLUMNS)
    writer.writeheader()
    for step in filter(str.strip, script.split(";")):
        when, event, *words = step.split()
        time = when if "-" in when else MIDNIGHT + timedelta(hours=float(when))
        cells = {"time": time, "event": event, "staff": "S-1", "witness": "S-2"}
        cells |= zip(("set", "table"), (word for word in words if "=" not in word), strict=False)
        cells |= (word.split("=") for word in words if "=" in word)
        writer.writerow(cells)
    return out.getvalue().encode()


def entries_of(script):
    return read_custody_log(custody_log(script), ReadOptions(time_zone=ZONE)).entries


def rules_of(name="example"):
    return Rules(Timeline(shipped(name)).at, ZONE)


def checked(script, jurisdiction="example", uses=()):
    return check_log(entries_of(script), rules_of(jurisdiction), uses)


def breaches(script, jurisdiction="example"):
    return [f"{breach.code} {breach.line}" for breach in checked(script, jurisdiction).breaches]


def as_file(entries, zone=None):
    out = io.StringIO()
    write_custody_log(entries, out, zone)
    return out.getvalue().encode()
