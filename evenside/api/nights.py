from typing import Any

import django_filters
from django.db.models import Prefetch, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api import wishes
from evenside.api.base import LeagueViewSet
from evenside.api.fields import create_players_field, mode_field, players_field
from evenside.api.lobbies import draft_options, lobby_response
from evenside.api.lobby_fields import DraftEntrySerializer, LobbySerializer, ShapeSerializer, shape_from
from evenside.presenters.lobbies import naming_conflicts
from evenside.presenters.recaps import recap_text
from league.services.changes import writing
from matchmaking.models import Attendance, Lobby, Night
from matchmaking.nights import services as nights
from matchmaking.nights.queries import shape_of
from matchmaking.nights.recaps import Recap, recap


class NightSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    mode = serializers.CharField(source="mode.slug")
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
        return [row.player.name for row in night.attendances.all() if row.is_here]

    def get_left(self, night: Night) -> list[str]:
        return [row.player.name for row in night.attendances.all() if not row.is_here]

    def get_lobbies(self, night: Night) -> list[int]:
        return [lobby.pk for lobby in night.lobbies.all()]


class NightEntrySerializer(ShapeSerializer):
    arrived = players_field(default=list)
    left = players_field(default=list)
    mode = mode_field()
    create_players = create_players_field()


class NextTeamsSerializer(serializers.Serializer[Any]):
    way = serializers.ChoiceField(list(nights.NEXT_TEAMS), default="reshuffle")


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
        entry = self.validated(NightEntrySerializer)
        with writing(self.league):
            return self._answer(self._change(nights.tonight(self.mode, self.actor), entry), 201)

    @extend_schema(request=NightEntrySerializer)
    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        """Say who has arrived or left, or change the shape of the next games."""
        entry = self.validated(NightEntrySerializer)
        with writing(self.league):
            return self._answer(self._change(self.get_object(), entry))

    @extend_schema(request=NextTeamsSerializer, responses={201: LobbySerializer})
    @action(detail=True, methods=["post"])
    def teams(self, request: Request, slug: str, pk: str) -> Response:
        """The next teams, from those who are here. They take the place of any that were not played."""
        make = nights.NEXT_TEAMS[self.validated(NextTeamsSerializer)["way"]]
        with naming_conflicts(organizer=True):
            return lobby_response(self, make(self.get_object(), self.actor), 201)

    @extend_schema(request=DraftEntrySerializer, responses={201: LobbySerializer})
    @action(detail=True, methods=["post"])
    def draft(self, request: Request, slug: str, pk: str) -> Response:
        """Have captains pick the next teams."""
        options = draft_options(self, self.validated(DraftEntrySerializer))
        with naming_conflicts(organizer=True):
            return lobby_response(self, nights.draft(self.get_object(), self.actor, **options), 201)

    @extend_schema(responses=RecapSerializer)
    @action(detail=True)
    def recap(self, request: Request, slug: str, pk: str) -> Response:
        """The games and standings so far."""
        return Response(RecapSerializer(recap(self.get_object())).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def end(self, request: Request, slug: str, pk: str) -> Response:
        """End the night, and cancel teams that have no result."""
        return self._answer(nights.end_night(self.get_object(), self.actor))

    def _change(self, night: Night, entry: dict[str, Any]) -> Night:
        nights.change_attendance(
            night,
            self.actor,
            arrived=entry["arrived"],
            left=entry["left"],
            create_guests=entry["create_players"],
        )
        return nights.set_shape(night, self.actor, shape_from(entry, shape_of(night)))

    def _answer(self, night: Night, status: int = 200) -> Response:
        return Response(NightSerializer(_in_full(self.get_queryset()).get(pk=night.pk)).data, status)


def _in_full(rows: QuerySet[Night]) -> QuerySet[Night]:
    return rows.prefetch_related(
        Prefetch("attendances", Attendance.objects.select_related("player")),
        Prefetch("lobbies", Lobby.objects.exclude(status=Lobby.Status.CANCELLED).only("night")),
    )


ROUTES = [("nights", NightViewSet, "night"), *wishes.ROUTES]
