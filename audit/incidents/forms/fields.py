"""Fields that an incident's forms share."""

import re
from typing import Any

from django import forms

from audit.core.fields import LARGEST_ID, Money
from games.money import format_money

_MOST_NAMES = 30
_LONGEST_NAME = 150


class Amount(Money):
    """It can be shown with the cents that it was cleaned to."""

    def prepare_value(self, value: Any) -> Any:
        return format_money(value) if isinstance(value, int) else value


class Names(forms.CharField):
    """Typed with commas between, and cleaned to a list."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        typed = re.split(r"[,;\n]", super().clean(value))
        names = [" ".join(name.split()) for name in typed if name.strip()]
        if len(names) > _MOST_NAMES or any(len(name) > _LONGEST_NAME for name in names):
            raise forms.ValidationError(
                f"Give up to {_MOST_NAMES} ids or names with commas between, each of up to {_LONGEST_NAME} characters."
            )
        return list(dict.fromkeys(names))


class YesOrNo(forms.ChoiceField):
    """``None`` if it is left to the default. Unlike Django's, it refuses a word that it does not know."""

    _WORDS = {"true": "yes", "1": "yes", "on": "yes", "false": "no", "0": "no", "off": "no"}

    def __init__(self, *, default: str, **options: Any) -> None:
        super().__init__(choices=[("", default), ("yes", "Yes"), ("no", "No")], required=False, **options)

    def to_python(self, value: Any) -> str:
        word = str(super().to_python(value)).lower()
        return self._WORDS.get(word, word)

    def clean(self, value: Any) -> bool | None:
        word = super().clean(value)
        return word == "yes" if word else None


def hidden_id(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, widget=forms.HiddenInput, min_value=1, max_value=LARGEST_ID)
