"""The forms that ask for reports. The API checks its requests with the same ones."""

import calendar
from typing import Any

from django import forms

from audit.core.casino import casino
from audit.core.fields import ChoiceByAccount, Day, Flag, TableChoice, Words, in_known_years
from audit.core.models import Account
from audit.core.selectors.floor import pits
from audit.reports.models import Report, Schedule
from audit.reports.selectors import visible_reports


class ReportChoice(ChoiceByAccount):
    def __init__(self, **options: Any) -> None:
        super().__init__(Report.objects.none(), **options)

    def offer_to(self, account: Account) -> None:
        self.queryset = Report.objects.filter(pk__in=visible_reports(account).values("pk"))


class ReportOptions(forms.Form):
    paper = forms.ChoiceField(
        choices=[("A4", "A4"), ("Letter", "Letter")], required=False, initial=lambda: casino().paper
    )
    pseudonyms = forms.BooleanField(label="Show players by pseudonym, and leave out all notes", required=False)
    supersedes = ReportChoice(required=False, widget=forms.HiddenInput)
    reason = Words(required=False, widget=forms.HiddenInput)


class PackOptions(ReportOptions):
    title = forms.CharField(
        label="Subject", max_length=200, required=False, help_text="For page one, such as: Findings over 100 in March."
    )
    all_stills = Flag(label="Put those stills in too")


class PacketOptions(ReportOptions):
    def clean_pseudonyms(self) -> bool:
        if self.cleaned_data["pseudonyms"]:
            raise forms.ValidationError("A packet is about a named patron and holds their letters, so it has none.")
        return False

    def clean(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "pseudonyms"}


class PeriodForm(ReportOptions):
    first_day = Day(label="Gaming day", required=False)
    last_day = Day(label="To (blank for one day)", required=False)
    month = forms.DateField(
        label="Or a whole month",
        required=False,
        input_formats=["%Y-%m"],
        validators=[in_known_years],
        widget=forms.DateInput({"type": "month", "placeholder": "2026-03"}, "%Y-%m"),
    )
    table = TableChoice(to_field_name="code", required=False, empty_label="All")
    pit = forms.ChoiceField(choices=lambda: [("", "All"), *pits()], required=False)

    def clean(self) -> dict[str, Any]:
        asked = dict(self.cleaned_data)
        first = asked.pop("first_day", None)
        last = asked.pop("last_day", None)
        month = asked.pop("month", None)
        if self.errors:
            return asked
        gives_days = first and not month
        gives_month = month and not (first or last)
        if not (gives_days or gives_month):
            raise forms.ValidationError("Give a gaming day, a first and a last day, or a month.")
        if month:
            first = month
            _, days_in_month = calendar.monthrange(month.year, month.month)
            last = month.replace(day=days_in_month)
        if last and first > last:
            raise forms.ValidationError("The first day is after the last.")
        if asked["table"] and asked["pit"]:
            raise forms.ValidationError("Choose a table or a pit, not both.")
        return asked | {"days": (first, last or first)}


class CorrectionForm(forms.Form):
    reason = Words(label="Why it is corrected")


class DeliveryForm(forms.Form):
    note = Words(label="To whom, and how")


class ScheduleForm(forms.Form):
    every = forms.ChoiceField(choices=Schedule.Every.choices)
    pit = forms.ChoiceField(choices=lambda: [("", "All"), *pits()], required=False)
    pseudonyms = forms.BooleanField(label="With pseudonyms", required=False)
