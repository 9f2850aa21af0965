from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.fields import NumberField, create_players_field, mode_field, players_field
from evenside.api.games import GameSerializer, game_response
from evenside.api.lobby_fields import DraftEntrySerializer, LobbySerializer, ShapeSerializer, shape_from
from evenside.presenters.lobbies import naming_conflicts, view_lobbies
from league.models import Role
from league.queries.players import find_player, find_players
from league.results import MAX_TEAMS
from matchmaking.algorithms.request import MAX_WISHES
from matchmaking.lobbies import drafts
from matchmaking.lobbies import making as lobbies
from matchmaking.lobbies.queries import with_seats
from matchmaking.lobbies.shapes import Shape
from matchmaking.models import Lobby
from matchmaking.nights import services as nights
from matchmaking.nights.queries import live_night, shape_of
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


class LineupSerializer(serializers.Serializer[Any]):
    teams = serializers.ListField(child=players_field(), max_length=MAX_TEAMS)


class LobbyResultSerializer(serializers.Serializer[Any]):
    """In the order of the lobby's teams."""

    ranks = serializers.ListField(child=serializers.IntegerField(), required=False, max_length=MAX_TEAMS)
    scores = serializers.ListField(child=NumberField(), required=False, max_length=MAX_TEAMS)


class LobbySubstitutionSerializer(serializers.Serializer[Any]):
    leaving = serializers.CharField(required=False)
    joining = serializers.CharField(required=False)
    rebalance = serializers.BooleanField(
        default=False, help_text="Make the smallest change that restores balance, rather than only offer it."
    )
    to_bench = serializers.BooleanField(default=False, help_text="The leaving player stays, on the bench.")


class DraftPickSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()


def lobby_response(view: LeagueViewSet, lobby: Lobby, status: int = 200) -> Response:
    stored = with_seats(view.league.lobbies.select_related("mode")).get(pk=lobby.pk)
    shown = view_lobbies(view.league, [stored], organizer=view.role >= Role.ORGANIZER)[0]
    return Response(LobbySerializer(shown).data, status)


def draft_options(view: LeagueViewSet, entry: dict[str, Any]) -> dict[str, Any]:
    named = [player.pk for player in find_players(view.league, entry["captains"], field="captains")]
    return {"captains": named or ("random" if entry["by_lot"] else "rating"), "snake": entry["snake"]}


class LobbyViewSet(mixins.ListModelMixin, LeagueViewSet):
    queryset = Lobby.objects.none()
    serializer_class = LobbySerializer
    filterset_fields = ["status"]
    roles = {"pick": Role.PLAYER}

    def get_queryset(self) -> QuerySet[Lobby]:
        owner = self.mode if self.action == "list" else self.league
        return with_seats(owner.lobbies.select_related("mode"))

    def paginate_queryset(self, queryset: Any) -> Any:
        page = super().paginate_queryset(queryset) or []
        return view_lobbies(self.league, page, organizer=self.role >= Role.ORGANIZER)

    def retrieve(self, request: Request, slug: str, pk: str) -> Response:
        return lobby_response(self, self.get_object())

    @extend_schema(request=LobbyEntrySerializer, responses={201: LobbySerializer})
    def create(self, request: Request, slug: str) -> Response:
        """Make teams. Given only `players`: the fairest split of them all that keeps the standing musts."""
        entry = self.validated(LobbyEntrySerializer)
        options: dict[str, Any] = {"wishes": [self._wish(**wish) for wish in entry["wishes"]]}
        if "draft" in entry:
            options |= draft_options(self, entry["draft"])
        shape = shape_from(entry, shape_of(live_night(self.mode)) if entry["night"] else Shape())
        players, guests = entry["players"], entry["create_players"]
        with naming_conflicts(organizer=True):
            if entry["night"]:
                options |= {"by_captains": "draft" in entry, "create_guests": guests}
                lobby = nights.make_teams(self.mode, self.actor, players, shape, **options)
            else:
                options |= asdict(shape) | ({} if "draft" in entry else {"variety": entry["variety"]})
                make = drafts.start_draft if "draft" in entry else lobbies.create_lobby
                lobby = make(self.mode, self.actor, players, create_guests=guests, **options)
        return lobby_response(self, lobby, 201)

    @extend_schema(request=LineupSerializer)
    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        """Seat the same players differently, and get the new odds."""
        teams = self.validated(LineupSerializer)["teams"]
        lineup = [[player.pk for player in find_players(self.league, team, field="teams")] for team in teams]
        return lobby_response(self, lobbies.set_teams(self.get_object(), self.actor, lineup))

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
        return lobby_response(self, lobbies.rematch(self.get_object(), self.actor), 201)

    @extend_schema(request=LobbySubstitutionSerializer)
    @action(detail=True, methods=["post"])
    def substitute(self, request: Request, slug: str, pk: str) -> Response:
        """Replace, remove or add a player. The first alternative restores balance in the fewest moves."""
        entry = self.validated(LobbySubstitutionSerializer)
        leaving, joining = (
            find_player(self.league, entry.pop(field), field=field) if field in entry else None
            for field in ("leaving", "joining")
        )
        with naming_conflicts(organizer=True):
            lobby = lobbies.substitute(self.get_object(), self.actor, leaving, joining, **entry)
        return lobby_response(self, lobby)

    @extend_schema(request=DraftPickSerializer)
    @action(detail=True, methods=["post"])
    def pick(self, request: Request, slug: str, pk: str) -> Response:
        """Take a player for the team whose turn it is: as an organizer, or on behalf of its captain."""
        player = find_player(self.league, self.validated(DraftPickSerializer)["player"])
        captain = drafts.picker(self.role, self.player)
        with naming_conflicts(organizer=captain is None):
            return lobby_response(self, drafts.pick(self.get_object(), self.actor, player, captain=captain))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def finish(self, request: Request, slug: str, pk: str) -> Response:
        """End the draft with the fairest teams that keep the picks so far."""
        with naming_conflicts(organizer=True):
            return lobby_response(self, drafts.finish_draft(self.get_object(), self.actor))

    def _wish(self, kind: str, players: list[str], **details: Any) -> Any:
        return wishes.lobby_wish(kind, find_players(self.league, players, field="wishes"), **details)


ROUTES = [("lobbies", LobbyViewSet, "lobby")]
