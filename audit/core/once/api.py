"""The header ``Idempotency-Key``."""

import hashlib
import json
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from rest_framework import status
from rest_framework.exceptions import APIException
from rest_framework.request import Request

from audit.core.api.access import BearerToken
from audit.core.models import Account, Answer, Session
from audit.core.once.answers import Act, act_once, digest_of_request
from audit.core.roles import Right
from audit.core.selectors.sessions import known_to

HEADER = "Idempotency-Key"
# Turned away before anything was tried, so the key is not used up.
_TURNED_AWAY = (401, 403, 404, 405, 413, 415, 429)


def call(request: HttpRequest, view: Any, arguments: dict[str, Any], act: Act) -> HttpResponseBase | None:
    """None if it has no key, or if the route will turn it away unread."""
    if not request.headers.get(HEADER):
        return None
    try:
        caller = BearerToken().authenticate(Request(request))
    except APIException:
        return None
    if caller is None:
        return None
    account, _ = caller
    key = hashlib.sha256(f"header {request.headers[HEADER]}".encode()).hexdigest()
    claim = Answer(account=account, role=account.role, key=key, request_digest=digest_of_request(request))
    first = act_once(claim, view, act, _to_keep)
    if not isinstance(first, Answer):
        return first

    request.user = account
    if first.request_digest != claim.request_digest:
        detail = f"This {HEADER} was used for another request. Give each act a key of its own."
        return JsonResponse({"detail": detail}, status=status.HTTP_422_UNPROCESSABLE_ENTITY)
    if first.role != account.role:
        detail = "Your role has changed since this key was used, so its answer is not shown. Nothing was done again."
        return JsonResponse({"detail": detail}, status=status.HTTP_403_FORBIDDEN)
    if not account.may(Right.OVERSEE):
        if refusal := _refusal_of_route(request, view, arguments):
            return refusal
        if _names_hidden_session(first, account) or not _may_replay(first, account, view, arguments):
            return JsonResponse({"detail": "Not found."}, status=status.HTTP_404_NOT_FOUND)
    return HttpResponse(first.content, "application/json", first.status, headers={"Idempotent-Replayed": "true"})


def _to_keep(response: HttpResponseBase) -> str | None:
    if response.status_code in _TURNED_AWAY or status.is_server_error(response.status_code):
        return None
    return response.getvalue().decode()


def _refusal_of_route(request: HttpRequest, view: Any, arguments: dict[str, Any]) -> HttpResponseBase | None:
    """What a route about one thing says, if its caller may no longer see that thing."""
    if not view.initkwargs.get("detail"):
        return None
    route = view.cls(**view.initkwargs, action_map=view.actions, args=(), kwargs=arguments, headers={})
    route.request = route.initialize_request(request)
    try:
        route.get_object()
    except (Http404, PermissionDenied, APIException) as error:
        return route.finalize_response(route.request, route.handle_exception(error))  # type: ignore[no-any-return]
    return None


def _may_replay(first: Answer, account: Account, view: Any, arguments: dict[str, Any]) -> bool:
    """A route whose answers tell of other secrets than sessions has ``may_replay(account, answer, **arguments)``."""
    may_replay = getattr(view.cls, "may_replay", None)
    return may_replay is None or may_replay(account, json.loads(first.content or "{}"), **arguments)


def _names_hidden_session(first: Answer, account: Account) -> bool:
    """An answer about something new, such as a report or an upload, names its sessions."""
    content = json.loads(first.content or "{}")
    if not status.is_success(first.status or 0) and "log" not in content:
        return False  # a refusal's keys are the names of fields, unless it is an upload's
    named = {*content.get("sessions", ()), content.get("session")} - {None}
    known = Session.objects.filter(known_to(account), pk__in=named)
    return known.count() < len(named)
