"""Narrowing the list of incidents."""

from django import forms

from audit.core.fields import Day, TableCode
from audit.incidents.models import Incident

_STATES = [("", "Any"), ("unresolved", "Unresolved"), ("resolved", "Resolved")]
_DEADLINES = [("", "Any"), ("waiting", "Something to do"), ("overdue", "Overdue"), ("missed", "Missed")]


class IncidentFilterForm(forms.Form):
    q = forms.CharField(label="Search", max_length=200, required=False)
    kind = forms.ChoiceField(label="Kind", choices=[("", "Any"), *Incident.Kind.choices], required=False)
    state = forms.ChoiceField(label="State", choices=_STATES, required=False)
    deadline = forms.ChoiceField(label="Deadlines", choices=_DEADLINES, required=False)
    table = TableCode(label="Table", required=False)
    first_day = Day(label="From", required=False)
    last_day = Day(label="To", required=False)
