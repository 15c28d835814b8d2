from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect

from audit.web.access import SignedIn, needs
from audit.web.context import sections_for


@needs(None)
def home(request: SignedIn) -> HttpResponse:
    sections = sections_for(request.user)
    if not sections:
        raise PermissionDenied
    return redirect(sections[0][0])
