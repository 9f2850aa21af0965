"""What the routes of lobbies and nights take and give."""

from typing import Any

from rest_framework import serializers

from evenside.api.fields import NumberField, players_field, texts
from evenside.api.games import sets_field, stats_field
from evenside.presenters.lobbies import LobbyView
from league import results
from league.models import League, Player
from league.queries.players import find_players
from league.stats import joined
from matchmaking.algorithms.request import MAX_TEAMS
from matchmaking.lobbies.shapes import AS_MANY, Shape
from matchmaking.models import Lobby


class LobbyTeamSerializer(serializers.Serializer[Any]):
    players = serializers.ListField(child=serializers.CharField())
    win_probability = serializers.FloatField(source="chance")


class BrokenWishSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    must = serializers.BooleanField()
    private = serializers.BooleanField(help_text="Sent to organizers only. Do not pass it on to a chat.")


class LobbyExplanationSerializer(serializers.Serializer[Any]):
    """The three lists are the win chances of other splits. They are empty for ready-made teams."""

    sentences = serializers.ListField(child=serializers.CharField(), help_text="Safe for anyone to read.")
    given_up = serializers.FloatField(help_text="Win chance given up against the closest split.")
    proven = serializers.BooleanField(source="lobby.proven", help_text="Whether none is closer than `best`.")
    best = serializers.ListField(child=serializers.FloatField(), source="lobby.best_chances")
    random = serializers.ListField(child=serializers.FloatField(), source="lobby.random_chances")
    greedy = serializers.ListField(child=serializers.FloatField(), source="lobby.greedy_chances")
    broken_wishes = BrokenWishSerializer(many=True, source="broken")


class LobbyDoubtSerializer(serializers.Serializer[Any]):
    """How far the odds can be trusted."""

    sureness = serializers.CharField(help_text="guess, rough or firm.")
    range = serializers.ListField(
        child=serializers.FloatField(),
        allow_null=True,
        help_text="Where the first of two teams' true chance lies four times in five. Only `joint` gives it.",
    )
    unknown = serializers.ListField(child=serializers.CharField(), help_text="Those with under five games.")
    sentence = serializers.CharField()


class AlternativeSerializer(serializers.Serializer[Any]):
    teams = LobbyTeamSerializer(many=True)
    is_fair = serializers.BooleanField(help_text="No further from level than 55% to 45%.")
    given_up = serializers.FloatField()
    broken_wishes = BrokenWishSerializer(many=True, source="broken")
    moved = serializers.ListField(
        child=serializers.CharField(), help_text="After a substitution: who would change team."
    )


class DraftStateSerializer(serializers.Serializer[Any]):
    teams = LobbyTeamSerializer(
        many=True, help_text="The picks, captain first, and the odds if each takes the strongest player left."
    )
    snake = serializers.BooleanField()
    turn = serializers.IntegerField(source="turn.number", help_text="The team to pick, from 1.")
    available = serializers.ListField(child=serializers.CharField(), source="available_names")
    suggestion = serializers.CharField(source="suggested", allow_null=True)


class MapOnOfferSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    is_banned = serializers.BooleanField()
    votes = serializers.IntegerField()


class ContestSerializer(serializers.Serializer[Any]):
    """What the games of a best of several share, and the choice of their maps."""

    id = serializers.IntegerField(source="contest.pk")
    best_of = serializers.IntegerField(source="contest.best_of")
    game_number = serializers.IntegerField(help_text="This lobby's, from 1.")
    wins = serializers.ListField(
        child=serializers.IntegerField(),
        source="tally.wins",
        help_text="Of the first two teams, reports included.",
    )
    standing = serializers.CharField(help_text="A sentence. Empty for a single game.")
    next_lobby = serializers.IntegerField(source="next_lobby.pk", allow_null=True)
    maps = texts("One for each game, once they are chosen.", source="contest.maps")
    map_by = serializers.CharField(source="contest.map_by", help_text="`lot`, `vote` or `bans`.")
    choose_by = serializers.DateTimeField(source="contest.choose_by", allow_null=True)
    on_offer = MapOnOfferSerializer(many=True, help_text="While the vote or the bans go on.")
    captain = serializers.CharField(
        source="captain.name", allow_null=True, help_text="Whose turn it is to ban."
    )


