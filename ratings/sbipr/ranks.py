"""rank(x): the share of players below x, by a Gaussian kernel density estimate with Scott's bandwidth."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from ratings.sbipr.lines import Array

# The exact sum compares everyone with everyone: under a second for a whole profile at this size.
EXACT_LIMIT = 3_000
# Rows compared at a time, which keeps the exact sum within a few megabytes.
BLOCK = 256
# Grid points in one bandwidth. Binning and interpolating each err by at most 0.242 / (8 * 24²) = 0.00005.
STEPS = 24
# Beyond five bandwidths the kernel's distribution function is within 3e-7 of 0 or 1.
REACH = 5 * STEPS
# Values that differ by less than this share of their size differ by rounding alone.
SAME = 1e-9


@dataclass(frozen=True, eq=False)
class Distribution:
    """Either every value (exact), or the rank at each point of a grid that begins at `origin`."""

    values: Array
    bandwidth: float
    origin: float | None = None

    def rank(self, x: Array) -> Array:
        """From 0 to 1, and NaN where x is."""
        if self.origin is not None:
            return np.interp(
                (x - self.origin) * (STEPS / self.bandwidth), np.arange(len(self.values)), self.values
            )
        if self.bandwidth == 0:
            gap = x - self.values[0]
            return 0.5 + 0.5 * np.sign(gap) * (np.abs(gap) > 2 * _rounding(self.values))
        ranks = np.empty(len(x))
        for first in range(0, len(x), BLOCK):
            gaps = (x[first : first + BLOCK, None] - self.values) / self.bandwidth
            ranks[first : first + BLOCK] = scipy.special.ndtr(gaps).sum(axis=1) / len(self.values)
        return ranks

    def dump(self) -> list[Any]:
        return [self.values.tolist(), self.bandwidth, self.origin]

    @classmethod
    def load(cls, data: list[Any]) -> "Distribution":
        values, bandwidth, origin = data
        return cls(np.array(values), bandwidth, origin)


def fit(values: Array, exact_limit: int = EXACT_LIMIT) -> Distribution | None:
    """The distribution of the values that are known, or None if none is."""
    known = np.sort(values[~np.isnan(values)])
    if not len(known):
        return None
    if known[-1] - known[0] <= _rounding(known):
        return Distribution(known[:1], 0.0)
    bandwidth = float(known.std(ddof=1)) * len(known) ** -0.2
    return Distribution(known, bandwidth) if len(known) <= exact_limit else _on_grid(known, bandwidth)


def _rounding(ordered: Array) -> float:
    return SAME * max(abs(ordered[0]), abs(ordered[-1]), SAME)


def _on_grid(ordered: Array, bandwidth: float) -> Distribution:
    """An outlier widens the bandwidth with the range, so the grid stays small: under 35 n^0.7 points.

    1. Share each value between the two nearest points of a fine grid.
    2. Convolve those shares with the kernel's rise from one point to the next.
    3. Accumulate.
    """
    step = bandwidth / STEPS
    position = (ordered - ordered[0]) / step
    below = position.astype(np.intp)
    size = math.floor(position[-1]) + 2
    shares = np.bincount(below, below + 1 - position, size) + np.bincount(below + 1, position - below, size)
    rises = np.diff(scipy.special.ndtr(np.arange(-REACH, REACH + 1) / STEPS), prepend=0)
    ranks = np.cumsum(np.convolve(shares / len(ordered), rises))
    return Distribution(ranks, bandwidth, float(ordered[0] - REACH * step))
