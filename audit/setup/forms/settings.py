"""The form of the casino's settings."""

import re
from datetime import time
from functools import cache
from typing import Any, NamedTuple
from zoneinfo import available_timezones

from django import forms
from django.conf import settings

from audit.core.casino import Casino
from audit.core.shifts import LONGEST_NAME, Shifts, ShiftsError, checked_shifts
from audit.jurisdictions.selectors.offered import changes_on_offer
from audit.setup.selectors.changes import TITLES

_LEAST_ROWS = 4  # of shifts
_SIMPLE_SETTINGS = ("name", "licence", "time_zone", "currency", "paper")


class ShiftRow(NamedTuple):
    name: forms.BoundField
    start: forms.BoundField


@cache
def _zones() -> set[str]:
    return available_timezones() - {"localtime", "Factory"}  # files beside the zones, which name no place


class _Line(forms.CharField):
    def to_python(self, value: Any) -> str:
        text = " ".join((super().to_python(value) or "").split())
        if re.search(r"[\x00-\x1f\x7f-\x9f]", text):
            raise forms.ValidationError("Use only characters that can be printed.")
        return text


class SettingsForm(forms.Form):
    edition = forms.IntegerField(widget=forms.HiddenInput, required=False)
    name = _Line(max_length=120, help_text="The casino's, as reports are to give it.")
    licence = _Line(label="Licence number", max_length=60, required=False, help_text="It is printed on reports.")
    time_zone = forms.ChoiceField(help_text="The zone of the tables' clocks. Set it before any play is sent in.")
    currency = forms.CharField(
        required=False,
        help_text="Its code, such as USD, GBP or AUD. A change converts nothing: every amount keeps its figure.",
    )
    paper = forms.ChoiceField(choices=[("A4", "A4"), ("Letter", "Letter")], help_text="For PDFs.")
    jurisdiction = forms.ChoiceField(
        choices=changes_on_offer,
        required=False,
        help_text="It sets the deadlines of incidents, and the times for dice and cards. A shipped one is partial. "
        "Compliance can enter your own, under Rulebooks.",
    )

    def __init__(self, data: Any, house: Casino, edition: int) -> None:
        initial = {setting: getattr(house, setting) for setting in _SIMPLE_SETTINGS}
        super().__init__(data, initial=initial | {"edition": edition})
        self._house = house
        zones = sorted(_zones() | {house.time_zone})
        self.fields["time_zone"].choices = [(zone, zone.replace("_", " ")) for zone in zones]  # type: ignore[attr-defined]
        for setting in _SIMPLE_SETTINGS:
            if setting in settings.SET_BY_VARIABLE:  # it is shown, but not asked for or judged
                self.fields[setting] = forms.CharField(label=TITLES[setting], disabled=True, required=False)
        self._rows = range(1, max(_LEAST_ROWS, len(house.shifts) + 1) + 1)
        self._add_shift_rows()

    def _add_shift_rows(self) -> None:
        is_held = "shifts" in settings.SET_BY_VARIABLE
        for row in self._rows:
            self.fields[f"shift_{row}"] = _Line(
                label=f"Shift {row}", max_length=LONGEST_NAME, required=False, disabled=is_held
            )
            self.fields[f"start_{row}"] = forms.TimeField(
                label=f"Shift {row} starts",
                required=False,
                disabled=is_held,
                widget=forms.TimeInput({"type": "time"}, "%H:%M"),
            )
        for row, (name, start) in enumerate(self._house.shifts.items(), start=1):
            self.initial[f"shift_{row}"] = name
            self.initial[f"start_{row}"] = start

    def shift_rows(self) -> list[ShiftRow]:
        return [ShiftRow(self[f"shift_{row}"], self[f"start_{row}"]) for row in self._rows]

    def clean_currency(self) -> str:
        code: str = self.cleaned_data["currency"].upper()
        if code and not re.fullmatch("[A-Z]{3}", code):
            raise forms.ValidationError("Use the currency's code of three letters, such as USD.")
        return code

    def clean(self) -> None:
        has_bad_row = any(row.name.errors or row.start.errors for row in self.shift_rows())
        if has_bad_row or "shifts" in settings.SET_BY_VARIABLE:
            return
        try:
            self.cleaned_data["shifts"] = self._shifts()
        except ShiftsError as error:
            raise forms.ValidationError(str(error)) from None

    def _shifts(self) -> Shifts:
        # Sessions are found by their shift's name, so another letter case must not make another shift.
        spellings = {name.casefold(): name for name in self._house.shift_names}
        starts: list[tuple[str, time]] = []
        for row in self._rows:
            name = self.cleaned_data[f"shift_{row}"]
            start = self.cleaned_data[f"start_{row}"]
            if not name and start is None:
                continue
            if not name or start is None:
                raise ShiftsError(f"Shift {row} needs both a name and a start, or neither.")
            if re.search("[ ,=]", name):
                raise ShiftsError("A shift's name is one word, such as late-night.")
            spelling = spellings.setdefault(name.casefold(), name)
            starts.append((spelling, start))
        return checked_shifts(starts)

    def values(self) -> dict[str, Any]:
        """For ``save_settings``."""
        wanted = (*_SIMPLE_SETTINGS, "shifts", "edition")
        return {name: value for name, value in self.cleaned_data.items() if name in wanted}
