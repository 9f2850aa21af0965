"""The league itself, its modes and its seasons."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.fields import NumberField
from evenside.presets import PRESETS, add_mode, find_preset
from league.errors import listed
from league.models import Mode, RankBy, Season
from league.models.leagues import NAMED_TEAMS, Colour
from league.results import MAX_STATS
from league.services import leagues, seasons

HAS_TITLES = "Each mode is a title, as with board games."


@extend_schema_serializer(many=False)
class LeagueSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(source="league.slug")
    name = serializers.CharField(source="league.name")
    time_zone = serializers.CharField(source="league.time_zone")
    is_public = serializers.BooleanField(source="league.is_public")
    has_titles = serializers.BooleanField(source="league.has_titles", help_text=HAS_TITLES)
    role = serializers.CharField(help_text="What this request may do: `player` or `organizer`.")
    cursor = serializers.IntegerField(help_text="Give it to `events/` as `after` to hear only what is new.")


class LeagueChangeSerializer(serializers.Serializer[Any]):
    has_titles = serializers.BooleanField(help_text=HAS_TITLES)


class LeagueOverviewViewSet(LeagueViewSet):
    serializer_class = LeagueSerializer
    pagination_class = None

    @extend_schema(operation_id="league_retrieve", tags=["league"])
    def list(self, request: Request, slug: str) -> Response:
        """The league, and what this key may do in it."""
        cursor = self.league.events.values_list("pk", flat=True).first() or 0
        overview = {"league": self.league, "role": self.actor.role.name.lower(), "cursor": cursor}
        return Response(LeagueSerializer(overview).data)

    @extend_schema(operation_id="league_partial_update", tags=["league"], request=LeagueChangeSerializer)
    def partial_update(self, request: Request, slug: str) -> Response:
        """Its name, its time zone and who may see it are for its owner, on its pages."""
        leagues.update_league(self.league, self.actor, **self.validated(LeagueChangeSerializer, partial=True))
        return self.list(request, slug)


class ModeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    slug = serializers.CharField(read_only=True, help_text="What every route takes as `mode`.")
    name = serializers.CharField()
    is_default = serializers.BooleanField(required=False)
    high_score_wins = serializers.BooleanField(required=False)
    stat_names = serializers.ListField(child=serializers.CharField(), required=False, max_length=MAX_STATS)
    scoring = serializers.ChoiceField(
        Mode.Scoring.choices, required=False, help_text="What the pages ask for first."
    )
    team_size = serializers.IntegerField(
        required=False,
        allow_null=True,
        help_text="What nights, rounds and new queues start from. With null, everyone there plays.",
    )
    venue = serializers.CharField(
        required=False, allow_blank=True, help_text="Such as “court”: the word for a round's lobbies."
    )
    team_names = serializers.ListField(
        child=serializers.CharField(allow_blank=True),
        required=False,
        max_length=NAMED_TEAMS,
        help_text="From the first team on. One that is empty or missing goes by its colour.",
    )
    team_colours = serializers.ListField(
        child=serializers.ChoiceField(Colour.choices, allow_blank=True),
        required=False,
        max_length=NAMED_TEAMS,
        help_text="From the first team on. One that is empty or missing has the usual colour.",
    )


class NewModeSerializer(ModeSerializer):
    preset = serializers.CharField(
        required=False,
        help_text=f"{listed(PRESETS, 'or')}. It sets the table, the rule for confirming reports, "
        "and the fields that are left out.",
    )


class ModeViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, LeagueViewSet):
    serializer_class = ModeSerializer

    def get_queryset(self) -> QuerySet[Mode]:
        return self.league.modes.all()

    @extend_schema(request=NewModeSerializer)
    def create(self, request: Request, slug: str) -> Response:
        entry = self.validated(NewModeSerializer)
        if "preset" in entry:
            mode = add_mode(self.league, self.actor, preset=find_preset(entry.pop("preset")), **entry)
        else:
            mode = leagues.create_mode(self.league, self.actor, **entry)
        return Response(ModeSerializer(mode).data, 201)

    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        changes = self.validated(ModeSerializer, partial=True)
        return Response(ModeSerializer(leagues.update_mode(self.get_object(), self.actor, **changes)).data)


class SeasonSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField()
    starts_on = serializers.DateField()
    ends_on = serializers.DateField()
    rank_by = serializers.ChoiceField(
        RankBy.choices, required=False, allow_blank=True, help_text="Empty, each mode's own rule."
    )
    has_ended = serializers.BooleanField(read_only=True)
    widening = NumberField(
        required=False, help_text="From 0 to 1: how much less certain ratings become at its first game."
    )


class SeasonViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, LeagueViewSet):
    serializer_class = SeasonSerializer

    def get_queryset(self) -> QuerySet[Season]:
        return self.league.seasons.all()

    def create(self, request: Request, slug: str) -> Response:
        season = seasons.create_season(self.league, self.actor, **self.validated(SeasonSerializer))
        return Response(SeasonSerializer(season).data, 201)

    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        changes = self.validated(SeasonSerializer, partial=True)
        season = seasons.update_season(self.get_object(), self.actor, **changes)
        return Response(SeasonSerializer(season).data)

    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Its games stay."""
        seasons.delete_season(self.get_object(), self.actor)
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def end(self, request: Request, slug: str, pk: str) -> Response:
        """Make today its last day, and name its champion without waiting for midnight."""
        self.refuse_unknown()
        return Response(SeasonSerializer(seasons.end_season(self.get_object(), self.actor)).data)
