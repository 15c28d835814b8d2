"""The form of a table's settings."""

from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone

from audit.core.fields import Moment, Money, table_code
from audit.core.models import Account, Table
from audit.core.selectors import floor
from audit.core.selectors.sessions import known_tables
from audit.core.services.tables import save_table
from games.money import format_money
from games.registry import GAMES


def _game_choices() -> list[tuple[str, str]]:
    return [("", "Not set"), *((name, game.title) for name, game in GAMES.items())]


def _help_for_minimum() -> str:
    sentences = ["The posted minimum, for a log that gives none."]
    for game in GAMES.values():
        if covered := game.vocabulary.minimum_covers:
            sentences.append(f"At {game.title.lower()} it covers {covered}.")
    sentences.append("Limits that differ by wager go in the table's rulebook.")
    return " ".join(sentences)


class _Limit(Money):
    def prepare_value(self, value: Any) -> Any:
        return format_money(value) if isinstance(value, int) else value

    def validate(self, value: int | None) -> None:
        if value == 0:
            raise forms.ValidationError("Use an amount above zero, or leave it blank.")


class TableForm(forms.ModelForm):  # type: ignore[type-arg]
    """For a new table, or with ``instance`` for one that is here. Store it with ``save_as``."""

    game = forms.ChoiceField(choices=_game_choices, required=False, help_text="For a log that names no game.")
    minimum = _Limit(required=False, help_text=_help_for_minimum())
    maximum = _Limit(required=False, help_text="The posted maximum, for a log that gives none.")
    limits_since = Moment(
        label="Limits posted since",
        required=False,
        help_text="Blank is from now. An earlier time covers play that is still to be sent in, never a stored session.",
    )

    class Meta:
        model = Table
        fields = ("code", "game", "pit", "minimum", "maximum", "limits_since", "cameras", "in_use")
        help_texts = {"cameras": "Those that cover the table, such as 12, 14."}

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if self.instance.pk and "code" in self.fields:
            self.fields["code"].disabled = True  # logs go on naming it so

    def clean_code(self) -> str:
        if self.instance.pk:
            return str(self.instance.code)
        code = table_code(self.cleaned_data["code"])
        stored = floor.named(Table, code)
        if stored is None:
            return code
        if known_tables(None).filter(pk=stored.pk).exists():
            raise forms.ValidationError(f"{stored.code} is here already. Ids match whatever their letter case.")
        self.instance = stored  # only confidential play names it, so it is entered as if it were new
        return code

    def clean_limits_since(self) -> datetime | None:
        since: datetime | None = self.cleaned_data["limits_since"]
        if since and since > timezone.now():
            raise forms.ValidationError("Use a time that has passed, or leave it blank.")
        return since

    def clean(self) -> None:
        super().clean()
        minimum = self.cleaned_data.get("minimum")
        maximum = self.cleaned_data.get("maximum")
        if minimum and maximum and minimum > maximum:
            self.add_error("maximum", "The maximum cannot be below the minimum.")

    def save_as(self, by: Account) -> Table:
        return save_table(by, self.instance, self.cleaned_data["limits_since"])
