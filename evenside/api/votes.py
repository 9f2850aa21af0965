from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.api.base import LeagueViewSet
from league.models import Role
from league.queries.players import find_player
from matchmaking.honours.votes import Ballot, vote_for_best
from matchmaking.models import Night


class BallotSerializer(serializers.Serializer[Ballot]):
    is_open = serializers.BooleanField()
    closes_at = serializers.DateTimeField()
    votes = serializers.SerializerMethodField(help_text="How many have voted.")
    winners = serializers.SerializerMethodField(help_text="Empty until the night is over.")

    def get_votes(self, ballot: Ballot) -> int:
        return len(ballot.choices)

    def get_winners(self, ballot: Ballot) -> list[str]:
        return list(ballot.winners.values())


class BestPlayerVoteSerializer(serializers.Serializer[Any]):
    choice = serializers.CharField(help_text="Someone else who played that night.")
    player = serializers.CharField(required=False, help_text="The voter, unless `On-Behalf-Of` names them.")


class BestPlayerViewSet(LeagueViewSet):
    serializer_class = BallotSerializer
    roles = {"vote": Role.PLAYER}

    def get_queryset(self) -> QuerySet[Night]:
        return self.league.nights.all()

    @action(detail=True, url_path="best-player")
    def ballot(self, request: Request, slug: str, pk: str) -> Response:
        """The vote for the night's best player. Nobody is told who chose whom."""
        return Response(BallotSerializer(Ballot(self.get_object())).data)

    @extend_schema(request=BestPlayerVoteSerializer)
    @ballot.mapping.post
    def vote(self, request: Request, slug: str, pk: str) -> Response:
        """Vote, in place of any earlier vote."""
        night, entry = self.get_object(), self.validated(BestPlayerVoteSerializer)
        choice = find_player(self.league, entry["choice"], field="choice")
        vote_for_best(night, self.player_named(entry.get("player")), choice)
        return Response(BallotSerializer(Ballot(night)).data)
