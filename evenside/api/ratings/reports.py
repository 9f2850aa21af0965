"""The answer of a route whose result is made by a job."""

from typing import Any

from rest_framework import serializers
from rest_framework.response import Response

from league.errors import Refusal
from league.work.kept import KeptReport


class RatingJobSerializer(serializers.Serializer[Any]):
    """A subclass adds `result`, which is null until the first job has finished."""

    up_to_date = serializers.BooleanField(help_text="False while a newer result is being made: ask again.")
    progress = serializers.FloatField(help_text="From 0 to 1.")


def report_responses(serializer: type[RatingJobSerializer]) -> dict[int, type[RatingJobSerializer]]:
    return {200: serializer, 202: serializer}


def report_response(report: KeptReport, serializer: type[RatingJobSerializer]) -> Response:
    if report.error:
        raise Refusal(report.error, code="job_failed")
    return Response(serializer(report).data, 202 if report.result is None else 200)
