"""A whole jurisdiction as a plain form."""

from typing import Any, NamedTuple

from django import forms

from audit.core.fields import Flag
from audit.rulebooks.forms import EditionForm
from games.jurisdictions import parsing
from games.jurisdictions.calendar import WEEKDAYS, Calendar, Holiday
from games.jurisdictions.dumping import dump
from games.jurisdictions.holidays import in_date_order, read_holiday
from games.jurisdictions.model import BASES, Figure, Jurisdiction
from games.jurisdictions.schema import AMOUNT, DUTY, SECTIONS, SLOTS, Slot, slots_of
from games.problems import Problem, first_problems
from games.rulebooks.kinds import Kind

_BASES = [(basis, words.capitalize()) for basis, words in BASES.items()]
_HEADING = ("title", "regulator", "contact", "note")


class Row(NamedTuple):
    slot: Slot
    value: forms.BoundField
    rule: forms.BoundField
    basis: forms.BoundField
    note: forms.BoundField


class Section(NamedTuple):
    title: str
    rows: list[Row]
    is_open: bool  # it has a figure, or something to mend


class _Text(forms.CharField):
    """Read as the same words would be in YAML."""

    def __init__(self, kind: Kind, *, required: bool = False, **options: Any) -> None:
        super().__init__(required=required, **options)
        self._kind = kind

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        try:
            return self._kind.read(text) if text else ""
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class FiguresForm(EditionForm):
    title = _Text(parsing.LINE, required=True, help_text="As pages are to call it, such as Nevada")
    regulator = _Text(parsing.LINE, help_text="As a patron's letter is to name it, such as: the Gaming Control Board")
    contact = _Text(parsing.LINE, label="How a patron reaches it", help_text="An address, a number or a website")
    note = _Text(parsing.NOTE, widget=forms.Textarea({"rows": 2}), help_text="Shown above its figures")
    weekend = forms.MultipleChoiceField(
        choices=[(day, day.title()) for day in WEEKDAYS], required=False, widget=forms.CheckboxSelectMultiple
    )
    holidays = forms.CharField(
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
        help_text="One a line, with a name if you like: 2027-12-25 Christmas Day. List the day that is observed.",
    )

    def __init__(self, data: Any, jurisdiction: Jurisdiction, edition: int) -> None:
        initial: dict[str, Any] = {name: getattr(jurisdiction, name) for name in _HEADING}
        initial["edition"] = edition
        initial["weekend"] = list(jurisdiction.calendar.weekend)
        initial["holidays"] = "\n".join(map(str, jurisdiction.calendar.holidays))
        super().__init__(data, initial=initial)
        self._before = jurisdiction
        for slot in SLOTS.values():
            self._add_fields(slot)

    def _add_fields(self, slot: Slot) -> None:
        figure = self._before.figure(slot.key) or Figure(slot.key, "")
        if slot.kind == DUTY:
            value: forms.Field = Flag(label="Required", initial=bool(figure.text))
        else:
            label = "Amount" if slot.kind == AMOUNT else "Period"
            widget = forms.TextInput({"placeholder": "Not set"})
            value = _Text(slot.kind, label=label, initial=figure.text, widget=widget)
        self.fields[slot.key] = value
        self.fields[f"{slot.key}.rule"] = _Text(parsing.LINE, label="Rule", initial=figure.rule)
        self.fields[f"{slot.key}.basis"] = forms.ChoiceField(
            label="Basis", choices=_BASES, required=False, initial=figure.basis
        )
        self.fields[f"{slot.key}.note"] = _Text(parsing.NOTE, label="Note", initial=figure.note)

    def sections(self) -> list[Section]:
        sections = []
        for name, title in SECTIONS.items():
            rows = [self._row(slot) for slot in slots_of(name)]
            has_figure = any(row.value.value() for row in rows)
            has_error = any(field.startswith(f"{name}.") for field in self.errors)
            sections.append(Section(title, rows, is_open=has_figure or has_error))
        return sections

    def _row(self, slot: Slot) -> Row:
        key = slot.key
        return Row(slot, self[key], self[f"{key}.rule"], self[f"{key}.basis"], self[f"{key}.note"])

    def clean_weekend(self) -> tuple[str, ...]:
        try:
            days = parsing.WEEKEND.read(" ".join(self.cleaned_data["weekend"]))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        return tuple(days.split())

    def clean_holidays(self) -> tuple[Holiday, ...]:
        holidays = []
        problems = []
        for number, line in enumerate(self.cleaned_data["holidays"].splitlines(), start=1):
            if not line.strip():
                continue
            try:
                holidays.append(read_holiday(line))
            except ValueError as error:
                problems.append(Problem(number, None, str(error)))
        if problems:
            raise forms.ValidationError([str(problem) for problem in first_problems(problems)])
        return in_date_order(holidays)

    def clean(self) -> dict[str, Any]:
        """It gives what the service's ``edit`` takes."""
        figures = [figure for slot in SLOTS.values() if (figure := self._figure(slot))]
        if self.errors:
            return self.cleaned_data
        for key, reason in parsing.idle_figures({figure.key for figure in figures}).items():
            self.add_error(key, reason)
        cleaned = self.cleaned_data
        calendar = Calendar(cleaned["weekend"], cleaned["holidays"])
        heading = {name: cleaned[name] for name in _HEADING}
        jurisdiction = Jurisdiction(self._before.name, calendar=calendar, figures=tuple(figures), **heading)
        return {"edition": cleaned["edition"], "source": dump(jurisdiction)}

    def _figure(self, slot: Slot) -> Figure | None:
        key = slot.key
        if any(name.startswith(f"{key}.") or name == key for name in self.errors):
            return None
        value = self.cleaned_data[key]
        rule = self.cleaned_data[f"{key}.rule"]
        if not value:
            # Clearing a figure unsets it. But a rule that was just typed beside none is a figure forgotten.
            if rule and self._before.figure(key) is None:
                self.add_error(key, "This has a rule and no figure. Give the figure, or clear the rule.")
            return None
        text = "yes" if slot.kind == DUTY else value
        basis = self.cleaned_data[f"{key}.basis"] or "assumed"
        figure = Figure(key, text, rule, basis, self.cleaned_data[f"{key}.note"])
        if lack := parsing.lacks_its_rule(figure):
            self.add_error(f"{key}.rule", lack)
        return figure
