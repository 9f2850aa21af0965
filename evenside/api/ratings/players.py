"""What the pages of a player and of a game say about ratings."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.describing import describe
from evenside.api.leaderboard import LeaderboardRowSerializer
from evenside.api.ratings.stats import StatProfileSerializer
from evenside.presenters.explanations import Easing, Explanation, easing_of, explain_game, why_it_shifts
from evenside.presenters.games import view_games
from league.errors import Conflict
from league.models import Game, Player
from ratings.models import Ladder
from ratings.queries.history import CHART_GAMES, Company, games_of, partners_and_rivals, rating_history
from ratings.queries.ladders import official_ladder, tracked_ladder
from ratings.queries.leaderboard import leaderboard
from ratings.queries.profiles import profiles_of


class SystemQuerySerializer(serializers.Serializer[Any]):
    system = serializers.CharField(required=False, help_text="A tracked system. Left out, the official one.")


EasingSerializer = describe(Easing, without=["mean"], matched_as="The mean that teams are made with.")
PlayerCompanySerializer = describe(
    Company, "PlayerCompany", "The player's results with, or against, this other one.", draws=int
)
GameExplanationSerializer = describe(
    Explanation,
    "GameExplanation",
    summary="Such as “Blue was expected to win by 4, and won by 1.”",
    expected_margin="In the first team's favour.",
)


class PlayerRatingSerializer(LeaderboardRowSerializer):
    system = serializers.CharField()
    up_to_date = serializers.BooleanField()
    why_it_shifts = serializers.CharField(
        allow_blank=True, help_text="Empty if only their own games move it."
    )
    easing = EasingSerializer(allow_null=True, help_text="While the mode eases this newcomer in.")
    profile = StatProfileSerializer(allow_null=True, help_text="Where the mode tracks SBIPR.")
    partners = PlayerCompanySerializer(many=True, help_text="Those they win most with.")
    rivals = PlayerCompanySerializer(many=True, help_text="Those they lose most against.")


class RatingStepSerializer(serializers.Serializer[Any]):
    game = serializers.IntegerField()
    day = serializers.DateField()
    rating_before = serializers.FloatField()
    rating = serializers.FloatField()
    mean = serializers.FloatField()
    uncertainty = serializers.FloatField()


class PlayerRatingViewSet(LeagueViewSet):
    def get_queryset(self) -> QuerySet[Player]:
        return self.league.players.all()

    @extend_schema(parameters=[SystemQuerySerializer], responses=PlayerRatingSerializer)
    @action(detail=True)
    def rating(self, request: Request, slug: str, pk: str) -> Response:
        """Their rating, grade, partners and rivals."""
        player, ladder = self.get_object(), self._ladder()
        board = leaderboard(self.mode, ladder)
        row = next(row for row in board.rows if row.id == player.pk)
        partners, rivals = partners_and_rivals(player, games_of(self.mode, player))
        facts = row.as_data() | {
            "system": board.system,
            "up_to_date": board.up_to_date,
            "why_it_shifts": why_it_shifts(ladder),
            "easing": easing_of(self.mode, ladder, player.pk, row.games) if ladder.is_official else None,
            "profile": profiles_of(self.mode, [player.pk]).get(player.pk),
            "partners": partners,
            "rivals": rivals,
        }
        return Response(PlayerRatingSerializer(facts).data)

    @extend_schema(
        parameters=[SystemQuerySerializer],
        responses=RatingStepSerializer(many=True),
        description=f"Their rating after each of their latest {CHART_GAMES:,} games, newest first.",
    )
    @action(detail=True, url_path="rating-history")
    def history(self, request: Request, slug: str, pk: str) -> Response:
        ladder, player = self._ladder(), self.get_object()
        history = rating_history(ladder, player, games_of(self.mode, player))
        page = self.paginate_queryset(history[::-1]) or []
        steps = [{"game": game, "day": day, **change._asdict()} for game, day, change in page]
        return self.get_paginated_response(RatingStepSerializer(steps, many=True).data)

    def _ladder(self) -> Ladder:
        system = self.validated(SystemQuerySerializer).get("system")
        return tracked_ladder(self.mode, system) if system else official_ladder(self.mode)


class GameExplanationViewSet(LeagueViewSet):
    serializer_class = GameExplanationSerializer

    def get_queryset(self) -> QuerySet[Game]:
        return self.league.games.visible()

    @action(detail=True)
    def explanation(self, request: Request, slug: str, pk: str) -> Response:
        """Why ratings moved. 409 for a game that is voided, unrated or not rated yet."""
        game = self.get_object()
        explanation = explain_game(view_games(game.mode, [game])[0], official_ladder(game.mode))
        if explanation is None:
            raise Conflict("This game has moved no ratings.", code="not_rated")
        return Response(GameExplanationSerializer(explanation).data)
