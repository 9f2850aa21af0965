"""Pages of a long list, without counting it."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

MAX_PAGE = 1_000_000


@dataclass(frozen=True)
class Page:
    rows: list[Any]
    number: int
    has_next: bool
    # How many rows came before this page.
    offset: int


def page_of(request: HttpRequest, rows: Any, size: int) -> Page:
    asked = request.GET.get("page", "")[:8]
    number = min(max(int(asked), 1), MAX_PAGE) if asked.isdecimal() else 1
    offset = (number - 1) * size
    found = list(rows[offset : offset + size + 1])
    return Page(found[:size], number, len(found) > size, offset)
