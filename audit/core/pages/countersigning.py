"""A second person proves who they are for one act, on a device where someone else stays signed in.

It asks for all that their own sign-in would, and a wrong password counts towards their lock.
"""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate
from django.http import HttpRequest

from audit.core.models import Account
from audit.core.services import signing_in, two_factor

_NOT_REMEMBERED = {"autocomplete": "off"}  # the device is someone else's


class CountersignForm(forms.Form):
    """The fields have the names that the lock's records and the keeping of expired forms know to leave out."""

    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput(_NOT_REMEMBERED | {"autofocus": True})
    )
    code = forms.CharField(
        label="The six-digit code from your app",
        max_length=12,
        widget=forms.PasswordInput(_NOT_REMEMBERED | {"type": "text", "inputmode": "numeric"}),
    )

    def __init__(self, request: HttpRequest, signer: Account) -> None:
        super().__init__(request.POST or None)
        self._request = request
        self._signer = signer
        self._has_app = two_factor.is_set_up(signer)
        if not self._has_app:
            del self.fields["code"]

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self._check_password()
            self._check_second_factor()
            signing_in.forget_failures(self._signer)
        return self.cleaned_data

    def _check_password(self) -> None:
        password = self.cleaned_data["password"]
        if authenticate(self._request, username=self._signer.username, password=password) != self._signer:
            raise forms.ValidationError({"password": f"That is not the password of {self._signer}."})

    def _check_second_factor(self) -> None:
        if self._has_app:
            device = two_factor.device_of(self._signer)
            if not two_factor.verify(device, self.cleaned_data["code"]):
                raise forms.ValidationError({"code": "That is not the code, or it came too soon. Try the next."})
        elif self._signer.role in settings.TWO_FACTOR_ROLES:
            raise forms.ValidationError("Your role needs two-factor sign-in. Sign in yourself, and set it up first.")
