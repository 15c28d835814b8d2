"""Lists that may hold years of rows."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest

from audit.core.pages.paging import page_of


def long_page(
    request: HttpRequest, rows: QuerySet[Any], parameter: str = "page", *, starts_at_end: bool = False
) -> Any:
    """Only ids are counted off, so that a late page does not join all the rows before it."""
    page = page_of(request, rows.values_list("pk", flat=True), parameter)
    if starts_at_end and parameter not in request.GET:
        page = page.paginator.page(page.paginator.num_pages)
    ids = list(page.object_list)
    by_id = rows.order_by().in_bulk(ids)
    page.object_list = [by_id[pk] for pk in ids if pk in by_id]
    return page


def filters_of(form: forms.Form, first: tuple[str, ...]) -> dict[str, Any]:
    """What ``core/parts/filters.html`` needs."""
    more = [field for field in form.visible_fields() if field.name not in first]
    return {
        "listing": {"form": form, "errors": form.errors},
        "first_filters": [form[name] for name in first],
        "more_filters": more,
        "more_in_use": [field for field in more if field.value()],
        "filtered": any(field.value() for field in form),
    }
