from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.fields import NumberField, texts
from evenside.api.ratings.reports import RatingJobSerializer, report_response, report_responses
from league.models import Role
from ratings.queries import stats
from ratings.queries.constants import SBIPR
from ratings.queries.ladders import tracked_ladder


def _numbers(help_text: str) -> serializers.DictField:
    return serializers.DictField(child=NumberField(), help_text=help_text)


class StatProfileSerializer(serializers.Serializer[Any]):
    """Whatever is unknown is absent, never zero."""

    sbipr = serializers.FloatField(allow_null=True)
    grade = serializers.CharField(allow_blank=True, help_text="From A down to G.")
    parts = _numbers("From 0 to 100. Counter-Strike's are op, bp and whr.")
    features = _numbers("In their own units. Counter-Strike's include kda, adr and wr.")
    totals = _numbers("Over the player's latest games.")
    stats_used = texts("The stats that counted.")
    stats_missing = texts("The recipe's stats that could not.")
    left_out = texts("The reason for each line left out as impossible.")


class GradedPlayerSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    rating = serializers.FloatField(help_text="SBIPR, mixed with any first guess in a player's first games.")
    profile = StatProfileSerializer()


class LineLeftOutSerializer(serializers.Serializer[Any]):
    game = serializers.IntegerField()
    player = serializers.IntegerField()
    name = serializers.CharField()
    reason = serializers.CharField()


class GradeCountSerializer(serializers.Serializer[Any]):
    grade = serializers.CharField()
    players = serializers.IntegerField()


class GradeTallySerializer(serializers.Serializer[Any]):
    grade = serializers.CharField(required=False)
    players = serializers.IntegerField()
    right = serializers.IntegerField()


class GradeAccuracySerializer(serializers.Serializer[Any]):
    """Measured on players whom the classifier had not seen."""

    overall = GradeTallySerializer()
    within_one_grade = GradeTallySerializer()
    by_grade = GradeTallySerializer(many=True)


class StatsReportSerializer(serializers.Serializer[Any]):
    lines_read = serializers.IntegerField()
    lines_left_out = serializers.IntegerField()
    left_out = LineLeftOutSerializer(many=True, help_text=f"The latest {stats.LINES_LISTED}.")
    stats_used = texts("The stats that counted for anyone.")
    stats_missing = texts("The recipe's stats that counted for nobody.")
    grades = GradeCountSerializer(many=True)
    accuracy = GradeAccuracySerializer(allow_null=True)
    why_no_accuracy = serializers.CharField(allow_blank=True)


class StatsJobSerializer(RatingJobSerializer):
    result = StatsReportSerializer(allow_null=True)


class NewcomerStatsSerializer(serializers.Serializer[Any]):
    stats = _numbers("Totals, with `games` for how many games they cover. Leave out what is unknown.")


class GradeSuggestionSerializer(serializers.Serializer[Any]):
    grade = serializers.CharField()
    chances = _numbers("By grade.")
    stats_used = texts("Those that the league's players have too.")


class GradeJobSerializer(RatingJobSerializer):
    result = GradeSuggestionSerializer(allow_null=True)


class StatsViewSet(LeagueViewSet):
    serializer_class = GradedPlayerSerializer
    roles = {"suggest_grade": Role.PLAYER}

    def list(self, request: Request, slug: str) -> Response:
        """Everyone's SBIPR profile and grade, best first. `PATCH rating-systems/sbipr/` starts them."""
        page = self.paginate_queryset(stats.best_first(tracked_ladder(self.mode, SBIPR))) or []
        return self.get_paginated_response(
            GradedPlayerSerializer(stats.graded(self.mode, page), many=True).data
        )

    @extend_schema(responses=report_responses(StatsJobSerializer))
    @action(detail=False)
    def report(self, request: Request, slug: str) -> Response:
        """What was left out, and how well grades can be predicted. 202 until it is ready."""
        return report_response(stats.stats_report(self.mode), StatsJobSerializer)

    @extend_schema(request=NewcomerStatsSerializer, responses=report_responses(GradeJobSerializer))
    @action(detail=False, methods=["post"], url_path="suggest-grade")
    def suggest_grade(self, request: Request, slug: str) -> Response:
        """A grade for a newcomer's stats from elsewhere. After a 202, send the same again."""
        totals = self.validated(NewcomerStatsSerializer)["stats"]
        return report_response(stats.grade_suggestion(self.mode, totals), GradeJobSerializer)
