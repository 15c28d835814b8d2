"""Fields and filters that several routes share."""

from collections.abc import Iterable
from typing import Any, TypeGuard, TypeVar

from django import forms
from rest_framework import serializers
from rest_framework.request import Request

from audit.core.api.access import caller
from audit.core.fields import LARGEST_ID, in_known_years, offered_to
from audit.core.models import Table
from audit.core.selectors import floor
from audit.core.selectors.staff import StaffNames
from games.money import format_money

Form = TypeVar("Form", bound=forms.Form)


class Money(serializers.CharField):
    """Cents, written as a string with two decimals."""

    def to_representation(self, value: Any) -> str:
        return format_money(value)


class StaffName(serializers.CharField):
    """The roster's name for the id at its ``source``. A whole list shares one field, and so one query."""

    def __init__(self, *, source: str) -> None:
        super().__init__(source=source, read_only=True, allow_null=True, help_text="From the roster")
        self._names = StaffNames()

    def to_representation(self, value: Any) -> Any:
        return self._names.of(value)


class Day(serializers.DateField):
    default_validators = [in_known_years]


class Moment(serializers.DateTimeField):
    default_validators = [in_known_years]


class TableNamed(serializers.SlugRelatedField[Table]):
    """By its id, in any letter case."""

    def __init__(self, **options: Any) -> None:
        super().__init__("code", queryset=Table.objects.all(), **options)

    def to_internal_value(self, data: Any) -> Table:
        table = floor.named(Table, data) if isinstance(data, str) else None
        return table or super().to_internal_value(data)


def id_list(*, required: bool = False) -> serializers.ListField:
    child = serializers.IntegerField(min_value=1, max_value=LARGEST_ID)
    return serializers.ListField(child=child, required=required, allow_empty=False, max_length=10_000)


def valid_data(body: type[serializers.BaseSerializer[Any]], request: Request) -> dict[str, Any]:
    serializer = body(data=request.data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def valid_form(form_class: type[Form], request: Request, data: Any = None) -> Form:
    """Check a request's body, or else ``data``, with the form that the page uses, so that both hold to one rule."""
    if data is None:
        data = request.data
    if not _is_flat_object(data, form_class.base_fields):
        raise serializers.ValidationError("Send an object whose values are strings, numbers or booleans.")
    as_typed = {name: None if value is None else str(value) for name, value in data.items()}
    form = offered_to(caller(request), form_class(as_typed, request.FILES))
    if not form.is_valid():
        faults = {name: [str(error) for error in errors] for name, errors in form.errors.items()}
        raise serializers.ValidationError(faults)
    return form


def _is_flat_object(data: Any, names: Iterable[str]) -> TypeGuard[dict[str, Any]]:
    if not isinstance(data, dict):
        return False
    return not any(isinstance(data.get(name), dict | list) for name in names)
