"""Filters that pages and reports share."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django import template
from django.template import RequestContext
from django.template.defaultfilters import date, truncatechars
from django.utils import timezone
from django.utils.html import escape
from django.utils.safestring import mark_safe

from audit.core.casino import casino
from audit.core.clock_changes import told_apart
from audit.core.currency import with_currency
from audit.core.models.runs import BY_HAND
from audit.core.selectors.staff import StaffNames
from games import Event
from games.jurisdictions.model import BASES as JURISDICTIONS_BASES
from games.log.vocabulary import is_seat
from games.logs import cells_of
from games.money import parse_money
from games.registry import GAMES
from games.rulebooks.model import BASES

register = template.Library()

_AND_MORE = len(" and 9 more")
_OWN_COLUMN = ("event", "player", "wager", "amount", "staff", "note")


@register.filter
def money(cents: int | None, sign: str = "") -> str:
    """``1,250.00``; with ``"+"``, a gain shows its sign too."""
    if cents is None:
        return ""
    whole, part = divmod(abs(cents), 100)
    digits = f"{whole:,}.{part:02d}"
    if cents < 0:
        return "\N{MINUS SIGN}" + digits
    return sign + digits if cents else digits


@register.filter
def as_seat(player: str) -> str:
    """To begin a sentence: ``Seat 3`` for a seat, and a patron as written."""
    return f"Seat {player.removeprefix('seat-')}" if is_seat(player) else player


@register.filter
def first_few(names: Sequence[str], width: int) -> str:
    """As many whole names as fit in so many characters, then how many more there are."""
    shown = len(names)
    while shown > 1 and len(", ".join(names[:shown])) + (_AND_MORE if shown < len(names) else 0) > width:
        shown = min(shown - 1, width)
    whole = truncatechars(", ".join(names[:shown]), width)  # one name alone may be too long
    return f"{whole} and {len(names) - shown} more" if shown < len(names) else whole


@register.filter
def figure(amount: str, sign: str = "") -> str:
    """As ``money``, for an amount that is already a string."""
    return money(parse_money(amount), sign)


@register.filter
def in_currency(amount: str, currency: str | None = None) -> str:
    """It follows ``money`` or ``figure``: ``$1,250.00``. The currency is the casino's, unless one is given."""
    return with_currency(amount, casino().currency if currency is None else currency)


@register.filter
def moment(text: str | None, pattern: str) -> str:
    """As ``date``, for a time that is already a string."""
    if not text:
        return ""
    local = timezone.localtime(datetime.fromisoformat(text))
    return date(local, pattern)


@register.filter
def table_time(time: datetime | None, pattern: str) -> str:
    """As ``date``, with the zone in the hour that repeats."""
    return told_apart(time, pattern) if time else ""


@register.filter
def day(text: str) -> str:
    return date(datetime.fromisoformat(text), "j M Y")


@register.filter
def in_parts(rows: list[Any]) -> list[list[Any]]:
    """WeasyPrint lays out many short tables much faster than one long one."""
    return [rows[start : start + 100] for start in range(0, len(rows), 100)]


@register.filter
def basis(name: str) -> str:
    return "reviewer's word" if name == BY_HAND else BASES.get(name) or JURISDICTIONS_BASES[name]


@register.filter
def cited_rule(rule: str, basis: str) -> str:
    """A house rule that began as an assumed value is no longer common practice, whatever heading it had."""
    if basis != "house":
        return rule
    return ", ".join(part for part in rule.split(", ") if not part.startswith("practice: "))


@register.filter
def words(name: str) -> str:
    return name.replace("_", " ")


@register.filter
def with_name(code: str | None, names: StaffNames) -> str:
    """A member of staff's id, with their name if the roster has one. Every page has ``staff_names``."""
    return names.label(code)


@register.filter
def game_title(name: str) -> str:
    """A game that a later release stored is shown by its name."""
    return GAMES[name].title if name in GAMES else name


@register.filter
def wager_of(row: Event, game: str) -> str:
    """A row with a result where others have a wager's number shows that result."""
    words = GAMES[game].vocabulary
    if row.kind in words.result_in_number:
        return words.describe_round(row)
    return words.label(row.wager, row.number) if row.wager else ""


@register.filter
def other_cells(row: Event, game: str) -> list[tuple[str, str]]:
    """The cells of a row that have no column of their own on a page, unknown columns included."""
    shown_elsewhere = (*_OWN_COLUMN, "number") if wager_of(row, game) else _OWN_COLUMN
    known = [(name, cell) for name, cell in cells_of(row, game).items() if name not in shown_elsewhere]
    unknown = row.extra or {}
    return [*known, *unknown.items()]


@register.filter
def backticks_as_code(text: str) -> str:
    """The text is escaped first, so only the backticks make markup."""
    return mark_safe(re.sub("`([^`]*)`", r"<code>\1</code>", escape(text)))


@register.filter
def begins(text: str, start: str) -> bool:
    return text.startswith(start)


@register.filter
def size(cents: int) -> int:
    return abs(cents)


@register.inclusion_tag("core/parts/sort_heading.html", takes_context=True)
def sort_heading(context: RequestContext, key: str, title: str, style: str = "") -> dict[str, Any]:
    """A column's heading that sorts by it, and reverses the order if it is sorted by it already."""
    heading = {"title": title, "style": style}
    listing = context.get("listing")
    if not listing:
        return heading
    usual_order = next(iter(listing.sorts))
    order = context.request.GET.get("sort") or usual_order
    return heading | {
        "query": context.request.GET,
        "next_order": f"-{key}" if order == key else key,
        "sorted": order.removeprefix("-") == key,
        "reversed": order.startswith("-"),
    }
