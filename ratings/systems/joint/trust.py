"""How far the group's opinions are to be trusted, and what they add to the filters' beliefs.

The filters learn from games alone. Opinions say that each player's prior was centred not on zero but on
`slope * opinion`, and a normal belief can be moved to another prior after the event. So an opinion can come
late or be replaced, and every game, before it or after, shows which slope is right.
"""

from dataclasses import dataclass

import numpy as np

from ratings.systems.joint import bank
from ratings.systems.joint.bank import SPREAD, Floats
from ratings.systems.joint.beliefs import Beliefs
from ratings.systems.joint.traits import EFFECTS

# How well a consensus may correlate with skill, and how likely each is before any game.
CORRELATIONS = np.array([-0.85, -0.5, 0.0, 0.5, 0.7, 0.85, 0.95])
FIRST_TRUST = np.array([0.02, 0.03, 0.1, 0.15, 0.25, 0.3, 0.15])
# (filter, correlation). A filter's spread is then what the opinions leave unexplained.
SLOPES = np.outer(SPREAD, CORRELATIONS / np.sqrt(1 - CORRELATIONS**2))
# The better the opinions, the less they leave unexplained: a filter's prior falls with this power of its
# spread. It errs on the narrow side, since games soon show a wide league up but hardly ever a narrow one.
NARROWING = 3 * CORRELATIONS**2


@dataclass(frozen=True)
class Trust:
    weights: Floats
    # For each filter: the slope's mean and variance, and how far each unknown moves with a unit of it.
    slope: Floats
    slope_variance: Floats
    links: Floats

    @property
    def shift(self) -> Floats:
        """What the opinions add to each unknown."""
        return (self.weights * self.slope) @ self.links

    def shift_of_resting(self, variances: Floats) -> float:
        """What a unit of opinion adds to a player whose belief is linked to nobody's."""
        return float((self.weights * self.slope) @ (variances / SPREAD**2))


def weigh_opinions(
    beliefs: Beliefs, merit: Floats, opinions: Floats, starts: Floats, share_placed: float
) -> Trust:
    """`opinions` has an entry for each active player, and `starts` each filter's prior mean for them."""
    if not share_placed:
        return Trust(bank.weights(merit), 0 * SPREAD, 0 * SPREAD, np.zeros_like(beliefs.mean))
    links = beliefs.covariance[:, :, EFFECTS:] @ opinions / SPREAD[:, None] ** 2
    # The games' log likelihood is a parabola in the slope.
    pull = (beliefs.mean[:, EFFECTS:] - starts) @ opinions / SPREAD**2
    precision = np.maximum((opinions - links[:, EFFECTS:]) @ opinions, 0) / SPREAD**2
    fit = SLOPES * (pull[:, None] - SLOPES * precision[:, None] / 2)
    prior = SPREAD[:, None] ** (-share_placed * NARROWING)
    log_odds = merit[:, None] + bank.TEMPER * fit + np.log(FIRST_TRUST * prior / prior.sum(axis=0))
    best = log_odds.max(axis=1)
    odds = np.exp(log_odds - best[:, None])
    total = odds.sum(axis=1)
    slope = (odds * SLOPES).sum(axis=1) / total
    variance = (odds * (SLOPES - slope[:, None]) ** 2).sum(axis=1) / total
    return Trust(bank.weights(best + np.log(total)), slope, variance, links)
