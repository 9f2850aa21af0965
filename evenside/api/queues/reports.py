from functools import partial
from typing import Any

import django_filters
from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.fields import NumberField, mode_field, version_field
from evenside.api.games import TeamEntrySerializer, stats_field, team_results
from evenside.api.lobby_fields import GivenResultSerializer, teams_sets_field, with_stats_by_id
from evenside.api.queues.acting import ActingSerializer, PlayerBriefSerializer
from evenside.presenters.reports import ReportView
from league.models import Role
from league.queries.players import find_player
from league.results import MAX_TEAMS, GameResult
from matchmaking.lobbies import own_games, reports
from matchmaking.lobbies.counts import Counts
from matchmaking.lobbies.outcomes import Outcome
from matchmaking.lobbies.queries import for_organizers, report_rules, reported, to_answer
from matchmaking.lobbies.twins import AlreadyRecorded
from matchmaking.models import Report, ReportRules, Seat, Vote


def _by_name(report: Report, counts: Counts) -> dict[str, dict[str, float]]:
    seats = report.lobby.seats.all()
    return {seat.player.name: counts[seat.player_id] for seat in seats if seat.player_id in counts}


class ClaimSerializer(serializers.Serializer[Any]):
    """In the order of the lobby's teams. No ranks means that the game was not played."""

    ranks = serializers.ListField(child=serializers.IntegerField())
    scores = serializers.ListField(child=NumberField())
    sets = teams_sets_field()
    stats = stats_field()


class VoteSerializer(serializers.Serializer[Any]):
    player = PlayerBriefSerializer()
    agrees = serializers.BooleanField()
    claim = serializers.SerializerMethodField(help_text="What they say happened instead.")
    reason = serializers.CharField()

    @extend_schema_field(ClaimSerializer(allow_null=True))
    def get_claim(self, vote: Vote) -> dict[str, Any] | None:
        if not vote.claim:
            return None
        claim = Outcome.claimed(vote.claim)
        return ClaimSerializer(claim.as_arguments | {"stats": _by_name(vote.report, claim.stats)}).data


class ResultReportSerializer(ClaimSerializer):
    """A report has the id of its lobby."""

    lobby = serializers.IntegerField(source="lobby_id")
    status = serializers.CharField(
        help_text="`pending` waits for players, `disputed` and `referred` for an organizer. "
        "`overruled` is final, and so is `confirmed` once `disputable_until` is null or past."
    )
    summary = serializers.SerializerMethodField(help_text="Such as “Blue won 10–7”.")
    reporter = PlayerBriefSerializer(allow_null=True)
    stopped_scores = serializers.SerializerMethodField(
        help_text="The scores at which a game server stopped it with no winner. Otherwise empty."
    )
    stats = serializers.SerializerMethodField()  # type: ignore[assignment]
    votes = VoteSerializer(many=True)
    version = serializers.IntegerField(help_text="Rises when the reporter corrects it.")
    deadline = serializers.DateTimeField()
    disputable_until = serializers.DateTimeField(
        allow_null=True, help_text="It counts, but until then a player who has not agreed can dispute it."
    )
    from_tablet = serializers.BooleanField()
    game = serializers.IntegerField(source="lobby.game_id", allow_null=True)

    def get_stopped_scores(self, report: Report) -> list[float]:
        return [team["score"] for team in report.stopped or ()]

    @extend_schema_field(stats_field())
    def get_stats(self, report: Report) -> dict[str, Any]:
        return stats_field().to_representation(_by_name(report, Outcome.reported(report).stats))

    def get_summary(self, report: Report) -> str:
        return ReportView(report).summary


class OutcomeSerializer(GivenResultSerializer):
    played = serializers.BooleanField(default=True, help_text="False has the lobby cancelled.")


class SeenSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(required=False, help_text="Refuse if it has been corrected since.")


class NewReportSerializer(OutcomeSerializer, ActingSerializer):
    """A `lobby` with its result in the order of its teams; or else `teams`, with their result."""

    lobby = serializers.IntegerField(min_value=1, max_value=2**53, required=False)
    lobby_version = version_field()
    teams = serializers.ListField(child=TeamEntrySerializer(), max_length=MAX_TEAMS, required=False)
    mode = mode_field()
    another_game = serializers.BooleanField(
        required=False,
        help_text="With `teams`: it is not the same game that somebody else has just recorded.",
    )

    together = serializers.BooleanField(
        required=False, help_text="With one team in `teams`: all won (rank 1) or lost (rank 2) together."
    )

    def validate(self, entry: dict[str, Any]) -> dict[str, Any]:
        if "teams" not in entry and "lobby" not in entry:
            raise serializers.ValidationError({"lobby": "Give a lobby, or else teams."}, "required")
        others = (
            {"lobby", "ranks", "scores", "sets", "stats", "seen"}
            if "teams" in entry
            else {"another_game", "together"}
        )
        if entry.keys() & others or ("teams" in entry and not entry["played"]):
            message = "Give either a lobby and its result, or teams that each have their rank or score."
            raise serializers.ValidationError({"teams": message})
        if entry.get("together") and len(entry["teams"]) != 1:
            raise serializers.ValidationError({"together": "Those who win or lose together are one team."})
        return entry


class ConfirmationSerializer(SeenSerializer, ActingSerializer):
    pass


class DisputeSerializer(SeenSerializer, ActingSerializer):
    reason = serializers.CharField(default="", allow_blank=True)


