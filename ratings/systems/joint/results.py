"""What a result says about the teams' strengths.

In each pair of teams, the gap in performance is the gap in strength plus luck. A result says that it fell
in a band: near zero for a draw, beyond that for a win, and in one slice of the wins for a margin. The bands
are cut so that each is as likely as this league has made it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from statistics import NormalDist

import numpy as np

from ratings.systems.base import Side
from ratings.systems.joint.bank import MEMORY, SPREAD, Floats
from ratings.systems.joint.margins import Margins
from ratings.systems.normal import after_draw, cdf

# The rest of the evidence is the bare win, because teams play to win rather than to run up the score.
MARGIN_SHARE = 0.8
# Before its first game a league counts as having played two, with one in ten drawn.
PRIOR_GAMES = 2.0
PRIOR_DRAWS = 0.2
# Stands in for a band's open end, in deviations: no gap comes near it.
FAR = 40.0
# A wider gap counts as this one towards the usual gap, so one wild starting guess cannot stretch the bands.
USUAL_GAP_LIMIT = 6.0
# One freak result cannot cost a filter more merit than a one-in-a-million event would.
LEAST_CHANCE = 1e-6

quantile = NormalDist().inv_cdf


@dataclass(frozen=True)
class Evidence:
    """About each later team's strength less the first team's, for each filter."""

    pull: Floats
    precision: Floats
    log_chance: Floats


@dataclass
class Results:
    """The league's recent results, each counting for less as it ages."""

    games: float = 0.0
    draws: float = 0.0
    # The sum of each filter's expected squared gap in performance.
    squared_gaps: Floats = field(default_factory=lambda: np.zeros_like(SPREAD))
    margins: Margins = field(default_factory=Margins)

    def gap_scale(self) -> Floats:
        """The usual size of a gap in performance, by each filter's account."""
        return np.sqrt((self.squared_gaps + PRIOR_GAMES * (1 + SPREAD**2)) / (self.games + PRIOR_GAMES))

    def edge(self, share_of_wins: float = 0.0) -> float:
        """The gap, in gap scales, that holds all draws and this share of the wins."""
        draws = (self.draws + PRIOR_DRAWS) / (self.games + PRIOR_GAMES)
        beyond = (1 - draws) * (1 - share_of_wins) / 2
        return -quantile(beyond) if beyond > 0 else FAR

    def expected_margin(self, gap: float, deviation: float) -> float:
        """In score units, for a normal gap in performance that is given in gap scales."""
        typical = self.margins.typical()
        expected = previous = 0.0
        for index, margin in enumerate(typical):
            edge = self.edge(index / len(typical))
            expected += (margin - previous) * (cdf((gap - edge) / deviation) - cdf((-gap - edge) / deviation))
            previous = margin
        return expected

    def read(self, sides: Sequence[Side], mean: Floats, covariance: Floats, use_margins: bool) -> Evidence:
        """Weigh a result against the belief about the teams' strengths, and remember it.

        1. List the pairs of teams, the better first, with the mean and variance of each pair's gap.
        2. Cut the gap down to the band of the win or draw, and to the band of the margin. Blend the two.
        3. Turn each cut into the normal evidence that would have had the same effect.
        4. Add the pairs up. They share their luck: the ranks of T teams vary (T + 1) / 3 times as much as
           independent pairs would make them, so each pair counts for that much less.
        """
        best_first = sorted(range(len(sides)), key=lambda team: sides[team].rank)
        pairs = list(combinations(best_first, 2))
        better, worse = np.array(pairs).T
        teams = np.eye(len(sides))[:, 1:]
        contrast = teams[better] - teams[worse]
        gap = mean @ contrast.T
        doubt = ((contrast @ covariance) * contrast).sum(axis=2)
        deviation = np.sqrt(1 + doubt)
        drawn = [sides[one].rank == sides[other].rank for one, other in pairs]

        edge, scale = self.edge(), self.gap_scale()[:, None]
        bands = np.array([(-edge, edge) if draw else (edge, FAR) for draw in drawn])
        cuts = _cut(gap / deviation, bands, scale / deviation)
        if use_margins and self._narrow(bands, [(sides[one], sides[other]) for one, other in pairs]):
            cuts += MARGIN_SHARE * (_cut(gap / deviation, bands, scale / deviation) - cuts)
        shift, shrink, log_chance = cuts

        self.games = MEMORY * self.games + 1
        self.draws = MEMORY * self.draws + sum(drawn) / len(pairs)
        squares = np.minimum(gap**2 + deviation**2, USUAL_GAP_LIMIT**2)
        self.squared_gaps = MEMORY * self.squared_gaps + squares.sum(axis=1) / len(pairs)

        share = 3 / (len(sides) + 1)
        weight = share / (1 + doubt * (1 - shrink))
        return Evidence(
            pull=(weight * shift * deviation) @ contrast,
            precision=(contrast.T * (weight * shrink)[:, None, :]) @ contrast,
            log_chance=share * log_chance.sum(axis=1),
        )

    def _narrow(self, bands: Floats, pairs: Sequence[tuple[Side, Side]]) -> bool:
        """Narrow the band of each win that has a margin, and say whether there was one."""
        scores = {
            index: (winner.score, loser.score)
            for index, (winner, loser) in enumerate(pairs)
            if winner.score is not None
            and loser.score is not None
            and winner.score > loser.score
            and winner.rank < loser.rank
        }
        if not scores:
            return False
        margins = np.array([high - low for high, low in scores.values()], dtype=float)
        size = math.log(max(max(high, -low) for high, low in scores.values()))
        for index, low, high in zip(scores, *self.margins.standing(margins, size), strict=True):
            bands[index] = self.edge(low), self.edge(high)
        self.margins.remember(margins, size)
        return True


def _cut(gaps: Floats, bands: Floats, scales: Floats) -> Floats:
    """For unit normals that fell in `bands * scales`: each mean's shift, variance lost, and log chance."""
    offsets = gaps - scales * (bands[:, 0] + bands[:, 1]) / 2
    reaches = scales * (bands[:, 1] - bands[:, 0]) / 2
    cuts = []
    for offset, reach in zip(offsets.ravel().tolist(), reaches.ravel().tolist(), strict=True):
        chance = cdf(reach - abs(offset)) - cdf(-reach - abs(offset))
        cuts.append((*after_draw(offset, reach), math.log(max(chance, LEAST_CHANCE))))
    return np.array(cuts).T.reshape(3, *gaps.shape)
