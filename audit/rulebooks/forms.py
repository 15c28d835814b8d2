"""The small forms of a version's way to approval. The API checks its steps with the same ones."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from audit.core.fields import Day, Moment, TableChoice, Words
from audit.core.models import Table
from audit.rulebooks.selectors.versions import copy_for_another_regulator, usable_rulebooks
from games import InputError
from games.log.cells import read_id
from games.registry import DEFAULT_GAME, GAMES
from games.rulebooks.library import decode_rulebook
from games.yaml_tree import LARGEST

_NAME_HELP = "Lower-case letters, figures and hyphens, such as {}"
_MOST_BYTES = 4 * LARGEST + 8  # a character takes four at most, so a text that is too long is still seen to be


def text_of(file: "UploadedFile[Any]", what: str = "rulebook") -> str:
    try:
        return decode_rulebook(file.read(_MOST_BYTES), what)
    except InputError as error:
        raise forms.ValidationError({"file": str(error)}) from None


class HouseRulesForm(forms.Form):
    name = forms.CharField(max_length=60, help_text=_NAME_HELP.format("our-house"))
    extends = forms.ModelChoiceField(usable_rulebooks(), empty_label=None)


class WholeRulebookForm(forms.Form):
    name = forms.CharField(max_length=60, help_text=_NAME_HELP.format(f"{DEFAULT_GAME.name}-ourstate"))
    copy_of = forms.ModelChoiceField(
        usable_rulebooks().filter(extends=None), label="Begin as a copy of", required=False, empty_label="Choose one"
    )
    file = forms.FileField(label="Or import its YAML", required=False)
    all_law = forms.BooleanField(
        label="Every value is the regulator's own text",
        required=False,
        help_text="Otherwise only the values that the YAML marks basis: division are law, and the rest are assumed.",
    )

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        if bool(cleaned.get("file")) == bool(cleaned.get("copy_of")):
            raise forms.ValidationError("Choose either a rulebook to copy or a file.")
        if cleaned.get("file"):
            source = text_of(cleaned["file"])
        else:
            source = copy_for_another_regulator(cleaned["copy_of"], cleaned.get("name", ""))
        return {"name": cleaned.get("name"), "source": source, "all_law": cleaned.get("all_law")}


class EditionForm(forms.Form):
    edition = forms.IntegerField(widget=forms.HiddenInput)


class SourceForm(EditionForm):
    what = "rulebook"

    source = forms.CharField(
        label="YAML",
        strip=False,
        required=False,
        widget=forms.Textarea({"rows": 24, "class": "code", "spellcheck": "false", "wrap": "off"}),
    )
    file = forms.FileField(label="Or import a file in its place", required=False)

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        text = text_of(cleaned["file"], self.what) if cleaned.get("file") else cleaned.get("source", "")
        return {"edition": cleaned.get("edition"), "source": text}


class SubmitForm(EditionForm):
    reason = Words(label="Reason for the change")
    reference = forms.CharField(label="Regulator's approval reference", max_length=200)
    document = forms.FileField(label="The approval document", required=False)
    in_force_from = Moment(help_text="In the casino's time. It may be in the past.")


class ApproveForm(EditionForm):
    in_force_from = Moment(required=False, help_text="Left blank, it starts now.")


class SendBackForm(EditionForm):
    note = Words(label="Why it is sent back")


class AskToWithdrawForm(forms.Form):
    note = Words(label="Why it should be withdrawn")


class AnswerForm(forms.Form):
    """To a request for a withdrawal."""

    asked = forms.IntegerField(widget=forms.HiddenInput, required=False)


class KeepForm(AnswerForm):
    note = Words(required=False)


class ImpactForm(forms.Form):
    first_day = Day()
    last_day = Day()
    table = TableChoice(Table.objects.all(), required=False, empty_label="All tables")


class AssignForm(forms.Form):
    table = TableChoice(Table.objects.all(), label="For", required=False, empty_label="The whole casino")
    new_table = forms.CharField(
        label="Or for a table that is not listed",
        required=False,
        help_text="Its id as its logs will give it, such as CR-5",
    )
    rulebook = forms.ChoiceField()
    starts = Moment(label="From")
    reason = Words()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._rulebooks = {str(rulebook.pk): rulebook for rulebook in usable_rulebooks()}
        rulebooks = [(pk, rulebook.name) for pk, rulebook in self._rulebooks.items()]
        as_the_casino = [(name, f"As the casino, for {game.title}") for name, game in GAMES.items()]
        self.fields["rulebook"].choices = [*rulebooks, *as_the_casino]  # type: ignore[attr-defined]

    def clean_new_table(self) -> str:
        try:
            return read_id(self.cleaned_data["new_table"])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("table") and self.cleaned_data.get("new_table"):
            self.add_error("new_table", "Choose a table from the list or name one here, but not both.")
        chosen = self.cleaned_data.get("rulebook", "")  # a rulebook's id, or a game's name
        game = chosen if chosen in GAMES else ""
        return self.cleaned_data | {"rulebook": self._rulebooks.get(chosen), "game": game}
