"""Fields and filters that several routes share."""

from typing import Any

import django_filters
from django import forms
from rest_framework import serializers

from games.log.times import YEARS
from games.money import format_money

LARGEST_ID = 2**63 - 1


class Money(serializers.CharField):
    """Cents, written as a string with two decimals."""

    def to_representation(self, value: Any) -> str:
        return format_money(value)


class Day(serializers.DateField):
    def to_internal_value(self, value: Any) -> Any:
        day = super().to_internal_value(value)
        if day.year not in YEARS:
            raise serializers.ValidationError(f"Use a year from {YEARS[0]} to {YEARS[-1]}.")
        return day


class IdFilter(django_filters.Filter):  # type: ignore[misc]
    field_class = forms.IntegerField

    def __init__(self, field_name: str) -> None:
        super().__init__(field_name, min_value=1, max_value=LARGEST_ID)


def id_list() -> serializers.ListField:
    child = serializers.IntegerField(min_value=1, max_value=LARGEST_ID)
    return serializers.ListField(child=child, required=False, allow_empty=False, max_length=10_000)
