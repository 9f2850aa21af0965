from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import groupby

from django.db.models import Exists, OuterRef, Prefetch, QuerySet

from league.models import Mode, Participation, Player
from league.queries.games import stored_teams
from matchmaking.algorithms.request import History, recent_history
from matchmaking.models import BenchSeat, Lobby, Seat
from matchmaking.nights.queries import ids_here

# Each game counts 0.7 of the one after it, so one further back would count under 1.5%.
REMEMBERED_GAMES = 12


def with_seats(lobbies: QuerySet[Lobby]) -> QuerySet[Lobby]:
    return lobbies.prefetch_related(
        Prefetch("seats", Seat.objects.select_related("player")),
        Prefetch("bench", BenchSeat.objects.select_related("player")),
    )


def seats_by_team(lobby: Lobby) -> list[list[Seat]]:
    return [list(seats) for _, seats in groupby(lobby.seats.all(), lambda seat: seat.team)]


def lineup_of(lobby: Lobby) -> list[list[int]]:
    return [[seat.player_id for seat in team] for team in seats_by_team(lobby)]


def players_of(lobby: Lobby) -> list[Player]:
    """Those who play, then the bench."""
    return [seat.player for seat in lobby.seats.all()] + [seat.player for seat in lobby.bench.all()]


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


def history_for(
    mode: Mode, players: Collection[int], *, games: int = REMEMBERED_GAMES, unplayed: Lobby | None = None
) -> History:
    """Who of these players has lately played with whom, and at what odds.

    Teams that were just turned down, `unplayed`, count as the latest game, so that the next ones differ.
    """
    theirs = Participation.objects.filter(game=OuterRef("pk"), player__in=players)
    latest = list(mode.games.confirmed().filter(Exists(theirs)).values_list("pk", flat=True)[:games])
    teams, odds = stored_teams(latest), odds_played(Lobby.objects.filter(game__in=latest))
    played: list[tuple[list[list[int]], list[float]]] = [(lineup_of(unplayed), [])] if unplayed else []
    for game in latest:
        lineup, shown = [list(team.players) for team in teams[game]], odds.get(game, {})
        known = all(frozenset(team) in shown for team in lineup)
        played.append((lineup, [shown[frozenset(team)] for team in lineup] if known else []))
    return recent_history(played)


def last_players(mode: Mode) -> set[int]:
    """Who is here tonight. Else everyone who came last time: to the last night, lobby or game."""
    night, lobby = mode.nights.first(), mode.lobbies.exclude(status=Lobby.Status.DRAFTING).first()
    if night and night.is_live and night.attendances.exists():
        return ids_here(night)
    if lobby and lobby.night:
        return set(lobby.night.attendances.values_list("player", flat=True))
    if lobby:
        return {*lobby.seats.values_list("player", flat=True), *lobby.bench.values_list("player", flat=True)}
    game = mode.games.confirmed().first()
    return set(game.participations.values_list("player", flat=True)) if game else set()
