"""The form that says who is alerted, and of what."""

from django import forms
from django.core.validators import URLValidator

from audit.core.fields import SEVERITY_CHOICES, Money
from audit.core.selectors.accounts import active_reviewers


class AlertRuleForm(forms.Form):
    account = forms.ModelChoiceField(
        active_reviewers().exclude(email=""),
        label="E-mail a reviewer",
        required=False,
        empty_label="Nobody",
        help_text="Those to whom an admin has given an address",
    )
    url = forms.CharField(
        label="Or call a webhook", max_length=500, required=False, validators=[URLValidator(["http", "https"])]
    )
    severity = forms.ChoiceField(
        label="For findings of at least",
        choices=[("", "No severity"), *SEVERITY_CHOICES],
        required=False,
        initial="high",
    )
    amount = Money(label="Or whose amount is at least", required=False)
    failed_checks = forms.BooleanField(label="And for failed checks", required=False, initial=True)
    deadlines = forms.BooleanField(label="And before the deadlines of incidents", required=False)
    confidential = forms.BooleanField(label="The webhook may have what is confidential", required=False)

    def forget_credentials(self) -> None:
        """Before a refused form is shown again. The whole address goes, as a mistyped one cannot be taken apart."""
        if "@" in self.data.get("url", ""):
            self.add_error("url", "Type the address again. One that may hold a password is never shown.")
            self.data = {name: value for name, value in self.data.items() if name != "url"}
