"""Getting into a game: its map, its details and its match file."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.lobbies import lobby_response
from evenside.api.lobby_fields import LobbySerializer
from evenside.api.queues.acting import ActingSerializer
from evenside.hosting.addresses import site_url
from evenside.presenters.lobbies import view_lobby
from evenside.transfer.match_files import match_offer
from league.actors import Actor
from league.models import ApiKey, Role
from league.queries.players import find_player
from matchmaking.contests.maps import choose_map, set_map
from matchmaking.lobbies.details import set_details
from matchmaking.models import Lobby


class LobbyMapSerializer(serializers.Serializer[Any]):
    map = serializers.CharField(allow_blank=True)


class MapChoiceSerializer(ActingSerializer):
    map = serializers.CharField()


class LobbyDetailsEntrySerializer(serializers.Serializer[Any]):
    name = serializers.CharField(required=False, allow_blank=True)
    password = serializers.CharField(required=False, allow_blank=True)
    server = serializers.CharField(required=False, allow_blank=True)


class MatchOfferSerializer(serializers.Serializer[Any]):
    url = serializers.CharField(help_text="Of the match file. Whoever has it can say who won.")
    command = serializers.CharField(help_text="The line to paste into the server.")
    lacks = serializers.CharField(help_text="Why those two are empty, if they are.")


class LobbyDetailsSerializer(serializers.Serializer[Any]):
    details = LobbyDetailsEntrySerializer(
        allow_null=True, help_text="Null for a read key, for a player who is not in it, and once it is over."
    )
    matchzy = MatchOfferSerializer(
        allow_null=True, help_text="For organizers, if its players have Steam ids."
    )


class LobbyHostingViewSet(LeagueViewSet):
    serializer_class = LobbySerializer
    roles = dict.fromkeys(["choose_map", "change_details"], Role.PLAYER)

    def get_queryset(self) -> QuerySet[Lobby]:
        return self.league.lobbies.all()

    @extend_schema(request=MapChoiceSerializer)
    @action(detail=True, methods=["post"], url_path="choose-map")
    def choose_map(self, request: Request, slug: str, pk: str) -> Response:
        """Vote for a map, or ban one: as an organizer, or on behalf of the captain whose turn it is."""
        entry = self.validated(MapChoiceSerializer)
        voter = find_player(self.league, entry["player"]) if "player" in entry else None
        return lobby_response(self, choose_map(self.get_object(), self.actor, entry["map"], voter))

    @extend_schema(request=LobbyMapSerializer)
    @action(detail=True, methods=["put"])
    def map(self, request: Request, slug: str, pk: str) -> Response:
        """Name any lobby's map. It ends a vote or the bans."""
        name = self.validated(LobbyMapSerializer)["map"]
        return lobby_response(self, set_map(self.get_object(), self.actor, name))

    @extend_schema(responses=LobbyDetailsSerializer)
    @action(detail=True)
    def details(self, request: Request, slug: str, pk: str) -> Response:
        """What is private to its players and the organizers. Pass none of it on to a chat."""
        # A read key may act on anybody's behalf, and so is told nothing.
        actor = self.actor if isinstance(request.auth, ApiKey) and request.auth.can_write else Actor("")
        shown = view_lobby(self.get_object(), actor)
        offer = match_offer(shown.lobby, actor, site_url(request))
        return Response(LobbyDetailsSerializer({"details": shown.details, "matchzy": offer}).data)

    @extend_schema(request=LobbyDetailsEntrySerializer, responses=LobbyDetailsSerializer)
    @details.mapping.patch
    def change_details(self, request: Request, slug: str, pk: str) -> Response:
        set_details(self.get_object(), self.actor, **self.validated(LobbyDetailsEntrySerializer))
        return self.details(request, slug, pk)
