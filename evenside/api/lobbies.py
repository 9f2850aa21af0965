from typing import Any

import django_filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.fields import create_players_field, mode_field, players_field, version_field
from evenside.api.games import GameSerializer, game_response
from evenside.api.lobby_fields import (
    DraftEntrySerializer,
    GivenResultSerializer,
    LobbySerializer,
    ShapeSerializer,
    shape_from,
    with_stats_by_id,
)
from evenside.presenters.lobbies import LobbyView, view_lobby
from league.models import Role
from league.queries.players import find_player, find_players
from league.results import MAX_TEAMS
from league.services.players import with_guests
from matchmaking.algorithms.request import MAX_WISHES
from matchmaking.lobbies import changing, drafts, results
from matchmaking.lobbies.making import make_lobby
from matchmaking.lobbies.matchups import TeamOrder
from matchmaking.lobbies.queries import in_full
from matchmaking.lobbies.shapes import Shape, shape_in
from matchmaking.models import Lobby, Night
from matchmaking.nights.queries import coming_night, shape_of
from matchmaking.nights.teams import make_teams, play_again
from matchmaking.wishes import services as wishes


class LobbyWishSerializer(serializers.Serializer[Any]):
    kind = serializers.RegexField("^(together|apart|pin|spread)$")
    players = players_field()
    must = serializers.BooleanField(default=False)
    team = serializers.IntegerField(required=False, help_text="For a pin, from 1.")


class LobbyEntrySerializer(ShapeSerializer):
    players = players_field()
    wishes = serializers.ListField(
        child=LobbyWishSerializer(), default=list, max_length=MAX_WISHES, help_text="For this lobby alone."
    )
    variety = serializers.BooleanField(
        default=False, help_text="Prefer fresh teammates and kept wishes, within the mode's tolerance."
    )
    night = serializers.BooleanField(
        default=False,
        help_text="Play it in tonight's gathering, begun if need be. These players are then the ones who "
        "are here, variety applies, the bench takes turns, and the night's unplayed lobby is cancelled.",
    )
    draft = DraftEntrySerializer(required=False, help_text="Have captains pick the teams.")
    mode = mode_field()
    create_players = create_players_field()


class SeenLobbySerializer(serializers.Serializer[Any]):
    version = version_field()


class LineupSerializer(SeenLobbySerializer):
    teams = serializers.ListField(child=players_field(), max_length=MAX_TEAMS)


class LobbyResultSerializer(GivenResultSerializer, SeenLobbySerializer):
    """In the order of the lobby's teams."""

    rated = serializers.BooleanField(required=False, help_text="False moves no rating.")
    forfeit = serializers.BooleanField(
        required=False, source="is_forfeit", help_text="It counts in the table, unrated."
    )


class LobbySubstitutionSerializer(SeenLobbySerializer):
    leaving = serializers.CharField(required=False)
    joining = serializers.CharField(required=False)
    rebalance = serializers.BooleanField(
        default=False, help_text="Make the smallest change that restores balance, rather than only offer it."
    )
    to_bench = serializers.BooleanField(default=False, help_text="The leaving player stays, on the bench.")


class DraftPickSerializer(SeenLobbySerializer):
    player = serializers.CharField()


def lobby_response(view: LeagueViewSet, lobby: Lobby, status: int = 200) -> Response:
    return Response(LobbySerializer(view_lobby(lobby, view.actor)).data, status)


def draft_options(view: LeagueViewSet, entry: dict[str, Any]) -> dict[str, Any]:
    named = [player.pk for player in find_players(view.league, entry["captains"], field="captains")]
    return {"captains": named or ("random" if entry["by_lot"] else "rating"), "snake": entry["snake"]}


class LobbyFilter(django_filters.FilterSet):
    status = django_filters.ChoiceFilter(choices=Lobby.Status.choices, method="with_status")

    def with_status(self, queryset: QuerySet[Lobby], name: str, value: str) -> QuerySet[Lobby]:
        return queryset.filter(status__in=[value, Lobby.Status.REPORTED] if value == "open" else [value])


def _usual_shape(night: Night | None) -> Shape:
    """Outside a night, everyone who is named plays, in two teams."""
    if night is None:
        return Shape()
    return shape_of(night) if night.pk else shape_in(night.mode)


