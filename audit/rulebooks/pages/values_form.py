"""The form for one part of a rulebook's values. Its fields come from the rulebook's own schema."""

import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.text import capfirst

import games
from games.books import schema_of
from games.rulebooks.editing import edited_source
from games.rulebooks.kinds import OR_MORE, TEXT
from games.rulebooks.model import table_of
from games.rulebooks.naming import label_of, section_title, shown
from games.rulebooks.offering import Editable, editables, is_in_part

_MOST_TYPED_NUMBERS = 30


@dataclass(frozen=True)
class Row:
    section: str
    editable: Editable
    field: forms.BoundField
    own: forms.BoundField | None
    rule: forms.BoundField | None
    inherited: str | None

    @property
    def allowed(self) -> str | None:
        allows = self.editable.inherited.allows if self.editable.inherited else None
        return "more" if allows == OR_MORE else allows

    @property
    def is_folded(self) -> bool:
        return self.editable.is_rare and (self.field.value() or "") == self.editable.text


class DraftForm(forms.Form):
    """A form that gives a draft its new YAML."""

    edition = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, book: games.Rulebook, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        self.book = book
        self.schema = schema_of(book)

    def source(self) -> str:
        raise NotImplementedError

    def refuse(self, error: games.InputError) -> None:
        """Shows each problem by its field, or else once at the top."""
        said = set()
        for problem in error.problems:
            path = problem.column or ""
            if path in self.fields:
                self.add_error(path, problem.message)
            elif problem.message not in said:
                section = f"{section_title(self.schema, path)}: " if "." in path else ""
                self.add_error(None, section + problem.message)
            said.add(problem.message)


