"""What the lists of sessions and of findings have in common."""

import re
from typing import Any

import django_filters as filters
from django.db.models import QuerySet

from audit.core.casino import casino
from audit.core.selectors import floor
from audit.review.selectors.filters.fields import DayFilter, TableFilter, choice_filter
from games.findings import SEVERITIES

SEVERITY_CHOICES = [(severity, severity.title()) for severity in SEVERITIES]
MONEY_CHOICES = [("owed", "Still owed to a player"), ("overpaid", "Overpaid, not recovered")]


def _shifts() -> list[tuple[str, str]]:
    return [(name, name.title()) for name in casino().shift_names]


def _when_and_where(prefix: str) -> dict[str, filters.Filter]:
    return {
        "day": DayFilter(f"{prefix}day", label="Gaming day"),
        "first_day": DayFilter(f"{prefix}day", "gte", label="From day"),
        "last_day": DayFilter(f"{prefix}day", "lte", label="To day"),
        "shift": choice_filter(f"{prefix}shift", "Shift", _shifts),
        "pit": choice_filter(f"{prefix}table__pit", "Pit", floor.pits),
        "table": TableFilter(f"{prefix}table", label="Table"),
    }


class Listing(filters.FilterSet):  # type: ignore[misc]
    """``sorts`` maps each value of ``sort`` to its order. The first is the default; a ``-`` reverses one."""

    prefix = ""  # the path from a row to its session
    sorts: dict[str, tuple[Any, ...]]

    q = filters.CharFilter(label="Search", method="search")

    @classmethod
    def get_filters(cls) -> dict[str, filters.Filter]:
        return _when_and_where(cls.prefix) | dict(super().get_filters())

    def ordered(self) -> QuerySet[Any]:
        asked = self.data.get("sort", "")
        sort = asked.removeprefix("-")
        default_order = next(iter(self.sorts.values()))
        rows: QuerySet[Any] = self.qs.order_by(*self.sorts.get(sort, default_order), "-id")
        if not self.is_valid():
            # A filter that cannot be read must not widen the list, least of all for a decision on all of it.
            return rows.none()
        if asked.startswith("-") and sort in self.sorts:
            return rows.reverse()
        return rows


def seats_meant(text: str) -> set[str]:
    """A search for ``seat-2`` also finds ``2``. The other way round it is found as part of the word."""
    box = re.fullmatch(r"(?i)box[ #-]*([0-9]+)", text.strip())
    if box:
        return floor.seat_names(f"seat-{box[1]}")
    return floor.seat_names(text) if text.casefold().startswith("seat") else set()
