"""Storing rows by the hundred thousand. It makes no model of each, which is slow."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import Model


def insert(model: type[Model], columns: str, rows: Iterable[Sequence[object]]) -> None:
    quote = connection.ops.quote_name
    names = [quote(column) for column in columns.split()]
    placeholders = ", ".join(["%s"] * len(names))
    statement = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(names)}) VALUES ({placeholders})"
    as_stored = cache(connection.ops.adapt_datetimefield_value)
    values: list[list[Any]] = [[as_stored(cell) if type(cell) is datetime else cell for cell in row] for row in rows]
    with connection.cursor() as cursor:
        cursor.executemany(statement, values)
