"""A custody log in few words."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from audit.custody.services import steps
from audit.models import Breach

HEADER = "time,set,event,staff,witness,kind,table,count,note\n"
START = datetime(2026, 3, 2, 18, tzinfo=UTC)


class Clock:
    """Moves only when it is told to. Records still get the real time as ``created``."""

    def __init__(self, monkeypatch, now=START):
        self.now = now
        monkeypatch.setattr(timezone, "now", lambda: self.now)

    def move(self, **by):
        self.now += timedelta(**by)


def take(by, event, *sets, **facts):
    """Record a step, with a witness and as dice unless it is told otherwise. Gives its first entry."""
    usual = {"witness": "W-1", "kind": "dice", "table": "C1" if event == "in_play" else ""}
    return steps.record(steps.Step(event, sets, **usual | facts), by).entries.order_by("id").first()


def put_in_play(by, *sets, **facts):
    for event in ("receive", "issue", "inspect"):
        take(by, event, *sets, time=facts.get("time"))
    return take(by, "in_play", *sets, **facts)


def found():
    return sorted(Breach.objects.filter(case__current=True).values_list("code", "set_id"))


def as_file(*rows):
    """Each row is its hours after START, its set and event, and perhaps other cells by name."""
    lines = []
    for hours, set_id, event, *others in rows:
        cells = {"staff": "D-17", "witness": "W-1", "kind": "dice", "table": "", "count": "", "note": ""}
        cells |= {"table": "C1"} if event == "in_play" else {}
        cells |= others[0] if others else {}
        lines.append(",".join([(START + timedelta(hours=hours)).isoformat(), set_id, event, *map(str, cells.values())]))
    return (HEADER + "\n".join(lines) + "\n").encode()


def whole_life(set_id, start=0):
    events = ("receive", "issue", "inspect", "in_play", "withdraw", "collect", "cancel")
    return [(start + hours, set_id, event) for hours, event in enumerate(events)]
