from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.fields import NumberField, mode_field, players_field
from evenside.api.queues.acting import ActingSerializer, PlayerBriefSerializer
from evenside.api.queues.ready_checks import ReadyCheckSerializer
from evenside.presenters.queues import why_dropped
from league.models import Player, Role
from league.queries.players import find_player, find_players
from matchmaking.algorithms.queues.rules import MAX_TEAM_SIZE, POLICIES, QueueRules
from matchmaking.lobbies.queries import lobby_to_report, reported
from matchmaking.models import Queue, Ticket
from matchmaking.queues import services as queues
from matchmaking.queues import tickets
from matchmaking.queues.passes import with_reasons
from matchmaking.queues.queries import standing_of, waiting_in, with_counts
from matchmaking.queues.substitutes import call_substitute

RULE_FIELDS: dict[type, Any] = {
    bool: serializers.BooleanField,
    int: serializers.IntegerField,
    float: NumberField,
}


class QueueSerializer(serializers.ModelSerializer[Queue]):
    mode = serializers.CharField(source="mode.slug", read_only=True)
    waiting = serializers.IntegerField(read_only=True, help_text="Players, with those in a ready check.")

    class Meta:
        model = Queue
        fields = ["id", "mode", "waiting", *Queue.CHOSEN_FIELDS]

    def get_fields(self) -> dict[str, Any]:
        own = super().get_fields()
        for rule in fields(QueueRules):
            options = {"source": f"rules.{rule.name}", "required": False, "help_text": rule.metadata["label"]}
            if rule.metadata["low"] is not None:
                options |= {"min_value": rule.metadata["low"], "max_value": rule.metadata["high"]}
            kind = RULE_FIELDS.get(type(rule.default))
            own[rule.name] = kind(**options) if kind else serializers.ChoiceField(list(POLICIES), **options)
        return own


class NewQueueSerializer(QueueSerializer):
    mode = mode_field()


class ReasonSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    message = serializers.CharField()


class TicketSerializer(serializers.Serializer[Any]):
    queue = serializers.IntegerField(source="ticket.queue_id")
    queue_name = serializers.CharField(source="ticket.queue.name")
    player = PlayerBriefSerializer(source="ticket.player")
    party = serializers.CharField(source="ticket.party", help_text="The same for those who joined together.")
    joined_at = serializers.DateTimeField(source="ticket.joined_at")
    expires_at = serializers.DateTimeField(source="ticket.expires_at")
    reason = ReasonSerializer(help_text="Why there is no game yet.")


class PlayerStandingSerializer(serializers.Serializer[Any]):
    player = PlayerBriefSerializer()
    tickets = TicketSerializer(many=True)
    ready_check = ReadyCheckSerializer(allow_null=True)
    lobby = serializers.IntegerField(allow_null=True, help_text="The lobby that they are playing in.")
    to_report = serializers.IntegerField(
        allow_null=True, help_text="Their latest lobby that has no game yet."
    )
    to_confirm = serializers.IntegerField(
        allow_null=True, help_text="Their latest lobby with an unsettled report."
    )
    dropped = ReasonSerializer(
        allow_null=True, help_text="Why they lost their place, for an hour afterwards."
    )


class JoinSerializer(ActingSerializer):
    party = players_field(MAX_TEAM_SIZE, required=False)


class SubstituteCallSerializer(ActingSerializer):
    """`player` is the one who leaves."""

    lobby = serializers.IntegerField(min_value=1, max_value=2**53)


class QueueViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, LeagueViewSet):
    """The queues of every mode, unless one is named."""

    serializer_class = QueueSerializer
    roles = dict.fromkeys(["join", "leave", "leave_all", "substitute"], Role.PLAYER)

    def get_queryset(self) -> QuerySet[Queue]:
        found = with_counts(self.league.queues.select_related("mode"))
        return found.filter(mode=self.named_mode) if self.action == "list" and self.named_mode else found

    @extend_schema(request=NewQueueSerializer, responses={201: QueueSerializer})
    def create(self, request: Request, slug: str) -> Response:
        values = _side_by_side(self.validated(NewQueueSerializer))
        return self._answer(queues.create_queue(self.mode, self.actor, **values), 201)

    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        """Closing a queue, or changing its team size or count, ends every ticket in it."""
        values = _side_by_side(self.validated(QueueSerializer, partial=True))
        return self._answer(queues.update_queue(self.get_object(), self.actor, **values))

    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Its lobbies and games stay."""
        queues.delete_queue(self.get_object(), self.actor)
        return Response(status=204)

    @extend_schema(responses=TicketSerializer(many=True))
    @action(detail=True)
    def tickets(self, request: Request, slug: str, pk: str) -> Response:
        """Who is waiting, longest first, and why."""
        page: Sequence[Ticket] = self.paginate_queryset(waiting_in(self.get_object())) or []
        shown = TicketSerializer(with_reasons(page), many=True, context=self.get_serializer_context())
        return self.get_paginated_response(shown.data)

    @extend_schema(request=JoinSerializer, responses=PlayerStandingSerializer)
    @action(detail=True, methods=["post"])
    def join(self, request: Request, slug: str, pk: str) -> Response:
        """Joining again keeps the place, and puts off its expiry."""
        entry = self.validated(JoinSerializer)
        player = self.player_named(entry.get("player"))
        party = find_players(self.league, entry.get("party", []), field="party")
        tickets.join(self.get_object(), self.actor, player, party)
        return self._standing(player)

    @extend_schema(request=ActingSerializer, responses=PlayerStandingSerializer)
    @action(detail=True, methods=["post"])
    def leave(self, request: Request, slug: str, pk: str) -> Response:
        """The rest of the player's party keep their place."""
        return self._leave(self.get_object())

    @extend_schema(
        operation_id="queues_leave_all", request=ActingSerializer, responses=PlayerStandingSerializer
    )
    @action(detail=False, methods=["post"], url_path="leave")
    def leave_all(self, request: Request, slug: str) -> Response:
        """Leave every queue."""
        return self._leave(None)

    @extend_schema(parameters=[ActingSerializer], responses=PlayerStandingSerializer)
    @action(detail=False)
    def standing(self, request: Request, slug: str) -> Response:
        """A player's tickets, ready check and lobby."""
        named = self.validated(ActingSerializer).get("player")
        return self._standing(find_player(self.league, named) if named else self.player_named(None))

    @extend_schema(request=SubstituteCallSerializer, responses=PlayerBriefSerializer)
    @action(detail=False, methods=["post"])
    def substitute(self, request: Request, slug: str) -> Response:
        """Give a player's seat to the longest waiting who joined that lobby's queue alone."""
        entry = self.validated(SubstituteCallSerializer)
        lobby = get_object_or_404(self.league.lobbies.all(), pk=entry["lobby"])
        joining = call_substitute(lobby, self.actor, self.player_named(entry.get("player")))
        return Response(PlayerBriefSerializer(joining, context=self.get_serializer_context()).data)

    def _leave(self, queue: Queue | None) -> Response:
        player = self.player_named(self.validated(ActingSerializer).get("player"))
        tickets.leave(player, self.actor, queue)
        return self._standing(player)

    def _answer(self, queue: Queue, status: int = 200) -> Response:
        return Response(QueueSerializer(self.get_queryset().get(pk=queue.pk)).data, status)

    def _standing(self, player: Player) -> Response:
        standing, to_report = standing_of(player), lobby_to_report(player)
        to_confirm, dropped = reported(player.league).filter(seats__player=player).first(), standing.dropped
        facts = {
            "player": player,
            "tickets": with_reasons(standing.tickets),
            "ready_check": standing.ready_check,
            "lobby": standing.lobby and standing.lobby.pk,
            "to_report": to_report and to_report.pk,
            "to_confirm": to_confirm and to_confirm.pk,
            "dropped": dropped and {"code": dropped.outcome, "message": why_dropped(dropped)},
        }
        return Response(PlayerStandingSerializer(facts, context=self.get_serializer_context()).data)


def _side_by_side(values: dict[str, Any]) -> dict[str, Any]:
    rules = values.pop("rules", {})
    return values | rules
