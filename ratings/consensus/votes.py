"""The votes for each night's best player, as one more opinion."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from statistics import fmean, pstdev
from typing import NamedTuple

from ratings.consensus.counting import SEVERAL

# About half a year of a weekly night.
NIGHTS_REMEMBERED = 25
# One night's votes are mostly that night's form. This many are worth one more person's considered opinion.
NIGHTS_A_VOICE = 4
# Votes tell the best from the rest and little else, so they never outweigh more people than this.
MOST_VOICES = 3
# Until the votes have spread the players at least this far, they are not stretched to a whole deviation.
LEAST_SPREAD = 0.7


class Poll(NamedTuple):
    candidates: Collection[int]
    # One for each vote.
    choices: Sequence[int]


def opinion_of(polls: Sequence[Poll]) -> tuple[dict[int, float], int]:
    """Scores, from each player's votes against an equal share, and their weight. Give the newest first."""
    secret = [poll for poll in polls[:NIGHTS_REMEMBERED] if len(poll.choices) >= SEVERAL]
    won, shares = Counter[int](), defaultdict[int, float](float)
    for candidates, choices in secret:
        won.update(choices)
        for player in candidates:
            shares[player] += len(choices) / len(candidates)
    if not shares:
        return {}, 1
    favour = {player: math.log((won[player] + 1) / (share + 1)) for player, share in shares.items()}
    usual, spread = fmean(favour.values()), max(pstdev(favour.values()), LEAST_SPREAD)
    scores = {player: (value - usual) / spread for player, value in favour.items()}
    return scores, min(math.ceil(len(secret) / NIGHTS_A_VOICE), MOST_VOICES)
