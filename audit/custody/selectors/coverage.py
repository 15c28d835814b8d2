"""The times for which a custody log is kept. A session outside them is not held against it."""

from datetime import datetime, timedelta

from django.db.models import Min

from audit.custody.models import FileProgress, StoreMove
from audit.custody.selectors import log
from games.custody.entries import KINDS

LONGEST_GAP = timedelta(days=7)  # with no entry at all; after that, the log has been given up or a file is missing


class Coverage:
    """From each file's first row to its last, between entries that are near enough, and on from a step just taken."""

    def __init__(self) -> None:
        files = log.files().filter(striking=None).exclude(progress__state=FileProgress.State.STORING)
        self._spans = list(files.values_list("first_time", "last_time"))
        self._steps = log.standing().exclude(event__in=log.HOLDING)
        # By kind: when the first set was received, if one has been.
        self.began = {kind: _first_received(kind) for kind in KINDS}

    @property
    def kinds(self) -> list[str]:
        return [kind for kind, first in self.began.items() if first]

    def covers(self, kind: str, moment: datetime) -> bool:
        first = self.began[kind]
        if first is None or moment < first:
            return False
        if any(start <= moment <= end for start, end in self._spans):
            return True
        span = self._span_around(moment)
        if span:
            self._spans.append(span)
        return span is not None

    def _span_around(self, moment: datetime) -> tuple[datetime, datetime] | None:
        lately = self._steps.filter(time__range=(moment - LONGEST_GAP, moment)).order_by("-time")
        by_hand = lately.filter(line=None, origin__line=None).values_list("time", flat=True).first()
        if by_hand:
            return by_hand, by_hand + LONGEST_GAP
        before = lately.values_list("time", flat=True).first()
        if before is None:
            return None
        soon = self._steps.filter(time__range=(moment, before + LONGEST_GAP)).order_by("time")
        after = soon.values_list("time", flat=True).first()
        return (before, after) if after else None


def _first_received(kind: str) -> datetime | None:
    """A set whose kind the log does not give may be of any."""
    firsts = (StoreMove.objects.filter(kind=stated).aggregate(first=Min("time"))["first"] for stated in (kind, ""))
    return min(filter(None, firsts), default=None)
