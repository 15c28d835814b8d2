"""The two clocks that run on a set: while it is in play, and from its collection until it is cancelled."""

from datetime import datetime, timedelta

from games.custody.breaches import Breach
from games.custody.entries import BY_DAY, Entry
from games.custody.rules import Limit, Rules


class SetClock:
    """Where an entry has a date and no time, it has run out only if it has for every time of that day."""

    def __init__(self, code: str, started_by: Entry, kind: str, limit: Limit, rules: Rules) -> None:
        self.code = code
        self.basis = limit.figure.basis
        self._started_by = started_by
        self._kind = kind
        self._limit = limit
        self._zone = rules.zone
        self._due = self._soonest_due = limit.due
        if started_by.time_known == BY_DAY:
            self._soonest_due = rules.due(limit.jurisdiction, limit.figure, started_by.earliest(rules.zone))
            self._due = rules.due(limit.jurisdiction, limit.figure, started_by.latest(rules.zone))
        self._stopped_by: Entry | None = None
        self._was_held = False

    @property
    def due(self) -> datetime | None:
        """``None`` while it is stopped."""
        return None if self._stopped_by else self._due

    def stop(self, entry: Entry) -> None:
        self._stopped_by = self._stopped_by or entry

    def restart(self, entry: Entry) -> None:
        if not self._stopped_by:
            return
        longest_held = entry.latest(self._zone) - self._stopped_by.earliest(self._zone)
        shortest_held = entry.earliest(self._zone) - self._stopped_by.latest(self._zone)
        self._due += longest_held
        self._soonest_due += max(shortest_held, timedelta())
        self._was_held = self._was_held or bool(longest_held)
        self._stopped_by = None

    def has_run_out(self, moment: datetime) -> bool:
        """At the very moment that it is due, it has not."""
        return self._stopped_by is None and moment > self._due

    def may_have_run_out(self, moment: datetime) -> bool:
        return self._stopped_by is None and moment > self._soonest_due

    def breach(self, ended_by: Entry | None) -> Breach:
        entry = self._started_by
        ends = {"since": entry, "ended": ended_by}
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
                "since": entry.latest(self._zone).isoformat(),
                "allowed": self._limit.figure.text,
                "was_held": self._was_held,
                "ended": ended_by.earliest(self._zone).isoformat() if ended_by else None,
                "ended_by": ended_by.event if ended_by else None,
                "dates_alone": [fact for fact, end in ends.items() if end and end.time_known == BY_DAY],
            },
        )
