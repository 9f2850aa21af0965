"""Who sits out each round, and which turns on the bench may be exchanged."""

import numpy as np

from matchmaking.algorithms.bench import choose_bench
from matchmaking.algorithms.rotation.request import RotationRequest, courts_filled
from matchmaking.algorithms.rotation.tonight import Tonight
from matchmaking.algorithms.rotation.wish_costs import followed


def next_bench(request: RotationRequest) -> set[int]:
    """The volunteers, and as many more as the courts leave over."""
    resting = request.ratings.keys() & set(request.resting)
    ready = sorted(request.ratings.keys() - resting)
    sizes = [request.team_size] * (2 * courts_filled(request))
    bench = choose_bench(ready, request.names, sizes, request.turns, followed(request.wishes), request.seed)
    return resting.union(bench.sitting)


def exchanges(request: RotationRequest, tonight: Tonight, sitting: np.ndarray) -> np.ndarray:
    """Rows of: a round, who sits it out, who could instead, and the later round that the latter sits out.

    `sitting` has a row for each round. The later round is one past the last if there is none. The rule of
    turns cannot tell two players apart who are level before the one round and again after the other.
    """
    rounds, count = sitting.shape
    rests = np.array([request.turns.sat_out.get(player, 0) for player in tonight.players])
    played = np.array([request.turns.played.get(player, 0) for player in tonight.players])
    most = max(request.turns.sat_out.values(), default=0)
    standing = np.zeros((rounds + 2, count), complex)
    standing[0] = rests + 1j * played
    for at, out in enumerate(sitting, 1):
        rests, played = np.where(out, np.maximum(rests + 1, max(most, rests.max())), rests), played + ~out
        standing[at] = rests + 1j * played
    turns = np.where(sitting, np.arange(rounds)[:, None], rounds)
    next_turn = np.minimum.accumulate(np.vstack([turns[1:], np.full(count, rounds)])[::-1])[::-1]
    movable = sitting.copy()
    movable[0, [tonight.index[player] for player in request.resting if player in tonight.index]] = False
    level = standing[:rounds, :, None] == standing[:rounds, None, :]
    first, sitter, other = np.nonzero(movable[:, :, None] & ~sitting[:, None, :] & level)
    later = next_turn[first, other]
    allowed = next_turn[first, sitter] >= np.minimum(later + 1, rounds)
    allowed &= standing[later + 1, sitter] == standing[later + 1, other]
    return np.array([first, sitter, other, later]).T[allowed]
