from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from django.db.models import Prefetch, QuerySet

from league.models import Mode
from matchmaking.models import Lobby, Seat


def with_seats(lobbies: QuerySet[Lobby]) -> QuerySet[Lobby]:
    return lobbies.prefetch_related(Prefetch("seats", Seat.objects.select_related("player")))


def seats_by_team(lobby: Lobby) -> list[list[Seat]]:
    return [list(seats) for _, seats in groupby(lobby.seats.all(), lambda seat: seat.team)]


def lineup_of(lobby: Lobby) -> list[list[int]]:
    return [[seat.player_id for seat in team] for team in seats_by_team(lobby)]


def same_split(one: Iterable[Iterable[int]], other: Iterable[Iterable[int]]) -> bool:
    return set(map(frozenset, one)) == set(map(frozenset, other))


def odds_played(lobbies: QuerySet[Lobby]) -> dict[int, dict[frozenset[int], float]]:
    """By game id, the chance that each team was shown, by its players."""
    seats = Seat.objects.filter(lobby__in=lobbies).order_by("lobby_id", "team")
    odds: dict[int, dict[frozenset[int], float]] = defaultdict(dict)
    rows = seats.values_list("lobby__game", "lobby__chances", "team", "player")
    for (game, chances, team), group in groupby(rows, lambda row: row[:3]):
        odds[game][frozenset(row[3] for row in group)] = chances[team - 1]
    return dict(odds)


def last_players(mode: Mode) -> set[int]:
    """Who was in the latest lobby, or failing that in the latest game."""
    if lobby := mode.lobbies.first():
        return set(lobby.seats.values_list("player", flat=True))
    game = mode.games.confirmed().first()
    return set(game.participations.values_list("player", flat=True)) if game else set()
