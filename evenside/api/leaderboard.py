from typing import Any

from django.core.cache import caches
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.pagination import Pages
from evenside.api.tables import season_asked_for
from league.tokens import hash_token
from ratings.queries.ladders import tracked_ladder
from ratings.queries.leaderboard import leaderboard
from ratings.queries.tiers import tiers_of
from ratings.queries.untracked import untracked_leaderboard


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
    tier = serializers.CharField(allow_null=True, help_text="Today's, by the official rating.")


class LeaderboardQuerySerializer(serializers.Serializer[Any]):
    system = serializers.CharField(
        required=False,
        help_text="Left out, the official one. An untracked one is replayed in the background: "
        "ask again until `up_to_date`.",
    )
    season = serializers.IntegerField(
        required=False, min_value=1, max_value=2**53, help_text="A season's id."
    )


class LeaderboardPages(Pages):
    more = {
        "system": {"type": "string"},
        "up_to_date": {"type": "boolean", "description": "False while ratings are catching up."},
    }


class LeaderboardViewSet(LeagueViewSet):
    serializer_class = LeaderboardRowSerializer
    pagination_class = LeaderboardPages

    @extend_schema(parameters=[LeaderboardQuerySerializer])
    def list(self, request: Request, slug: str) -> HttpResponse:
        """Every player, best first."""
        # Bots ask far more often than anything changes, and every write raises the revision.
        league, answers = self.league, caches["answers"]
        key = hash_token(f"{league.pk} {league.created_at} {league.revision} {request.build_absolute_uri()}")
        if body := answers.get(key):
            return HttpResponse(body, JSONRenderer.media_type)
        query = self.validated(LeaderboardQuerySerializer)
        if query.keys() == {"system"} and not self.mode.ladders.filter(system=query["system"]).exists():
            report = untracked_leaderboard(self.mode, query["system"])
            return self._answer(self.paginate_queryset(report.result), query["system"], report.up_to_date)
        ladder = tracked_ladder(self.mode, query["system"]) if "system" in query else None
        season = season_asked_for(self, query)
        board = leaderboard(self.mode, ladder, season)
        rows = [row.as_data() for row in self.paginate_queryset(board.rows) or []]
        body = JSONRenderer().render(self._answer(rows, board.system, board.up_to_date).data)
        answers.set(key, body)
        return HttpResponse(body, JSONRenderer.media_type)

    def _answer(self, rows: Any, system: str, up_to_date: bool) -> Response:
        tiers = tiers_of(self.mode, [row["id"] for row in rows or ()])
        response = self.get_paginated_response([row | {"tier": tiers.get(row["id"])} for row in rows or ()])
        response.data |= {"system": system, "up_to_date": up_to_date}
        return response
