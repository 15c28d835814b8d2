"""A jurisdiction laid out for a reader, and what differs between two."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from games.jurisdictions.calendar import Calendar
from games.jurisdictions.model import BASES, Figure, Jurisdiction
from games.jurisdictions.schema import SECTIONS, SLOTS, Slot, slots_of
from games.problems import listed

NOT_SET = "not set"
HEADING_TITLES = {"title": "Title", "regulator": "Regulator", "contact": "How a patron reaches it", "note": "Note"}


class Line(NamedTuple):
    slot: Slot
    figure: Figure | None  # None is not set


class Section(NamedTuple):
    title: str
    lines: list[Line]

    @property
    def has_figures(self) -> bool:
        return any(line.figure for line in self.lines)


class Change(NamedTuple):
    key: str
    title: str
    old: str
    new: str


def sections_of(jurisdiction: Jurisdiction) -> list[Section]:
    """Every figure that it could have, so that what it lacks is seen."""
    sections = []
    for name, title in SECTIONS.items():
        lines = [Line(slot, jurisdiction.figure(slot.key)) for slot in slots_of(name)]
        sections.append(Section(title, lines))
    return sections


def in_words(figure: Figure | None) -> str:
    if figure is None:
        return NOT_SET
    source = ", ".join(filter(None, (figure.rule, BASES[figure.basis])))
    return f"{figure.text} [{source}] {figure.note}".rstrip()


def weekend_in_words(calendar: Calendar) -> str:
    return listed(day.title() for day in calendar.weekend) or "None"


def as_dict(jurisdiction: Jurisdiction) -> dict[str, Any]:
    """For JSON. A figure that is not set is null."""
    calendar = jurisdiction.calendar
    return {
        "name": jurisdiction.name,
        **{name: getattr(jurisdiction, name) for name in HEADING_TITLES},
        "figures": {key: _figure_as_dict(jurisdiction.figure(key)) for key in SLOTS},
        "weekend": list(calendar.weekend),
        "holidays": [{"day": holiday.day.isoformat(), "name": holiday.name} for holiday in calendar.holidays],
    }


def diff(old: Jurisdiction, new: Jurisdiction) -> list[Change]:
    return [change for change in _side_by_side(old, new) if change.old != change.new]


def _side_by_side(old: Jurisdiction, new: Jurisdiction) -> Iterator[Change]:
    for name, title in HEADING_TITLES.items():
        yield Change(name, title, getattr(old, name) or NOT_SET, getattr(new, name) or NOT_SET)
    for key, slot in SLOTS.items():
        title = f"{SECTIONS[slot.section]}: {slot.title}"
        yield Change(key, title, in_words(old.figure(key)), in_words(new.figure(key)))
    yield Change("calendar.weekend", "Weekend", weekend_in_words(old.calendar), weekend_in_words(new.calendar))
    old_holidays = _holidays_only_in(old.calendar, new.calendar)
    new_holidays = _holidays_only_in(new.calendar, old.calendar)
    yield Change("calendar.holidays", "Holidays that differ", old_holidays, new_holidays)


def _holidays_only_in(calendar: Calendar, other: Calendar) -> str:
    only_here = sorted(set(calendar.holidays) - set(other.holidays))
    return "; ".join(map(str, only_here)) or "none"


def _figure_as_dict(figure: Figure | None) -> dict[str, str] | None:
    if figure is None:
        return None
    return {"value": figure.text, "rule": figure.rule, "basis": figure.basis, "note": figure.note}
