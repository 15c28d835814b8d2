"""A jurisdiction: its figures, each with its rule and basis, and its calendar."""

from bisect import bisect_right
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from games.jurisdictions.calendar import Calendar, Period
from games.money import Cents, parse_money
from games.rulebooks import model as rulebooks
from games.rulebooks.model import Citation

# From the least authority to the most.
BASES = {
    "assumed": rulebooks.BASES["assumed"],
    "house": rulebooks.BASES["house"],
    "regulator": "the regulator's text",
    "statute": "the statute",
}
LAW = ("regulator", "statute")


@dataclass(frozen=True)
class Figure:
    key: str
    text: str  # its canonical spelling, such as "24 hours"
    rule: str = ""
    basis: str = "assumed"
    note: str = ""

    @cached_property
    def period(self) -> Period:
        return Period.read(self.text)

    @property
    def amount(self) -> Cents:
        return parse_money(self.text)

    @property
    def is_law(self) -> bool:
        return self.basis in LAW

    @property
    def cited(self) -> Citation:
        return Citation(self.rule, self.basis)

    @property
    def source(self) -> str:
        """In brackets, for a sentence. Only law cites its rule there, so that nothing else is taken for it."""
        return f"({self.rule})" if self.is_law else f"({BASES[self.basis]})"


class CustodyRules(NamedTuple):
    """For dice or for cards. None is not set."""

    receive_witnessed: Figure | None
    issue_witnessed: Figure | None
    inspected_before_play: Figure | None
    inspect_witnessed: Figure | None
    longest_in_play: Figure | None
    not_reused: Figure | None
    cancel_within: Figure | None
    count_every: Figure | None


@dataclass(frozen=True)
class Jurisdiction:
    name: str
    title: str
    regulator: str = ""  # as a sentence names it
    contact: str = ""  # how a patron reaches the regulator
    note: str = ""
    calendar: Calendar = field(default_factory=Calendar)
    figures: tuple[Figure, ...] = ()  # in the schema's order

    @cached_property
    def _by_key(self) -> dict[str, Figure]:
        return {figure.key: figure for figure in self.figures}

    def figure(self, key: str) -> Figure | None:
        """None is not set. Nothing is borrowed from another jurisdiction."""
        return self._by_key.get(key)

    def custody(self, kind: str) -> CustodyRules:
        return CustodyRules(*(self.figure(f"{kind}.{name}") for name in CustodyRules._fields))

    def due(self, figure: Figure, start: datetime, zone: tzinfo) -> datetime:
        """When the figure's period ends, in UTC."""
        return figure.period.end(start, zone, self.calendar)

    def caveat(self, figure: Figure, start: datetime, zone: tzinfo) -> str:
        """What to say beside a count of business days that the list of holidays does not cover. Else blank."""
        return figure.period.gap_in(self.calendar, start, zone)


@dataclass(frozen=True)
class Timeline:
    """Which jurisdiction is in force when. The first holds for all time before the first change."""

    first: Jurisdiction
    changes: tuple[tuple[datetime, Jurisdiction], ...] = ()  # the earliest first

    def at(self, moment: datetime) -> Jurisdiction:
        started = bisect_right(self.changes, moment, key=itemgetter(0))
        return self.changes[started - 1][1] if started else self.first


def least_basis(*figures: Figure) -> str:
    """What rests on several figures is no more law than the least of them."""
    return min((figure.basis for figure in figures), key=list(BASES).index)
