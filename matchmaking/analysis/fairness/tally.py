"""Counting how often something befell a player, against how often chance would have it."""

from dataclasses import dataclass

import numpy as np
import scipy

# Where only chance is at work, at most one league in twenty has anyone flagged for anything.
FALSE_ALARMS = 0.05
# The kinds of flag share that allowance equally.
KINDS_OF_FLAG = 9
# Nobody is judged on fewer trials, or counted among those who could have been flagged.
FEWEST_TRIALS = 8


@dataclass(frozen=True)
class Tally:
    """One entry for each player, or for each pair."""

    trials: np.ndarray
    hits: np.ndarray
    expected: np.ndarray

    def too_many(self) -> np.ndarray:
        """Who has more hits than chance explains, allowing for how many were looked at (Bonferroni).

        Trials have different chances. The binomial at their mean has the heavier tails (Hoeffding, 1956),
        so it errs towards flagging nobody.
        """
        tested = self.trials >= FEWEST_TRIALS
        high = np.flatnonzero(tested & (self.hits >= self.expected + 1))
        hits, trials = self.hits[high], self.trials[high]
        tail = scipy.special.betainc(hits, trials - hits + 1, np.clip(self.expected[high] / trials, 0, 1))
        flagged = np.zeros(len(tested), bool)
        flagged[high] = tail * tested.sum() * KINDS_OF_FLAG < FALSE_ALARMS
        return flagged

    def too_few(self) -> np.ndarray:
        return Tally(self.trials, self.trials - self.hits, self.trials - self.expected).too_many()


def tally(
    who: np.ndarray, count: int, hit: np.ndarray, chance: np.ndarray, where: np.ndarray | None = None
) -> Tally:
    """Add up the trials picked by `where`, for players 0 to `count`."""
    if where is not None:
        who, hit, chance = who[where], hit[where], chance[where]
    return Tally(*(np.bincount(who, weights, count) for weights in (None, hit, chance)))
