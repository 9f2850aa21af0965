"""What a winning margin means in this league: where it stands among the recent ones.

Only the order of margins is used, so the unit of a score does not matter and a typing slip is at worst
one big win.
"""

from dataclasses import dataclass, field

import numpy as np

from ratings.systems.joint.bank import Floats

# Enough to place a margin to within a few percent, and few enough to follow a change of rules.
REMEMBERED = 200
# A game of many teams has thousands of margins. This many of them stand for it.
PER_GAME = 6
# 6-3 is compared with other games to about six, hardly at all with games to 250. In log(highest score).
LIKENESS = 1.25
# Enough for an expected margin to move smoothly with the gap.
SLICES = 20
# A margin over this many times the upper quartile is more likely a slip than something to expect again.
FREAK = 3


@dataclass
class Margins:
    margins: Floats = field(default_factory=lambda: np.empty(0))
    # The log of the largest score in the game that each margin came from.
    sizes: Floats = field(default_factory=lambda: np.empty(0))

    def standing(self, margins: Floats, size: float) -> tuple[Floats, Floats]:
        """The shares of like wins that were narrower than each margin, and that were no wider.

        The new win counts as one of them, so with nothing to compare it with the answer is 0 and 1.
        """
        likeness = np.exp(-0.5 * ((self.sizes - size) / LIKENESS) ** 2)
        total = likeness.sum() + 1
        narrower = (self.margins < margins[:, None]) @ likeness
        wider = (self.margins > margins[:, None]) @ likeness
        return narrower / total, 1 - wider / total

    def typical(self) -> list[float]:
        """Margins that each stand for an equal share of the wins, narrowest first, with freaks cut down."""
        sample = _evenly(self.margins, min(len(self.margins), SLICES))
        return np.minimum(sample, FREAK * sample[3 * (len(sample) - 1) // 4]).tolist()

    def remember(self, margins: Floats, size: float) -> None:
        sample = _evenly(margins, min(len(margins), PER_GAME))
        self.margins = np.concatenate([self.margins, sample])[-REMEMBERED:]
        self.sizes = np.concatenate([self.sizes, np.full(len(sample), size)])[-REMEMBERED:]


def _evenly(values: Floats, count: int) -> Floats:
    """The middle value of each of `count` equal parts, smallest first."""
    return np.sort(values)[(2 * np.arange(count) + 1) * len(values) // (2 * count)]