class ValuesForm(DraftForm):
    """Each value has a field named by its path, and may have ``rule:PATH`` and ``own:PATH`` beside it."""

    def __init__(self, data: Any, book: games.Rulebook, parent: games.Rulebook | None, part: str, edition: int) -> None:
        super().__init__(data, book, initial={"edition": edition})
        self._parent = parent
        self.part = part
        offered = editables(self.schema, book, parent, self._typed_numbers())
        self._editables = [editable for editable in offered if is_in_part(self.schema, editable.path, part)]
        for editable in self._editables:
            self._add_fields(editable)

    def rows(self) -> list[Row]:
        return [self._row(editable) for editable in self._editables]

    @property
    def has_folded_rows(self) -> bool:
        return any(editable.is_rare for editable in self._editables)

    def clean(self) -> None:
        for editable in self._editables:
            self._clean_value(editable)
            self._clean_rule(f"rule:{editable.path}")

    def source(self) -> str:
        paths = [editable.path for editable in self._editables]
        texts = {path: self.cleaned_data[path] for path in paths}
        own = {path for path in paths if self.cleaned_data.get(f"own:{path}")}
        rules = {path: self.cleaned_data.get(f"rule:{path}", "") for path in paths}
        return edited_source(self.schema, self.book, self._parent, texts | self._offers_that_follow(), own, rules)

    def _offers_that_follow(self) -> dict[str, str]:
        """A wager that a new value rules out is withdrawn with it, and comes back if the value is changed back."""
        offers = {}
        for editable in self._editables:
            text = self.cleaned_data[editable.path]
            if not (text and editable.text):
                continue
            before = self.schema.rules_out(editable.path, editable.text)
            now = self.schema.rules_out(editable.path, text)
            for name in self.book.wagers:
                if name in now and name in self.book.wagers_judged:
                    offers[f"wagers.{name}.offered"] = "no"
                elif name in before and name not in now and not self._parent_withdraws(name):
                    offers[f"wagers.{name}.offered"] = "yes"
        return offers

    def _parent_withdraws(self, name: str) -> bool:
        return self._parent is not None and name in self._parent.wagers_withdrawn

    def _typed_numbers(self) -> frozenset[str]:
        """Those in the lists of an added wager's play, so that a number and its payout can be saved together."""
        lists = [self.data.get(f"{self.part}.play.{key}", "") for key in self.schema.number_lists]
        numbers = re.findall(r"\b[1-9][0-9]?\b", " ".join(lists))
        return frozenset(numbers[:_MOST_TYPED_NUMBERS])

    def _clean_value(self, editable: Editable) -> None:
        text = self.cleaned_data.get(editable.path)
        has_a_rule = self.cleaned_data.get(f"rule:{editable.path}")
        if text == "" and has_a_rule and not editable.value.text:
            self.add_error(editable.path, "A rule is given, and no value for it.")
        if not text:
            return
        # Only a regulator's own payout can be a least figure.
        is_a_least_figure = self._parent is None and text.endswith(OR_MORE)
        figure = text.removesuffix(OR_MORE) if is_a_least_figure else text
        try:
            canonical = editable.kind.read(figure)
        except ValueError as error:
            self.add_error(editable.path, str(error))
        else:
            self.cleaned_data[editable.path] = f"{canonical} {OR_MORE}" if is_a_least_figure else canonical

    def _clean_rule(self, name: str) -> None:
        if not self.cleaned_data.get(name):
            return
        try:
            self.cleaned_data[name] = TEXT.read(self.cleaned_data[name])
        except ValueError as error:
            self.add_error(name, str(error))

    def _row(self, editable: Editable) -> Row:
        path = editable.path
        inherited = editable.inherited.text if editable.inherited else ""
        return Row(
            section=section_title(self.schema, path),
            editable=editable,
            field=self[path],
            own=self._field_if_any(f"own:{path}"),
            rule=self._field_if_any(f"rule:{path}"),
            inherited=shown(self.schema, path, inherited) if inherited else None,
        )

    def _field_if_any(self, name: str) -> forms.BoundField | None:
        return self[name] if name in self.fields else None

    def _add_fields(self, editable: Editable) -> None:
        path = editable.path
        label = self._label(path)
        name = f"{section_title(self.schema, path)}: {label}"
        self.fields[path] = self._field(editable, capfirst(label))
        self.fields[path].widget.attrs |= {"aria-label": name, "title": name}
        if editable.fixed:
            return
        rule = forms.CharField(label=f"Rule for {name}", required=False, max_length=200, initial=editable.rule)
        rule.widget.attrs |= {"aria-label": rule.label, "size": 10}
        self.fields[f"rule:{path}"] = rule
        if editable.inherited and editable.inherited.text and editable.text:
            is_claimed = editable.inherited.text == editable.text and path in self.book.statements
            own = forms.BooleanField(required=False, initial=is_claimed)
            own.widget.attrs["aria-label"] = f"Ours as it is: {name}"
            self.fields[f"own:{path}"] = own

    def _label(self, path: str) -> str:
        label = label_of(self.schema, path)
        table = table_of(path)
        others = (other.path for other in self._editables if other.path != path and not other.is_rare)
        has_numbers_beside_it = any(other.startswith(f"{table}.") for other in others)
        if not has_numbers_beside_it:
            return label
        if self.schema.has_other_numbers(self.book, table):
            return f"{label}, unless a number has its own"
        return f"{label}, one figure for every number"

    def _may_be_unset(self, path: str) -> bool:
        """With no blank to choose, a browser would send the first choice as if the officer had chosen it."""
        setting = self.schema.setting_of(path)
        return not (setting.required or setting.default or path.startswith("wagers."))

    def _field(self, editable: Editable, label: str) -> forms.Field:
        # An inherited value can be changed, but not taken out.
        is_inherited = self._parent is not None and editable.stated and editable.path not in self.book.statements
        options: dict[str, Any] = {
            "label": label,
            "initial": editable.text,
            "disabled": editable.fixed,
            "required": is_inherited and not editable.kind.is_list,
        }
        if not editable.kind.choices:
            field = forms.CharField(max_length=500, **options)
            field.widget.attrs["placeholder"] = "" if editable.text else editable.value.text  # what a blank follows
            return field
        choices = [(text, shown(self.schema, editable.path, text)) for text in editable.kind.choices]
        is_for_one_number = editable.path.rpartition(".")[2].isdecimal()
        if is_for_one_number and not is_inherited:
            choices.insert(0, ("", "as for any number"))
        elif self._may_be_unset(editable.path) and not is_inherited:
            choices.insert(0, ("", "not set"))
        return forms.ChoiceField(choices=choices, **options)
