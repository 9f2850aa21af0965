"""SBATR: a team's rating as a weighted mean in which its best and worst players count for more."""

import math
from collections.abc import Iterable

# The published 0.35, 0.20 and 0.15 for a team of five, as proportions that suit any size.
BEST, WORST, OTHER = 7, 4, 3


def sbatr_weights(size: int) -> list[float]:
    """Each player's weight, best player first. They sum to 1."""
    parts = [BEST] if size == 1 else [BEST, *[OTHER] * (size - 2), WORST]
    total = sum(parts)
    return [part / total for part in parts]


def sbatr(ratings: Iterable[float]) -> float:
    best_first = sorted(ratings, reverse=True)
    weights = sbatr_weights(len(best_first))
    return math.fsum(weight * rating for weight, rating in zip(weights, best_first, strict=True))
