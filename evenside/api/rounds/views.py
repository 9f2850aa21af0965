from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import exceptions, mixins
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet, OrganizerViewSet
from evenside.api.rounds.serializers import (
    RoundComparisonSerializer,
    RoundJobSerializer,
    RoundLobbyNumberSerializer,
    RoundMethodSerializer,
    RoundOrderSerializer,
    RoundPublicationSerializer,
    RoundSerializer,
    RoundSummarySerializer,
    RoundSwapSerializer,
)
from league.models import Job, Role
from league.queries.players import find_players
from league.services.players import with_guests
from matchmaking.models import Round
from matchmaking.rounds import editing as drafts
from matchmaking.rounds.comparisons import comparison_of
from matchmaking.rounds.ordering import MAKING, find_leading, order_round
from matchmaking.rounds.publishing import cancel_round, publish_round
from matchmaking.rounds.shown import ShownRound, listed_rounds, visible_rounds


class RoundJobViewSet(mixins.RetrieveModelMixin, OrganizerViewSet):
    """How far the making of a round has come. A job that failed has left no round."""

    serializer_class = RoundJobSerializer

    def get_queryset(self) -> QuerySet[Job]:
        return self.league.jobs.filter(kind=MAKING).defer("params")


@extend_schema_view(list=extend_schema(description="Newest first. Only organizers see drafts."))
class RoundViewSet(mixins.ListModelMixin, LeagueViewSet):
    serializer_class = RoundSummarySerializer
    roles = {"comparison": Role.ORGANIZER}

    def get_queryset(self) -> QuerySet[Round]:
        is_organizer = self.actor.is_organizer
        if self.action == "list":
            return listed_rounds(self.mode.rounds.all(), drafts=is_organizer)
        return visible_rounds(self.league.rounds.all(), drafts=is_organizer)

    @extend_schema(request=RoundOrderSerializer, responses={202: RoundJobSerializer})
    def create(self, request: Request, slug: str) -> Response:
        """Start dividing a pool into lobbies. The job ends in a draft."""
        order = self.validated(RoundOrderSerializer)
        names, create, leading = order.pop("players"), order.pop("create_players"), order.pop("leading", None)
        with with_guests(self.league, self.actor, names, create=create) as players:
            led = leading and find_leading(self.league, **leading)
            job = order_round(self.mode, self.actor, players, leading=led, **order)
        job.refresh_from_db()
        return Response(RoundJobSerializer(job).data, 202)

    @extend_schema(responses=RoundSerializer)
    def retrieve(self, request: Request, slug: str, pk: str) -> Response:
        """Every lobby with its SBGF and odds. Record a result at `lobbies/{id}/result/`."""
        return self.answer_later(self.get_object().pk)

    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Discard a draft. Of a published round, cancel the lobbies that have no result."""
        cancel_round(self.get_object(), self.actor)
        return Response(status=204)

    @extend_schema(request=RoundSwapSerializer, responses=RoundSerializer)
    @action(detail=True, methods=["post"])
    def swap(self, request: Request, slug: str, pk: str) -> Response:
        """In a draft, two players take each other's places, in any lobby or on the bench."""
        round = self.get_object()
        one, other = find_players(self.league, self.validated(RoundSwapSerializer)["players"])
        drafts.swap_players(round, self.actor, one, other)
        return self.answer_later(round.pk)

    @extend_schema(request=RoundLobbyNumberSerializer, responses=RoundSerializer)
    @action(detail=True, methods=["post"])
    def even(self, request: Request, slug: str, pk: str) -> Response:
        """In a draft, split one lobby again for the most even odds rather than the least SBGF."""
        round = self.get_object()
        drafts.even_the_odds(round, self.actor, self.validated(RoundLobbyNumberSerializer)["lobby"])
        return self.answer_later(round.pk)

    @extend_schema(responses=RoundComparisonSerializer)
    @action(detail=True)
    def comparison(self, request: Request, slug: str, pk: str) -> Response:
        """Every method's figures on this pool."""
        if job := comparison_of(self.get_object()):
            return Response(RoundComparisonSerializer(job).data)
        raise exceptions.NotFound("Nobody has asked for a comparison yet: POST here to start one.")

    @extend_schema(request=None, responses={202: RoundComparisonSerializer})
    @comparison.mapping.post
    def compare(self, request: Request, slug: str, pk: str) -> Response:
        """Start drawing a draft's pool by every method."""
        self.refuse_unknown()
        job = drafts.request_comparison(self.get_object(), self.actor)
        job.refresh_from_db()
        return Response(RoundComparisonSerializer(job).data, 202)

    @extend_schema(request=RoundMethodSerializer, responses=RoundSerializer)
    @action(detail=True, methods=["post"])
    def method(self, request: Request, slug: str, pk: str) -> Response:
        """Replace a draft's lobbies with those of a method in its comparison."""
        round = self.get_object()
        drafts.use_method(round, self.actor, **self.validated(RoundMethodSerializer))
        return self.answer_later(round.pk)

    @extend_schema(request=RoundPublicationSerializer, responses=RoundSerializer)
    @action(detail=True, methods=["post"])
    def publish(self, request: Request, slug: str, pk: str) -> Response:
        """Open every lobby of a draft, or none."""
        round = self.get_object()
        publish_round(round, self.actor, **self.validated(RoundPublicationSerializer))
        return self.answer_later(round.pk)

    def shown(self, pk: int) -> Any:
        return RoundSerializer(ShownRound(get_object_or_404(self.league.rounds.all(), pk=pk))).data
