"""Two simulated leagues to look around in, made through the same services as real ones."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from evenside.demo.names import FRIENDS, gamer_tags
from evenside.demo.removal import remove_demo_leagues
from evenside.presets import PRESETS, start_league
from league.actors import Actor
from league.models import Mode, Player, Role
from league.queries.leagues import find_mode
from league.results import GameResult, TeamResult
from league.services.group_link import set_group_link
from league.services.imports import import_games
from league.services.leagues import create_league
from league.services.players import create_player
from league.services.seasons import create_season
from league.work.dispatch import without_waking
from league.work.jobs import Progress, part_of
from matchmaking.analysis.world import World
from matchmaking.lobbies.making import make_lobby
from matchmaking.lobbies.matchups import TeamOrder
from matchmaking.lobbies.own_games import report_own_game
from matchmaking.lobbies.queries import lineup_of
from matchmaking.lobbies.results import record_result
from matchmaking.sign_ups.answers import bring_guest, decline, sign_up
from matchmaking.sign_ups.plans import plan_night
from ratings.services.catch_up import finish_ratings
from ratings.systems.base import Match

SIMULATOR = Actor("The simulator")
SEED = 7
WEEKS = 52
GAMES_A_NIGHT = 2
COMMUNITY_PLAYERS = 400
COMMUNITY_NIGHTS = 40


def create_demo_leagues(progress: Progress = lambda share: None) -> None:
    try:
        with without_waking():
            _friend_group(part_of(progress, 0, 2))
            _shooter_community(part_of(progress, 1, 2))
    except BaseException:
        # Half a demo would pass for a whole one at the next start.
        remove_demo_leagues()
        raise


def _evening(days_ago: int) -> datetime:
    return timezone.now().replace(hour=19, minute=0, second=0, microsecond=0) - timedelta(days=days_ago)


def _friend_group(progress: Progress) -> None:
    """A year of weekly 4v4, with teams from the balancer and ratings that learn as they go."""
    football = replace(PRESETS["football"], sizes={"4v4": None})
    league = start_league(SIMULATOR, "Thursday Crew", football, is_public=True, is_demo=True)
    mode, world = find_mode(league), World(len(FRIENDS), seed=SEED, late_share=0.2)
    players = [create_player(league, SIMULATOR, name) for name in FRIENDS]
    index_of = {player.pk: index for index, player in enumerate(players)}
    first_day, half = _evening(7 * WEEKS).date(), timedelta(weeks=WEEKS // 2)
    create_season(
        league, SIMULATOR, name="Season 1", starts_on=first_day, ends_on=first_day + half - timedelta(days=1)
    )
    create_season(
        league, SIMULATOR, name="Season 2", starts_on=first_day + half, ends_on=first_day + 2.2 * half
    )
    rng = random.Random(SEED)
    since_thursday = (timezone.now().weekday() - 4) % 7 + 1
    for week in range(WEEKS):
        here = [players[index] for index in world.turnout(week / WEEKS, at_least=8, at_most=8)]
        for game in range(GAMES_A_NIGHT):
            lobby = make_lobby(mode, SIMULATOR, TeamOrder(here, variety=True))
            match = world.play(
                [[index_of[player] for player in team] for team in lineup_of(lobby)],
                points=10,
                draw_rate=0.05,
            )
            played_at = _evening(since_thursday + 7 * (WEEKS - 1 - week)) + timedelta(minutes=50 * game)
            goals = {players[index].pk: line for index, line in _goals(world, match, rng).items()}
            scores = [side.score for side in match.sides]
            record_result(lobby, SIMULATOR, scores=scores, stats=goals, played_at=played_at)
            finish_ratings(league)
        progress((week + 1) / WEEKS)
    _this_week(mode, world, players, _evening(since_thursday - 7))


def _goals(world: World, match: Match, rng: random.Random) -> dict[int, dict[str, float]]:
    """By player. Someone 400 points stronger scores twice as often."""
    goals: Counter[int] = Counter()
    for side in match.sides:
        shares = [2 ** (world.skill(player) / 400) for player in side.players]
        goals.update(rng.choices(side.players, shares, k=int(side.score or 0)))
    return {player: {"goals": goals[player]} for side in match.sides for player in side.players}


def _this_week(mode: Mode, world: World, players: Sequence[Player], thursday: datetime) -> None:
    """What players do for themselves: a full list with a guest and a drop-out, and a game of their own."""
    # The league is public, and a name that a stranger typed would be shown to everyone.
    set_group_link(mode.league, SIMULATOR, admits_newcomers=False)
    if thursday < timezone.now() + timedelta(hours=1):
        thursday += timedelta(weeks=1)
    details: dict[str, Any] = {
        "place": "The sports hall",
        "capacity": 8,
        "note": "Bring indoor shoes.",
    }
    night = plan_night(mode, SIMULATOR, thursday, weekly=True, **details)
    keen = [Actor(player.name, Role.PLAYER, player) for player in players[:10]]
    for actor, player in zip(keen, players, strict=False):
        sign_up(night, actor, [player])
    bring_guest(night, keen[0], players[0])
    decline(night, keen[3], players[3])
    match = world.play([[0, 2, 4, 6], [1, 3, 5, 7]], points=10)
    report_own_game(mode, keen[0], players[0], _result(match, FRIENDS, timezone.now()))


def _shooter_community(progress: Progress) -> None:
    """5v5 with stats, in lobbies of roughly similar skill whose sides fall by chance, as an import."""
    league = create_league(SIMULATOR, "Dust Bowl Community", mode_name="CS 5v5", is_public=True, is_demo=True)
    world, names, rng = (
        World(COMMUNITY_PLAYERS, seed=SEED),
        gamer_tags(COMMUNITY_PLAYERS, SEED),
        random.Random(SEED),
    )
    games = []
    for night in range(COMMUNITY_NIGHTS):
        # Everyone comes to the last night, so that all of them have a rating.
        least = COMMUNITY_PLAYERS if night == COMMUNITY_NIGHTS - 1 else 10
        here = sorted(
            world.turnout(night / COMMUNITY_NIGHTS, at_least=least),
            key=lambda player: rng.gauss(world.skill(player), 150),
        )
        for start in range(0, len(here) - 9, 10):
            ten = rng.sample(here[start : start + 10], 10)
            played_at = _evening(3 * (COMMUNITY_NIGHTS - night)) + timedelta(minutes=start // 2)
            games.append(_result(world.play([ten[:5], ten[5:]], points=13, stats=True), names, played_at))
    stat_names = list(games[0].teams[0].stats[0])
    import_games(find_mode(league), SIMULATOR, games, name="Simulated games", stat_names=stat_names)
    finish_ratings(league, progress)


def _result(match: Match, names: Sequence[str], played_at: datetime) -> GameResult:
    teams = (
        TeamResult(tuple(names[player] for player in side.players), side.rank, side.score, side.stats)
        for side in match.sides
    )
    return GameResult(tuple(teams), played_at)
