"""What no view answered. A program gets JSON, and a person a page."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views import defaults


def _for_a_program(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _for_a_program(request):
        return JsonResponse({"detail": "The request is malformed, too large, or for another host name."}, status=400)
    return defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _for_a_program(request):
        return JsonResponse({"detail": "There is no such route. They are listed at /api/v1/docs/."}, status=404)
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if _for_a_program(request):
        return JsonResponse({"detail": "An internal error stopped it. The server's log has the details."}, status=500)
    return defaults.server_error(request)
