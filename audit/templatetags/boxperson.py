"""Filters that pages and reports share."""

from typing import Any

from django import template
from django.template import RequestContext

from games import Event
from games.log.vocabulary import wager_label
from games.log.writer import event_cells
from games.rulebooks.model import BASES

register = template.Library()

_OWN_COLUMN = ("event", "player", "wager", "number", "amount", "staff", "note")
_PIPS = {
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}


@register.filter
def money(cents: int | None, sign: str = "") -> str:
    """``1,250.00``; with ``"+"``, a gain shows its sign too."""
    if cents is None:
        return ""
    whole, part = divmod(abs(cents), 100)
    return f"{chr(0x2212) if cents < 0 else sign if cents else ''}{whole:,}.{part:02d}"


@register.filter
def basis(name: str) -> str:
    return BASES[name]


@register.filter
def words(name: str) -> str:
    return name.replace("_", " ")


@register.filter
def wager_of(row: Event) -> str:
    return wager_label(row.wager, row.number) if row.wager else ""


@register.filter
def other_cells(row: Event) -> list[tuple[str, str]]:
    """The cells of a row that have no column of their own on a page, unknown columns included."""
    return [
        *((name, cell) for name, cell in event_cells(row).items() if name not in _OWN_COLUMN),
        *(row.extra or {}).items(),
    ]


@register.filter
def pips(face: int) -> list[tuple[int, int]]:
    """The centres of a face's pips on a die 24 wide."""
    return [(6 + 6 * (place % 3), 6 + 6 * (place // 3)) for place in _PIPS[face]]


@register.simple_tag(takes_context=True)
def with_parameter(context: RequestContext, name: str, value: Any) -> str:
    """This page's query string, with one parameter changed."""
    query = context.request.GET.copy()
    query.pop("line", None)
    query[name] = str(value)
    return "?" + query.urlencode()
