"""What a win or a draw says about a normal performance gap, without overflow however large the upset.

Each function takes the expected gap and the draw margin, both in deviations of the gap, and returns
TrueSkill's (v, w): how far the gap's mean moves, and what share of its variance goes.
"""

import math

ROOT_TWO = math.sqrt(2)
ROOT_TWO_PI = math.sqrt(2 * math.pi)
# From here on, FRACTION_TERMS terms of the continued fraction are exact to double precision.
FAR_TAIL = 10
FRACTION_TERMS = 16
# Out here a draw leaves under a millionth of the variance, which is less than the formula's rounding.
HOPELESS = 1000
# A narrower draw band is treated as a point: its two edges' probabilities would cancel to noise.
NARROW = 1e-4


def cdf(x: float) -> float:
    return 0.5 * math.erfc(-x / ROOT_TWO)


def pdf(x: float) -> float:
    return math.exp(-0.5 * x * x) / ROOT_TWO_PI


def after_win(gap: float, margin: float) -> tuple[float, float]:
    shortfall = margin - gap
    if shortfall < FAR_TAIL:
        v = pdf(shortfall) / cdf(-shortfall)
        return v, v * (v - shortfall)
    excess = _mean_excess(shortfall)
    return shortfall + excess, min((shortfall + excess) * excess, 1.0)


def after_draw(gap: float, margin: float) -> tuple[float, float]:
    """With no margin this is the limit, in which the two performances were exactly equal."""
    near, far = abs(gap) - margin, abs(gap) + margin
    if margin < NARROW or near > HOPELESS:
        return -math.copysign(max(near, 0.0), gap), 1.0
    if near < FAR_TAIL:
        at_near, at_far, between = pdf(near), pdf(far), cdf(-near) - cdf(-far)
    else:
        # The same three, each divided by pdf(near), which may underflow.
        at_near, at_far = 1.0, math.exp(-2 * abs(gap) * margin)
        between = at_near / (near + _mean_excess(near)) - at_far / (far + _mean_excess(far))
    v = (at_near - at_far) / between
    w = v * v - (near * at_near - far * at_far) / between
    return -math.copysign(v, gap), min(max(w, 0.0), 1.0)


def _mean_excess(x: float) -> float:
    """How far past x a standard normal lands on average, given that it passes x (Laplace's fraction)."""
    excess = 0.0
    for term in range(FRACTION_TERMS, 0, -1):
        excess = term / (x + excess)
    return excess
