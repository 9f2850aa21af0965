from typing import Any

import django_filters
from django.db.models import Prefetch, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.fields import create_players_field, mode_field, players_field, version_field
from evenside.api.lobbies import draft_options, lobby_response
from evenside.api.lobby_fields import DraftEntrySerializer, LobbySerializer, ShapeSerializer, shape_from
from evenside.presenters.recaps import recap_text
from league.queries.players import find_players
from league.services.players import with_guests
from matchmaking.lobbies.shapes import Shape
from matchmaking.models import Attendance, Lobby, Night
from matchmaking.nights import services as nights
from matchmaking.nights.queries import coming_night, shape_of
from matchmaking.nights.recaps import Recap, recap
from matchmaking.nights.teams import NEXT_TEAMS, reshuffle


class NightSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    mode = serializers.CharField(source="mode.slug")
    version = serializers.IntegerField(
        help_text="Rises when someone comes or goes, and when teams are made or end."
    )
    is_live = serializers.BooleanField()
    started_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)
    here = serializers.SerializerMethodField()
    left = serializers.SerializerMethodField()
    teams = serializers.IntegerField()
    sizes = serializers.ListField(child=serializers.IntegerField())
    equal = serializers.BooleanField()
    lobbies = serializers.SerializerMethodField(help_text="Ids, latest first, without the cancelled ones.")

    def get_here(self, night: Night) -> list[str]:
        return [row.player.name for row in night.attendances.all() if not row.left_at]

    def get_left(self, night: Night) -> list[str]:
        return [row.player.name for row in night.attendances.all() if row.left_at]

    def get_lobbies(self, night: Night) -> list[int]:
        return sorted((lobby.pk for turn in night.turns.all() for lobby in turn.lobbies.all()), reverse=True)


class NightEntrySerializer(ShapeSerializer):
    arrived = players_field(default=list)
    left = players_field(default=list)
    mode = mode_field()
    create_players = create_players_field()


class NextTeamsSerializer(serializers.Serializer[Any]):
    way = serializers.ChoiceField(list(NEXT_TEAMS), default="reshuffle")
    version = version_field()


class NightStandingSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    won = serializers.IntegerField()
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()
    sat_out = serializers.IntegerField()
    gain = serializers.FloatField(help_text="In the official rating.")


class RecapSerializer(serializers.Serializer[Any]):
    games = serializers.SerializerMethodField(help_text="Ids, in played order.")
    standings = NightStandingSerializer(many=True)
    text = serializers.SerializerMethodField(help_text="To paste in a chat.")

    def get_games(self, so_far: Recap) -> list[int]:
        return [game.pk for game in so_far.games]

    def get_text(self, so_far: Recap) -> str:
        return recap_text(so_far)


class NightFilter(django_filters.FilterSet):
    live = django_filters.BooleanFilter(method="going_on")

    def going_on(self, queryset: QuerySet[Night], name: str, value: bool) -> QuerySet[Night]:
        live = Night.objects.live()
        return queryset.filter(pk__in=live) if value else queryset.exclude(pk__in=live)


class NightViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, LeagueViewSet):
    queryset = Night.objects.none()
    serializer_class = NightSerializer
    filterset_class = NightFilter

    def get_queryset(self) -> QuerySet[Night]:
        owner = self.mode if self.action == "list" else self.league
        return owner.nights.select_related("mode")

    def paginate_queryset(self, queryset: Any) -> Any:
        return super().paginate_queryset(_in_full(queryset))

    def retrieve(self, request: Request, slug: str, pk: str) -> Response:
        return self._answer(self.get_object())

    @extend_schema(request=NightEntrySerializer, responses={201: NightSerializer})
    def create(self, request: Request, slug: str) -> Response:
        """Change tonight's gathering as PATCH does, beginning it if there is none."""
        night = coming_night(self.mode)
        return self._change(night, shape_of(night) if night.pk else Shape(), 201)

    @extend_schema(request=NightEntrySerializer)
    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        """Say who has arrived or left, or change the shape of the next games."""
        night = self.get_object()
        return self._change(night, shape_of(night), 200)

    @extend_schema(request=NextTeamsSerializer, responses={201: LobbySerializer})
    @action(detail=True, methods=["post"])
    def teams(self, request: Request, slug: str, pk: str) -> Response:
        """The next teams, from those who are here. They take the place of any that were not played."""
        entry = self.validated(NextTeamsSerializer)
        return lobby_response(self, NEXT_TEAMS[entry.pop("way")](self.get_object(), self.actor, **entry), 201)

    @extend_schema(request=DraftEntrySerializer, responses={201: LobbySerializer})
    @action(detail=True, methods=["post"])
    def draft(self, request: Request, slug: str, pk: str) -> Response:
        """Have captains pick the next teams."""
        options = draft_options(self, self.validated(DraftEntrySerializer))
        return lobby_response(self, reshuffle(self.get_object(), self.actor, **options), 201)

    @extend_schema(responses=RecapSerializer)
    @action(detail=True)
    def recap(self, request: Request, slug: str, pk: str) -> Response:
        """The games and standings so far."""
        return Response(RecapSerializer(recap(self.get_object())).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def end(self, request: Request, slug: str, pk: str) -> Response:
        """End the night, and cancel teams that have neither a result nor a report."""
        self.refuse_unknown()
        return self._answer(nights.end_night(self.get_object(), self.actor))

    def _change(self, night: Night, usual: Shape, status: int) -> Response:
        entry = self.validated(NightEntrySerializer)
        left, shape = find_players(self.league, entry["left"], field="left"), shape_from(entry, usual)
        with with_guests(
            self.league, self.actor, entry["arrived"], create=entry["create_players"], field="arrived"
        ) as came:
            night = nights.change_night(night, self.actor, arrived=came, left=left, shape=shape)
        return self._answer(night, status)

    def _answer(self, night: Night, status: int = 200) -> Response:
        return Response(NightSerializer(_in_full(self.get_queryset()).get(pk=night.pk)).data, status)


def _in_full(rows: QuerySet[Night]) -> QuerySet[Night]:
    return rows.prefetch_related(
        Prefetch("attendances", Attendance.objects.select_related("player")),
        Prefetch("turns__lobbies", Lobby.objects.exclude(status=Lobby.Status.CANCELLED).only("turn")),
    )
