"""Games and stats from Counter-Strike servers, through MatchZy or Get5.

A server sends each event once, so every one is stored until its map is over.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from evenside.models.imports import ServerMap
from evenside.transfer.match_files import maps_in_file, match_id
from evenside.transfer.server_results import (
    ABANDONED_AFTER,
    SHORTEST_MAP,
    known_players,
    store_map,
    store_score,
    with_stats_added,
)
from league.actors import Actor
from league.errors import Refusal, listed
from league.models import Game, League, Mode, Role
from league.queries.games import as_result, stored_teams
from league.queries.players import player_names
from league.services.changes import log_event, writing
from league.services.games import edit_game
from league.services.players import update_player
from league.sheets.server_lineups import ServerPlayer
from league.sheets.servers import (
    ServerEvent,
    ServerGame,
    abandoned_game,
    map_game,
    parse_event,
    read_matchzy_csv,
)
from matchmaking.models import Lobby

# MatchZy sends the last round and the result together, and never sends either again.
WAIT_FOR_LAST_ROUND = timedelta(seconds=30)
REMEMBER_FOR = timedelta(days=30)
# After its lobby has ended, for the rest of a long series.
REPORTS_UNTIL = timedelta(days=1)
# More rounds than the longest overtime.
MOST_EVENTS = 200


@dataclass(frozen=True)
class Reception:
    # "ignored", "waiting", "recorded", or "referred" to an organizer.
    status: str
    game: Game | None = None


def receive_event(
    league: League, actor: Actor, payload: object, *, server: str, mode: Mode | None = None
) -> Reception:
    """`server` tells servers apart, since each numbers its own matches."""
    event = parse_event(payload)
    return _receive(league, actor, event, server, mode) if event else Reception("ignored")


def receive_for_lobby(lobby: Lobby, payload: object) -> Reception:
    """From a server that loaded this lobby's match file. It goes on reporting here until it loads another."""
    league, actor, event = lobby.league, Actor("The game server", Role.ORGANIZER), parse_event(payload)
    if event is None or (lobby.ended_at and lobby.ended_at < timezone.now() - REMEMBER_FOR):
        return Reception("ignored")
    is_over = lobby.ended_at and lobby.ended_at < timezone.now() - REPORTS_UNTIL
    if (
        event.match_id == str(match_id(lobby))
        and 0 <= event.map_number < len(maps_in_file(lobby))
        and not is_over
    ):
        return _receive(league, actor, event, f"lobby {lobby.pk}", lobby.mode, lobby)
    if event.kind == "map_result":
        with writing(league):
            _log_failure(league, actor, event, "other_match")
    return Reception("ignored")


def _receive(
    league: League,
    actor: Actor,
    event: ServerEvent,
    server: str,
    mode: Mode | None,
    loaded: Lobby | None = None,
) -> Reception:
    key, digest = _hash((server, event.match_id, event.map_number)), _hash(event)
    with writing(league):
        maps = list(league.server_maps.filter(key=key).exclude(_outdated()).order_by("-id"))
        ours = _map_in_play([each for each in maps if each.events], event)
        repeated = next((each for each in maps if digest in each.digests), None)
        if repeated and not (ours and ours != repeated and _ends_another_match(event, ours, repeated)):
            return _reception(repeated)
        ours = ours or ServerMap(league=league, key=key, loaded=loaded)
        ours.mode, ours.actor, ours.updated_at = mode, actor.name, timezone.now()
        ours.events = [*ours.events, asdict(event)][-MOST_EVENTS:]
        ours.digests = [*ours.digests, digest][-MOST_EVENTS:]
        if event.kind == "map_result":
            ours.result_at = timezone.now()
        if played := map_game(_events(ours)):
            _finish(ours, played)
        elif loaded and len(ours.events) == 1 and event.kind == "map_result" and not event.nobody_won:
            # No round has come, so none may. The lobby knows who played, and any stats can follow.
            store_score(ours, event)
        ours.save()
    return _reception(ours)


def maps_due() -> QuerySet[ServerMap]:
    return ServerMap.objects.filter(Q(result_at__lt=timezone.now() - WAIT_FOR_LAST_ROUND) | _outdated())


def settle_map(map_id: int) -> None:
    """Make do with the rounds that came, or forget a map that is long over."""
    due = maps_due().filter(pk=map_id)
    if not (league := League.objects.filter(pk__in=due.values("league")).first()):
        return
    with writing(league):
        if not (ours := due.first()):
            return
        why = _settle(ours) if ours.events else ""
        if why and ours.result_at and not ours.game:
            result = next(event for event in _events(ours) if event.kind == "map_result")
            _log_failure(league, Actor(ours.actor, Role.ORGANIZER), result, why)
        due.delete()


