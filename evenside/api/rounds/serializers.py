from typing import Any

from rest_framework import serializers

from evenside.api.fields import NumberField, create_players_field, mode_field, players_field
from evenside.api.lobby_fields import public_status
from league.models import Job
from matchmaking.algorithms.association import Weights
from matchmaking.algorithms.rounds.order import LEADER_METHODS, POOL_METHODS
from matchmaking.rounds.ordering import MAX_LOBBIES, MAX_POOL, MAX_SEED
from matchmaking.rounds.shown import ShownLobby

METHODS_HELP = f"{', '.join(POOL_METHODS)}; or, with leaders, {', '.join(LEADER_METHODS)}."


class AssociationWeightsSerializer(serializers.Serializer[Any]):
    """Only the proportions matter."""

    rating = NumberField(default=Weights.rating)
    games_together = NumberField(default=Weights.games_together)
    preference = NumberField(default=Weights.preference)


class LeadingSerializer(serializers.Serializer[Any]):
    """Forms the groups around leaders, who are among the players."""

    leaders = players_field(MAX_POOL)
    split = serializers.BooleanField(default=False, help_text="Each group is a lobby to split, not a team.")
    even = serializers.BooleanField(
        required=False,
        allow_null=True,
        help_text="Opposing teams trade members until their game is even. Left out, they do unless "
        "`weights`, `preferences` or `matrix` says who belongs where.",
    )
    weights = AssociationWeightsSerializer(required=False)
    preferences = serializers.DictField(
        child=players_field(MAX_POOL), required=False, help_text="Each member's leaders, favourite first."
    )
    matrix = serializers.ListField(
        child=serializers.ListField(child=NumberField(), max_length=MAX_POOL),
        max_length=MAX_POOL,
        required=False,
        help_text="Replaces the weights. A row for each leader, with a number for each of the other players "
        "in the order of `players`. Lower is closer.",
    )

    def validate_weights(self, weights: dict[str, float]) -> Weights:
        return Weights(**weights)


class RoundOrderSerializer(serializers.Serializer[Any]):
    players = players_field(MAX_POOL)
    method = serializers.CharField(required=False, help_text=f"{METHODS_HELP} Left out, the first.")
    team_size = serializers.IntegerField(
        required=False,
        help_text="Left out, the mode's or else 5; with leaders, as large as the headcount allows.",
    )
    seed = serializers.IntegerField(
        required=False, min_value=0, max_value=MAX_SEED, help_text="Left out, drawn by lot."
    )
    by_rating = serializers.BooleanField(
        required=False,
        allow_null=True,
        help_text="True matches on the official rating, and false on SBIPR where the mode has it. Left out, "
        "SBIPR is for the clustering methods, `graded` and `mix_styles`.",
    )
    graded = serializers.BooleanField(default=False, help_text="Players meet only their own grade.")
    mix_styles = serializers.BooleanField(default=False, help_text="`fair` varies each lobby's profiles.")
    leading = LeadingSerializer(required=False)
    mode = mode_field()
    create_players = create_players_field()


class RoundSwapSerializer(serializers.Serializer[Any]):
    players = players_field(2, min_length=2)


class RoundLobbyNumberSerializer(serializers.Serializer[Any]):
    lobby = serializers.IntegerField(min_value=1, max_value=MAX_LOBBIES, help_text="Its number in the round.")


class RoundMethodSerializer(serializers.Serializer[Any]):
    method = serializers.CharField(help_text=METHODS_HELP)


class RoundPublicationSerializer(serializers.Serializer[Any]):
    accept_breaches = serializers.BooleanField(default=False, help_text="Publish even if a must is broken.")


class RoundWorkSerializer(serializers.Serializer[Any]):
    status = serializers.CharField(help_text="waiting, done or failed.")
    progress = serializers.FloatField(help_text="From 0 to 1.")
    error = serializers.CharField(help_text="Why it failed, or empty.")


