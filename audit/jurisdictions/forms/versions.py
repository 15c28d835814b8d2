"""The small forms of a version's way to approval. The others are the rulebooks'."""

from typing import Any

from django import forms

from audit.core.fields import Moment, Words
from audit.jurisdictions.models import JurisdictionVersion
from audit.jurisdictions.services.versions import first_text
from audit.rulebooks import forms as rulebooks
from games.jurisdictions.library import shipped, shipped_names
from games.rulebooks.kinds import RULEBOOK_NAME


def _shipped_choices() -> list[tuple[str, str]]:
    copies = [(name, shipped(name).title) for name in shipped_names()]
    return [("", "No figures"), *copies]


class StartForm(forms.Form):
    """It gives the first draft's ``source``."""

    name = forms.CharField(
        max_length=60, required=False, help_text="Lower-case letters, figures and hyphens, such as our-state"
    )
    copy_of = forms.ChoiceField(label="Begin with", required=False, choices=_shipped_choices)
    file = forms.FileField(label="Or import its YAML", required=False)

    def clean_name(self) -> str:
        typed = self.cleaned_data["name"].lower()
        try:
            name = RULEBOOK_NAME.read(typed) if typed else ""
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        own = JurisdictionVersion.objects.filter(name=name, shipped=False)
        if own.exclude(state=JurisdictionVersion.State.DISCARDED).exists():
            raise forms.ValidationError(f"There is already one named {name}. Open it to start a new version.")
        return name

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        cleaned = self.cleaned_data
        if cleaned["file"] and (cleaned["name"] or cleaned["copy_of"]):
            raise forms.ValidationError("A file has its own name and figures. Give either a file or a name.")
        if cleaned["file"]:
            return {"source": rulebooks.text_of(cleaned["file"], "jurisdiction")}
        if not cleaned["name"]:
            raise forms.ValidationError({"name": "Give it a name."})
        return {"source": first_text(cleaned["name"], cleaned["copy_of"])}


class SourceForm(rulebooks.SourceForm):
    what = "jurisdiction"


class SubmitForm(rulebooks.EditionForm):
    reason = Words(label="Reason for the change")
    reference = forms.CharField(
        max_length=200, help_text="Of the regulator's approval, or of the text that these figures were held against"
    )
    document = forms.FileField(label="That approval or text", required=False)
    in_force_from = Moment(
        required=False, help_text="In the casino's time. Left blank, it starts when it is approved; never before."
    )
