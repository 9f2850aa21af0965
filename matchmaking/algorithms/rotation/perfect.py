"""A perfect rotation for tonight: whether there is one, and who takes which of its places."""

import numpy as np

from matchmaking.algorithms.rotation.designs import designs
from matchmaking.algorithms.rotation.request import RotationRequest
from matchmaking.algorithms.rotation.tonight import Tonight

# The search takes at most this many steps, and weighs at most this many games in all.
MOST_STEPS, MOST_GAMES = 12_000, 100_000_000
# A walk this long has seen its surroundings, and a fresh start does better.
WALK = 250
# Elo's curve for ratings with a deviation of 200: the favourite's chance is (1 + tanh(SLOPE * gap)) / 2.
SLOPE = np.log(10) / 4


def fitting_designs(request: RotationRequest, tonight: Tonight) -> list[np.ndarray]:
    """None unless everyone starts level, and free to take any place."""
    count, seats = len(tonight.players), 2 * request.team_size
    if count < seats or request.courts < count // seats or tonight.wishes.bind:
        return []
    if any(player in tonight.index for player in request.resting):
        return []
    turns = request.turns
    standings = {(turns.sat_out.get(player, 0), turns.played.get(player, 0)) for player in tonight.players}
    ahead = max(turns.sat_out.values(), default=0) > min(standings)[0] + 1
    if count % seats and (len(standings) > 1 or ahead):
        return []
    # Level also after a whole rotation, so that another can follow it.
    pairs = np.triu_indices(count, 1)
    if np.ptp(tonight.partners[pairs]) or np.ptp(tonight.opponents[pairs]):
        return []
    return designs(count, request.team_size)


def placed(tonight: Tonight, choices: list[np.ndarray], rounds: int, rng: np.random.Generator) -> np.ndarray:
    """The seats of a design's first rounds, with the players placed for the lowest mean favourite."""
    count = len(tonight.players)
    choices = [design[:rounds] for design in choices]
    design, players = choices[0], rng.permutation(count)
    # In singles, a whole rotation has the same games whoever takes which place.
    if tonight.team_size == 2 and tonight.strengths.any():
        swaps = count * (count - 1) // 2
        steps = min(MOST_STEPS, MOST_GAMES // (swaps * design.size // 4), count**4 // 2)
        # The first rounds of a design are only a start for a wider search.
        steps //= 1 if rounds >= count - 1 + count % 2 else 8
        walks = [choices[walk % len(choices)] for walk in range(max(steps // WALK, 1))]
        found = [(*_walk(each, tonight.strengths, min(steps, WALK), rng), each) for each in walks]
        _, players, design = min(found, key=lambda result: result[0])
    rows = []
    for playing in players[design]:
        # Or the player in the middle of the circle would never leave one court.
        courts = rng.permutation(playing.reshape(-1, 2 * tonight.team_size))
        rows.append([*courts.ravel(), *np.setdiff1d(players, playing)])
    return np.array(rows)


def _walk(
    design: np.ndarray, strengths: np.ndarray, steps: int, rng: np.random.Generator
) -> tuple[float, np.ndarray]:
    """A tabu search that swaps two players' places. Returns the lowest cost, and who had each place."""
    count, games = len(strengths), design.reshape(-1, 4)
    sides = np.zeros((count, len(games)), np.float32)
    sides[games, np.arange(len(games))[:, None]] = SLOPE * np.array([1, 1, -1, -1])
    one, other = np.triu_indices(count, 1)
    shifts = sides[other] - sides[one]
    players, held = rng.permutation(count), np.zeros(count, int)
    best, best_players = np.inf, players
    for step, tenures in enumerate(rng.integers(2, count // 4 + 4, (steps, 2))):
        now = strengths[players].astype(np.float32)
        costs = np.tanh(np.abs(now @ sides + shifts * (now[one] - now[other])[:, None])).sum(1)
        free = (np.maximum(held[one], held[other]) <= step) | (costs < best)
        swap = np.where(free, costs, np.inf).argmin()
        pair = [one[swap], other[swap]]
        players[pair], held[pair] = players[pair[::-1]], step + tenures
        if costs[swap] < best:
            best, best_players = costs[swap], players.copy()
    return best, best_players