def attach_stats(game: Game, actor: Actor, data: bytes) -> list[str]:
    """Add the stats in MatchZy's CSV to those that the game has. Returns notices."""
    listed_players = [player for team in read_matchzy_csv(data).values() for player in team]
    with writing(game.league):
        game.refresh_from_db()
        seated = {seat.player_id for seat in game.participations.all()}
        known = known_players(game.league, {player.steam_id: player.name for player in listed_players})
        found = {
            known[each.steam_id].pk: each
            for each in listed_players
            if each.steam_id in known and known[each.steam_id].pk in seated
        }
        if not found:
            message = "Nobody in the file is in this game. Give its players their Steam ids first."
            raise Refusal(message, code="wrong_game", field="file")
        for each in found.values():
            update_player(known[each.steam_id], actor, steam_id=each.steam_id)
        stored = stored_teams([game.pk])[game.pk]
        teams, impossible = with_stats_added(stored, {player: each.stats for player, each in found.items()})
        edit_game(game, actor, as_result(game, teams, player_names(game.league, seated)))
    notices = [f"Left out, as {found[player].name} cannot have {why}." for player, why in impossible.items()]
    if strangers := [each.name for each in listed_players if each not in found.values()]:
        notices.append(f"Left out, as they are not in this game: {listed(strangers)}.")
    if missing := game.league.players.filter(pk__in=seated - found.keys()):
        notices.append(f"Not found in the file, by Steam id or name: {listed(missing)}.")
    return notices


def _log_failure(league: League, actor: Actor, result: ServerEvent, why: str) -> None:
    after = {"score": "–".join(map(str, result.scores)), "why": why}
    log_event(league, actor, "server_result.failed", after=after)


def _outdated() -> Q:
    now = timezone.now()
    abandoned = Q(game=None, lobby=None, result_at=None, updated_at__lt=now - ABANDONED_AFTER)
    return abandoned | Q(updated_at__lt=now - REMEMBER_FOR)


def _hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:32]


def _events(ours: ServerMap) -> list[ServerEvent]:
    """Without rounds beyond the result, which were played before the match was rewound or restarted."""
    events = list(map(_loaded, ours.events))
    final = next((event.scores for event in reversed(events) if event.kind == "map_result"), None)
    return [e for e in events if not final or (e.scores[0] <= final[0] and e.scores[1] <= final[1])]


def _loaded(stored: Mapping[str, Any]) -> ServerEvent:
    teams = tuple(tuple(ServerPlayer(**player) for player in team) for team in stored["teams"])
    return ServerEvent(**{**stored, "teams": teams, "scores": tuple(stored["scores"])})


def _steam_ids(events: Iterable[ServerEvent]) -> set[str]:
    return {player.steam_id for event in events for team in event.teams for player in team}


def _map_in_play(maps: Sequence[ServerMap], event: ServerEvent) -> ServerMap | None:
    """Two servers with one key may use the same match id at once: the players, or the score, tell which."""
    ids = _steam_ids([event])

    def fit(each: ServerMap) -> tuple[int, int]:
        latest = _loaded(each.events[-1]).scores
        gap = abs(latest[0] - event.scores[0]) + abs(latest[1] - event.scores[1])
        return len(ids & _steam_ids(_events(each))), -gap

    def could_be(each: ServerMap) -> bool:
        if event.kind == "map_result" and each.result_at:
            return False
        theirs = _steam_ids(_events(each))
        return not ids or not theirs or bool(ids & theirs)

    return max(filter(could_be, maps), key=fit, default=None)


def _ends_another_match(event: ServerEvent, ours: ServerMap, earlier: ServerMap) -> bool:
    """MatchZy's results name no players, so a new match's can equal an old one's under a reused id."""
    if any(event.teams):
        return False
    return timezone.now() - earlier.updated_at > SHORTEST_MAP or bool(map_game([*_events(ours), event]))


def _settle(ours: ServerMap) -> str:
    """Returns the code for why it could not be stored, if so."""
    events = _events(ours)
    played = map_game(events, wait=False) if ours.result_at else abandoned_game(events)
    if played is None:
        return "no_players"
    try:
        with writing(ours.league):
            _finish(ours, played)
            ours.save()
    except Refusal as refusal:
        return refusal.code
    return ""


def _finish(ours: ServerMap, played: ServerGame) -> None:
    store_map(ours, played, ours.events[0]["map_number"])
    ours.events, ours.result_at = [], None


def _reception(ours: ServerMap) -> Reception:
    if ours.game:
        return Reception("recorded", ours.game)
    return Reception("referred" if ours.lobby_id else "waiting")
