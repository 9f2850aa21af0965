from collections.abc import Callable
from functools import partial
from typing import Any

import django_filters
from django.db.models import QuerySet
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.fields import PersonalIdField
from league.errors import Refusal
from league.models import Player
from league.names import name_key
from league.queries.players import lookup_players
from league.services import players
from league.services.changes import writing
from matchmaking.queues.suspensions import suspend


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
    suspended_until = serializers.DateTimeField(
        required=False,
        allow_null=True,
        help_text="Until then they join no queue. Null or a past time lifts it.",
    )
    suspension_reason = serializers.CharField(
        required=False, allow_blank=True, help_text="Only organizers and the player are told it."
    )

    def to_representation(self, player: Player) -> dict[str, Any]:
        shown = super().to_representation(player)
        is_told = player.is_suspended and self.context["view"].is_told_of(player.pk)
        return shown | {
            "suspended_until": shown["suspended_until"] if player.is_suspended else None,
            "suspension_reason": shown["suspension_reason"] if is_told else "",
        }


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
        return self._save(partial(players.create_player, self.league), self.validated(PlayerSerializer), 201)

    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        changes = self.validated(PlayerSerializer, partial=True)
        return self._save(partial(players.update_player, self.get_object()), changes)

    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Only a player who has no games."""
        players.delete_player(self.get_object(), self.actor)
        return Response(status=204)

    def _save(self, save: Callable[..., Player], entry: dict[str, Any], status: int = 200) -> Response:
        suspension = {
            name: entry.pop(name) for name in ("suspended_until", "suspension_reason") if name in entry
        }
        with writing(self.league):
            player = save(self.actor, **entry)
            if suspension:
                until = suspension.get("suspended_until", player.suspended_until)
                suspend(player, self.actor, until, suspension.get("suspension_reason"))
            if suspension.get("suspension_reason") and not player.is_suspended:
                raise Refusal("A reason needs a suspension that is still to end.", field="suspended_until")
        return Response(self.get_serializer(player).data, status)
