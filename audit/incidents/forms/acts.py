"""What is done about an incident, on a page or by the API."""

from typing import Any

from django import forms
from django.shortcuts import get_object_or_404

from audit.core.fields import LARGEST_ID, Day, Moment, ReasonForm, Words
from audit.core.models import Account
from audit.core.selectors.sessions import visible_sessions
from audit.incidents.forms.fields import Amount, YesOrNo, hidden_id
from audit.incidents.models import IncidentEntry, IncidentOutcome
from audit.incidents.models.history import Target
from audit.patterns.selectors import visible_alerts
from audit.review.selectors.cases import case_of
from games.jurisdictions.deadlines import TITLES


def _duty() -> forms.ChoiceField:
    return forms.ChoiceField(label="Duty", choices=list(TITLES.items()))


def _file() -> forms.FileField:
    return forms.FileField(label="A still or a document", required=False)


class IncidentCommentForm(forms.Form):
    text = Words(label="Note", required=False)
    file = _file()
    audience = forms.ChoiceField(label="Who may read it", choices=IncidentEntry.Audience.choices, required=False)


class MeetForm(forms.Form):
    duty = _duty()
    done = Moment(label="When it was done", required=False, help_text="Blank if it was just now")
    text = Words(label="How, and any reference", required=False)
    file = _file()


class DutyReasonForm(ReasonForm):
    duty = _duty()


class UnlinkForm(ReasonForm):
    link = forms.IntegerField(label="The link's id", widget=forms.HiddenInput, min_value=1, max_value=LARGEST_ID)


class OutcomeForm(forms.Form):
    result = forms.ChoiceField(label="Outcome", choices=IncidentOutcome.Result.choices)
    found = Words(label="What was found")
    awarded = Amount(label="Awarded to the patron", required=False)
    accepted = YesOrNo(
        label="The patron accepts it",
        default="Only if it is upheld in full, or withdrawn",
        help_text="Until they do, the duties to them and to the regulator stand.",
    )
    decided = Moment(label="When it was decided", required=False, help_text="Blank if it was just now")
    supersedes = hidden_id("The id of the outcome that stands")


class _Number(forms.IntegerField):
    """An id, which may be typed as people quote it, such as ``F-12``."""

    widget = forms.TextInput

    def __init__(self, label: str, prefix: str = "") -> None:
        super().__init__(label=label, required=False, min_value=1, max_value=LARGEST_ID)
        self._prefix = prefix

    def to_python(self, value: Any) -> int | None:
        return super().to_python(str(value or "").strip().upper().removeprefix(self._prefix))


class SourceForm(forms.Form):
    session = _Number("Session")
    finding = _Number("Finding", "F-")
    alert = _Number("Pattern alert")

    def clean(self) -> None:
        if len([pk for pk in self.cleaned_data.values() if pk]) > 1:
            raise forms.ValidationError("Give only one of a session, a finding and a pattern alert.")

    def source(self, account: Account) -> Target | None:
        """What is hidden from this account is not found, like what does not exist."""
        asked = self.cleaned_data
        if asked["session"]:
            return get_object_or_404(visible_sessions(account), pk=asked["session"])
        if asked["finding"]:
            return case_of(account, asked["finding"])
        if asked["alert"]:
            return get_object_or_404(visible_alerts(account), pk=asked["alert"])
        return None


class LinkForm(SourceForm):
    def clean(self) -> None:
        super().clean()
        if not (self.errors or any(self.cleaned_data.values())):
            raise forms.ValidationError("Give a session, a finding or a pattern alert.")

    def target(self, account: Account) -> Target:
        target = self.source(account)
        assert target is not None
        return target


class OtherMoneyForm(forms.Form):
    finding = forms.IntegerField(label="The finding's id", widget=forms.HiddenInput, min_value=1, max_value=LARGEST_ID)
    reason = Words(label="Why it is other money")


class VideoHoldForm(forms.Form):
    until = Day(label="Hold it to the end of")
    reason = Words()


class VideoReleaseForm(ReasonForm):
    approval = forms.CharField(label="Who approved it, and the reference", max_length=200, required=False)


class IncidentConfidentialForm(forms.Form):
    confidential = YesOrNo(label="Confidential", default="")

    def clean_confidential(self) -> bool:
        if self.cleaned_data["confidential"] is None:
            raise forms.ValidationError("Say yes or no.")
        return bool(self.cleaned_data["confidential"])
