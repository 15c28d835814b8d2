"""Opening an incident and correcting it, on a page or by the API."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, Self

from django import forms
from django.utils import timezone

from audit.core.fields import Flag, Moment, TableCode, Words
from audit.incidents.forms.fields import Amount, Names, YesOrNo, hidden_id
from audit.incidents.models import Incident
from audit.incidents.models.incidents import FACTS
from audit.incidents.services.opening import faults_in_times

_LONG_OPEN = timedelta(minutes=15)


def _is_left_alone(sent: datetime | None, shown: datetime | None) -> bool:
    """A tablet's picker has no seconds. In UTC, as the hour that the clocks repeat compares equal to nothing."""
    if sent is None or shown is None:
        return False
    second = shown.astimezone(UTC).replace(microsecond=0)
    return sent.astimezone(UTC) in (second, second.replace(second=0))


class FactsForm(forms.Form):
    kind = forms.ChoiceField(label=FACTS["kind"], choices=Incident.Kind.choices, initial=Incident.Kind.DISPUTE)
    table = TableCode(label=FACTS["table"])
    occurred = Moment(label=FACTS["occurred"])
    summary = Words(label=FACTS["summary"])
    amount = Amount(label=FACTS["amount"], required=False)
    patron = forms.CharField(label=FACTS["patron"], max_length=150, required=False)
    notified = Moment(label=FACTS["notified"], required=False, help_text="Blank if it was at the time")
    game = forms.CharField(label=FACTS["game"], max_length=60, required=False)
    staff = Names(label=FACTS["staff"], required=False, help_text="Ids or names, with commas between")
    witnesses = Words(label=FACTS["witnesses"], required=False)
    attempt = Words(label=FACTS["attempt"], required=False)
    contact = Words(label=FACTS["contact"], required=False)

    def clean(self) -> None:
        if occurred := self.cleaned_data.get("occurred"):
            for name, fault in faults_in_times(occurred, self.cleaned_data.get("notified")).items():
                self.add_error(name, fault)

    @classmethod
    def as_typed(cls, facts: Mapping[str, Any]) -> dict[str, Any]:
        """Facts as this form's data, for a request that gives only some."""
        return {name: cls.base_fields[name].prepare_value(value) for name, value in facts.items()}


class IncidentForm(FactsForm):
    confidential = YesOrNo(label="Confidential", default="Only if it is cheating")
    another = Flag(label="This is another incident than the one already opened")


class OpeningForm(IncidentForm):
    """The page's. It offers the present minute, which if left alone means the moment when the form was shown."""

    shown = forms.DateTimeField(label="When the form was shown", required=False, widget=forms.HiddenInput)
    was_asked = forms.BooleanField(label="The time was queried", required=False, widget=forms.HiddenInput)

    @staticmethod
    def as_of_now() -> dict[str, Any]:
        now = timezone.now()
        return {"occurred": now.replace(second=0, microsecond=0), "shown": now.isoformat()}

    def clean(self) -> None:
        shown = self.cleaned_data.pop("shown", None)
        was_asked = self.cleaned_data.pop("was_asked", False)
        if _is_left_alone(self.cleaned_data.get("occurred"), shown):
            self.cleaned_data["occurred"] = shown
            if timezone.now() - shown > _LONG_OPEN and not was_asked:
                self._ask_about_the_time()
        super().clean()

    def _ask_about_the_time(self) -> None:
        """A tablet may have lain on this page since long before the incident."""
        self.data = {**dict(self.data.items()), "was_asked": True}
        self.add_error(
            "occurred",
            f"This is when the form was opened, and it is now {timezone.localtime():%H:%M}. "
            "Change it, or leave it if it is right, and open the incident.",
        )


class CorrectionForm(FactsForm):
    reason = Words(label="What was wrong")
    edition = hidden_id("The edition that is being corrected")

    @classmethod
    def for_incident(cls, incident: Incident, data: Mapping[str, Any] | None = None) -> Self:
        stated = {name: getattr(incident, name) for name in FACTS}
        return cls(data, initial=stated | {"edition": incident.edition})

    def is_corrected(self, name: str) -> bool:
        if isinstance(self.fields[name], Moment):
            return not _is_left_alone(self.cleaned_data[name], self.initial[name])
        return name in self.changed_data
