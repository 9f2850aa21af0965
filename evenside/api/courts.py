from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.fields import texts, version_field
from evenside.presenters.courts import Court, CourtsView
from league.errors import Refusal
from league.models import Role
from league.queries.players import find_player
from matchmaking.algorithms.request import MAX_TEAMS
from matchmaking.algorithms.rotation.request import MAX_COURTS, MAX_ROUNDS, MAX_TEAM_SIZE
from matchmaking.courts import plans, rounds
from matchmaking.courts.following import fill_now
from matchmaking.courts.queries import plan_of
from matchmaking.models import CourtPlan, Night
from matchmaking.models.courts import MAX_TOTAL

_NAMES = {"type": "array", "items": {"type": "string"}, "maxItems": MAX_COURTS}


@extend_schema_field({"oneOf": [{"type": "integer"}, _NAMES], "description": "How many, or their names."})
class CourtsField(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> int | list[str]:
        return data if type(data) is int else texts(max_length=MAX_COURTS).run_validation(data)


def _number(most: int, help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        required=False, allow_null=True, min_value=1, max_value=most, help_text=help_text
    )


class CourtsEntrySerializer(serializers.Serializer[Any]):
    way = serializers.ChoiceField(CourtPlan.Way.choices, required=False, help_text="At first, `mixer`.")
    courts = CourtsField(required=False)
    team_size = _number(MAX_TEAM_SIZE, "At first the mode's, or else 2.")
    total = _number(MAX_TOTAL, "Games go to this many points in all, and one score gives the other.")
    rounds = _number(MAX_ROUNDS, "A mixer plans this many ahead.")
    teams = _number(MAX_TEAMS, "How many teams stay.")
    cup = _number(2**53, "The id of the cup whose games get the courts.")
    paused = serializers.BooleanField(required=False, source="is_paused", help_text="Free courts stay empty.")
    new_teams = serializers.BooleanField(default=False, help_text="Draw the teams that stay afresh.")
    version = version_field()


class NextRoundSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField(
        required=False,
        source="number",
        min_value=1,
        help_text="Its number. If it has begun, nothing changes.",
    )
    anyway = serializers.BooleanField(
        default=False, help_text="Start although some games have no result. They still take one."
    )


class SeenNightSerializer(serializers.Serializer[Any]):
    version = version_field()


class RestSerializer(serializers.Serializer[Any]):
    resting = serializers.BooleanField(default=True)
    player = serializers.CharField(required=False, help_text="Unless `On-Behalf-Of` names them.")


class TeamMoveSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()
    team = serializers.IntegerField(help_text="From 1.")


class CourtSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    lobby = serializers.IntegerField(
        source="shown.lobby.pk", allow_null=True, help_text="Null while it is free."
    )
    teams = serializers.SerializerMethodField()

    def get_teams(self, court: Court) -> list[list[str]]:
        return [team.players for team in court.shown.teams] if court.shown else []


class PlannedGameSerializer(serializers.Serializer[Any]):
    court = serializers.CharField()
    teams = serializers.ListField(child=texts())


class PlannedRoundSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    games = PlannedGameSerializer(many=True)
    bench = texts()


class StayingTeamSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    name = serializers.CharField()
    players = texts()
    court = serializers.CharField(help_text="Empty while it waits.")
    is_next = serializers.BooleanField()


class CourtsSerializer(serializers.Serializer[Any]):
    """Of a `CourtsView`."""

    way = serializers.CharField(source="plan.way")
    courts = texts(source="plan.courts")
    team_size = serializers.IntegerField(source="plan.team_size", allow_null=True)
    total = serializers.IntegerField(source="plan.total", allow_null=True)
    rounds = serializers.IntegerField(source="plan.rounds", allow_null=True)
    cup = serializers.IntegerField(source="plan.cup_id", allow_null=True)
    paused = serializers.BooleanField(source="plan.is_paused")
    up_to_date = serializers.SerializerMethodField(help_text="False until the courts have followed a change.")
    round = serializers.IntegerField(help_text="How many rounds have begun.")
    playing = CourtSerializer(many=True, source="courts")
    sitting_out = texts("Of this round.", source="bench")
    waiting = texts("For a court, the longest first.", source="line")
    resting = texts()
    upcoming = PlannedRoundSerializer(many=True, help_text="A mixer's rounds to come, as things stand.")
    teams = StayingTeamSerializer(many=True)

    def get_up_to_date(self, shown: CourtsView) -> bool:
        return not shown.is_behind


class CourtsViewSet(LeagueViewSet):
    serializer_class = CourtsSerializer
    roles = {"rest": Role.PLAYER}

    def get_queryset(self) -> QuerySet[Night]:
        return self.league.nights.all()

    @action(detail=True)
    def courts(self, request: Request, slug: str, pk: str) -> Response:
        """Who is on which court, and who is next."""
        plan_of(night := self.get_object())
        return self._answer(night)

    @extend_schema(request=CourtsEntrySerializer)
    @courts.mapping.patch
    def set_courts(self, request: Request, slug: str, pk: str) -> Response:
        """Give the night courts, or change them. Games that are on court go on."""
        entry = self.validated(CourtsEntrySerializer)
        if entry.get("cup"):
            entry["cup"] = self.league.cups.filter(pk=entry["cup"]).first()
            if entry["cup"] is None:
                raise Refusal("This league has no cup with that id.", code="unknown_cup", field="cup")
        night = plans.set_courts(self.get_object(), self.actor, **entry)
        fill_now(night)
        return self._answer(night)

    @courts.mapping.delete
    def drop_courts(self, request: Request, slug: str, pk: str) -> Response:
        """Go back to one game at a time."""
        plans.drop_courts(self.get_object(), self.actor)
        return Response(status=204)

    @extend_schema(request=NextRoundSerializer, responses={201: CourtsSerializer})
    @action(detail=True, methods=["post"], url_path="courts/round")
    def round(self, request: Request, slug: str, pk: str) -> Response:
        """Start the next round."""
        rounds.next_round(night := self.get_object(), self.actor, **self.validated(NextRoundSerializer))
        return self._answer(night, 201)

    @extend_schema(request=SeenNightSerializer)
    @action(detail=True, methods=["post"], url_path="courts/redraw")
    def redraw(self, request: Request, slug: str, pk: str) -> Response:
        """Draw the latest round again, if it has no result yet."""
        rounds.draw_again(night := self.get_object(), self.actor, **self.validated(SeenNightSerializer))
        return self._answer(night)

    @extend_schema(request=RestSerializer)
    @action(detail=True, methods=["post"], url_path="courts/rest")
    def rest(self, request: Request, slug: str, pk: str) -> Response:
        """Sit the next round out; or where there are no rounds, take a break or end it."""
        night, entry = self.get_object(), self.validated(RestSerializer)
        plans.set_resting(night, self.actor, self.player_named(entry.get("player")), entry["resting"])
        return self._answer(night)

    @extend_schema(request=TeamMoveSerializer)
    @action(detail=True, methods=["post"], url_path="courts/team")
    def team(self, request: Request, slug: str, pk: str) -> Response:
        """Move a player to another of the teams that stay."""
        night, entry = self.get_object(), self.validated(TeamMoveSerializer)
        plans.move_to_team(night, self.actor, find_player(self.league, entry["player"]), entry["team"])
        return self._answer(night)

    def _answer(self, night: Night, status: int = 200) -> Response:
        return Response(CourtsSerializer(CourtsView(night, self.actor)).data, status)
