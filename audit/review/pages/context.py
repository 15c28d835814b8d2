"""What every page that shows a finding knows."""

from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from audit.core.models import Account
from audit.review.claims import claims


def video(request: HttpRequest) -> dict[str, Any]:
    """The ids of the cases whose video an incident has saved. They are read only if one would otherwise warn."""
    account = getattr(request, "user", None)
    if not isinstance(account, Account):
        return {}

    def saved() -> set[int]:
        return set(claims().open_with_video_saved(account).values_list("pk", flat=True))

    return {"video_saved_on_incidents": SimpleLazyObject(saved)}
