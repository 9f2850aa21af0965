from typing import Any

import django_filters
from django.db.models import Prefetch, QuerySet
from django.utils import timezone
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
from league.errors import Refusal
from league.queries.players import find_players
from league.services.players import with_guests
from matchmaking.lobbies.shapes import Shape, shape_in
from matchmaking.models import Attendance, Lobby, Night
from matchmaking.models.nights import MOST_HERE, NightQuerySet
from matchmaking.nights import services as nights
from matchmaking.nights.queries import coming_night, shape_of
from matchmaking.nights.recaps import Recap, recap
from matchmaking.nights.teams import NEXT_TEAMS, reshuffle
from matchmaking.sign_ups import plans
from matchmaking.sign_ups.queries import SignUpList, with_lists
from ratings.tables.rows import TableRow

SHAPE_FIELDS = {"teams", "sizes", "equal"}


class NightSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    mode = serializers.CharField(source="mode.slug")
    version = serializers.IntegerField(
        help_text="Rises when someone comes or goes, and when teams are made or end."
    )
    status = serializers.SerializerMethodField(help_text="`planned`, `live`, `ended` or `called_off`.")
    is_live = serializers.BooleanField()
    started_at = serializers.DateTimeField(source="since", help_text="Until it begins, its `starts_at`.")
    ended_at = serializers.DateTimeField(allow_null=True)
    starts_at = serializers.DateTimeField(allow_null=True, help_text="Null unless it was planned ahead.")
    opens_at = serializers.DateTimeField(allow_null=True, help_text="Null once players can take a place.")
    series = serializers.IntegerField(
        source="series_id", allow_null=True, help_text="Shared by weekly nights."
    )
    place = serializers.CharField()
    note = serializers.CharField()
    capacity = serializers.IntegerField(allow_null=True)
    signed_up = serializers.SerializerMethodField(help_text="Those who have a place, in order.")
    waiting = serializers.SerializerMethodField(help_text="The wait list, in order.")
    out = serializers.SerializerMethodField()
    here = serializers.SerializerMethodField()
    left = serializers.SerializerMethodField()
    teams = serializers.IntegerField(
        help_text="0, only in a mode scored by places: as many as the players fill."
    )
    sizes = serializers.ListField(child=serializers.IntegerField())
    equal = serializers.BooleanField()
    lobbies = serializers.SerializerMethodField(help_text="Ids, latest first, without the cancelled ones.")

    def get_status(self, night: Night) -> str:
        if night.is_called_off:
            return "called_off"
        if night.is_over:
            return "ended"
        return "live" if night.is_live else "planned"

    def get_signed_up(self, night: Night) -> list[str]:
        return [row.player.name for row in SignUpList(night).signed_up]

    def get_waiting(self, night: Night) -> list[str]:
        return [row.player.name for row in SignUpList(night).waiting]

    def get_out(self, night: Night) -> list[str]:
        return [row.player.name for row in SignUpList(night).out]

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
    starts_at = serializers.DateTimeField(
        required=False,
        help_text="A time to come plans a night. Without an offset, it is in the league's zone.",
    )
    place = serializers.CharField(required=False, allow_blank=True)
    note = serializers.CharField(required=False, allow_blank=True)
    capacity = serializers.IntegerField(required=False, allow_null=True, min_value=1, max_value=MOST_HERE)
    weekly = serializers.BooleanField(
        required=False, help_text="In POST, repeat it every week. In PATCH, make the later weeks like it."
    )


class CallOffSerializer(serializers.Serializer[Any]):
    weekly = serializers.BooleanField(default=False, help_text="Call off the later weeks too.")


class NextTeamsSerializer(serializers.Serializer[Any]):
    way = serializers.ChoiceField(list(NEXT_TEAMS), default="reshuffle")
    version = version_field()


class NightStandingSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField(allow_null=True, help_text="Null for someone who only sat out.")
    name = serializers.CharField()
    won = serializers.IntegerField(source="totals.won")
    drawn = serializers.IntegerField(source="totals.drawn")
    lost = serializers.IntegerField(source="totals.lost")
    points = serializers.FloatField(source="totals.points")
    sat_out = serializers.IntegerField()
    gain = serializers.SerializerMethodField(help_text="In the official rating.")

    def get_gain(self, row: TableRow) -> float:
        return row.gain or 0.0


