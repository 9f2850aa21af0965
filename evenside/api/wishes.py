from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from evenside.api.fields import NumberField, mode_field, players_field
from league.models import Role
from league.queries.players import find_players
from matchmaking.algorithms.wishes import MAX_ROLES
from matchmaking.models import MatchingRules, RoleChoice, Wish
from matchmaking.nights.queries import live_night
from matchmaking.wishes import services as wishes
from matchmaking.wishes.queries import rules_of, wishes_in_force


class WishSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    kind = serializers.CharField()
    players = serializers.StringRelatedField[Any](many=True)
    must = serializers.BooleanField()
    night = serializers.IntegerField(
        source="night_id", allow_null=True, help_text="Null for a standing wish."
    )
    team = serializers.IntegerField(allow_null=True)
    quotas = serializers.SerializerMethodField()
    anyone_fills = serializers.BooleanField()

    def get_quotas(self, wish: Wish) -> dict[str, int]:
        return dict(wish.quotas)


class WishEntrySerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(Wish.Kind.choices)
    players = players_field(default=list)
    must = serializers.BooleanField(default=False)
    tonight = serializers.BooleanField(default=False, help_text="For tonight's gathering only.")
    team = serializers.IntegerField(required=False, help_text="For a pin, from 1.")
    quotas = serializers.DictField(
        child=serializers.IntegerField(),
        required=False,
        help_text="For roles: how many of each a team needs.",
    )
    anyone_fills = serializers.BooleanField(
        default=False, help_text="For roles: players who have named none of them will play any."
    )
    mode = mode_field()


class WishChangeSerializer(serializers.Serializer[Any]):
    must = serializers.BooleanField()


class WishViewSet(mixins.ListModelMixin, LeagueViewSet):
    """The standing wishes and tonight's. Keep-apart ones are for organizers only."""

    serializer_class = WishSerializer

    def get_queryset(self) -> QuerySet[Wish]:
        if self.action != "list":
            return self.league.wishes.all()
        return wishes_in_force(self.mode, live_night(self.mode), organizer=self.actor.is_organizer)

    @extend_schema(request=WishEntrySerializer, responses={201: WishSerializer})
    def create(self, request: Request, slug: str) -> Response:
        """Add a wish. It replaces one of the same kind, players and span."""
        entry = self.validated(WishEntrySerializer)
        entry["players"] = find_players(self.league, entry["players"])
        return Response(WishSerializer(wishes.add_wish(self.mode, self.actor, **entry)).data, 201)

    @extend_schema(request=WishChangeSerializer)
    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        """Make it a must or a preference."""
        wish = wishes.set_must(self.get_object(), self.actor, self.validated(WishChangeSerializer)["must"])
        return Response(WishSerializer(wish).data)

    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Drop the wish."""
        wishes.drop_wish(self.get_object(), self.actor)
        return Response(status=204)


class RoleChoiceSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()
    roles = serializers.ListField(
        child=serializers.CharField(), max_length=MAX_ROLES, help_text="Favourite first."
    )
    flexible = serializers.BooleanField(default=False, help_text="Whether any other role will do too.")


class RoleChoiceViewSet(mixins.ListModelMixin, LeagueViewSet):
    """The roles that players will play in a mode."""

    serializer_class = RoleChoiceSerializer
    roles = {"create": Role.PLAYER}

    def get_queryset(self) -> QuerySet[RoleChoice]:
        return self.mode.role_choices.select_related("player")

    def create(self, request: Request, slug: str) -> Response:
        """Set a player's roles: as an organizer, or on their behalf."""
        entry = self.validated(RoleChoiceSerializer)
        player = self.player_named(entry.pop("player"))
        choice = wishes.choose_roles(self.mode, self.actor, player, **entry)
        return Response(RoleChoiceSerializer(choice).data, 201)


class MatchingRulesSerializer(serializers.Serializer[Any]):
    tolerance = NumberField(help_text="Points of win chance that wishes and variety may cost.")
    objective = serializers.RegexField(f"^({'|'.join(MatchingRules.Objective.values)})$")
    ease_newcomers = serializers.BooleanField()


class MatchingViewSet(LeagueViewSet):
    serializer_class = MatchingRulesSerializer

    @action(detail=False)
    def rules(self, request: Request, slug: str) -> Response:
        """How the mode's teams are made."""
        return Response(MatchingRulesSerializer(rules_of(self.mode)).data)

    @rules.mapping.patch
    def change_rules(self, request: Request, slug: str) -> Response:
        changes = self.validated(MatchingRulesSerializer, partial=True)
        return Response(MatchingRulesSerializer(wishes.set_rules(self.mode, self.actor, **changes)).data)
