"""The best single game among some players, by any costs."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from math import comb

import numpy as np

from matchmaking.algorithms.rotation.tonight import Tonight, odds_cost

# Up to this many games are all tried. Beyond it, players are swapped for as long as that helps.
MOST_TRIED = 13_000
MOST_SWAPS = 30

# From games as [game, team, player], a row of costs for each concern, the weightiest first.
Judge = Callable[[np.ndarray], Sequence[np.ndarray]]


def best_game(players: Sequence[int], team_size: int, judge: Judge) -> np.ndarray:
    """Its two teams, one after the other. The first player always plays, and ties favour the first few."""
    seats, line = 2 * team_size, np.array(players)

    def best_of(rows: np.ndarray) -> int:
        return int(np.lexsort(judge(rows[:, :seats].reshape(-1, 2, team_size))[::-1])[0])

    if comb(len(line) - 1, seats - 1) * comb(seats - 1, team_size) <= MOST_TRIED:
        games = line[_every_game(len(line), team_size)]
        return games[best_of(games)]
    orders = _every_swap(len(line), team_size)
    for _ in range(MOST_SWAPS):
        if not (best := best_of(line[orders])):
            break
        line = line[orders[best]]
    return line[:seats]


def among_partners(values: np.ndarray, games: np.ndarray) -> np.ndarray:
    """For each game, the sum of `values` over its pairs of partners."""
    one, other = np.triu_indices(games.shape[2], 1)
    return values[games[:, :, one], games[:, :, other]].sum((1, 2))


def among_opponents(values: np.ndarray, games: np.ndarray) -> np.ndarray:
    return values[games[:, 0, :, None], games[:, 1, None, :]].sum((1, 2))


def odds_costs(tonight: Tonight, games: np.ndarray) -> np.ndarray:
    strengths = tonight.strengths[games].sum(2)
    return odds_cost(strengths[:, 0] - strengths[:, 1])


@cache
def _every_game(count: int, team_size: int) -> np.ndarray:
    return np.array(
        [
            (0, *mates, *(other for other in others if other not in mates))
            for others in combinations(range(1, count), 2 * team_size - 1)
            for mates in combinations(others, team_size - 1)
        ]
    )


def _every_swap(count: int, team_size: int) -> np.ndarray:
    """The order as it is, and then after each swap that changes the game but keeps the first player."""
    pairs = [
        (one, other)
        for one in range(2 * team_size)
        for other in range((one // team_size + 1) * team_size, count)
        if one or other < 2 * team_size
    ]
    orders = np.tile(np.arange(count), (len(pairs) + 1, 1))
    for order, (one, other) in zip(orders[1:], pairs, strict=True):
        order[one], order[other] = other, one
    return orders
