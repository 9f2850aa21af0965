"""From the teams' strengths to each team's chance of coming first."""

import math
from collections.abc import Sequence

from ratings.systems.normal import cdf

# A normal variable strays beyond seven deviations about once in 10^12 draws.
REACH = 7
# Keeps a chance within about 1e-5 of the exact integral.
SLICES = 600


def sigmoid(x: float) -> float:
    return 1 / (1 + math.exp(-x)) if x >= 0 else math.exp(x) / (1 + math.exp(x))


def softmax(strengths: Sequence[float]) -> list[float]:
    """Exact where performances are Gumbel, as Elo's are. For two teams it is the sigmoid of the gap."""
    best = max(strengths)
    odds = [math.exp(strength - best) for strength in strengths]
    total = math.fsum(odds)
    return [share / total for share in odds]


def normal_chances(means: Sequence[float], variances: Sequence[float]) -> list[float]:
    """The chance that each of several independent normal performances is the highest.

    Two have a closed form. For more:
    1. Slice the range in which the winning performance can fall.
    2. The product of everyone's distribution functions gives the chance that it falls in each slice.
    3. Share each slice out by how much each team's log distribution function rises across it.
    """
    if len(means) == 2:
        gap = (means[0] - means[1]) / math.sqrt(variances[0] + variances[1])
        return [cdf(gap), cdf(-gap)]

    import numpy as np
    from scipy.special import log_ndtr

    centres, deviations = np.array(means)[:, None], np.sqrt(variances)[:, None]
    edges = np.linspace(
        (centres - REACH * deviations).max(), (centres + REACH * deviations).max(), SLICES + 1
    )
    log_below = log_ndtr((edges - centres) / deviations)
    in_slice = np.diff(np.exp(log_below.sum(axis=0)))
    rises = np.diff(log_below, axis=1)
    chances = (rises / np.maximum(rises.sum(axis=0), np.finfo(float).tiny) * in_slice).sum(axis=1)
    return (chances / chances.sum()).tolist()
