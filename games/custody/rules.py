"""The jurisdictions' figures for custody, each as it stood when a thing happened."""

from collections.abc import Callable
from datetime import datetime, tzinfo
from typing import Any, NamedTuple

from games.custody.breaches import Breach, NotChecked
from games.custody.entries import KINDS, Entry
from games.jurisdictions.model import Figure, Jurisdiction
from games.problems import quoted

_DUTIES = {"longest_in_play": "time in play", "cancel_within": "time to cancel"}


class Limit(NamedTuple):
    """A time by which something must be done."""

    due: datetime
    figure: Figure
    jurisdiction: Jurisdiction


class Rules:
    """``zone`` is the casino's, in which days end. With none, a day ends by the offset of the time that starts it."""

    def __init__(self, in_force: Callable[[datetime], Jurisdiction], zone: tzinfo | None) -> None:
        self.in_force = in_force
        self.zone = zone
        # By the jurisdiction's identity. Each is kept beside its figure, so that no other can take its place.
        self._figures: dict[tuple[int, str, str], tuple[Jurisdiction, Figure | None]] = {}

    def figure(self, jurisdiction: Jurisdiction, kind: str, name: str) -> Figure | None:
        key = (id(jurisdiction), kind, name)
        if key not in self._figures:
            self._figures[key] = (jurisdiction, _figure(jurisdiction, kind, name))
        return self._figures[key][1]

    def limit(self, kind: str, name: str, start: datetime) -> Limit | None:
        """``None`` if the figure is not set."""
        jurisdiction = self.in_force(start)
        figure = self.figure(jurisdiction, kind, name)
        if figure is None:
            return None
        return Limit(self.due(jurisdiction, figure, start), figure, jurisdiction)

    def due(self, jurisdiction: Jurisdiction, figure: Figure, start: datetime) -> datetime:
        zone = self.zone or start.tzinfo
        assert zone is not None
        return jurisdiction.due(figure, start, zone).astimezone(start.tzinfo)

    def not_set(self, code: str, kind: str, name: str, start: datetime) -> NotChecked:
        """Why there is no ``limit``."""
        jurisdiction = self.in_force(start)
        if kind:
            return NotChecked(code, not_set_in(jurisdiction, f"{_DUTIES[name]} for {kind}"))
        if any(self.figure(jurisdiction, known, name) for known in KINDS):
            return NotChecked(code, "No entry says whether the set is dice or cards.")
        return NotChecked(code, not_set_in(jurisdiction, _DUTIES[name]))

    def breach(self, code: str, entry: Entry, kind: str, figure_name: str | None, facts: dict[str, Any]) -> Breach:
        """One that the entry itself makes. It is assumed, unless the jurisdiction has that figure."""
        jurisdiction = self.in_force(entry.time)
        figure = self.figure(jurisdiction, kind, figure_name) if figure_name else None
        return Breach(
            code=code,
            set_id=entry.set_id,
            kind=kind,
            line=entry.line,
            time=entry.time,
            table=entry.table,
            staff=entry.staff,
            jurisdiction=jurisdiction.name,
            rule=figure.rule if figure else "",
            basis=figure.basis if figure else "assumed",
            facts=facts,
        )


def not_set_in(jurisdiction: Jurisdiction, what: str) -> str:
    """A title may be an everyday word, such as Example, so the sentence says what it is the title of."""
    return f"The {what} is not set in the jurisdiction {quoted(jurisdiction.title)}."


def _figure(jurisdiction: Jurisdiction, kind: str, name: str) -> Figure | None:
    """For a set of unknown kind, only a figure that is the same for every kind."""
    if kind:
        return jurisdiction.figure(f"{kind}.{name}")
    first, *others = (jurisdiction.figure(f"{known}.{name}") for known in KINDS)
    if first is None or any(other is None or other.text != first.text for other in others):
        return None
    has_one_source = all(other and other.cited == first.cited for other in others)
    return first if has_one_source else Figure(first.key, first.text)
