"""The odds that the best split would have had, for games whose teams were made elsewhere.

Asking the rating system would take a replay of the whole history. A game's stored ratings and odds are
enough, because every system's log odds rise about linearly with the gap in strength. It is exact
under Elo. The tests hold its mean error in 2v2 under one point for the other systems, but leave out SBIPR.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from matchmaking.analysis.records import GameRecord

# Every split of two teams up to 7v7. Beyond that, the best of this many is level to a fraction of a point.
SPLITS = 3_500
# With more teams, hardly any split drawn by lot is near the best.
MOST_TEAMS = 4
# A game's own slope is trusted within this factor of the league's usual one. It strays further only where
# the gap is tiny, and the odds come from something else, such as an edge for the first side.
SLOPE_RANGE = 3.0
# Team strengths worked out at once, which bounds the memory.
BATCH = 1_000_000

# As `RatingSystem.team_terms`.
TeamTerms = Callable[[int], tuple[float, float]]


def with_best_splits(records: Sequence[GameRecord], team_terms: TeamTerms) -> Iterator[GameRecord]:
    """The records in order, with `best_chances` estimated where it is missing and there are teams to pick.

    1. Take each game's slope: the log odds that a point of strength was worth in it.
    2. List the splits of its players into teams of the sizes that played.
    3. Move each team's log odds by the slope times the strength that the split gives or takes.
    4. Keep the split whose strongest and weakest teams are closest.
    """
    shapes = defaultdict(list)
    for index, record in enumerate(records):
        sizes = tuple(map(len, record.teams))
        if max(sizes) > 1 and len(sizes) <= MOST_TEAMS:
            shapes[sizes].append(index)
    groups = [_Games([records[i] for i in indexes], team_terms) for indexes in shapes.values()]
    slopes = np.concatenate([np.empty(0), *(group.slopes for group in groups)])
    usual = float(np.median(slopes[slopes > 0])) if (slopes > 0).any() else 0.0
    best: dict[int, list[float]] = {}
    for indexes, group in zip(shapes.values(), groups, strict=True):
        best.update(zip(indexes, group.best_chances(usual), strict=True))
    for index, record in enumerate(records):
        yield (
            record if record.best_chances or index not in best else replace(record, best_chances=best[index])
        )


class _Games:
    """Games with the same team sizes."""

    def __init__(self, records: Sequence[GameRecord], team_terms: TeamTerms) -> None:
        self.sizes = list(map(len, records[0].teams))
        self.weights, offsets = np.array([team_terms(size) for size in self.sizes]).T
        self.ratings = np.array(
            [[rating for team in record.ratings for rating in team] for record in records]
        )
        self.log_odds = np.log(np.maximum([record.chances for record in records], 1e-9))
        self.played = np.add.reduceat(self.ratings, np.cumsum([0, *self.sizes[:-1]]), axis=1) * self.weights
        leads = self.played + offsets
        leads -= leads.mean(axis=1, keepdims=True)
        squares = (leads**2).sum(axis=1)
        # Equal ratings leave a lead of rounding error, which says nothing about the slope.
        telling = squares > 1e-18 * (self.played**2).sum(axis=1)
        self.slopes = np.where(
            telling, (leads * self.log_odds).sum(axis=1) / np.where(telling, squares, 1), 0
        )

    def best_chances(self, usual_slope: float) -> Iterator[list[float]]:
        slopes = np.clip(self.slopes, usual_slope / SLOPE_RANGE, usual_slope * SLOPE_RANGE)
        splits = _splits(self.sizes)
        # Teams by seats by splits.
        shares = np.stack([(team == splits.T) * weight for team, weight in enumerate(self.weights)])
        step = max(BATCH // (len(splits) * len(self.sizes)), 1)
        for start in range(0, len(slopes), step):
            part = slice(start, start + step)
            moved = self.ratings[part] @ shares - self.played[part].T[:, :, None]
            log_odds = self.log_odds[part].T[:, :, None] + slopes[part, None] * moved
            closest = np.ptp(log_odds, axis=0).argmin(axis=1)
            best = log_odds[:, np.arange(len(closest)), closest].T
            odds = np.exp(best - best.max(axis=1, keepdims=True))
            yield from (odds / odds.sum(axis=1, keepdims=True)).tolist()


def _splits(sizes: Sequence[int]) -> np.ndarray:
    """A row for each split, with each seat's team. The first is the one that was played."""
    seats, played = sum(sizes), np.repeat(np.arange(len(sizes)), sizes)
    if len(sizes) == 2 and math.comb(seats, sizes[0]) <= SPLITS:
        firsts = np.array(list(combinations(range(seats), sizes[0])))
        splits = np.ones((len(firsts), seats), int)
        np.put_along_axis(splits, firsts, 0, axis=1)
        return splits
    return np.vstack([played, np.random.default_rng(0).permuted(np.tile(played, (SPLITS, 1)), axis=1)])
