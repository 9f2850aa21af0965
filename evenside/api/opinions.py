"""Opinions go in, and never come out: any key could ask on anyone's behalf."""

from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.fields import mode_field, players_field
from league.errors import Refusal
from league.models import Role
from league.queries.players import find_players
from ratings.queries.opinions import progress_of
from ratings.services.opinions import MAX_PLACED, check_count, clear_opinions, give_opinion, withdraw_opinion


class OpinionSerializer(serializers.Serializer[Any]):
    """Either `order` or `tiers`, strongest first. The caller's own name is left out."""

    order = players_field(MAX_PLACED, required=False)
    tiers = serializers.ListField(
        child=players_field(MAX_PLACED),
        max_length=MAX_PLACED,
        required=False,
        help_text="Groups of players who are about equal.",
    )
    at_once = serializers.BooleanField(
        required=False,
        allow_null=True,
        help_text="An organizer's may count at once, and can then be read off the ratings. Left out, it does "
        "so unless `On-Behalf-Of` names a player.",
    )
    mode = mode_field()


@extend_schema_serializer(many=False)
class OpinionCountsSerializer(serializers.Serializer[Any]):
    given = serializers.IntegerField(help_text="How many people have given an opinion.")
    waiting = serializers.IntegerField(help_text="How many are new or changed, and not yet counted.")
    needed = serializers.IntegerField(help_text="How many more make the next batch.")
    placed = serializers.IntegerField(help_text="On how many players the ratings use a consensus now.")


class OpinionViewSet(LeagueViewSet):
    serializer_class = OpinionCountsSerializer
    pagination_class = None
    roles = {"create": Role.PLAYER, "withdraw": Role.PLAYER}

    def list(self, request: Request, slug: str) -> Response:
        """How many opinions a mode has. No route gives what they say."""
        return Response(asdict(progress_of(self.mode)))

    @extend_schema(request=OpinionSerializer, responses={201: OpinionCountsSerializer})
    def create(self, request: Request, slug: str) -> Response:
        """Sort some or all players by strength, in place of the caller's earlier opinion."""
        entry = self.validated(OpinionSerializer)
        if ("order" in entry) == ("tiers" in entry):
            raise Refusal("Give either `order` or `tiers`.", code="bad_opinion", field="order")
        field = "tiers" if "tiers" in entry else "order"
        named = entry["tiers"] if "tiers" in entry else [[name] for name in entry["order"]]
        check_count(sum(map(len, named)))
        found = iter(find_players(self.league, [name for tier in named for name in tier], field=field))
        at_once = entry.get("at_once")
        if at_once is None:
            at_once = self.actor.is_organizer and self.actor.player is None
        give_opinion(self.mode, self.actor, [[next(found) for _ in tier] for tier in named], at_once=at_once)
        return Response(asdict(progress_of(self.mode)), 201)

    @extend_schema(request=None)
    @action(detail=False, methods=["post"])
    def withdraw(self, request: Request, slug: str) -> Response:
        """Take back the caller's opinion."""
        self.refuse_unknown()
        withdraw_opinion(self.mode, self.actor)
        return self.list(request, slug)

    @extend_schema(request=None)
    @action(detail=False, methods=["post"])
    def clear(self, request: Request, slug: str) -> Response:
        """Delete everyone's, and stop counting them. Earlier forecasts stay as they were."""
        self.refuse_unknown()
        clear_opinions(self.mode, self.actor)
        return self.list(request, slug)