class RecapSerializer(serializers.Serializer[Any]):
    games = serializers.SerializerMethodField(help_text="Ids, in played order.")
    standings = NightStandingSerializer(source="table.rows", many=True)
    winners = serializers.SerializerMethodField(help_text="Of a night on courts, once it is over.")
    text = serializers.SerializerMethodField(help_text="To paste in a chat.")

    def get_winners(self, so_far: Recap) -> list[str]:
        return [row.name for row in so_far.winners]

    def get_games(self, so_far: Recap) -> list[int]:
        return [game.pk for game in so_far.games]

    def get_text(self, so_far: Recap) -> str:
        return recap_text(so_far, self.context["link"])


class NightFilter(django_filters.FilterSet):
    live = django_filters.BooleanFilter(method="going_on")
    planned = django_filters.BooleanFilter(
        method="to_come", help_text="True gives the planned nights that are not over, soonest first."
    )

    def to_come(self, queryset: NightQuerySet, name: str, value: bool) -> QuerySet[Night]:
        return queryset.ahead() if value else queryset.begun()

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
        return night_response(self.get_object())

    @extend_schema(request=NightEntrySerializer, responses={201: NightSerializer})
    def create(self, request: Request, slug: str) -> Response:
        """With `starts_at`, plan a night. Otherwise change tonight's as PATCH does, or begin it."""
        entry, plan = self._entry()
        if not plan:
            night = coming_night(self.mode)
            return self._change(night, entry, shape_of(night) if night.pk else shape_in(self.mode), 201)
        if "starts_at" not in plan:
            raise Refusal("Say when it starts, to plan a night.", code="required", field="starts_at")
        shape = shape_from(entry, shape_in(self.mode)) if entry.keys() & SHAPE_FIELDS else None
        return night_response(plans.plan_night(self.mode, self.actor, shape=shape, **plan), 201)

    @extend_schema(request=NightEntrySerializer)
    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        """Say who has arrived or left, change the shape of the next games, or change the plan."""
        night, (entry, plan) = self.get_object(), self._entry()
        if not plan and (night.has_begun or entry["arrived"] or entry["left"]):
            return self._change(night, entry, shape_of(night), 200)
        shape = shape_from(entry, shape_of(night))
        plans.change_plan(night, self.actor, and_later=plan.pop("weekly", False), shape=shape, **plan)
        return night_response(night)

    @extend_schema(parameters=[CallOffSerializer])
    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Call off a planned night. It keeps its list."""
        asked = CallOffSerializer(data=request.query_params)
        asked.is_valid(raise_exception=True)
        plans.call_off(self.get_object(), self.actor, and_later=asked.validated_data["weekly"])
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, slug: str, pk: str) -> Response:
        """Put a night that was called off back on."""
        self.refuse_unknown()
        plans.put_back_on(night := self.get_object(), self.actor)
        return night_response(night)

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
        night = self.get_object()
        link = self.link_to_share("night_recap", night.pk)
        return Response(RecapSerializer(recap(night), context={"link": link}).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def end(self, request: Request, slug: str, pk: str) -> Response:
        """End the night, and cancel teams that have neither a result nor a report."""
        self.refuse_unknown()
        return night_response(nights.end_night(self.get_object(), self.actor))

    def _entry(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """What it says of the gathering, and what of the plan."""
        with timezone.override(self.league.zone):
            entry = self.validated(NightEntrySerializer)
        plan = {name: entry.pop(name) for name in ("starts_at", "weekly", *plans.DETAILS) if name in entry}
        if plan and (entry["arrived"] or entry["left"]):
            raise Refusal("Send a plan, or who came and went, but not both at once.", field="arrived")
        return entry, plan

    def _change(self, night: Night, entry: dict[str, Any], usual: Shape, status: int) -> Response:
        left, shape = find_players(self.league, entry["left"], field="left"), shape_from(entry, usual)
        with with_guests(
            self.league, self.actor, entry["arrived"], create=entry["create_players"], field="arrived"
        ) as came:
            night = nights.change_night(night, self.actor, arrived=came, left=left, shape=shape)
        return night_response(night, status)


def night_response(night: Night, status: int = 200) -> Response:
    return Response(NightSerializer(_in_full(Night.objects.filter(pk=night.pk)).get()).data, status)


def _in_full(rows: NightQuerySet) -> QuerySet[Night]:
    return with_lists(rows).prefetch_related(
        Prefetch("attendances", Attendance.objects.select_related("player")),
        Prefetch("turns__lobbies", Lobby.objects.exclude(status=Lobby.Status.CANCELLED).only("turn")),
    )
