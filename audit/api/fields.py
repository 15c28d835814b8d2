"""Fields and filters that several routes share."""

from datetime import date
from typing import Any

import django_filters
from django import forms
from rest_framework import serializers
from rest_framework.request import Request

from games.log.times import YEARS
from games.money import format_money

LARGEST_ID = 2**63 - 1


class Money(serializers.CharField):
    """Cents, written as a string with two decimals."""

    def to_representation(self, value: Any) -> str:
        return format_money(value)


def _in_known_years(value: date) -> None:
    if value.year not in YEARS:
        raise serializers.ValidationError(f"Use a year from {YEARS[0]} to {YEARS[-1]}.")


class Day(serializers.DateField):
    default_validators = [_in_known_years]


class Moment(serializers.DateTimeField):
    default_validators = [_in_known_years]


class IdFilter(django_filters.Filter):  # type: ignore[misc]
    field_class = forms.IntegerField

    def __init__(self, field_name: str) -> None:
        super().__init__(field_name, min_value=1, max_value=LARGEST_ID)


def id_list() -> serializers.ListField:
    child = serializers.IntegerField(min_value=1, max_value=LARGEST_ID)
    return serializers.ListField(child=child, required=False, allow_empty=False, max_length=10_000)


def valid_data(body: type[serializers.BaseSerializer[Any]], request: Request) -> dict[str, Any]:
    serializer = body(data=request.data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