class ResolutionSerializer(OutcomeSerializer, SeenSerializer):
    """With no ranks, scores or sets, the report stands."""


class ReportRulesSerializer(serializers.ModelSerializer[ReportRules]):
    class Meta:
        model = ReportRules
        fields = ReportRules.CHOSEN_FIELDS


class ReportFilter(django_filters.FilterSet):
    waiting_for = django_filters.ChoiceFilter(
        choices=[("players", "players"), ("organizer", "organizer")], method="waiting"
    )
    unanswered_by = django_filters.CharFilter(
        method="unanswered", help_text="A player: those that they can still confirm or dispute."
    )

    def unanswered(self, queryset: QuerySet[Report], name: str, value: str) -> QuerySet[Report]:
        return queryset.filter(lobby__in=to_answer(find_player(self.request.auth.league, value, field=name)))

    def waiting(self, queryset: QuerySet[Report], name: str, value: str) -> QuerySet[Report]:
        league = self.request.auth.league
        pending = reported(league).filter(report__status=Report.Status.PENDING)
        return queryset.filter(lobby__in=pending if value == "players" else for_organizers(league))


class ReportViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, LeagueViewSet):
    """Results that players have reported, newest first, in every mode unless one is named."""

    queryset = Report.objects.none()
    serializer_class = ResultReportSerializer
    filterset_class = ReportFilter
    roles = dict.fromkeys(["create", "confirm", "dispute", "withdraw"], Role.PLAYER)

    def get_queryset(self) -> QuerySet[Report]:
        found = (
            Report.objects.filter(lobby__league=self.league)
            .select_related("lobby__mode", "reporter")
            .prefetch_related(Prefetch("lobby__seats", Seat.objects.select_related("player")))
            .prefetch_related(Prefetch("votes", Vote.objects.select_related("player")))
        )
        return (
            found.filter(lobby__mode=self.named_mode) if self.action == "list" and self.named_mode else found
        )

    @extend_schema(request=NewReportSerializer, responses={201: ResultReportSerializer})
    def create(self, request: Request, slug: str) -> Response:
        """Report as one of its players. After the first, the same result confirms and another disputes."""
        entry = self.validated(NewReportSerializer)
        if "teams" in entry:
            return self._answer(self._own_game(entry), 201)
        lobby = get_object_or_404(self.league.lobbies.all(), pk=entry.pop("lobby"))
        player = self.player_named(entry.pop("player", None))
        return self._answer(
            reports.report(lobby, self.actor, player, **with_stats_by_id(self.league, entry)), 201
        )

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, slug: str, pk: str) -> Response:
        """Take back one's own game, before anybody has agreed to it."""
        self.refuse_unknown()
        own_games.take_back((report := self.get_object()).lobby, self.actor)
        return self._answer(report)

    @extend_schema(request=ConfirmationSerializer)
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, slug: str, pk: str) -> Response:
        """Agree as a player of the lobby."""
        entry = self.validated(ConfirmationSerializer)
        player = self.player_named(entry.pop("player", None))
        return self._answer(reports.confirm(self.get_object().lobby, self.actor, player, **entry))

    @extend_schema(request=DisputeSerializer)
    @action(detail=True, methods=["post"])
    def dispute(self, request: Request, slug: str, pk: str) -> Response:
        """Send the report to the organizers."""
        entry = self.validated(DisputeSerializer)
        player = self.player_named(entry.pop("player", None))
        return self._answer(reports.dispute(self.get_object().lobby, self.actor, player, **entry))

    @extend_schema(request=ResolutionSerializer)
    @action(detail=True, methods=["post"])
    def resolve(self, request: Request, slug: str, pk: str) -> Response:
        """Settle it as an organizer."""
        entry = with_stats_by_id(self.league, self.validated(ResolutionSerializer))
        return self._answer(reports.resolve(self.get_object().lobby, self.actor, **entry))

    @extend_schema(responses=ReportRulesSerializer)
    @action(detail=False)
    def rules(self, request: Request, slug: str) -> Response:
        """Who confirms a mode's reports."""
        return Response(ReportRulesSerializer(report_rules(self.mode)).data)

    @extend_schema(request=ReportRulesSerializer, responses=ReportRulesSerializer)
    @rules.mapping.patch
    def change_rules(self, request: Request, slug: str) -> Response:
        changes = self.validated(ReportRulesSerializer, partial=True)
        return Response(
            ReportRulesSerializer(reports.set_report_rules(self.mode, self.actor, **changes)).data
        )

    def _own_game(self, entry: dict[str, Any]) -> Report:
        player, teams = self.player_named(entry.get("player")), team_results(entry["teams"])
        result = GameResult(teams, rated=not entry.get("together"))
        record = partial(own_games.report_own_game, self.mode, self.actor, player, result)
        try:
            return record(is_another=entry.get("another_game", False)).report
        except AlreadyRecorded as doubt:
            waiting = doubt.twin.lobby and doubt.twin.lobby.waiting_report
            # A bot cannot be asked, so it is refused only for what is likely to be the same game.
            if doubt.twin.mode != self.mode or not (waiting or doubt.agrees):
                return record(is_another=True).report
            if not (waiting and doubt.agrees):
                raise
            return reports.report(waiting.lobby, self.actor, player, **doubt.outcome.as_arguments)

    def _answer(self, report: Report, status: int = 200) -> Response:
        return Response(self.get_serializer(self.get_queryset().get(pk=report.pk)).data, status)
