from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.fields import NumberField, PlayedAtField, create_players_field, mode_field, players_field
from evenside.api.pagination import Pages
from evenside.presenters.games import GameView, view_game, view_games
from league.errors import Refusal
from league.models import Game
from league.names import name_key
from league.queries.games import result_of
from league.queries.players import find_player
from league.results import MAX_SETS, MAX_TEAMS, GameResult, TeamResult
from league.services import games
from league.services.changes import writing
from league.stats import joined


def stats_field(**kwargs: Any) -> serializers.DictField:
    line = serializers.DictField(child=NumberField(allow_null=True))
    return serializers.DictField(
        child=line, help_text="By player, then by stat. Leave out what is unknown.", **kwargs
    )


def sets_field(**kwargs: Any) -> serializers.ListField:
    about = "What the team scored in each set. Its score is then the sets that it won."
    return serializers.ListField(
        child=serializers.IntegerField(), max_length=MAX_SETS, help_text=about, **kwargs
    )


class TeamEntrySerializer(serializers.Serializer[Any]):
    players = players_field()
    rank = serializers.IntegerField(required=False, allow_null=True, help_text="1 wins; equal ranks draw.")
    score = NumberField(required=False, allow_null=True)
    sets = sets_field(required=False, allow_null=True)
    stats = stats_field(required=False)


class GameEntrySerializer(serializers.Serializer[Any]):
    teams = serializers.ListField(child=TeamEntrySerializer(), max_length=MAX_TEAMS)
    played_at = PlayedAtField(required=False, allow_null=True, help_text="Left out, now.")
    mode = mode_field()
    map = serializers.CharField(required=False, allow_blank=True)
    notes = serializers.CharField(required=False, allow_blank=True)
    rated = serializers.BooleanField(required=False)
    forfeit = serializers.BooleanField(
        required=False, source="is_forfeit", help_text="It counts in the table, and is never rated."
    )
    create_players = create_players_field()


class RatingChangeSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="name")
    before = serializers.FloatField(source="change.rating_before")
    after = serializers.FloatField(source="change.rating")


class GameTeamSerializer(serializers.Serializer[Any]):
    players = serializers.ListField(child=serializers.CharField(), source="names")
    player_ids = serializers.ListField(child=serializers.IntegerField())
    rank = serializers.IntegerField()
    score = NumberField(allow_null=True)
    sets = sets_field()
    stats = stats_field()
    win_probability = serializers.FloatField(
        source="chance", allow_null=True, help_text="As known before the game. Null until it is rated."
    )
    rating_changes = RatingChangeSerializer(many=True, source="rated_seats")


class GameSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="game.pk")
    mode = serializers.CharField(source="game.mode.slug")
    status = serializers.CharField(source="game.status")
    played_at = PlayedAtField(source="game.played_at", allow_null=True)
    map = serializers.CharField(source="game.map")
    notes = serializers.CharField(source="game.notes")
    rated = serializers.BooleanField(source="game.rated")
    forfeit = serializers.BooleanField(source="game.is_forfeit")
    teams = GameTeamSerializer(many=True)


class GameFilter(django_filters.FilterSet):
    player = django_filters.CharFilter(method="with_player")
    since = django_filters.DateFilter("day", "gte")
    until = django_filters.DateFilter("day", "lte")
    map = django_filters.CharFilter(lookup_expr="iexact")

    def with_player(self, queryset: QuerySet[Game], name: str, value: str) -> QuerySet[Game]:
        return queryset.filter(participations__player=find_player(self.request.auth.league, value))


class GamePages(Pages):
    default_limit = 50
    max_limit = 200


def team_results(teams: Sequence[dict[str, Any]]) -> tuple[TeamResult, ...]:
    return tuple(
        TeamResult(
            tuple(team["players"]),
            team.get("rank"),
            team.get("score"),
            _stat_lines(team),
            tuple(team.get("sets") or ()),
        )
        for team in teams
    )


def _stat_lines(team: dict[str, Any]) -> tuple[dict[str, float], ...]:
    lines: dict[str, list[tuple[str, float]]] = {}
    for player, line in team.get("stats", {}).items():
        lines.setdefault(name_key(player), []).extend(pair for pair in line.items() if pair[1] is not None)
    if strangers := lines.keys() - set(map(name_key, team["players"])):
        message = f"“{min(strangers)}” has stats but is not among that team's players."
        raise Refusal(message, code="stats_without_player", field="teams")
    return tuple(joined(player, lines.get(name_key(player), ())) for player in team["players"])


def game_response(game: Game, status: int = 200) -> Response:
    view: GameView = view_games([game])[0]
    return Response(GameSerializer(view).data, status)


class GameViewSet(LeagueViewSet):
    queryset = Game.objects.none()
    serializer_class = GameSerializer
    filterset_class = GameFilter
    pagination_class = GamePages

    def get_queryset(self) -> QuerySet[Game]:
        return self.mode.games.confirmed() if self.action == "list" else self.league.games.visible()

    def list(self, request: Request, slug: str) -> Response:
        """Newest first, without voided games."""
        page = self.paginate_queryset(self.filter_queryset(self.get_queryset())) or []
        return self.get_paginated_response(GameSerializer(view_games(page), many=True).data)

    def retrieve(self, request: Request, slug: str, pk: str) -> Response:
        return game_response(self.get_object())

    @extend_schema(request=GameEntrySerializer, responses={201: GameSerializer})
    def create(self, request: Request, slug: str) -> Response:
        """Record a game. Give each team a score, a rank, or both; `sets` give the score.

        Where everyone won or lost together, give one team with the rank 1 or 2, and `rated` as false.
        """
        entry = self.validated(GameEntrySerializer)
        create, teams = entry.pop("create_players"), team_results(entry.pop("teams"))
        mode, result = self.mode, GameResult(teams, **entry)
        with writing(self.league):
            players = games.named_players(mode, self.actor, result, create=create)
            stored = games.store_game(mode, self.actor, result, players)
        return Response(GameSerializer(view_game(*stored)).data, 201)

    @extend_schema(request=GameEntrySerializer)
    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        """Change what is given. `teams` replaces all of the teams, but sets that still fit stay."""
        entry = self.validated(GameEntrySerializer, partial=True)
        create = entry.pop("create_players", False)
        # Only the body moves a game: a bot may put `mode` in every address.
        moved_to = self.named_mode if request.data.get("mode") else None  # type: ignore[union-attr]
        keep_sets = all(
            "sets" not in team and team.get("score", 0) is not None for team in entry.get("teams", ())
        )
        if "teams" in entry:
            entry["teams"] = team_results([{"players": []} | team for team in entry["teams"]])
        with writing(self.league):
            game = self.get_object()
            result = replace(result_of(game), **entry)
            games.edit_game(
                game, self.actor, result, mode=moved_to, create_players=create, keep_sets=keep_sets
            )
        return game_response(game)

    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Void the game. It can be restored."""
        games.void_game(self.get_object(), self.actor)
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, slug: str, pk: str) -> Response:
        self.refuse_unknown()
        return game_response(games.restore_game(self.get_object(), self.actor))
