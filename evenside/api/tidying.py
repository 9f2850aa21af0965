from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import OrganizerViewSet
from evenside.api.describing import describe
from evenside.api.players import PlayerSerializer
from evenside.tidying import aliases, anonymising, merging
from evenside.tidying.mentions import Mention
from league.models import Player
from league.queries.players import find_player


class AliasSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()


class MergeSerializer(serializers.Serializer[Any]):
    into = serializers.CharField(help_text="The player who stays: a name, an alias or `id:12`.")


MentionSerializer = describe(
    Mention,
    "Mention",
    is_sure="`anonymise/` replaces the sure ones and leaves the others, unless told otherwise.",
)


class AnonymisingSerializer(serializers.Serializer[Any]):
    replace = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="The ids of doubtful mentions that are them."
    )
    keep = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="The ids of sure mentions that are not."
    )


class TidyingViewSet(OrganizerViewSet):
    serializer_class = PlayerSerializer

    def get_queryset(self) -> QuerySet[Player]:
        return self.league.players.all()

    @extend_schema(request=AliasSerializer)
    @action(detail=True, methods=["post"], url_path="add-alias")
    def add_alias(self, request: Request, slug: str, pk: str) -> Response:
        alias = aliases.add_alias(self.get_object(), self.actor, **self.validated(AliasSerializer))
        return Response(self.get_serializer(alias.player).data)

    @extend_schema(request=AliasSerializer)
    @action(detail=True, methods=["post"], url_path="remove-alias")
    def remove_alias(self, request: Request, slug: str, pk: str) -> Response:
        player = self.get_object()
        aliases.remove_alias(player, self.actor, **self.validated(AliasSerializer))
        return Response(self.get_serializer(player).data)

    @extend_schema(request=MergeSerializer)
    @action(detail=True, methods=["post"])
    def merge(self, request: Request, slug: str, pk: str) -> Response:
        """Give this player's games to another, for good. Refused if the two ever met."""
        kept = find_player(self.league, self.validated(MergeSerializer)["into"], field="into")
        return Response(self.get_serializer(merging.merge_players(self.get_object(), kept, self.actor)).data)

    @extend_schema(responses=MentionSerializer(many=True))
    @action(detail=True)
    def mentions(self, request: Request, slug: str, pk: str) -> Response:
        """What may name them in notes, maps and other typed text. Look through it before `anonymise/`."""
        page = self.paginate_queryset(anonymising.mentions_of(self.get_object()))
        return self.get_paginated_response(MentionSerializer(page, many=True).data)

    @extend_schema(request=AnonymisingSerializer)
    @action(detail=True, methods=["post"])
    def anonymise(self, request: Request, slug: str, pk: str) -> Response:
        """Forget their names and ids, for good. Typed text changes where it is surely them, or as chosen."""
        chosen = self.validated(AnonymisingSerializer)
        player = anonymising.anonymise_player(self.get_object(), self.actor, **chosen)
        return Response(self.get_serializer(player).data)
