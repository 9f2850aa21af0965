from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.ratings.reports import RatingJobSerializer, report_response, report_responses
from ratings.queries.comparison import comparison_report


class ComparisonEstimateSerializer(serializers.Serializer[Any]):
    """A figure and its 95% interval, whose ends are null where a single game leaves them unknown."""

    value = serializers.FloatField()
    low = serializers.FloatField(allow_null=True)
    high = serializers.FloatField(allow_null=True)


class ComparisonBinSerializer(serializers.Serializer[Any]):
    """The games whose favourite was given a chance from `start` to `end`."""

    start = serializers.FloatField()
    end = serializers.FloatField()
    games = serializers.FloatField()
    predicted = serializers.FloatField()
    observed = ComparisonEstimateSerializer()


class ComparisonScoresSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField()
    accuracy = ComparisonEstimateSerializer()
    log_loss = ComparisonEstimateSerializer()
    calibration = ComparisonBinSerializer(many=True)


class ComparisonEntrySerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField()
    scores = ComparisonScoresSerializer()
    behind = ComparisonEstimateSerializer(help_text="Log loss less the leader's.")
    clearly_behind = serializers.BooleanField()


class ComparisonRankingSerializer(serializers.Serializer[Any]):
    entries = ComparisonEntrySerializer(many=True, help_text="Best first.")
    finding = serializers.ChoiceField(["too_few_games", "no_better_than_coin", "close", "clear"])
    verdict = serializers.CharField()


class ComparisonSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField()
    scored_games = serializers.IntegerField(help_text="Those of the second half that had a winner.")
    systems = ComparisonRankingSerializer()
    team_rules = ComparisonRankingSerializer(allow_null=True, help_text="SUM, MAX, MIN and SBATR.")
    team_rules_from = serializers.CharField(help_text="The system whose ratings the team rules use.")


class ComparisonJobSerializer(RatingJobSerializer):
    result = ComparisonSerializer(allow_null=True)


class ComparisonViewSet(LeagueViewSet):
    @extend_schema(responses=report_responses(ComparisonJobSerializer))
    @action(detail=False)
    def comparison(self, request: Request, slug: str) -> Response:
        """Which rating suits us? 202 until the first replay has finished."""
        return report_response(comparison_report(self.mode), ComparisonJobSerializer)
