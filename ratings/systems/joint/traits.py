"""What is known of a player beside results, and the league-wide effects that the filters learn for it.

A player's skill is their own part plus traits times effects. The effects are each filter's first unknowns,
so they are learned with the skills, and one that does not hold in a league shrinks to nothing there.
"""

import numpy as np

from ratings.systems.joint.bank import SPREAD, Floats
from ratings.systems.joint.beliefs import Beliefs

# The unknowns in order: the effect of log(team size), those of the three traits, then the players.
SIZE = 0
TRAITS = slice(1, 4)
EFFECTS = 4

# The larger team is usually the stronger (five beat four 59% of the time), but a league may show otherwise.
SIZE_MEAN, SIZE_DEVIATION = 0.5, 0.6
# For settling in, practice and stats, in spreads. Only good stats are presumed to mean a good player.
TRAIT_MEANS = (0.0, 0.0, 0.4)
TRAIT_DEVIATIONS = (1.0, 0.6, 0.8)

# Half of a newcomer's settling in is done after this many games.
SETTLING_GAMES = 5
# Practice pays evenly for about this many games, and after that by the same amount for each doubling.
PRACTICE_GAMES = 60
# A player's stats are the mean of about their last 100 marks, and of two average ones.
MARK_MEMORY = 0.99
AVERAGE_MARKS = 2


def first_beliefs() -> Beliefs:
    ones = np.ones_like(SPREAD)
    mean = np.column_stack([SIZE_MEAN * ones, np.outer(SPREAD, TRAIT_MEANS)])
    deviation = np.column_stack([SIZE_DEVIATION * ones, np.outer(SPREAD, TRAIT_DEVIATIONS)])
    return Beliefs.independent(mean, deviation**2)


def traits(games: Floats, mark_sum: Floats, mark_count: Floats) -> Floats:
    """(player, trait). A newcomer's are all zero."""
    settled, practice = games / (games + SETTLING_GAMES), np.log1p(games / PRACTICE_GAMES)
    return np.array([settled, practice, mark_sum / (mark_count + AVERAGE_MARKS)]).T
