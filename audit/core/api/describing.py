"""What the OpenAPI description needs and cannot work out for itself."""

from collections.abc import Container
from functools import cache
from typing import Any

from django import forms
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers

FILE = {(200, "*/*"): OpenApiTypes.BINARY}
_KINDS: dict[type[forms.Field], type[serializers.Field[Any, Any, Any, Any]]] = {
    forms.BooleanField: serializers.BooleanField,
    forms.IntegerField: serializers.IntegerField,
    forms.DateTimeField: serializers.DateTimeField,
    forms.FileField: serializers.FileField,
}
_REFUSALS = {
    "400": "It cannot be used as sent",
    "401": "No token, or a bad one",
    "403": "This role may not",
    "404": "There is no such thing, or this role may not see it",
    "409": "It does not fit the present state",
    "413": "It is too large",
    "415": "It is not in a form that this route takes",
    "422": "Its Idempotency-Key was used for another request",
    "429": "Too many requests; see Retry-After",
    "503": "The database is down, or its disk is full. Send it again later.",
}
_KEY = {
    "in": "header",
    "name": "Idempotency-Key",
    "description": "The same key from the same account acts once, and gets the first answer again.",
    "schema": {"type": "string"},
}
_PROBLEM = {
    "type": "object",
    "required": ["line", "column", "message"],
    "properties": {
        "file": {"type": "string"},
        "line": {"type": "integer", "nullable": True},
        "column": {"type": "string", "nullable": True},
        "message": {"type": "string"},
    },
}
_REFUSAL = {
    "type": "object",
    "description": "Has `detail`, or `problems`, or a list of faults under the name of each field.",
    "properties": {
        "detail": {"type": "string"},
        "problems": {"type": "array", "items": _PROBLEM},
        "next_sequence": {"type": "integer"},
    },
}


class Bearer(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "audit.core.api.access.BearerToken"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class Schema(AutoSchema):
    """Naming this class in the settings also loads the extension above."""

    def _get_paginator(self) -> Any:
        if getattr(self.view, "action", None) != "list":
            return None
        return super()._get_paginator()  # type: ignore[no-untyped-call]


@cache
def body_of(form: type[forms.Form]) -> Any:
    """A form's fields, for a route that checks its request with the page's own form."""
    return inline_serializer(form.__name__.removesuffix("Form") + "Body", fields_of(form))


def fields_of(form: type[forms.Form], optional: Container[str] = ()) -> dict[str, Any]:
    """The route fills in those that are ``optional``."""
    return {name: _described(field, is_optional=name in optional) for name, field in form.base_fields.items()}


def _described(field: forms.Field, *, is_optional: bool) -> Any:
    about: dict[str, Any] = {"required": field.required and not is_optional, "help_text": field.label}
    if type(field) is forms.ChoiceField and isinstance(field.choices, list):
        values = [value for value, _ in field.choices if value]
        return serializers.ChoiceField(values, **about)
    for form_field, api_field in _KINDS.items():
        if isinstance(field, form_field):
            return api_field(**about)
    return serializers.CharField(**about)


@cache
def list_of(item: type[serializers.BaseSerializer[Any]]) -> Any:
    fields = {"results": item(many=True), "next": serializers.CharField(allow_null=True)}
    return inline_serializer(item.__name__.removesuffix("Serializer") + "Results", fields)


def add_refusals(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    result["components"]["schemas"]["Refusal"] = _REFUSAL
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
    result["components"]["responses"] = {
        f"Refused{code}": {"description": text, "content": content} for code, text in _REFUSALS.items()
    }
    for operations in result["paths"].values():
        if "post" in operations:
            operations["post"].setdefault("parameters", []).append(_KEY)
        for operation in operations.values():
            operation["responses"] |= {code: {"$ref": f"#/components/responses/Refused{code}"} for code in _REFUSALS}
    return result
