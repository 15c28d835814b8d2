"""Describing a page's filter as a route's query."""

from django import forms
from drf_spectacular.utils import OpenApiParameter


def parameters_of(form: type[forms.Form]) -> list[OpenApiParameter]:
    return [OpenApiParameter(name, description=str(field.label or name)) for name, field in form.base_fields.items()]
