"""The forms of custody. The API checks its requests with the same ones."""

import re
from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from audit.core import calendar
from audit.core.fields import LARGEST_ID, Day, EncodingName, Flag, Moment, Words, date_order_field
from audit.core.selectors.floor import same_id
from audit.custody.models import Breach, BreachCase, BreachNote, CustodyEntry
from audit.custody.selectors.breaches import removed_by_file
from audit.custody.services.steps import MOST_SETS, Step
from games.custody.breaches import ALL_CODES
from games.custody.entries import KINDS, MOST_COUNTED, TITLES
from games.log.cells import read_id
from games.log.vocabulary import id_key

KIND_CHOICES = [(kind, kind.capitalize()) for kind in KINDS]
AS_SCANNED = {"autocomplete": "off", "autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
_BETWEEN_SCANS = re.compile(r"[\r\n\t]+")  # a tab parts the cells of a row that is pasted from a spreadsheet


def _as_id(text: str) -> str:
    try:
        return read_id(text)
    except ValueError as error:
        raise forms.ValidationError(str(error)) from None


def _row_number() -> forms.IntegerField:
    return forms.IntegerField(required=False, widget=forms.HiddenInput, min_value=1, max_value=LARGEST_ID)


class Id(forms.CharField):
    """Of a set, a table or a person."""

    widget = forms.TextInput(AS_SCANNED)

    def clean(self, value: Any) -> str:
        return _as_id(super().clean(value))


class ScannedSets(forms.CharField):
    """One id on each line, cleaned to a list. A set that was scanned twice is there once."""

    widget = forms.Textarea(AS_SCANNED | {"rows": 5, "autofocus": True})

    def clean(self, value: Any) -> list[str]:
        names: dict[str, str] = {}
        for line in _BETWEEN_SCANS.split(super().clean(value)):
            if name := _as_id(line.strip()):
                names.setdefault(id_key(name), name)
        if len(names) > MOST_SETS:
            raise forms.ValidationError(f"These are {len(names):,} sets, and one step takes {MOST_SETS:,}. Split them.")
        return list(names.values())


class _StepFields(forms.Form):
    kind = forms.ChoiceField(choices=[("", "Not stated"), *KIND_CHOICES], required=False)
    table = Id(required=False)
    count = forms.IntegerField(label="Sets found in store", required=False, min_value=0, max_value=MOST_COUNTED)
    witness = Id(required=False)
    staff = Id(label="Done by", required=False)
    time = Moment(required=False)
    note = Words(required=False)

    def _step(self, event: str, sets: list[str]) -> Step:
        given = {name: value for name, value in self.cleaned_data.items() if name in _StepFields.base_fields}
        return Step(event, sets, **given)


class EntryForm(_StepFields):
    """One row of the log, by its columns' names."""

    set = Id(required=False)
    event = forms.ChoiceField(label="Step", choices=list(TITLES.items()))
    field_order = ["set", "event", "time"]

    def step(self) -> Step:
        set_id = self.cleaned_data["set"]
        return self._step(self.cleaned_data["event"], [set_id] if set_id else [])


class CorrectionForm(EntryForm):
    """All that the entry should have said, or that it should not be there at all."""

    reason = Words(label="What was wrong")
    strike_out = Flag(label="It never happened")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["event"].required = not self["strike_out"].data

    @classmethod
    def of(cls, entry: CustodyEntry, data: Any = None) -> "CorrectionForm":
        initial = {name: getattr(entry, name) for name in (*_StepFields.base_fields, "event")}
        return cls(data, initial=initial | {"set": entry.set_id})

    def replacement(self) -> Step | None:
        return None if self.cleaned_data["strike_out"] else self.step()


class StepForm(_StepFields):
    """One step over many sets. It keeps only the fields that the step ``asks`` for, and who, when and a note."""

    sets = ScannedSets(help_text="Scan them, or type one on each line.")
    reason = Words(label="Why they are held", help_text="Only surveillance and compliance read this.")

    def __init__(self, event: str, asks: tuple[str, ...], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.event = event
        self.fields["staff"].help_text = "Blank for you."
        self.fields["time"].help_text = "Blank for now."
        unusual = () if event == "hold" else ("staff", "time", "note")  # a hold is your own, and starts at once
        self.fields = {name: self.fields[name] for name in (*asks, *unusual)}
        if "kind" in asks:
            self.fields["kind"] = forms.ChoiceField(choices=KIND_CHOICES, widget=forms.RadioSelect)
        if "count" in asks:
            self.fields["count"].required = True
            self.fields["count"].widget.attrs["autofocus"] = True
        if event == "in_play":
            self.fields["table"].required = True

    def step(self) -> Step:
        return self._step(self.event, self.cleaned_data.get("sets", []))


class SetForm(forms.Form):
    set = Id()


class AnswerForm(forms.Form):
    answer = forms.ChoiceField(choices=[("confirm", "I saw it"), ("deny", "I did not see it")])
    note = Words(label="What is wrong with it", required=False)


class UploadForm(forms.Form):
    file = forms.FileField(label="Custody log")
    date_order = date_order_field()
    encoding = EncodingName()


class BreachDecisionForm(forms.Form):
    outcome = forms.ChoiceField(choices=[(act.value, act.label) for act in BreachNote.DECISIONS])
    reason = Words()
    supersedes = _row_number()


class BreachCommentForm(forms.Form):
    text = Words(label="Comment")


class _Filter(forms.Form):
    """Of rows that have a set, a table, staff and a time."""

    set = Id(required=False)
    table = Id(required=False)
    staff = Id(label="Staff or witness", required=False)
    first_day = Day(required=False)
    last_day = Day(required=False)

    def _conditions(self) -> Q:
        asked = self.cleaned_data
        found = Q()
        if asked["set"]:
            found &= Q(set_key=id_key(asked["set"]))
        if asked["table"]:
            found &= same_id("table", asked["table"])
        if asked["staff"]:
            found &= same_id("staff", asked["staff"]) | same_id("witness", asked["staff"])
        if asked["first_day"]:
            found &= Q(time__gte=calendar.start_of(asked["first_day"]))
        if asked["last_day"]:
            found &= Q(time__lt=calendar.start_of(asked["last_day"] + timedelta(days=1)))
        return found

    def _narrow(self, rows: QuerySet[Any], *exact: str) -> QuerySet[Any]:
        """A filter that cannot be read matches nothing, so that it is never taken for having been applied."""
        if not self.is_valid():
            return rows.none()
        chosen = {name: self.cleaned_data[name] for name in exact if self.cleaned_data[name]}
        return rows.filter(self._conditions(), **chosen)


class LogFilter(_Filter):
    event = forms.ChoiceField(label="Step", choices=[("", "Any"), *TITLES.items()], required=False)
    only = forms.ChoiceField(label="Show", choices=[("", "All"), ("corrections", "Only corrections")], required=False)
    step = _row_number()
    field_order = ["set", "event"]

    def narrow(self, entries: QuerySet[CustodyEntry]) -> QuerySet[CustodyEntry]:
        entries = self._narrow(entries, "event", "step")
        return entries.filter(corrects__gt=0) if self.cleaned_data.get("only") else entries


class BreachFilter(_Filter):
    _STATES = {
        "": Q(case__current=True) | Q(case__removed_by_named=True) | Q(case__removed_by_entry=True, case__waits=True),
        BreachCase.State.OPEN.value: Q(case__waits=True),
        BreachCase.State.CONFIRMED.value: Q(case__state=BreachCase.State.CONFIRMED),
        BreachCase.State.DISMISSED.value: Q(case__state=BreachCase.State.DISMISSED),
        "gone": Q(case__current=False),
    }

    state = forms.ChoiceField(
        choices=[("", "Any that stands"), *BreachCase.State.choices, ("gone", "No longer found")], required=False
    )
    code = forms.ChoiceField(
        label="Breach", choices=[("", "Any"), *((name, code.title) for name, code in ALL_CODES.items())], required=False
    )
    file = _row_number()
    removed_by_file = _row_number()
    field_order = ["set", "state", "code"]

    def narrow(self, breaches: QuerySet[Breach]) -> QuerySet[Breach]:
        breaches = self._narrow(breaches, "code")
        if self.cleaned_data.get("file"):
            breaches = breaches.filter(judging__step__file=self.cleaned_data["file"])
        if self.cleaned_data.get("removed_by_file"):
            breaches = breaches.filter(removed_by_file(self.cleaned_data["removed_by_file"]))
        return breaches.filter(self._STATES[self.cleaned_data.get("state", "")])
