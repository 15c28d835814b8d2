"""The form for one part of a rulebook's values. Its fields come from the rulebook's own schema."""

from dataclasses import dataclass
from typing import Any

from django import forms

import games
from games.rulebooks.describing import label_of, section_of, shown
from games.rulebooks.editing import Editable, editables, edited_source

PARTS = {
    "pays": "Pay tables",
    "limit": "Odds multiples",
    "commission": "Commissions and money",
    "equipment": "Layout, dice and buttons",
    "handling": "Handling of wagers",
    "checks": "Procedure and checks",
    "play": "Play",
}


def part_of(path: str) -> str:
    keys = path.split(".")
    return keys[2] if keys[0] == "wagers" else {"money": "commission", "procedure": "checks"}.get(keys[0], keys[0])


@dataclass(frozen=True)
class Row:
    section: str
    editable: Editable
    field: forms.BoundField
    own: forms.BoundField | None
    inherited: str | None


class ValuesForm(forms.Form):
    edition = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, book: games.Rulebook, parent: games.Rulebook | None, part: str, edition: int) -> None:
        super().__init__(data, initial={"edition": edition})
        self._book, self._parent = book, parent
        everything = editables(book, parent)
        self.parts = {
            key: title for key, title in PARTS.items() if any(part_of(each.path) == key for each in everything)
        }
        self.part = part if part in self.parts else next(iter(self.parts))
        self._editables = [each for each in everything if part_of(each.path) == self.part]
        for each in self._editables:
            self.fields[each.path] = self._field(each)
            if parent and not each.fixed:
                same = each.inherited is not None and each.inherited.text == each.value.text
                own = forms.BooleanField(required=False, initial=same and each.path in book.own)
                own.widget.attrs["aria-label"] = f"Ours as it is: {self.fields[each.path].widget.attrs['aria-label']}"
                self.fields[f"own:{each.path}"] = own

    def rows(self) -> list[Row]:
        return [
            Row(
                section_of(each.path)[1],
                each,
                self[each.path],
                self[f"own:{each.path}"] if f"own:{each.path}" in self.fields else None,
                shown(self._book.game, each.path, each.inherited.text) if each.inherited else None,
            )
            for each in self._editables
        ]

    def clean(self) -> None:
        for each in self._editables:
            try:
                if each.path in self.cleaned_data:
                    self.cleaned_data[each.path] = each.kind.read(self.cleaned_data[each.path])
            except ValueError as error:
                self.add_error(each.path, str(error))

    def source(self) -> str:
        texts = {each.path: self.cleaned_data[each.path] for each in self._editables}
        own = {path for path in texts if self.cleaned_data.get(f"own:{path}")}
        return edited_source(self._book, self._parent, texts, own)

    def refuse(self, error: games.InputError) -> None:
        for problem in error.problems:
            if problem.column in self.fields:
                self.add_error(problem.column, problem.message)
            elif problem.column and "." in problem.column:
                self.add_error(None, f"{section_of(problem.column)[1]}: {problem.message}")
            else:
                self.add_error(None, problem.message)

    def _field(self, each: Editable) -> forms.Field:
        label = label_of(self._book.game, each.path)
        if each.path.endswith(".any") and any(
            other.path.rpartition(".")[0] == each.path[:-4] for other in self._editables if other != each
        ):
            label += ", unless set above"
        options: dict[str, Any] = {
            "label": label[0].upper() + label[1:],
            "initial": each.value.text,
            "disabled": each.fixed,
        }
        field: forms.Field
        if each.kind.choices:
            field = forms.ChoiceField(choices=[(text, text.replace("_", " ")) for text in each.kind.choices], **options)
        else:
            field = forms.CharField(required=not each.kind.is_list, max_length=500, **options)
        field.widget.attrs["aria-label"] = f"{section_of(each.path)[1]}: {label}"
        return field
