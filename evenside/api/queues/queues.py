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
from evenside.api.fields import NumberField, mode_field, players_field, texts
from evenside.api.queues.acting import ActingSerializer, PlayerBriefSerializer
from evenside.api.queues.ready_checks import ReadyCheckSerializer
from evenside.presenters.queues import why_dropped
from league.errors import Conflict
from league.models import Player, Role
from league.queries.players import find_player, find_players
from matchmaking.algorithms.queues.rules import MAX_TEAM_SIZE, POLICIES, QueueRules
from matchmaking.algorithms.wishes import MAX_ROLES
from matchmaking.contests.maps import MOST_MAPS
from matchmaking.lobbies.queries import live_seats, lobby_to_report, reported
from matchmaking.models import Queue, Ticket
from matchmaking.queues import services as queues
from matchmaking.queues import tickets
from matchmaking.queues.passes import with_reasons
from matchmaking.queues.queries import standing_of, waiting_in, with_counts
from matchmaking.queues.roles import roles_in, with_roles
from matchmaking.queues.short_handed import start_now
from matchmaking.queues.substitutes import call_substitute

RULE_FIELDS: dict[type, Any] = {
    bool: serializers.BooleanField,
    int: serializers.IntegerField,
    float: NumberField,
}


class QueueSerializer(serializers.ModelSerializer[Queue]):
    mode = serializers.CharField(source="mode.slug", read_only=True)
    waiting = serializers.IntegerField(read_only=True, help_text="Players, with those in a ready check.")

    maps = texts("The pool to choose from.", required=False, max_length=MOST_MAPS)
    server = serializers.CharField(
        required=False, allow_blank=True, help_text="For its lobbies' details. Only organizers are told it."
    )
    roles = serializers.SerializerMethodField(
        help_text="Those of the mode's standing wish, if its teams hold them."
    )
    lacking = serializers.SerializerMethodField(help_text="A sentence, while a game waits for some roles.")

    class Meta:
        model = Queue
        fields = ["id", "mode", "waiting", "roles", "lacking", *Queue.CHOSEN_FIELDS]

    def get_fields(self) -> dict[str, Any]:
        own = super().get_fields()
        for rule in fields(QueueRules):
            options = {"source": f"rules.{rule.name}", "required": False, "help_text": rule.metadata["label"]}
            if rule.metadata["low"] is not None:
                options |= {"min_value": rule.metadata["low"], "max_value": rule.metadata["high"]}
            kind = RULE_FIELDS.get(type(rule.default))
            own[rule.name] = kind(**options) if kind else serializers.ChoiceField(list(POLICIES), **options)
        return own

    def get_roles(self, queue: Queue) -> list[str]:
        return roles.names if (roles := roles_in(queue)) else []

    def get_lacking(self, queue: Queue) -> str:
        waiting = waiting_in(queue).values_list("player", flat=True)
        return roles.lacking(waiting) if (roles := roles_in(queue, waiting)) else ""

    def to_representation(self, queue: Queue) -> dict[str, Any]:
        return super().to_representation(queue) | (
            {} if self.context["view"].actor.is_organizer else {"server": ""}
        )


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
    keeps_place = serializers.BooleanField(source="ticket.keeps_place")
    rejoins = serializers.BooleanField(source="ticket.rejoins")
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
    roles = texts(
        "What the player will play, favourite first. `Fill` is any other. Left out, as last time.",
        required=False,
        max_length=MAX_ROLES + 1,
    )
    keeps_place = serializers.BooleanField(required=False, help_text="While playing in a smaller queue.")
    rejoins = serializers.BooleanField(
        required=False, help_text="Join again after each game. It can be changed during one."
    )


class SubstituteCallSerializer(ActingSerializer):
    """`player` is the one who leaves."""

    lobby = serializers.IntegerField(
        min_value=1, max_value=2**53, required=False, help_text="Left out, the one that they are playing in."
    )


class QueueViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, LeagueViewSet):
    """The queues of every mode, unless one is named."""

    serializer_class = QueueSerializer
    roles = dict.fromkeys(["join", "leave", "leave_all", "substitute"], Role.PLAYER)

    def get_queryset(self) -> QuerySet[Queue]:
        found = with_counts(with_roles(self.league.queues.all()))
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
        """Joining again keeps the place, puts off its expiry, and says that a broken party stays."""
        entry = self.validated(JoinSerializer)
        player = self.player_named(entry.pop("player", None))
        party = find_players(self.league, entry.pop("party", []), field="party")
        tickets.join(self.get_object(), self.actor, player, party, **entry)
        return self._standing(player)

    @extend_schema(request=None, responses={201: ReadyCheckSerializer})
    @action(detail=True, methods=["post"])
    def start(self, request: Request, slug: str, pk: str) -> Response:
        """Call those who wait, even if the teams are short or their roles do not fit."""
        self.refuse_unknown()
        check = start_now(self.get_object(), self.actor)
        return Response(ReadyCheckSerializer(check, context=self.get_serializer_context()).data, 201)

    @extend_schema(request=ActingSerializer, responses=PlayerStandingSerializer)
    @action(detail=True, methods=["post"])
    def leave(self, request: Request, slug: str, pk: str) -> Response:
        """The rest of the player's party keep their place, and are asked whether they stay."""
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
        leaving, lobbies = self.player_named(entry.get("player")), self.league.lobbies.all()
        if "lobby" in entry:
            lobby = get_object_or_404(lobbies, pk=entry["lobby"])
        elif seat := live_seats(self.league, [leaving.pk]).first():
            lobby = seat.lobby
        else:
            raise Conflict(f"{leaving.name} is in no game.", code="no_lobby")
        joining = call_substitute(lobby, self.actor, leaving)
        return Response(PlayerBriefSerializer(joining, context=self.get_serializer_context()).data)

    def _leave(self, queue: Queue | None) -> Response:
        player = self.player_named(self.validated(ActingSerializer).get("player"))
        tickets.leave(player, self.actor, queue)
        return self._standing(player)

    def _answer(self, queue: Queue, status: int = 200) -> Response:
        return Response(self.get_serializer(self.get_queryset().get(pk=queue.pk)).data, status)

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
