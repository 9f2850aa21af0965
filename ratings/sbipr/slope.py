"""How much a point of SBATR is worth, learned from the league's earlier games."""

from collections.abc import Sequence
from typing import NamedTuple

from ratings.systems.chances import softmax

# Before any game, a lead of ten points wins 55% of the time, and anything up to 70% is plausible.
FIRST_SLOPE = 0.02
FIRST_PRECISION = 1 / 0.03**2
# However badly the stats have predicted, the higher-rated team is never made the underdog.
LEAST_SLOPE = 0.001
# Ratings say more as players' histories fill, so the last thousand games or so count most.
MEMORY = 0.999


class Slope(NamedTuple):
    """A normal belief about the log odds gained by one point."""

    mean: float = FIRST_SLOPE
    precision: float = FIRST_PRECISION

    def chances(self, strengths: Sequence[float]) -> list[float]:
        return softmax([self.mean * strength for strength in strengths])

    def after(self, strengths: Sequence[float], ranks: Sequence[int]) -> "Slope":
        """One Newton step of logistic regression on who came first. A game that nobody lost is skipped."""
        first = min(ranks)
        winners = [strength for strength, rank in zip(strengths, ranks, strict=True) if rank == first]
        if len(winners) == len(ranks):
            return self
        odds = list(zip(self.chances(strengths), strengths, strict=True))
        expected = sum(chance * strength for chance, strength in odds)
        information = sum(chance * (strength - expected) ** 2 for chance, strength in odds)
        precision = MEMORY * self.precision + (1 - MEMORY) * FIRST_PRECISION + information
        mean = self.mean + (sum(winners) / len(winners) - expected) / precision
        return Slope(max(mean, LEAST_SLOPE), precision)
