from typing import Any

import django_filters
from django.db.models import QuerySet
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.fields import PersonalIdField
from league.models import Player
from league.names import name_key
from league.queries.players import lookup_players
from league.services import players


class PlayerSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField()
    aliases = serializers.StringRelatedField[Any](many=True, read_only=True)
    is_guest = serializers.BooleanField(required=False)
    first_guess = serializers.FloatField(
        required=False,
        allow_null=True,
        write_only=True,
        help_text="-1 is a beginner, 0 average, 1 an expert.",
    )
    discord_id = PersonalIdField(required=False, allow_blank=True)
    steam_id = PersonalIdField(required=False, allow_blank=True)


class PlayerFilter(django_filters.FilterSet):
    player = django_filters.CharFilter(
        method="exactly", help_text="A name, an alias, `discord:123` or `steam:123`."
    )
    search = django_filters.CharFilter(method="containing", help_text="Part of a name.")

    def exactly(self, queryset: QuerySet[Player], name: str, value: str) -> QuerySet[Player]:
        found = lookup_players(self.request.auth.league, [value])
        return queryset.filter(pk__in=[player.pk for player in found.values()])

    def containing(self, queryset: QuerySet[Player], name: str, value: str) -> QuerySet[Player]:
        return queryset.filter(key__contains=name_key(value))


class PlayerViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, LeagueViewSet):
    queryset = Player.objects.none()
    serializer_class = PlayerSerializer
    filterset_class = PlayerFilter

    def get_queryset(self) -> QuerySet[Player]:
        return self.league.players.prefetch_related("aliases")

    def create(self, request: Request, slug: str) -> Response:
        player = players.create_player(self.league, self.actor, **self.validated(PlayerSerializer))
        return Response(self.get_serializer(player).data, 201)

    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        changes = self.validated(PlayerSerializer, partial=True)
        return Response(
            self.get_serializer(players.update_player(self.get_object(), self.actor, **changes)).data
        )

    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Only a player who has no games."""
        players.delete_player(self.get_object(), self.actor)
        return Response(status=204)
