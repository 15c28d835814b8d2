"""Form fields that several pages share."""

from datetime import date
from typing import Any

from django import forms

from audit.services.errors import RefusedError
from games.log.times import YEARS


def _in_known_years(value: date) -> None:
    if value.year not in YEARS:
        raise forms.ValidationError(f"Use a year from {YEARS[0]} to {YEARS[-1]}.")


class Day(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    default_validators = [_in_known_years]


class Moment(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local", "step": "1"}, "%Y-%m-%dT%H:%M:%S")
    default_validators = [_in_known_years]


class Words(forms.CharField):
    widget = forms.Textarea({"rows": 2})

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=2000, **options)


def valid_data(form: forms.BaseForm) -> dict[str, Any]:
    """For a small form that has no page of its own on which to show its errors."""
    if form.is_valid():
        return form.cleaned_data
    name, errors = next(iter(form.errors.items()))
    raise RefusedError(f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0]))
