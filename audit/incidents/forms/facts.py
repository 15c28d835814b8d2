"""Opening an incident and correcting it, on a page or by the API."""

from collections.abc import Mapping
from typing import Any, Self

from django import forms

from audit.core.fields import Flag, Moment, TableCode, Words
from audit.incidents.forms.fields import Amount, Names, YesOrNo, hidden_id
from audit.incidents.models import Incident
from audit.incidents.models.incidents import FACTS
from audit.incidents.services.opening import faults_in_times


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


class CorrectionForm(FactsForm):
    reason = Words(label="What was wrong")
    edition = hidden_id("The edition that is being corrected")

    @classmethod
    def for_incident(cls, incident: Incident, data: Mapping[str, Any] | None = None) -> Self:
        stated = {name: getattr(incident, name) for name in FACTS}
        return cls(data, initial=stated | {"edition": incident.edition})
