from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.fields import NumberField, create_players_field, mode_field, players_field
from evenside.api.games import GameSerializer, game_response
from league.queries.players import find_players
from league.results import MAX_TEAMS
from matchmaking.models import Lobby
from matchmaking.queries.lobbies import seats_by_team, with_seats
from matchmaking.services import lobbies


class LobbyTeamSerializer(serializers.Serializer[Any]):
    players = serializers.ListField(child=serializers.CharField())
    win_probability = serializers.FloatField()


class LobbySerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    mode = serializers.CharField(source="mode.slug")
    status = serializers.CharField()
    origin = serializers.CharField()
    system = serializers.CharField(help_text="The rating system that gave the odds.")
    teams = serializers.SerializerMethodField()
    game = serializers.IntegerField(source="game_id", allow_null=True)
    created_at = serializers.DateTimeField()

    @extend_schema_field(LobbyTeamSerializer(many=True))
    def get_teams(self, lobby: Lobby) -> list[dict[str, Any]]:
        return [
            {"players": [seat.player.name for seat in seats], "win_probability": chance}
            for seats, chance in zip(seats_by_team(lobby), lobby.chances, strict=True)
        ]


class LobbyEntrySerializer(serializers.Serializer[Any]):
    players = players_field()
    teams = serializers.IntegerField(default=2, help_text="How many teams to make.")
    mode = mode_field()
    create_players = create_players_field()


class LineupSerializer(serializers.Serializer[Any]):
    teams = serializers.ListField(child=players_field(), max_length=MAX_TEAMS)


class LobbyResultSerializer(serializers.Serializer[Any]):
    """In the order of the lobby's teams."""

    ranks = serializers.ListField(child=serializers.IntegerField(), required=False, max_length=MAX_TEAMS)
    scores = serializers.ListField(child=NumberField(), required=False, max_length=MAX_TEAMS)


class LobbyViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, LeagueViewSet):
    queryset = Lobby.objects.none()
    serializer_class = LobbySerializer
    filterset_fields = ["status"]

    def get_queryset(self) -> QuerySet[Lobby]:
        owner = self.mode if self.action == "list" else self.league
        return with_seats(owner.lobbies.select_related("mode"))

    @extend_schema(request=LobbyEntrySerializer, responses={201: LobbySerializer})
    def create(self, request: Request, slug: str) -> Response:
        """Make the fairest teams of these players."""
        entry = self.validated(LobbyEntrySerializer)
        lobby = lobbies.create_lobby(
            self.mode,
            self.actor,
            entry["players"],
            teams=entry["teams"],
            create_guests=entry["create_players"],
        )
        return self._answer(lobby, 201)

    @extend_schema(request=LineupSerializer)
    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        """Seat the same players differently, and get the new odds."""
        teams = self.validated(LineupSerializer)["teams"]
        lineup = [[player.pk for player in find_players(self.league, team, field="teams")] for team in teams]
        return self._answer(lobbies.set_teams(self.get_object(), self.actor, lineup))

    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Cancel the lobby."""
        lobbies.cancel_lobby(self.get_object(), self.actor)
        return Response(status=204)

    @extend_schema(request=LobbyResultSerializer, responses={201: GameSerializer})
    @action(detail=True, methods=["post"])
    def result(self, request: Request, slug: str, pk: str) -> Response:
        """Record the lobby's game."""
        game = lobbies.record_result(self.get_object(), self.actor, **self.validated(LobbyResultSerializer))
        return game_response(game, 201)

    @extend_schema(request=None, responses={201: LobbySerializer})
    @action(detail=True, methods=["post"])
    def rematch(self, request: Request, slug: str, pk: str) -> Response:
        return self._answer(lobbies.rematch(self.get_object(), self.actor), 201)

    def _answer(self, lobby: Lobby, status: int = 200) -> Response:
        return Response(LobbySerializer(self.get_queryset().get(pk=lobby.pk)).data, status)


ROUTES = [("lobbies", LobbyViewSet, "lobby")]
