"""Choose among splits that are all about as fair."""

from bisect import bisect_left
from functools import cache

import numpy as np

from matchmaking.algorithms.puzzle import Puzzle, edge
from matchmaking.algorithms.wishes import Roles

# After wishes, what counts and how much. Each outweighs the rest together, so they act nearly in order.
FRESH, SPREAD, LUCK, GAP = 16, 4, 2, 1
# Beside them, the cost of a true gap that is likely to be wider by one whole tolerance. The surest teams
# tend to be those just seen, and any more than this keeps teammates together more often than lots would.
DOUBT = 18
# Casting roles takes an assignment for each team, so only this many leading splits are cast.
CAST = 200
# An alternative is really different if this share of the players have changed sides.
DIFFERENT = 1 / 3


def tolerated(puzzle: Puzzle, splits: np.ndarray, gaps: np.ndarray) -> int:
    """How many of the splits, closest first, are within the tolerance. Bisects, as odds are dear."""
    ties = int(np.searchsorted(gaps, gaps[0] + puzzle.noise, side="right"))
    if not puzzle.request.tolerance:
        return ties
    return bisect_left(
        range(len(splits)), True, lo=ties, key=lambda at: too_far(puzzle, splits[at], splits[0])
    )


def too_far(puzzle: Puzzle, split: np.ndarray, best: np.ndarray) -> bool:
    return edge(puzzle.chances(split)) > edge(puzzle.chances(best)) + puzzle.request.tolerance + 1e-12


def choose(puzzle: Puzzle, splits: np.ndarray) -> list[np.ndarray]:
    """The proposals, from splits given closest first.

    1. Rank those within the tolerance by kept wishes, favourite roles, not being a rematch, then the
       weighted rest.
    2. Take the first whose own odds confirm that it is within the tolerance.
    3. Add the next that differs enough from all those taken, or failing that differs at all.
    """
    gaps = puzzle.gaps(splits)
    within = tolerated(puzzle, splits, gaps)
    liked = _ranking(puzzle, splits[:within])
    first = next(
        index
        for index in liked
        if gaps[index] <= gaps[0] + puzzle.noise or not too_far(puzzle, splits[index], splits[0])
    )
    ranked = splits[np.concatenate([liked, np.arange(within, len(splits))])]
    chosen = [splits[first]]
    distance = np.full(len(ranked), len(puzzle.players))
    while len(chosen) < puzzle.request.count:
        distance = np.minimum(distance, _moved(ranked, chosen[-1], len(puzzle.sizes)))
        if not distance.any():
            break
        enough = min(distance.max(), DIFFERENT * len(puzzle.players))
        chosen.append(ranked[(distance >= enough).argmax()])
    return chosen


def _ranking(puzzle: Puzzle, splits: np.ndarray) -> np.ndarray:
    sides = [splits == team for team in range(len(puzzle.sizes))]
    strengths = puzzle.strengths(splits)
    centred = puzzle.ratings - puzzle.ratings.mean()
    deviations = [centred[np.nonzero(side)[1].reshape(len(splits), -1)].std(axis=1) for side in sides]
    luck = np.array([puzzle.request.history.luck.get(player, 0.0) for player in puzzle.players])
    leads = np.take_along_axis(strengths - strengths.mean(axis=1, keepdims=True), splits, axis=1)
    cost = (
        FRESH * _scaled(np.sum([puzzle.staleness(side) for side in sides], axis=0), puzzle.noise)
        + SPREAD * _scaled(np.ptp(deviations, axis=0), puzzle.noise)
        + LUCK * _scaled(leads @ luck, puzzle.noise)
        + GAP * _scaled(np.ptp(strengths, axis=1), puzzle.noise)
        + DOUBT * _doubt(puzzle, splits)
    )
    broken = puzzle.preferences.broken(splits)
    missed = puzzle.preferences.breaches(splits).sum(axis=1)
    order = np.lexsort((puzzle.rng.random(len(splits)), cost, _is_rematch(puzzle, splits), missed, broken))
    if roles := [wish for wish in puzzle.request.wishes if isinstance(wish, Roles)]:
        regret = cache(lambda team: sum(wish.cast(team)[1] for wish in roles))
        order[:CAST] = sorted(
            order[:CAST], key=lambda at: (broken[at], missed[at], sum(map(regret, puzzle.teams(splits[at]))))
        )
    return order


def likely_gaps(puzzle: Puzzle, splits: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """The root of the expected square of the true gap between two of a split's teams."""
    teams = len(puzzle.sizes)
    weights = np.array([weight for weight, _ in puzzle.terms])[splits]
    squares = puzzle.strengths(splits).var(axis=1)
    for team in range(teams):
        above_average = weights * ((splits == team) - 1 / teams)
        squares += ((above_average @ covariance) * above_average).sum(axis=1) / teams
    return np.sqrt(2 * teams / (teams - 1) * np.maximum(squares, 0))


def _doubt(puzzle: Puzzle, splits: np.ndarray) -> np.ndarray | float:
    """Each split's likely gap, in tolerances."""
    request = puzzle.request
    covariance = request.covariance(puzzle.players) if request.tolerance and len(splits) > 1 else None
    if covariance is None:
        return 0.0
    gaps = likely_gaps(puzzle, splits, covariance)
    allowed = request.tolerance * puzzle.gap_per_chance()
    # Among equal ratings no split has a lead by which to measure a tolerance.
    return gaps / allowed if allowed else _scaled(gaps, puzzle.noise)


def _is_rematch(puzzle: Puzzle, splits: np.ndarray) -> np.ndarray:
    """Above 0 for the teams of a recent game, and the higher the more recent."""
    again = np.zeros(len(splits), int)
    for recency, lineup in enumerate(reversed(puzzle.request.history.lineups), 1):
        is_same_company = {player for team in lineup for player in team} == puzzle.column.keys()
        if is_same_company and len(lineup) == len(puzzle.sizes):
            again[_moved(splits, puzzle.split(lineup), len(lineup)) == 0] = recency
    return again


def _scaled(values: np.ndarray, noise: float) -> np.ndarray:
    """From 0 for the best on offer to 1 for the worst."""
    span = np.ptp(values)
    return (values - values.min()) / span if span > noise else np.zeros(len(values))


def _moved(splits: np.ndarray, other: np.ndarray, teams: int) -> np.ndarray:
    """How many players have left the largest part of their team in `other`, whatever the teams are called."""
    cells = (np.arange(len(splits))[:, None] * teams + other) * teams + splits
    overlap = np.bincount(cells.ravel(), minlength=len(splits) * teams**2).reshape(-1, teams, teams)
    return len(other) - overlap.max(axis=2).sum(axis=1)
