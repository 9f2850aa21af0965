from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, prefetch_related_objects
from django.utils import timezone

from league.models import League, Mode, Participation, Player
from league.queries.games import stored_teams
from matchmaking.algorithms.request import REMEMBERED_GAMES, History, recent_history
from matchmaking.models import Attendance, BenchSeat, Lobby, Report, ReportRules, Seat, Vote
from matchmaking.models.lobbies import WAITS_IN_CUP, LobbyQuerySet

_RELATED = ("league", "mode", "game", "turn__night", "draft", "contest", "details")


def in_full(lobbies: LobbyQuerySet) -> LobbyQuerySet:
    """With all that showing them takes, in a fixed number of queries."""
    return (
        lobbies.select_related(*_RELATED, "turn__round", "tie__cup", "report__reporter", "mode__report_rules")
        .defer("turn__round__order")
        .prefetch_related(
            Prefetch("seats", Seat.objects.select_related("player")),
            Prefetch("turn__bench", BenchSeat.objects.select_related("player")),
            Prefetch("report__votes", Vote.objects.select_related("player")),
            Prefetch("turn__night__attendances", Attendance.objects.exclude(left_at=None), "departures"),
            "game__teams",
            "game__participations",
        )
    )


def reload(lobby: Lobby) -> None:
    lobby.refresh_from_db(from_queryset=Lobby.objects.select_related(*_RELATED, "report"))
    if hasattr(lobby, "report"):
        lobby.report.lobby = lobby
    prefetch_related_objects([lobby], Prefetch("seats", Seat.objects.select_related("player")))


def seats_by_team(lobby: Lobby) -> list[list[Seat]]:
    """During a draft, the picks so far with each captain first."""
    seats = [seat for seat in lobby.seats.all() if seat.team]
    if not lobby.chances:
        seats.sort(key=attrgetter("team", "pick"))
    return [list(team) for _, team in groupby(seats, attrgetter("team"))]


def team_names(lobby: Lobby) -> list[str]:
    """Where a lobby goes by its players, a team of one or two has their names."""
    count, own = len(lobby.chances), dict(enumerate(lobby.team_names, 1))
    for number, seats in enumerate(seats_by_team(lobby) if lobby.goes_by_players else (), 1):
        if len(seats) <= 2 and not own.get(number):
            own[number] = " & ".join(sorted(seat.player.name for seat in seats))
    return [own.get(number) or lobby.mode.team_name(number, count) for number in range(1, count + 1)]


def unpicked(lobby: Lobby) -> list[Seat]:
    """Strongest first."""
    return sorted((seat for seat in lobby.seats.all() if not seat.team), key=attrgetter("pick"))


def roles_of(lobby: Lobby) -> dict[int, str]:
    """By player, of those who have one."""
    return {seat.player_id: seat.role for seat in lobby.seats.all() if seat.role}


def lineup_of(lobby: Lobby) -> list[list[int]]:
    return [[seat.player_id for seat in team] for team in seats_by_team(lobby)]


def has_its_teams(lobby: Lobby) -> bool:
    """Whether its game counts, and has not been edited into one of other teams or another mode."""
    game = lobby.game
    if not game or game.is_voided or game.mode_id != lobby.mode_id:
        return False
    number_of = {team.pk: team.number for team in game.teams.all()}
    played = {seat.player_id: number_of.get(seat.team_id) for seat in game.participations.all()}
    return played == {seat.player_id: seat.team for seat in lobby.seats.all()}


def own_bench(lobby: Lobby) -> list[Player]:
    """The bench of a turn with several lobbies belongs to none of them."""
    prefetch_related_objects([lobby.turn], Prefetch("bench", BenchSeat.objects.select_related("player")))
    return [] if lobby.number else [seat.player for seat in lobby.turn.bench.all()]


def live_seats(league: League, players: "Iterable[int] | QuerySet[Any, int]") -> QuerySet[Seat]:
    return Seat.objects.filter(player__in=players, lobby__in=league.lobbies.live()).order_by("lobby_id")


def busy_seats(league: League, players: Iterable[int]) -> list[Seat]:
    """Those that keep their players from being seated anywhere else."""
    held = live_seats(league, players).select_related("player", "lobby__turn")
    return [seat for seat in held if not seat.lobby.is_a_try]


def lobby_to_report(player: Player) -> Lobby | None:
    """The latest that they sit in which has no game yet. One that was made for them to play comes first."""
    theirs = player.league.lobbies.awaiting_result().filter(seats__player=player)
    theirs = theirs.alias(was_recorded=Q(origin=Lobby.Origin.RECORDED), can_wait=WAITS_IN_CUP)
    return theirs.order_by("was_recorded", "can_wait", "-id").first()


def report_rules(mode: Mode) -> ReportRules:
    return ReportRules.objects.filter(mode=mode).first() or ReportRules(mode=mode)


def reported(league: League) -> LobbyQuerySet:
    return league.lobbies.filter(status=Lobby.Status.REPORTED)


def for_organizers(league: League) -> LobbyQuerySet:
    """Disputed, or otherwise beyond the players to settle."""
    is_open = Q(status=Lobby.Status.REPORTED) | Q(report__disputable_until__isnull=False)
    return league.lobbies.filter(is_open, report__status__in=[Report.Status.DISPUTED, Report.Status.REFERRED])


def to_answer(player: Player) -> LobbyQuerySet:
    """Reports of their games that they have not answered: those that wait, and those open to a dispute."""
    waits = Q(status=Report.Status.PENDING, lobby__status=Lobby.Status.REPORTED)
    is_open = waits | Q(status=Report.Status.CONFIRMED, disputable_until__gt=timezone.now())
    # From the few open reports, rather than from all of a player's seats.
    lobbies = player.league.lobbies.filter(pk__in=Report.objects.filter(is_open).order_by().values("pk"))
    is_seated = Exists(Seat.objects.filter(lobby=OuterRef("pk"), player=player))
    return lobbies.filter(is_seated, ~Exists(Vote.objects.filter(report=OuterRef("pk"), player=player)))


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
    mode: Mode, players: Collection[int], *, games: int = REMEMBERED_GAMES, unplayed: Sequence[list[int]] = ()
) -> History:
    """Who of these players has lately played with whom, and at what odds.

    Teams that were just turned down, `unplayed`, count as the latest game, so that the next ones differ.
    """
    theirs = Participation.objects.filter(game=OuterRef("pk"), player__in=players)
    were_played = mode.games.confirmed().filter(Exists(theirs), is_forfeit=False)
    latest = list(were_played.values_list("pk", flat=True)[:games])
    teams, odds = stored_teams(latest), odds_played(Lobby.objects.filter(game__in=latest))
    played: list[tuple[list[list[int]], list[float]]] = [(list(unplayed), [])] if unplayed else []
    for game in latest:
        lineup, shown = [list(team.players) for team in teams[game]], odds.get(game, {})
        known = all(frozenset(team) in shown for team in lineup)
        played.append((lineup, [shown[frozenset(team)] for team in lineup] if known else []))
    return recent_history(played)
