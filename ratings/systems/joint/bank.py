"""The kinds of league that the rating considers, and how much it believes in each.

Inside the rating, skill is measured in luck: the deviation of one game's result around what was expected.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from ratings.systems.normal import cdf

Floats = NDArray[np.float64]

# How far apart players are: from nearly a lottery to a league where the better player wins four in five.
SPREADS = (0.15, 0.45, 0.85, 1.5)
# The share of a skill that fades in one step of time: it lasts a career, or about a season of games.
FADES = (0.0002, 0.003)
# One entry for each filter. Every array in this package that has filters has them on its first axis.
SPREAD, FADE = np.array(list(product(SPREADS, FADES))).T

# No filter is exactly right, and full Bayesian weights would lurch between them from game to game.
TEMPER = 0.5
# Leagues change, so what is learned about one rests on its last 500 games or so.
MEMORY = 0.998


def weights(merit: Floats) -> Floats:
    odds = np.exp(merit - merit.max())
    return odds / odds.sum()


def judged(merit: Floats, log_chance: Floats) -> Floats:
    """Each filter's merit after a result to which it gave this log chance."""
    return MEMORY * merit + TEMPER * (log_chance - log_chance.max())


def reach(weights: Floats, deviations: Floats, share: float) -> float:
    """The distance from zero that holds this share of a blend of the filters' normal errors, by bisection."""
    blend = list(zip(weights.tolist(), np.maximum(deviations, 1e-9).tolist(), strict=True))
    low, high = 0.0, 4 * float(deviations.max())
    for _ in range(16):
        middle = (low + high) / 2
        held = 2 * sum(weight * cdf(middle / deviation) for weight, deviation in blend) - 1
        low, high = (middle, high) if held < share else (low, middle)
    return high
