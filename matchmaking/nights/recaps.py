"""What a night has come to so far. `evenside.presenters.recaps.recap_text` words it for a chat."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from league.models import Game, Participation
from league.queries.games import StoredTeam, stored_teams
from league.queries.players import player_names
from league.results import outcome
from matchmaking.models import Lobby, Night
from matchmaking.models.nights import EARLY
from matchmaking.nights.queries import lobbies_of
from matchmaking.nights.turns import turns_taken
from ratings.models import RatedGame


@dataclass(frozen=True)
class NightStanding:
    player: int
    name: str
    won: int
    drawn: int
    lost: int
    sat_out: int
    # In the official rating, over the games that have been rated so far.
    gain: float


@dataclass(frozen=True)
class Recap:
    night: Night
    # In played order.
    games: list[Game]
    teams: dict[int, list[StoredTeam]]
    names: dict[int, str]
    # Best first.
    standings: list[NightStanding]


def games_of(night: Night) -> QuerySet[Game]:
    """Those of its lobbies, and those that its players recorded by hand meanwhile."""
    theirs = Participation.objects.filter(game=OuterRef("pk"), player__attendances__night=night)
    meanwhile = night.mode.games.filter(
        Exists(theirs),
        Q(lobby=None) | Q(lobby__origin=Lobby.Origin.RECORDED),
        sort_time__range=(max(night.since, night.time - EARLY), min(night.ends_at, timezone.now())),
        precision=Game.Precision.INSTANT,
        batch=None,
    )
    ids = Q(pk__in=lobbies_of(night).values("game")) | Q(pk__in=meanwhile.values("pk"))
    return night.mode.games.confirmed().filter(ids).order_by("sort_time", "id")


def recap(night: Night) -> Recap:
    games = list(games_of(night))
    ids = [game.pk for game in games]
    teams = stored_teams(ids)
    sat_out = Counter(player for turn in turns_taken(night) if turn.has_game for player in turn.sat_out)
    outcomes: dict[int, Counter[str]] = defaultdict(Counter, {player: Counter() for player in sat_out})
    for sides in teams.values():
        ranks = [side.rank for side in sides]
        for side in sides:
            for player in side.players:
                outcomes[player][outcome(side.rank, ranks)] += 1
    gains: dict[int, float] = defaultdict(float)
    for rated in RatedGame.objects.filter(game__in=ids, ladder__mode=night.mode, ladder__is_official=True):
        for player, change in rated.changes.items():
            gains[player] += change.gain
    names = player_names(night.league, outcomes)
    standings = [
        NightStanding(
            player,
            names[player],
            tally["won"],
            tally["drew"],
            tally["lost"],
            sat_out[player],
            gains[player],
        )
        for player, tally in outcomes.items()
    ]
    standings.sort(key=lambda row: (-2 * row.won - row.drawn, row.lost, -row.gain, row.name))
    return Recap(night, games, teams, names, standings)
