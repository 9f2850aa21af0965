"""Has every request take part in `league.right_of_way`, and a long read give way before each query."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponseBase

from league.right_of_way import give_way, serving

Handler = Callable[[HttpRequest], HttpResponseBase]


def middleware(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponseBase:
        # A result that has been held up must not step back for its own queries.
        giving_way = connection.execute_wrapper(_giving_way) if request.method == "GET" else nullcontext()
        with serving(is_write=request.method == "POST"), giving_way:
            return get_response(request)

    return handle


def _giving_way(execute: Callable[..., Any], *query: Any) -> Any:
    give_way()
    return execute(*query)
