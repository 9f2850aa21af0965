"""A seeded search for lobbies too large to prove. Its work is counted, not timed, so it can be repeated."""

from functools import cache

import numpy as np

from matchmaking.algorithms.musts import fill_seats, seat_musts
from matchmaking.algorithms.puzzle import Puzzle
from matchmaking.algorithms.rules import Rules

# Players or parties dealt again in one step: up to 1,024 ways, a whole 5v5.
FREED = 10
# More steps than this for each team seldom narrow the gap further.
STEPS_PER_TEAM = 10
# Small lobbies get stuck sooner, so they spend what is left of these steps on fresh starts.
STEPS = 600
RUNNERS_UP = 8


def level_splits(puzzle: Puzzle) -> np.ndarray:
    """The ends of several descents and their close neighbours, which all keep the musts.

    1. Seat the players whom musts concern, and the rest at random.
    2. Take the strongest or the weakest team and one other, and deal their players again in the best way.
    3. Repeat a fixed number of times, then start afresh.
    """
    seated = np.full(len(puzzle.players), -1, np.int8)
    if len(puzzle.musts):
        seated = seat_musts(puzzle.names, puzzle.sizes, puzzle.must_wishes)
    starts = max(puzzle.request.count, STEPS // (STEPS_PER_TEAM * len(puzzle.sizes)))
    ends = [
        _descend(puzzle, _shaken(puzzle, fill_seats(seated, puzzle.sizes, puzzle.rng))) for _ in range(starts)
    ]
    return np.vstack([ends, *(_runners_up(puzzle, end) for end in ends)])


def please(puzzle: Puzzle, split: np.ndarray, allowed_gap: float) -> np.ndarray:
    """Deal pairs of teams again for kept preferences and fresh teammates, within the allowed gap."""
    split = split.copy()
    strengths = puzzle.strengths(split[None])[0]
    centre = (strengths.max() + strengths.min()) / 2
    for _ in range(STEPS_PER_TEAM * len(puzzle.sizes)):
        pair = _unhappy_pair(puzzle, split)
        options = _deals(puzzle, split, pair)
        sides = [(options == team, team) for team in pair]
        stray = np.max([np.abs(puzzle.strength(*side) - centre) for side in sides], axis=0)
        stale = np.sum([puzzle.staleness(members) for members, _ in sides], axis=0)
        beyond = np.maximum(stray - allowed_gap / 2 - puzzle.noise, 0)
        split = options[np.lexsort((stray, stale, _missed(puzzle.preferences, options, pair), beyond))[0]]
    return split


def _shaken(puzzle: Puzzle, split: np.ndarray) -> np.ndarray:
    """Random deals, so that the players whom musts concern do not always start in the same seats."""
    for _ in range(2 * len(puzzle.sizes) if len(puzzle.musts) else 0):
        split = puzzle.rng.choice(_deals(puzzle, split, _any_pair(puzzle)))
    return split


def _runners_up(puzzle: Puzzle, split: np.ndarray) -> np.ndarray:
    """Something to offer as alternatives when every descent ends in the same split."""
    options = _deals(puzzle, split, _any_pair(puzzle))
    return options[np.argsort(puzzle.gaps(options))[:RUNNERS_UP]]


def _any_pair(puzzle: Puzzle) -> tuple[int, int]:
    one, other = puzzle.rng.choice(len(puzzle.sizes), 2, replace=False)
    return one, other


def _descend(puzzle: Puzzle, split: np.ndarray) -> np.ndarray:
    strengths = puzzle.strengths(split[None])[0]
    teams = len(strengths)
    for step in range(STEPS_PER_TEAM * teams):
        ranking = np.argsort(strengths)[:: 1 if step % 2 else -1]
        # Mostly a team from the far end, which has the most to give.
        pair = (ranking[0], ranking[-1 - int(puzzle.rng.random() ** 2 * (teams - 1))])
        options = _deals(puzzle, split, pair)
        one, other = (puzzle.strength(options == team, team) for team in pair)
        best = np.abs(one - other).argmin()
        split, strengths[list(pair)] = options[best], (one[best], other[best])
    return split


def _unhappy_pair(puzzle: Puzzle, split: np.ndarray) -> tuple[int, int]:
    """Two teams at random, nearly always ones that miss a preference if any do."""
    rules = puzzle.preferences
    counts = rules.weights @ (split[:, None] == np.arange(len(puzzle.sizes)))
    missed = (counts < rules.least) | (counts > rules.most)
    odds = np.full(len(puzzle.sizes), 0.5 / len(puzzle.sizes))
    if len(broken := np.flatnonzero(missed.any(axis=1))):
        odds += missed[puzzle.rng.choice(broken)]
    one, other = puzzle.rng.choice(len(odds), 2, replace=False, p=odds / odds.sum())
    return one, other


def _deals(puzzle: Puzzle, split: np.ndarray, pair: tuple[int, int]) -> np.ndarray:
    """Every way to trade some players between two teams that keeps the musts, no trade included."""
    inside = np.flatnonzero((split == pair[0]) | (split == pair[1]))
    freed = puzzle.rng.permutation(np.unique(puzzle.party[inside]))[:FREED]
    members = (puzzle.party[inside] == freed[:, None]).astype(float)
    flips = _subsets(len(freed))
    flips = flips[flips @ (members @ np.where(split[inside] == pair[0], 1.0, -1.0)) == 0]
    options = np.tile(split, (len(flips), 1))
    options[:, inside] = np.where(flips @ members, pair[0] + pair[1] - split[inside], split[inside])
    return options[_missed(puzzle.musts, options, pair) == 0] if len(puzzle.musts) else options


def _missed(rules: Rules, options: np.ndarray, pair: tuple[int, int]) -> np.ndarray:
    """By how much the two teams miss the rules that concern the players being dealt."""
    inside = np.flatnonzero((options[0] == pair[0]) | (options[0] == pair[1]))
    rows = np.flatnonzero(rules.weights[:, inside].any(axis=1))
    weights = rules.weights[np.ix_(rows, inside)].T
    one, other = (rules.excess((options[:, inside] == team) @ weights, team, rows) for team in pair)
    return (one + other).sum(axis=1)


@cache
def _subsets(count: int) -> np.ndarray:
    return (np.arange(2**count)[:, None] >> np.arange(count) & 1).astype(float)
