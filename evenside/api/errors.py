"""Every exception as an answer of the one shape."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404
from rest_framework import exceptions, serializers, views
from rest_framework.response import Response

from evenside.presenters.errors import error_body, problem
from league.errors import Conflict, NotAllowed, Refusal


class ProblemSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="Stable: programs may rely on it.")
    field = serializers.CharField(allow_null=True, help_text="A path such as `teams.0.score`.")
    message = serializers.CharField()


class ErrorSerializer(serializers.Serializer[Any]):
    message = serializers.CharField(help_text="A sentence that can be shown to a person.")

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {"errors": ProblemSerializer(many=True)}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        status = 409 if isinstance(error, Conflict) else 403 if isinstance(error, NotAllowed) else 400
        return Response(error_body(problem(error.code, error.message, error.field)), status)
    if isinstance(error, Http404):
        error = exceptions.NotFound("This league has nothing with that id.")
    response = views.exception_handler(error, context)
    if response is not None:
        response.data = error_body(*_problems(getattr(error, "detail", str(error)), ()))
    return response


def _problems(detail: Any, path: tuple[str, ...]) -> Iterator[dict[str, Any]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _problems(inner, path if name == "non_field_errors" else (*path, str(name)))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _problems(inner, path if isinstance(inner, str) else (*path, str(index)))
    else:
        field = ".".join(path) or None
        yield problem(
            getattr(detail, "code", "invalid"), f"{field}: {detail}" if field else str(detail), field
        )
