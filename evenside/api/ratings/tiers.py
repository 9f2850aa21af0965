from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.fields import NumberField, mode_field
from ratings.queries.ladders import official_ladder
from ratings.queries.tiers import margin_of, tiers_in
from ratings.services.tiers import MOST_TIERS, set_tiers


class TierSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    floor = NumberField(
        allow_null=True, default=None, help_text="The rating that reaches it. The lowest needs none."
    )
    players = serializers.IntegerField(read_only=True, help_text="How many are in it.")


class TiersEntrySerializer(serializers.Serializer[Any]):
    tiers = serializers.ListField(child=TierSerializer(), max_length=MOST_TIERS)
    mode = mode_field()


@extend_schema_serializer(many=False)
class TiersSerializer(serializers.Serializer[Any]):
    tiers = TierSerializer(many=True, help_text="Highest first.")
    margin = NumberField(help_text="A tier is lost only this far below its floor.")


class TierViewSet(LeagueViewSet):
    serializer_class = TiersSerializer
    pagination_class = None

    @extend_schema(operation_id="tiers_retrieve")
    def list(self, request: Request, slug: str) -> Response:
        """A player's own is in the leaderboard."""
        facts = {"tiers": tiers_in(self.mode), "margin": margin_of(official_ladder(self.mode))}
        return Response(TiersSerializer(facts).data)

    @extend_schema(request=TiersEntrySerializer)
    def update(self, request: Request, slug: str) -> Response:
        """Replace them all. One that keeps its name or its floor keeps its role in Discord."""
        tiers = self.validated(TiersEntrySerializer)["tiers"]
        set_tiers(self.mode, self.actor, [(tier["name"], tier["floor"]) for tier in tiers])
        return self.list(request, slug)
