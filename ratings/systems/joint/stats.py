"""Marks for a game's stat lines, by what has gone with winning in this league."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from league.results import MAX_STATS
from league.stats import impossibility
from ratings.systems.base import Side
from ratings.systems.joint.bank import MEMORY, Floats

# A stat starts with about this many games' worth of evidence that it does not matter.
SCEPTICISM = 10.0
# A smaller spread, as a share of the values, is only rounding.
ROUNDING = 1e-9
# In a game with goals, these never count against a player, as a few games could suggest by chance.
GOALS, NEVER_BAD = "goals", ("goals", "assists")


@dataclass
class StatWeights:
    # For each stat, sums over games of the teams' (standing in it * result, standing squared).
    sums: dict[str, list[float]] = field(default_factory=dict)
    # The sum of the games' mean squared marks, and their count. Both start as if after one usual game.
    squared_marks: float = 1.0
    games: float = 1.0

    def marks(self, sides: Sequence[Side]) -> Floats | None:
        """A mark for each player, about 0 ± 1 and NaN without a line; or None if the stats say nothing.

        1. Put each stat in deviations from this game's mean, so that long and short games compare.
        2. Weigh it by the slope of the teams' results on it so far, which is negative where low is good.
        3. Add up each player's stats, and scale by the usual size of that sum.
        """
        lines = [line for side in sides for line in side.stats or [{}] * len(side.players)]
        lines = [{} if impossibility(line) else line for line in lines]
        names = sorted({name for line in lines for name in line})[:MAX_STATS]
        if not names:
            return None
        values = np.array([[line.get(name, math.nan) for name in names] for line in lines], dtype=float)
        known = ~np.isnan(values)
        standings = _standardised(values, known)
        if not standings.any():
            return None
        weights, keys = self._learn(names, standings, sides), [name.lower() for name in names]
        if GOALS in keys:
            weights[np.isin(keys, NEVER_BAD) & (weights < 0)] = 0
        marks = standings @ weights
        marked = known.any(axis=1)
        self.squared_marks = MEMORY * self.squared_marks + float(marks @ marks / marked.sum())
        self.games = MEMORY * self.games + 1
        return np.where(marked, marks / (math.sqrt(self.squared_marks / self.games) + ROUNDING), math.nan)

    def _learn(self, names: Sequence[str], standings: Floats, sides: Sequence[Side]) -> Floats:
        sizes = np.array([len(side.players) for side in sides])
        ranks = np.array([side.rank for side in sides])
        results = np.sign(ranks - ranks[:, None]).sum(axis=1) / (len(sides) - 1)
        teams = np.add.reduceat(standings, sizes.cumsum() - sizes) / sizes[:, None]
        slopes = []
        for name, product, square in zip(
            names, (results @ teams).tolist(), (teams**2).sum(axis=0).tolist(), strict=True
        ):
            products, squares = self.sums.pop(name, (0.0, 0.0))
            products, squares = self.sums[name] = [MEMORY * products + product, MEMORY * squares + square]
            slopes.append(products / (squares + SCEPTICISM))
        # The stats seen longest ago come first, and go, so that the state stays bounded.
        for name in list(self.sums)[:-MAX_STATS]:
            del self.sums[name]
        return np.array(slopes)


def _standardised(values: Floats, known: np.ndarray) -> Floats:
    """Each column in deviations from its mean. An unknown value, or a column of equals, gives 0."""
    counts = np.maximum(known.sum(axis=0), 1)
    means = np.where(known, values, 0).sum(axis=0) / counts
    offsets = np.where(known, values - means, 0)
    spreads = np.sqrt((offsets**2).sum(axis=0) / counts)
    return offsets / np.where(spreads > ROUNDING * abs(means), spreads, math.inf)
