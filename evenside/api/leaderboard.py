from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.pagination import Pages
from league.errors import Refusal
from ratings.queries.ladders import tracked_ladder
from ratings.queries.leaderboard import leaderboard


class LeaderboardRowSerializer(serializers.Serializer[Any]):
    """Describes `Row.as_data`, which is many times faster than a serializer."""

    id = serializers.IntegerField()
    name = serializers.CharField()
    rating = serializers.FloatField()
    mean = serializers.FloatField(help_text="On the system's own scale.")
    uncertainty = serializers.FloatField()
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    provisional = serializers.BooleanField()
    active = serializers.BooleanField()


class LeaderboardQuerySerializer(serializers.Serializer[Any]):
    system = serializers.CharField(
        required=False, help_text="A system that the mode tracks. Left out, the official."
    )
    season = serializers.IntegerField(
        required=False, min_value=1, max_value=2**53, help_text="A season's id."
    )


class LeaderboardPages(Pages):
    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        page = super().get_paginated_response_schema(schema)
        page["properties"] |= {
            "system": {"type": "string"},
            "up_to_date": {"type": "boolean", "description": "False while ratings are catching up."},
        }
        return page | {"required": list(page["properties"])}


class LeaderboardViewSet(LeagueViewSet):
    serializer_class = LeaderboardRowSerializer
    pagination_class = LeaderboardPages

    @extend_schema(parameters=[LeaderboardQuerySerializer])
    def list(self, request: Request, slug: str) -> Response:
        """Every player, best first."""
        query = self.validated(LeaderboardQuerySerializer)
        ladder = tracked_ladder(self.mode, query["system"]) if "system" in query else None
        season = self.league.seasons.filter(pk=query["season"]).first() if "season" in query else None
        if "season" in query and season is None:
            raise Refusal("This league has no season with that id.", code="unknown_season", field="season")
        board = leaderboard(self.mode, ladder, season)
        response = self.get_paginated_response(
            [row.as_data() for row in self.paginate_queryset(board.rows) or []]
        )
        response.data |= {"system": board.system, "up_to_date": board.up_to_date}
        return response


ROUTES = [("leaderboard", LeaderboardViewSet, "leaderboard")]