class RoundJobSerializer(RoundWorkSerializer):
    id = serializers.IntegerField(help_text="Ask `rounds/jobs/{id}/` until it is no longer waiting.")
    round = serializers.SerializerMethodField(help_text="The draft's id, once it is done.")

    def get_round(self, job: Job) -> int | None:
        return job.result["round"] if job.result else None


class RoundFiguresSerializer(serializers.Serializer[Any]):
    """On the scale of the round's `basis`."""

    sbgmf = serializers.FloatField(help_text="The largest SBGF.")
    mean = serializers.FloatField(help_text="Of the lobbies' SBGF.")
    variance = serializers.FloatField(help_text="Of the lobbies' SBGF.")
    spread = serializers.FloatField(help_text="The mean of the lobbies' spreads.")


class MethodFiguresSerializer(RoundFiguresSerializer):
    worst_odds = serializers.FloatField(help_text="The highest chance that any team has.")
    musts_broken = serializers.IntegerField()
    preferences_broken = serializers.IntegerField()
    mean_degree = serializers.FloatField(allow_null=True, help_text="From members to their leaders.")


class MethodOutcomeSerializer(serializers.Serializer[Any]):
    method = serializers.CharField()
    figures = MethodFiguresSerializer(allow_null=True)
    refusal = serializers.CharField(allow_null=True)


class RoundComparisonSerializer(RoundWorkSerializer):
    methods = MethodOutcomeSerializer(many=True, source="result", allow_null=True)


class RoundSeatSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    skill = serializers.FloatField(allow_null=True, help_text="Null for a substitute from outside the pool.")
    role = serializers.CharField()
    leads = serializers.BooleanField()


class RoundTeamSerializer(serializers.Serializer[Any]):
    players = serializers.ListField(child=serializers.CharField(), source="names")
    seats = RoundSeatSerializer(many=True)
    win_probability = serializers.FloatField(source="chance")


class RoundLobbySerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    id = serializers.IntegerField(
        source="lobby.pk", allow_null=True, help_text="For the `lobbies/` routes. Null in a draft."
    )
    status = serializers.SerializerMethodField(help_text="draft, open, played or cancelled.")
    game = serializers.IntegerField(source="lobby.game_id", allow_null=True)
    teams = RoundTeamSerializer(many=True)
    sbgf = serializers.FloatField(
        source="figures.sbgf", allow_null=True, help_text="The gap in SBATR. Null if changed once published."
    )
    spread = serializers.FloatField(
        source="figures.spread", allow_null=True, help_text="The best skill minus the worst."
    )

    def get_status(self, shown: ShownLobby) -> str:
        return public_status(shown.lobby) if shown.lobby else "draft"


class RoundBreachSerializer(serializers.Serializer[Any]):
    wish = serializers.CharField()
    must = serializers.BooleanField()


class RoundSummarySerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    mode = serializers.CharField(source="mode.slug")
    status = serializers.CharField(help_text="draft or published.")
    method = serializers.CharField()
    open_lobbies = serializers.IntegerField(help_text="How many are waiting for a result.")
    created_at = serializers.DateTimeField()


class RoundSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="round.pk")
    mode = serializers.CharField(source="round.mode.slug")
    status = serializers.CharField(source="round.status", help_text="draft or published.")
    method = serializers.CharField(source="order.method")
    team_size = serializers.IntegerField(source="order.team_size")
    seed = serializers.IntegerField(source="order.seed")
    basis = serializers.CharField(
        source="round.basis",
        help_text="What the skills are: `sbipr`, or the official system's mean `rating`.",
    )
    edited_lobbies = serializers.ListField(
        child=serializers.IntegerField(),
        source="round.edited_lobbies",
        help_text="Those changed by hand.",
    )
    figures = RoundFiguresSerializer(allow_null=True)
    lobbies = RoundLobbySerializer(many=True)
    bench = RoundSeatSerializer(many=True)
    breaches = RoundBreachSerializer(many=True, help_text="The wishes that a draft does not keep.")
    created_at = serializers.DateTimeField(source="round.created_at")
    published_at = serializers.DateTimeField(source="round.published_at", allow_null=True)