class LobbySerializer(serializers.Serializer[Any]):
    """Of a `LobbyView`."""

    id = serializers.IntegerField(source="lobby.pk")
    mode = serializers.CharField(source="lobby.mode.slug")
    night = serializers.IntegerField(source="lobby.turn.night_id", allow_null=True)
    turn = serializers.IntegerField(source="lobby.turn.number", help_text="Its turn in the night, from 1.")
    number = serializers.IntegerField(
        source="lobby.shown_number",
        help_text="What people are shown: its place in its round, or else its id.",
    )
    court = serializers.CharField(source="lobby.court", help_text="Its name, in a night that has courts.")
    total = serializers.IntegerField(
        source="lobby.total", allow_null=True, help_text="Both scores add up to it."
    )
    cup = serializers.IntegerField(source="lobby.tie.cup_id", allow_null=True)
    tie = serializers.IntegerField(
        source="lobby.tie.number", allow_null=True, help_text="Its number in the cup."
    )
    map = serializers.CharField(source="lobby.map", help_text="Its game takes it. Empty until it is chosen.")
    contest = ContestSerializer(allow_null=True, help_text="In a queue with maps, or a best of several.")
    too_soon_until = serializers.DateTimeField(
        allow_null=True,
        help_text="It follows a game that has just ended. Until then, ask which one a result is of.",
    )
    version = serializers.IntegerField(
        source="lobby.version", help_text="Rises when its teams, report or result change."
    )
    status = serializers.SerializerMethodField(help_text="drafting, open, played or cancelled.")
    is_reported = serializers.SerializerMethodField(help_text="It is open, and a player's report waits.")
    is_set_aside = serializers.BooleanField(
        source="lobby.is_set_aside",
        help_text="Its players were put in other teams since, so it no longer holds them.",
    )
    origin = serializers.CharField(source="lobby.origin")
    system = serializers.CharField(source="lobby.system", help_text="The rating system that gave the odds.")
    matched_on = serializers.CharField(help_text="A sentence, if the teams were matched on something else.")
    teams = LobbyTeamSerializer(many=True, help_text="Empty until a draft is over.")
    team_names = serializers.SerializerMethodField(
        help_text="What people are shown, in the order of `teams`."
    )
    bench = serializers.ListField(child=serializers.CharField())
    roles = serializers.DictField(child=serializers.CharField(), help_text="By player.")
    doubt = LobbyDoubtSerializer(allow_null=True)
    explanation = LobbyExplanationSerializer(source="*")
    alternatives = AlternativeSerializer(many=True, help_text="To take one, PATCH the lobby with its teams.")
    draft = DraftStateSerializer(allow_null=True)
    game = serializers.IntegerField(source="lobby.game_id", allow_null=True)
    created_at = serializers.DateTimeField(source="lobby.created_at")

    def get_status(self, shown: LobbyView) -> str:
        return public_status(shown.lobby)

    def get_team_names(self, shown: LobbyView) -> list[str]:
        return [team.name for team in shown.teams]

    def get_is_reported(self, shown: LobbyView) -> bool:
        return shown.report is not None


def public_status(lobby: Lobby) -> str:
    return Lobby.Status.OPEN.value if lobby.awaits_result else lobby.status


def teams_sets_field(**kwargs: Any) -> serializers.ListField:
    about = "A list for each team, such as [[6, 3, 10], [4, 6, 7]]."
    return serializers.ListField(child=sets_field(), max_length=results.MAX_TEAMS, help_text=about, **kwargs)


class GivenResultSerializer(serializers.Serializer[Any]):
    """In the order of the lobby's teams."""

    ranks = serializers.ListField(
        child=serializers.IntegerField(), required=False, max_length=results.MAX_TEAMS
    )
    scores = serializers.ListField(child=NumberField(), required=False, max_length=results.MAX_TEAMS)
    sets = teams_sets_field(required=False)
    stats = stats_field(required=False)


def with_stats_by_id(league: League, entry: dict[str, Any]) -> dict[str, Any]:
    """Two references may name one player, whose lines are then joined."""
    given = entry.get("stats", {})
    results.check_largest([list(given)])
    values: dict[Player, list[tuple[str, float]]] = {}
    for player, line in zip(find_players(league, list(given), field="stats"), given.values(), strict=True):
        values.setdefault(player, []).extend(pair for pair in line.items() if pair[1] is not None)
    return entry | {"stats": {player.pk: joined(player.name, own) for player, own in values.items()}}


class ShapeSerializer(serializers.Serializer[Any]):
    teams = serializers.IntegerField(required=False, help_text="How many teams to make: at first, 2.")
    sizes = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=999),
        required=False,
        max_length=MAX_TEAMS,
        help_text="One size for every team, or one for each. The other players are the bench.",
    )
    equal = serializers.BooleanField(
        required=False, help_text="Without sizes: bench those left over, so that the teams are the same size."
    )


def shape_from(entry: dict[str, Any], usual: Shape) -> Shape:
    """Sizes that were given for each team do not outlast a new number of teams."""
    kept = () if "teams" in entry and len(usual.sizes) not in (1, entry["teams"]) else usual.sizes
    most = None if "teams" in entry and usual.teams == AS_MANY else usual.most
    return Shape(
        entry.get("teams", usual.teams),
        tuple(entry.get("sizes", kept)),
        entry.get("equal", usual.equal),
        most,
    )


class DraftEntrySerializer(serializers.Serializer[Any]):
    captains = players_field(MAX_TEAMS, default=list)
    by_lot = serializers.BooleanField(
        default=False, help_text="Without `captains`: draw them, rather than take the best rated."
    )
    snake = serializers.BooleanField(default=True, help_text="A, B, B, A rather than A, B, A, B.")
