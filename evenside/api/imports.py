from typing import Any

from django.db.models import Q, QuerySet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, parsers, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import OrganizerViewSet
from evenside.api.fields import texts
from evenside.transfer import game_servers, importing
from league.models import ApiKey, Game, ImportBatch
from league.queries.imports import past_imports
from league.sheets.servers import MAX_CSV_BYTES


class ImportSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    mode = serializers.CharField(source="mode.slug")
    is_roster = serializers.BooleanField(help_text="A roster is listed under every mode.")
    games = serializers.IntegerField(source="game_count")
    corrections = serializers.IntegerField(source="correction_count")
    new_players = serializers.IntegerField(source="player_count")
    created_at = serializers.DateTimeField()


class ReceptionSerializer(serializers.Serializer[Any]):
    status = serializers.CharField(
        help_text="`ignored`, `waiting` for more events, `recorded`, or `referred` to an organizer."
    )
    game = serializers.IntegerField(source="game.pk", allow_null=True)


class StatsFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()


class NoticesSerializer(serializers.Serializer[Any]):
    notices = texts()


class ImportViewSet(mixins.ListModelMixin, OrganizerViewSet):
    serializer_class = ImportSerializer

    def get_queryset(self) -> QuerySet[ImportBatch]:
        batches = past_imports(self.league)
        return batches.filter(Q(mode=self.mode) | Q(is_roster=True)) if self.action == "list" else batches

    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Undo it: what it added, corrected and merged, except what another import holds too."""
        importing.undo(self.get_object(), self.actor)
        return Response(status=204)


class ServerEventViewSet(OrganizerViewSet):
    @extend_schema(
        request=OpenApiTypes.OBJECT,
        responses={200: ReceptionSerializer},
        parameters=[OpenApiParameter("server", str, description="Any name, where servers share a key.")],
    )
    def create(self, request: Request, slug: str) -> Response:
        """An event from MatchZy or Get5. Only `round_end` and `map_result` are used."""
        assert isinstance(request.auth, ApiKey)
        server = f"{request.auth.pk}:{request.query_params.get('server', '')}"
        reception = game_servers.receive_event(
            self.league, self.actor, request.data, server=server, mode=self.named_mode
        )
        return Response(ReceptionSerializer(reception).data)


class GameStatsViewSet(OrganizerViewSet):
    parser_classes = [parsers.MultiPartParser]

    def get_queryset(self) -> QuerySet[Game]:
        return self.league.games.visible()

    @extend_schema(request=StatsFileSerializer, responses=NoticesSerializer)
    @action(detail=True, methods=["post"])
    def stats(self, request: Request, slug: str, pk: str) -> Response:
        """Add the stats in MatchZy's CSV to this game."""
        data = self.validated(StatsFileSerializer)["file"].read(MAX_CSV_BYTES + 1)
        return Response({"notices": game_servers.attach_stats(self.get_object(), self.actor, data)})
