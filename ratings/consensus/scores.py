"""From several people's orders of strength to one score for each player.

A score is in deviations from the average player who was placed: about 1 for the best in six.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from statistics import NormalDist

import numpy as np

Scores = Mapping[int, float]
# Strongest first. Those in one tier are about equal.
Tiers = Sequence[Sequence[int]]

# Honest people differ by about a third of this. A placing this far from the others' counts a quarter.
ODD = 2.0
# One voice says about 0.7 of what a crowd's average would, since part of it is that person's own error.
PERSONAL_ERROR = 0.4
# A list's level and spread are those of its players, and of this part of one from the whole crowd.
LEVEL_DOUBT = 0.5
# The scores hardly move after this many.
STEPS = 20

_normal = NormalDist()


def scores_of(tiers: Tiers) -> dict[int, float]:
    """Each tier's mean in a normal crowd. Only the order counts, so nobody can shout louder than another."""
    filled = [tier for tier in tiers if tier]
    total = sum(map(len, filled))
    heights = [
        _normal.pdf(_normal.inv_cdf(above / total)) if 0 < above < total else 0.0
        for above in accumulate(map(len, filled), initial=0)
    ]
    return {
        player: (below - above) * total / len(tier)
        for tier, (above, below) in zip(filled, pairwise(heights), strict=True)
        for player in tier
    }


def agreed(opinions: Sequence[Scores]) -> dict[int, float]:
    """The consensus on everyone whom some opinion places.

    1. Start from each player's median, which a minority cannot move far.
    2. Fit each list to the level and spread of those on it: whoever knows only the best still has a worst.
    3. Take each player's mean, in which a placing counts for less the further it is from the rest. Repeat.
    """
    players = sorted({player for scores in opinions for player in scores})
    if not players:
        return {}
    column = {player: index for index, player in enumerate(players)}
    placings = [
        (author, column[player], score)
        for author, scores in enumerate(opinions)
        for player, score in scores.items()
    ]
    by, of, given = map(np.array, zip(*placings, strict=True))
    voices, lengths = np.bincount(of), np.bincount(by)
    rising, first = given[np.lexsort((given, of))], voices.cumsum() - voices
    consensus = (rising[first + (voices - 1) // 2] + rising[first + voices // 2]) / 2
    shifted = given
    for _ in range(STEPS):
        weights = (1 + ((shifted - consensus[of]) / ODD) ** 2) ** -2
        standings = consensus[of] - consensus.mean()
        levels = np.bincount(by, standings) / (lengths + LEVEL_DOUBT)
        squares = np.bincount(by, (standings - levels[by]) ** 2) / max(consensus.var(), 1e-9)
        spreads = np.sqrt(np.minimum((squares + LEVEL_DOUBT) / (lengths + LEVEL_DOUBT), 1))
        shifted = levels[by] + spreads[by] * given
        consensus = np.bincount(of, weights * shifted) / np.bincount(of, weights)
    return dict(zip(players, (consensus * voices / (voices + PERSONAL_ERROR)).tolist(), strict=True))
