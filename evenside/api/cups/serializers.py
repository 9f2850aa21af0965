from typing import Any

from rest_framework import serializers

from evenside.api.courts import CourtsField
from evenside.api.fields import create_players_field, mode_field, players_field, texts
from evenside.presenters.cups import TieView
from league.results import MAX_PLAYERS
from matchmaking.algorithms.cups.draws import MAX_ENTRANTS
from matchmaking.cups.entrants import SEEDINGS
from matchmaking.models import Cup


def _count(help_text: str, **kwargs: Any) -> serializers.IntegerField:
    return serializers.IntegerField(required=False, min_value=1, help_text=help_text, **kwargs)


class CupDrawSerializer(serializers.Serializer[Any]):
    players = players_field(required=False)
    night = _count(
        "In place of `players`: whoever is at this night, or has signed up for it.", max_value=2**53
    )
    teams = _count("How many. Their sizes then differ by one at most.", max_value=MAX_PLAYERS)
    team_size = _count("Left out with `teams`, the mode's.", max_value=MAX_PLAYERS)


class CupEntrySerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    format = serializers.ChoiceField(Cup.Format.choices, default=Cup.Format.KNOCKOUT)
    entrants = serializers.ListField(
        child=players_field(), required=False, max_length=MAX_ENTRANTS, help_text="Each a list of players."
    )
    names = serializers.ListField(
        child=serializers.CharField(allow_blank=True),
        required=False,
        max_length=MAX_ENTRANTS,
        help_text="One for each of the `entrants`. With an empty one, it goes by its players.",
    )
    draw = CupDrawSerializer(required=False, help_text="In place of `entrants`: balanced teams.")
    seeding = serializers.ChoiceField(list(SEEDINGS), default="rating")
    best_of = _count("An odd number of games, up to 9.")
    final_best_of = _count("Left out, as the other ties.")
    third_place = serializers.BooleanField(required=False)
    twice = serializers.BooleanField(required=False, help_text="Everyone in a group meets twice.")
    groups = _count("Left out, as many as have four entrants each.", max_value=MAX_ENTRANTS)
    advancing = _count("From each group. Left out, 2.", max_value=MAX_ENTRANTS)
    starts_on = serializers.DateField(required=False, help_text="With it, each round has its day.")
    days_apart = _count("Between rounds. Left out, 7.")
    courts = CourtsField(required=False)
    mode = mode_field()
    create_players = create_players_field()


class CupNameSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()


class WithdrawalSerializer(serializers.Serializer[Any]):
    seed = serializers.IntegerField()
    withdrawn = serializers.BooleanField(default=True, help_text="False puts them back.")


class AwardSerializer(serializers.Serializer[Any]):
    tie = serializers.IntegerField(help_text="Its number.")
    winner = serializers.IntegerField(
        allow_null=True, help_text="A seed. 0 puts both out, and null takes it back."
    )


class TieMoveSerializer(serializers.Serializer[Any]):
    tie = serializers.IntegerField(help_text="Its number.")
    day = serializers.DateField(required=False, help_text="Left out, it can be played now.")


class CupAnswerSerializer(serializers.Serializer[Any]):
    replay = serializers.BooleanField(help_text="False lets the bracket stand as it was played.")


class CupBriefSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    mode = serializers.CharField(source="mode.slug")
    format = serializers.CharField()
    created_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True, help_text="Null while any tie is open.")
    has_question = serializers.BooleanField(help_text="A correction waits for `answer/`.")
    champion = texts("The winners' names.", source="champion.names", allow_null=True)


class EntrantSerializer(serializers.Serializer[Any]):
    seed = serializers.IntegerField(source="entrant.seed")
    name = serializers.CharField(source="label")
    players = texts(source="entrant.names")
    chance = serializers.FloatField(help_text="Of the title.")
    place = serializers.IntegerField(source="entrant.place", allow_null=True, help_text="1, 2 or 3.")
    withdrawn = serializers.BooleanField(source="entrant.has_withdrawn")


class TieSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(source="tie.number")
    name = serializers.CharField(source="tie", help_text="Such as “Semi-final”.")
    stage = serializers.CharField(source="tie.stage", help_text="`group`, `knockout` or `third_place`.")
    round = serializers.IntegerField(source="tie.round", help_text="From 1 in its stage.")
    group = serializers.IntegerField(source="tie.group", help_text="From 1, or 0 outside the groups.")
    best_of = serializers.IntegerField(source="tie.best_of")
    day = serializers.DateField(source="tie.day", allow_null=True)
    seeds = serializers.ListField(
        source="state.sides",
        child=serializers.IntegerField(allow_null=True),
        help_text="In the order of its lobbies' teams. Null until known, and 0 if nobody came through.",
    )
    entrants = serializers.SerializerMethodField(help_text="Each side's players, or none.")
    wins = serializers.ListField(source="state.wins", child=serializers.IntegerField())
    winner = texts(
        "Null while it is open, and if neither won.", source="winner.entrant.names", allow_null=True
    )
    decided_by = serializers.CharField(
        source="verdict.how", allow_null=True, help_text="`games`, `draw`, `walkover` or `decision`."
    )
    lobby = serializers.IntegerField(
        source="lobby.pk",
        allow_null=True,
        help_text="The game to play, or else the last. Null until there is one.",
    )
    lobbies = serializers.SerializerMethodField()

    def get_entrants(self, shown: TieView) -> list[list[str]]:
        return [side.entrant.entrant.names if side.entrant else [] for side in shown.sides]

    def get_lobbies(self, shown: TieView) -> list[int]:
        return [lobby.pk for lobby in shown.lobbies]


class GroupLineSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField()
    seed = serializers.IntegerField(source="entrant.entrant.seed")
    name = serializers.CharField(source="entrant.label")
    played = serializers.IntegerField(source="totals.played")
    won = serializers.IntegerField(source="totals.won")
    drawn = serializers.IntegerField(source="totals.drawn")
    lost = serializers.IntegerField(source="totals.lost")
    points = serializers.FloatField(source="totals.points")
    scored = serializers.FloatField(source="totals.scored")
    conceded = serializers.FloatField(source="totals.conceded")


class CupGroupSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    rows = GroupLineSerializer(many=True, source="lines")


class CupSerializer(serializers.Serializer[Any]):
    """Of a `CupView`."""

    id = serializers.IntegerField(source="cup.pk")
    name = serializers.CharField(source="cup.name")
    mode = serializers.CharField(source="cup.mode.slug")
    format = serializers.CharField(source="cup.format")
    created_at = serializers.DateTimeField(source="cup.created_at")
    ended_at = serializers.DateTimeField(source="cup.ended_at", allow_null=True)
    champion = texts("The winners' names.", source="champion.names", allow_null=True)
    entrants = EntrantSerializer(many=True, source="by_seed")
    ties = TieSerializer(many=True, source="in_order", help_text="A bye is no tie.")
    groups = CupGroupSerializer(many=True)
    questions = texts("Where a correction came too late. Nothing moves there until `answer/`.")


class CupTitleSerializer(serializers.Serializer[Any]):
    """Of the `Entrant` that won."""

    cup = serializers.IntegerField(source="cup_id")
    cup_name = serializers.CharField(source="cup.name")
    mode = serializers.CharField(source="cup.mode.slug")
    name = serializers.CharField(source="__str__")
    holders = texts(source="names")