class LobbyViewSet(mixins.ListModelMixin, LeagueViewSet):
    queryset = Lobby.objects.none()
    serializer_class = LobbySerializer
    filterset_class = LobbyFilter
    roles = {"pick": Role.PLAYER, "undo": Role.PLAYER}

    def get_queryset(self) -> QuerySet[Lobby]:
        return in_full(self.mode.lobbies.all()) if self.action == "list" else self.league.lobbies.all()

    def paginate_queryset(self, queryset: Any) -> Any:
        return [LobbyView(lobby, self.actor) for lobby in super().paginate_queryset(queryset) or []]

    def retrieve(self, request: Request, slug: str, pk: str) -> Response:
        return lobby_response(self, self.get_object())

    @extend_schema(request=LobbyEntrySerializer, responses={201: LobbySerializer})
    def create(self, request: Request, slug: str) -> Response:
        """Make teams. Given only `players`: the fairest split of them all that keeps the standing musts."""
        entry = self.validated(LobbyEntrySerializer)
        options = draft_options(self, entry["draft"]) if "draft" in entry else {}
        night = coming_night(self.mode) if entry["night"] else None
        shape = shape_from(entry, _usual_shape(night))
        shape.sizes_for(len(entry["players"]))
        own_wishes = [self._wish(**wish) for wish in entry["wishes"]]
        with with_guests(
            self.league, self.actor, entry["players"], create=entry["create_players"]
        ) as players:
            order = TeamOrder(players, shape, own_wishes, entry["variety"], **options)
            lobby = (
                make_teams(night, self.actor, order) if night else make_lobby(self.mode, self.actor, order)
            )
        return lobby_response(self, lobby, 201)

    @extend_schema(request=LineupSerializer)
    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        """Seat the same players differently, and get the new odds."""
        entry = self.validated(LineupSerializer)
        lineup = [
            [each.pk for each in find_players(self.league, team, field="teams")]
            for team in entry.pop("teams")
        ]
        return lobby_response(self, changing.set_teams(self.get_object(), self.actor, lineup, **entry))

    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Cancel the lobby. This overrules any report."""
        results.cancel_lobby(self.get_object(), self.actor)
        return Response(status=204)

    @extend_schema(request=LobbyResultSerializer, responses={201: GameSerializer})
    @action(detail=True, methods=["post"])
    def result(self, request: Request, slug: str, pk: str) -> Response:
        """Record the lobby's game. A report of the same winner is confirmed, and keeps its score.

        The same result again adds any score, sets or stats to the game.
        """
        lobby, entry = self.get_object(), with_stats_by_id(self.league, self.validated(LobbyResultSerializer))
        return game_response(results.record_result(lobby, self.actor, **entry), 201)

    @extend_schema(request=SeenLobbySerializer)
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, slug: str, pk: str) -> Response:
        """Take back the result, within an hour, or else the last pick. A captain may take back their own."""
        lobby = self.get_object()
        undo = results.undo_result if lobby.game_id else drafts.undo_pick
        return lobby_response(self, undo(lobby, self.actor, **self.validated(SeenLobbySerializer)))

    @extend_schema(request=None, responses={201: LobbySerializer})
    @action(detail=True, methods=["post"])
    def rematch(self, request: Request, slug: str, pk: str) -> Response:
        self.refuse_unknown()
        return lobby_response(self, play_again(self.get_object(), self.actor), 201)

    @extend_schema(request=LobbySubstitutionSerializer)
    @action(detail=True, methods=["post"])
    def substitute(self, request: Request, slug: str, pk: str) -> Response:
        """Replace, remove or add a player. The first alternative restores balance in the fewest moves."""
        entry = self.validated(LobbySubstitutionSerializer)
        leaving, joining = (
            find_player(self.league, entry.pop(field), field=field) if field in entry else None
            for field in ("leaving", "joining")
        )
        return lobby_response(
            self, changing.substitute(self.get_object(), self.actor, leaving, joining, **entry)
        )

    @extend_schema(request=DraftPickSerializer)
    @action(detail=True, methods=["post"])
    def pick(self, request: Request, slug: str, pk: str) -> Response:
        """Take a player for the team whose turn it is: as an organizer, or on behalf of its captain."""
        entry = self.validated(DraftPickSerializer)
        player = find_player(self.league, entry.pop("player"))
        return lobby_response(self, drafts.pick(self.get_object(), self.actor, player, **entry))

    @extend_schema(request=SeenLobbySerializer)
    @action(detail=True, methods=["post"])
    def finish(self, request: Request, slug: str, pk: str) -> Response:
        """End the draft with the fairest teams that keep the picks so far."""
        entry = self.validated(SeenLobbySerializer)
        return lobby_response(self, drafts.finish_draft(self.get_object(), self.actor, **entry))

    def _wish(self, kind: str, players: list[str], **details: Any) -> Any:
        return wishes.lobby_wish(
            self.mode, kind, find_players(self.league, players, field="wishes"), **details
        )
