from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest


def page_of(request: HttpRequest, rows: Any, parameter: str = "page", size: int = 50) -> Any:
    return Paginator(rows, size).get_page(request.GET.get(parameter))


def whole_number(request: HttpRequest, parameter: str) -> int:
    """0 if it is absent or anything else."""
    text = request.GET.get(parameter, "")
    return int(text) if text.isdecimal() and len(text) < 16 else 0
