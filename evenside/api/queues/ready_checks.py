from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.queues.acting import ActingSerializer, PlayerBriefSerializer
from league.actors import Actor
from league.models import Player, Role
from matchmaking.models import ReadyCheck
from matchmaking.queues import ready_checks
from matchmaking.queues.queries import with_players


class CalledSerializer(serializers.Serializer[Any]):
    player = PlayerBriefSerializer()
    is_ready = serializers.BooleanField()


class ReadyCheckSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    queue = serializers.IntegerField(source="queue_id")
    queue_name = serializers.CharField(source="queue.name")
    status = serializers.CharField(help_text="`pending`, `passed` or `failed`.")
    deadline = serializers.DateTimeField()
    called = CalledSerializer(
        source="tickets", many=True, help_text="Once it has failed, only those who were dropped."
    )
    lobby = serializers.IntegerField(source="lobby_id", allow_null=True, help_text="Once it has passed.")


class ReadyCheckViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, LeagueViewSet):
    """Games that a queue has found, newest first."""

    queryset = ReadyCheck.objects.none()
    serializer_class = ReadyCheckSerializer
    filterset_fields = ["status"]
    roles = {"ready": Role.PLAYER, "decline": Role.PLAYER}

    def get_queryset(self) -> QuerySet[ReadyCheck]:
        checks = with_players(ReadyCheck.objects.filter(queue__league=self.league))
        return checks.filter(queue__mode=self.named_mode) if self.named_mode else checks

    @extend_schema(request=ActingSerializer)
    @action(detail=True, methods=["post"])
    def ready(self, request: Request, slug: str, pk: str) -> Response:
        """The last answer makes the lobby."""
        return self._answer(ready_checks.ready)

    @extend_schema(request=ActingSerializer)
    @action(detail=True, methods=["post"])
    def decline(self, request: Request, slug: str, pk: str) -> Response:
        """The player leaves every queue, and the rest keep their places."""
        return self._answer(ready_checks.decline)

    def _answer(self, service: Callable[[ReadyCheck, Actor, Player], ReadyCheck]) -> Response:
        player = self.player_named(self.validated(ActingSerializer).get("player"))
        check = service(self.get_object(), self.actor, player)
        return Response(self.get_serializer(self.get_queryset().get(pk=check.pk)).data)
