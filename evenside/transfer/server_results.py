"""Storing what a server says of a finished map: once, and in its lobby if it has one."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from itertools import chain, count
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from evenside.models.imports import ServerMap
from evenside.transfer.match_files import maps_in_file
from league.actors import Actor
from league.models import Game, League, Mode, Player, Role
from league.queries.games import StoredTeam, as_result, lines_by_player, stored_teams
from league.queries.leagues import find_mode
from league.queries.players import is_reference, player_names, players_named
from league.results import MAX_STATS, GameResult
from league.services.changes import log_event
from league.services.games import edit_game, record_game, with_ids
from league.services.players import create_player, update_player
from league.sheets.servers import ServerEvent, ServerGame
from league.stats import impossibility
from matchmaking.contests.queries import tally_of
from matchmaking.lobbies.ending import end_lobby
from matchmaking.lobbies.opening import open_afterwards
from matchmaking.lobbies.outcomes import Outcome
from matchmaking.lobbies.played_elsewhere import refer_stopped, strangers
from matchmaking.lobbies.queries import lineup_of, reload
from matchmaking.models import Lobby

SHORTEST_MAP = timedelta(minutes=10)
# Longer than any pause within a map.
ABANDONED_AFTER = timedelta(hours=6)


class Fit(NamedTuple):
    lobby: Lobby
    # The server's, in the order of the lobby's.
    teams: Sequence[StoredTeam]
    strangers: int


def store_map(ours: ServerMap, played: ServerGame, map_number: int) -> None:
    """Gives `ours` its game, or the lobby in which an organizer decides. Call it while `writing`."""
    league, actor = ours.league, Actor(ours.actor, Role.ORGANIZER)
    players = _players_for(league, actor, {number: name for name, number in played.steam_ids.items()})
    ids = {name: players[number].pk for name, number in played.steam_ids.items()}
    teams = with_ids(played.result, [ids[name] for name in played.result.players])
    if ours.result_at is None and _was_recorded_since(ours, teams):
        return
    seen = [
        {*team.players, *(player.pk for player in known_players(league, names).values())}
        for team, names in zip(teams, played.seen, strict=True)
    ]
    meant = _lobby_meant(ours, map_number)
    fits = [_as_lobby_has_them(meant, teams, seen)] if meant else _fits(ours, teams, seen)
    fit = min(fits, key=_misfit, default=None)
    mode = fit.lobby.mode if fit else ours.mode or find_mode(league)
    teams = _with_room_for_stats(mode, fit.teams if fit else teams)

    if fit and fit.lobby.game:
        ours.game = _add_to_game(fit.lobby.game, actor, teams, is_stopped=played.is_stopped)
    elif played.is_stopped and fit and fit.lobby.is_cancelled:
        return
    elif played.is_stopped:
        ours.lobby = fit.lobby if fit else open_afterwards(mode, actor, teams)
        refer_stopped(ours.lobby, actor, teams, ours.updated_at)
    elif fit:
        reload(fit.lobby)
        end_lobby(fit.lobby, actor, Outcome.of(teams), played_by=teams)
        ours.game = fit.lobby.game
    else:
        names = {player.pk: player.name for player in players.values()}
        on = "".join(maps_in_file(ours.loaded)[map_number : map_number + 1]) if ours.loaded else ""
        ours.game = record_game(mode, actor, GameResult(tuple(team.named(names) for team in teams), map=on))
    if played.impossible:
        after = {"players": [ids[name] for name in played.impossible]}
        log_event(league, actor, "server_result.stats_dropped", after=after)


def store_score(ours: ServerMap, result: ServerEvent) -> None:
    """For the teams of the match file, from a result that names no player. Call it while `writing`."""
    if lobby := _lobby_meant(ours, result.map_number):
        reload(lobby)
        if not lobby.game:
            outcome = Outcome(result.ranks, list(result.scores))
            end_lobby(lobby, Actor(ours.actor, Role.ORGANIZER), outcome)
        ours.game = lobby.game


def known_players(league: League, names: Mapping[str, str]) -> dict[str, Player]:
    """By Steam id. A name is enough only for a player who has no Steam id yet."""
    found = {player.steam_id: player for player in league.players.filter(steam_id__in=names)}
    named = players_named(league, names.values())
    for number, name in names.items():
        player = named.get(name)
        if number not in found and player and not player.steam_id and player not in found.values():
            found[number] = player
    return found


def with_stats_added(
    teams: Sequence[StoredTeam], news: Mapping[int, Mapping[str, float]]
) -> tuple[list[StoredTeam], dict[int, str]]:
    """And, by player, why the news that was left out cannot be true."""
    lines, reasons = lines_by_player(teams), {}
    for player, new in news.items():
        # A server names its stats in lower case, and the mode may not.
        line = {stat: value for stat, value in lines.get(player, {}).items() if stat.lower() not in new}
        if reason := impossibility({**line, **new}):
            reasons[player] = reason
        else:
            lines[player] = {**line, **new}
    return [team.with_lines(lines) for team in teams], reasons


def _lobby_meant(ours: ServerMap, map_number: int) -> Lobby | None:
    """By the match file that the server loaded. Each further map is the next game of its contest."""
    if ours.loaded is None:
        return None
    later = tally_of(ours.loaded.contest).lobbies if ours.loaded.contest else []
    lobbies = [ours.loaded, *(each for each in later if each.pk > ours.loaded.pk)][
        map_number : map_number + 1
    ]
    return next(
        (each for each in lobbies if len(each.chances) == 2 and not (each.game and each.game.is_voided)), None
    )


def _as_lobby_has_them(lobby: Lobby, teams: Sequence[StoredTeam], seen: Sequence[set[int]]) -> Fit:
    """The file's first team is the lobby's, unless they have changed sides since it was loaded."""
    first, second = map(set, lineup_of(lobby))
    is_turned = len(first & seen[1]) + len(second & seen[0]) > len(first & seen[0]) + len(second & seen[1])
    return Fit(lobby, teams[::-1] if is_turned else teams, 0)


def _fits(ours: ServerMap, teams: Sequence[StoredTeam], seen: Sequence[set[int]]) -> Iterator[Fit]:
    """The lobbies that this map may be the game of."""
    league, ended_at = ours.league, ours.updated_at
    # A match that was stopped waits for its organizer, unless this is the same match played again.
    again = league.server_maps.filter(key=ours.key, updated_at__gt=ended_at - ABANDONED_AFTER)
    waiting = Q(pk__in=league.lobbies.awaiting_result()) & (
        Q(report__stopped__isnull=True) | Q(pk__in=again.values("lobby"))
    )
    # Somebody was quicker than the server.
    just_played = Q(game__status=Game.Status.CONFIRMED, ended_at__gt=timezone.now() - SHORTEST_MAP) & Q(
        ~Q(game__in=league.server_maps.exclude(game=None).values("game")), report__stopped__isnull=True
    )
    lobbies = league.lobbies.filter(waiting | just_played)
    if ours.result_at is None:
        lobbies = lobbies.filter(created_at__lte=ended_at)
    lobbies = lobbies.filter(seats__player__in=seen[0]).distinct().prefetch_related("seats")
    for lobby in lobbies.filter(mode=ours.mode) if ours.mode else lobbies:
        if len(lineup := lineup_of(lobby)) != len(teams):
            continue
        for step in (1, -1):
            count = strangers(lineup, [team.players for team in teams[::step]], seen[::step])
            if count == 0 or (count and lobby.created_at > ended_at - ABANDONED_AFTER):
                yield Fit(lobby, teams[::step], count)


def _misfit(fit: Fit) -> tuple[int, int]:
    """The closest teams; then a game with this very score, a lobby that waits, and any other game."""
    if fit.lobby.game is None:
        return fit.strangers, 1
    return fit.strangers, 0 if Outcome.of(list(fit.lobby.game.teams.all())) == Outcome.of(fit.teams) else 2


def _add_to_game(game: Game, actor: Actor, teams: Sequence[StoredTeam], *, is_stopped: bool) -> Game:
    """The server says who played and how well. Where a person gave another result, theirs stands."""
    said = stored_teams([game.pk])[game.pk]
    if len(said) != len(teams):
        return game
    if is_stopped or not Outcome.of(teams).agrees_with(Outcome.of(said)):
        if not is_stopped:
            after = {"teams": [{"players": t.players, "rank": t.rank, "score": t.score} for t in teams]}
            log_event(game.league, actor, "server_result.differed", game, after=after)
        teams = [ours._replace(rank=s.rank, score=s.score) for ours, s in zip(teams, said, strict=True)]
    teams = [ours._replace(sets=s.sets) for ours, s in zip(teams, said, strict=True)]
    as_stored = [team.with_lines(lines_by_player(said)) for team in teams]
    teams, _ = with_stats_added(as_stored, lines_by_player(teams))
    names = player_names(game.league, [player for team in teams for player in team.players])
    return edit_game(game, actor, as_result(game, teams, names))


def _was_recorded_since(ours: ServerMap, teams: Sequence[StoredTeam]) -> bool:
    """By hand or played again, in the hours since its server fell silent."""
    since = ours.league.games.confirmed().filter(
        # A round may also have come after its own result.
        sort_time__gte=ours.updated_at - SHORTEST_MAP,
        participations__player__in=teams[0].players,
    )
    lineup = [team.players for team in teams]
    recorded = stored_teams(list(since.values_list("pk", flat=True))).values()
    return any(
        strangers([team.players for team in game], lineup[::step], lineup[::step]) is not None
        for game in recorded
        for step in (1, -1)
        if len(game) == len(lineup)
    )


def _with_room_for_stats(mode: Mode, teams: Sequence[StoredTeam]) -> list[StoredTeam]:
    """A mode that has all the stats it may gets no new ones, and the result all the same."""
    listed = {name.lower() for name in mode.stat_names}
    new = {stat for team in teams for line in team.stats for stat in line} - listed
    if len(mode.stat_names) + len(new) <= MAX_STATS:
        return list(teams)
    return [
        team._replace(stats=tuple({s: v for s, v in line.items() if s in listed} for line in team.stats))
        for team in teams
    ]


def _players_for(league: League, actor: Actor, names: Mapping[str, str]) -> dict[str, Player]:
    players = known_players(league, names)
    for number, name in names.items():
        if number not in players:
            # Everyone sees a name, so the id that told namesakes apart on the server stays out of it.
            plain = "Player" if name == number else name.removesuffix(f" ({number})")
            options = chain([plain], (f"{plain[:58]} ({copy})" for copy in count(2)))
            free = next(n for n in options if not is_reference(n) and not players_named(league, [n]))
            players[number] = create_player(league, actor, free, steam_id=number)
        elif not players[number].steam_id:
            update_player(players[number], actor, steam_id=number)
    return players
