"""Choosing a contest's maps: by lot, by vote, or by the captains' bans."""

import random
from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from league.actors import EVENSIDE, Actor
from league.errors import Conflict, NotAllowed, Refusal, listed
from league.models import Player
from league.names import name_key, tidy
from league.services.changes import log_event, validate, writing
from league.work.deadlines import watched_since
from matchmaking.algorithms.maps import by_lot, by_votes, is_vote_over
from matchmaking.contests.queries import captain_to_ban, map_votes
from matchmaking.lobbies.checks import check_unfinished
from matchmaking.lobbies.queries import reload
from matchmaking.models import Contest, Lobby, Queue
from matchmaking.models.contests import MAX_MAP_LENGTH

# Each has a button in Discord, beside a lobby's own.
MOST_MAPS = 20
_LOT = random.SystemRandom()


def checked_pool(names: object) -> list[str]:
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        raise Refusal("The maps are a list of names.", code="bad_maps", field="maps")
    pool = [tidy(name) for name in names if tidy(name)]
    if len(pool) > MOST_MAPS:
        raise Refusal(f"A pool has at most {MOST_MAPS} maps.", code="bad_maps", field="maps")
    if any(len(name) > MAX_MAP_LENGTH or "\0" in name for name in pool):
        message = f"A map's name is plain text of at most {MAX_MAP_LENGTH} characters."
        raise Refusal(message, code="bad_maps", field="maps")
    if len(set(map(name_key, pool))) < len(pool):
        raise Refusal("Name each map once.", code="bad_maps", field="maps")
    return pool


def new_contest(queue: Queue) -> Contest | None:
    """If its games need one. Maps that take no choosing are there at once. Call it while `writing`."""
    if not queue.maps and queue.best_of == 1:
        return None
    kept = {name: getattr(queue, name) for name in ("best_of", "map_by", "map_seconds")}
    contest = Contest(league=queue.league, pool=queue.maps, **kept)
    if queue.maps and (queue.map_by == Contest.MapBy.LOT or len(queue.maps) == queue.best_of):
        latest = queue.lobbies.exclude(map="").values_list("map", flat=True)[: 2 * MOST_MAPS]
        contest.maps = by_lot(queue.maps, queue.best_of, list(latest), _LOT)
    contest.save()
    return contest


def open_choice(lobby: Lobby) -> None:
    """Once there are teams. The side with the worse odds bans first."""
    contest = lobby.contest
    if contest and contest.pool and lobby.chances and not (contest.maps or contest.is_choosing):
        contest.first_to_ban = lobby.chances.index(min(lobby.chances)) + 1
        _give_time(contest)


def choose_map(lobby: Lobby, actor: Actor, name: str, player: Player | None = None) -> Lobby:
    """A vote for it or a ban of it, as the lobby chooses its maps. Saying it twice changes nothing."""
    with writing(lobby.league):
        reload(lobby)
        contest = lobby.contest
        name = _in_pool(contest.pool, name) if contest and contest.pool else name
        if contest and contest.map_by == Contest.MapBy.BANS and contest.banned[-1:] == [name]:
            return lobby
        if not (contest and lobby.is_choosing_map):
            said = f"The map is {lobby.map}." if lobby.map else "Nobody is choosing a map in this lobby."
            raise Conflict(said, code="map_chosen")
        if contest.map_by == Contest.MapBy.VOTE:
            _vote(lobby, contest, actor, actor.acting_for(player), name)
        else:
            captain = captain_to_ban(lobby)
            assert captain
            if not actor.may_act_for(captain.player_id):
                raise NotAllowed(f"It is {captain.player.name}'s turn to ban.")
            if name in contest.banned:
                raise Conflict(f"{name} has been banned already.", code="map_banned", field="map")
            _ban(lobby, contest, actor, name)
    return lobby


def set_map(lobby: Lobby, actor: Actor, name: str) -> Lobby:
    """An organizer's word, for any lobby. It ends a vote or the bans."""
    with writing(lobby.league):
        reload(lobby)
        check_unfinished(lobby)
        contest, before = lobby.contest, lobby.map
        pool = {name_key(each): each for each in (contest.pool if contest else ())}
        lobby.map = name = pool.get(name_key(name), tidy(name))
        validate(lobby, constraints=False)
        if name == before:
            return lobby
        if contest and contest.pool and name:
            later = contest.maps or _LOT.sample(contest.maps_left, contest.best_of)
            place = later.index(before) if before in later else 0
            # A map that was to come later changes places with this one.
            later = [later[place] if each == name else each for each in later]
            contest.maps, contest.choose_by = [*later[:place], name, *later[place + 1 :]], None
            contest.save()
        _announce(lobby, actor, contest.maps if contest else [])
    return lobby


def close_choice(contest_id: int) -> None:
    """At its deadline the votes so far decide, or the lot bans for the captain."""
    overdue = Contest.objects.filter(pk=contest_id, choose_by__lte=timezone.now())
    if not (contest := overdue.select_related("league").first()):
        return
    with writing(contest.league):
        if not (contest := overdue.first()):
            return
        assert contest.choose_by
        if not (lobby := contest.lobbies.unplayed().first()):
            overdue.update(choose_by=None)
        elif contest.choose_by < watched_since():
            _give_time(contest)
        elif contest.map_by == Contest.MapBy.VOTE:
            _count_votes(lobby, contest, EVENSIDE)
        else:
            _ban(lobby, contest, EVENSIDE, _LOT.choice(contest.maps_left))


def _vote(lobby: Lobby, contest: Contest, actor: Actor, player: Player, name: str) -> None:
    if not lobby.has_player(player):
        raise NotAllowed(f"{player.name} is not in this lobby.")
    if map_votes(lobby).get(player.pk) != name:
        contest.votes.update_or_create(player=player, defaults={"map": name})
        log_event(lobby.league, actor, "map.voted", lobby, after={"players": [player.pk], "map": name})
    if is_vote_over(contest.best_of, list(map_votes(lobby).values()), len(lobby.seats.all())):
        _count_votes(lobby, contest, actor)


def _count_votes(lobby: Lobby, contest: Contest, actor: Actor) -> None:
    votes = list(map_votes(lobby).values())
    _settle(lobby, contest, actor, by_votes(contest.pool, contest.best_of, votes, _LOT))


def _ban(lobby: Lobby, contest: Contest, actor: Actor, name: str) -> None:
    contest.banned.append(name)
    log_event(lobby.league, actor, "map.banned", lobby, after={"map": name})
    if len(contest.maps_left) > contest.best_of:
        _give_time(contest)
    else:
        _settle(lobby, contest, actor, _LOT.sample(contest.maps_left, contest.best_of))


def _settle(lobby: Lobby, contest: Contest, actor: Actor, maps: list[str]) -> None:
    contest.maps, contest.choose_by, lobby.map = maps, None, maps[0]
    contest.save()
    _announce(lobby, actor, maps)


def _announce(lobby: Lobby, actor: Actor, maps: Sequence[str]) -> None:
    lobby.save(update_fields=["map"])
    after = {"map": lobby.map} | ({"maps": maps} if maps[1:] else {})
    log_event(lobby.league, actor, "map.chosen", lobby, after=after)


def _give_time(contest: Contest) -> None:
    contest.choose_by = timezone.now() + timedelta(seconds=contest.map_seconds)
    contest.save()


def _in_pool(pool: Sequence[str], wanted: str) -> str:
    for name in pool:
        if name_key(name) == name_key(wanted):
            return name
    raise Refusal(f"Choose one of {listed(pool, 'or')}.", code="unknown_map", field="map")
