"""The digest of each kind of record. Each subject registers its own kinds.

The columns are spelled out, and never change: a column that a later release adds must not break old digests.
To seal such a column, add a new kind.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import BinaryField, F, Func, Model, Q, QuerySet, TextField

from audit.verifying.links import digest_of

_ROWS_AT_ONCE = 5  # few, as some hold whole files
_PLAIN = frozenset((str, int, bool, type(None)))  # nearly every cell, and quick to tell


class Parts(NamedTuple):
    """Rows that are sealed with the record to which they belong."""

    model: type[Model]
    link: str  # the column that names their record
    columns: str


@dataclass(frozen=True)
class Seal:
    model: type[Model]
    columns: str
    only: Q  # the rows that are fixed, and so must have an entry
    parts: Parts | None

    def rows(self) -> QuerySet[Any]:
        return self.model._default_manager.filter(self.only)

    def digests(self, ids: Collection[int]) -> dict[int, str]:
        parts = self._parts_by_record(ids)
        rows = self.rows().filter(pk__in=ids).values_list("id", *map(self._to_read, self.columns.split()))
        digests = {}
        for row in rows.iterator(_ROWS_AT_ONCE):
            pk = row[0]
            digests[pk] = digest_of([_as_json(row), parts[pk]])
        return digests

    def _to_read(self, column: str) -> str | Func:
        """PostgreSQL works out a file's digest itself: its driver would hold the file six times over."""
        if connection.vendor != "postgresql":
            return column
        field = F(column).resolve_expression(self.rows().query).output_field
        if not isinstance(field, BinaryField):
            return column
        return Func(column, template="encode(sha256(%(expressions)s), 'hex')", output_field=TextField())

    def _parts_by_record(self, ids: Collection[int]) -> defaultdict[int, list[list[object]]]:
        by_record = defaultdict[int, list[list[object]]](list)
        if self.parts:
            link = self.parts.link
            rows = self.parts.model._default_manager.filter(Q((f"{link}__in", ids))).order_by("id")
            for record, *cells in rows.values_list(link, *self.parts.columns.split()):
                by_record[record].append(_as_json(cells))
        return by_record


SEALS: dict[str, Seal] = {}
_NEWEST_KINDS: dict[type[Model], str] = {}


def register(kind: str, model: type[Model], columns: str, *, only: Q | None = None, parts: Parts | None = None) -> None:
    SEALS[kind] = Seal(model, columns, only or Q(), parts)
    _NEWEST_KINDS[model] = kind


def kind_of(new_row: Model) -> str:
    """The kind that was registered last for its model."""
    return _NEWEST_KINDS[type(new_row)]


def _as_json(cells: Iterable[object]) -> list[object]:
    return [cell if type(cell) in _PLAIN else _json_value(cell) for cell in cells]


def _json_value(cell: object) -> object:
    if isinstance(cell, bytes | memoryview):
        return hashlib.sha256(cell).hexdigest()
    if isinstance(cell, datetime):
        return cell.astimezone(UTC).isoformat()
    if isinstance(cell, date):
        return cell.isoformat()
    return cell
