"""The two clocks that run on a set: while it is in play, and from its collection until it is cancelled."""

from datetime import datetime

from games.custody.breaches import Breach
from games.custody.entries import Entry
from games.custody.rules import Limit


class SetClock:
    def __init__(self, code: str, started_by: Entry, kind: str, limit: Limit) -> None:
        self.code = code
        self.basis = limit.figure.basis
        self._started_by = started_by
        self._kind = kind
        self._limit = limit
        self._due = limit.due
        self._stopped_at: datetime | None = None

    @property
    def due(self) -> datetime | None:
        """``None`` while it is stopped."""
        return None if self._stopped_at else self._due

    def stop(self, moment: datetime) -> None:
        self._stopped_at = self._stopped_at or moment

    def restart(self, moment: datetime) -> None:
        if self._stopped_at:
            self._due += moment - self._stopped_at
            self._stopped_at = None

    def has_run_out(self, moment: datetime) -> bool:
        """At the very moment that it is due, it has not."""
        return self._stopped_at is None and moment > self._due

    def breach(self, ended_by: Entry | None) -> Breach:
        entry = self._started_by
        return Breach(
            code=self.code,
            set_id=entry.set_id,
            kind=self._kind,
            line=entry.line,
            time=self._due,
            table=entry.table,
            staff="",  # whoever started the clock is not who let it run out
            jurisdiction=self._limit.jurisdiction.name,
            rule=self._limit.figure.rule,
            basis=self._limit.figure.basis,
            facts={
                "since": entry.time.isoformat(),
                "allowed": self._limit.figure.text,
                "was_held": self._due != self._limit.due,
                "ended": ended_by.time.isoformat() if ended_by else None,
                "ended_by": ended_by.event if ended_by else None,
            },
        )
