"""The network of a games file, with no database."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from typing import Any

import numpy as np

from league.results import GameResult
from matchmaking.analysis.network.graph import to_seats
from matchmaking.analysis.network.report import NetworkReport, analyse_seats
from ratings.systems.base import RatingSystem
from ratings.systems.elo import POINTS_PER_LOGIT, Elo, EloSettings
from ratings.systems.matches import Numbers
from ratings.systems.pairs import everyone_in

_NO_STATS: Mapping[str, float] = {}


def network_of_results(
    games: Sequence[GameResult], system: RatingSystem[Any], *, rating_stat: str = "rating", seed: int = 0
) -> tuple[list[str], NetworkReport]:
    """The players' names, and the report, whose player numbers index them.

    Where the games have `rating_stat`, each counts with the ratings on its own rows; a blank takes the
    player's previous rating, or else their first, or else the mean of everyone's first. Otherwise `system`,
    which must be new, replays the games.
    """
    numbers = Numbers()
    # Whole columns at a time: a loop over games is much slower.
    teams = [team for game in games for team in game.teams]
    players = np.fromiter((numbers[name] for team in teams for name in team.players), np.int32)
    lines = (line for team in teams for line in team.stats or repeat(_NO_STATS, len(team.players)))
    ratings = np.fromiter((line.get(rating_stat, math.nan) for line in lines), float)
    if np.isnan(ratings).all():
        if isinstance(system, Elo) and len(players) == 2 * len(games):
            ratings = np.array(_duels_by_elo(games, players, system.settings))
        else:
            ratings = np.fromiter(_replayed(games, numbers, system), float)
    elif np.isnan(ratings).any():
        _fill_blanks(players, ratings)
    team_sizes = np.array([len(team.players) for team in teams], int)
    game_sizes = np.array([len(game.teams) for game in games], int)
    return numbers.names, analyse_seats(to_seats(players, ratings, team_sizes, game_sizes), seed=seed)


def _fill_blanks(players: np.ndarray, ratings: np.ndarray) -> None:
    known = ~np.isnan(ratings)
    rated, first_seat = np.unique(players[known], return_index=True)
    firsts = ratings[known][first_seat]
    fallback = np.full(players.max() + 1, firsts.mean())
    fallback[rated] = firsts
    order = np.argsort(players, kind="stable")
    previous = order[np.maximum.accumulate(np.where(known[order], np.arange(len(order)), 0))]
    usable = known[previous] & (players[previous] == players[order])
    ratings[order] = np.where(usable, ratings[previous], fallback[players[order]])


def _duels_by_elo(games: Sequence[GameResult], players: np.ndarray, settings: EloSettings) -> list[float]:
    """What `_replayed` gives, several times as fast. Only a file of duels can hold a million games."""
    now = [float(settings.start)] * (players.max(initial=0) + 1)
    before: list[float] = []
    for game, first, second in zip(games, players[::2].tolist(), players[1::2].tolist(), strict=True):
        a, b = now[first], now[second]
        before += (a, b)
        if game.rated:
            own, other = game.teams[0].rank or 1, game.teams[1].rank or 1
            # Both the result and its expectation run from -1 to 1 here.
            surprise = (own < other) - (own > other) - math.tanh((a - b) / (2 * POINTS_PER_LOGIT))
            now[first], now[second] = a + settings.k * surprise / 2, b - settings.k * surprise / 2
    return before


def _replayed(games: Sequence[GameResult], numbers: Numbers, system: RatingSystem[Any]) -> Iterator[float]:
    for game in games:
        match = numbers.match(game)
        for player in everyone_in(match):
            yield system.skill(player).mean
        if game.rated:
            system.update(match)
