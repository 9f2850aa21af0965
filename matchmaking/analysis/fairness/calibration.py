"""Were the odds true? How often favourites won, beside how often they were expected to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from matchmaking.analysis.records import FEWEST_GAMES, GameRecord
from ratings.systems.evaluation.scores import CalibrationBin, share_estimate

# Five points wide, because a balanced league has nearly all its games in the first tenth.
BINS = 20
# Standard errors, for a verdict that is wrong about one time in a hundred.
SURE = 2.6
# In a long history a smaller miss can be certain, and still not matter.
NOTICEABLE = 0.02


@dataclass(frozen=True, slots=True)
class Calibration:
    """Counts games with one winner. Where teams share the best chance, each is that part of a favourite."""

    # "too_early", "sound", "overconfident" or "underconfident".
    verdict: str
    sentence: str
    games: int
    favourite_wins: float
    expected_wins: float
    bins: tuple[CalibrationBin, ...]


def calibrate(records: Sequence[GameRecord]) -> Calibration:
    rows = []
    for record in records:
        top, best = min(record.ranks), max(record.chances)
        winners = [chance for chance, rank in zip(record.chances, record.ranks, strict=True) if rank == top]
        if len(winners) == 1:
            rows.append((best, (winners[0] == best) / sum(chance == best for chance in record.chances)))
    chances, won = np.array(rows).reshape(-1, 2).T
    verdict, sentence = _verdict(chances, won)
    places = np.minimum(chances * BINS, BINS - 1).astype(int)
    bins = tuple(_bin(n, chances[places == n], won[places == n]) for n in np.unique(places).tolist())
    return Calibration(verdict, sentence, len(rows), float(won.sum()), float(chances.sum()), bins)


def _verdict(chances: np.ndarray, won: np.ndarray) -> tuple[str, str]:
    if len(won) < FEWEST_GAMES:
        return "too_early", "It is too early to check the odds against the results."
    miss, error = won.mean() - chances.mean(), math.sqrt(chances @ (1 - chances)) / len(won)
    facts = f"favourites were expected to win {chances.mean():.0%} of games, and won {won.mean():.0%}"
    if abs(miss) < max(SURE * error, NOTICEABLE):
        luck = " A gap of that size can be luck." if abs(miss) >= NOTICEABLE else ""
        return "sound", f"The odds fit the results: {facts}.{luck}"
    if miss < 0:
        return "overconfident", f"Games were closer than the odds made them look: {facts}."
    return "underconfident", f"Games were less close than the odds made them look: {facts}."


def _bin(place: int, chances: np.ndarray, won: np.ndarray) -> CalibrationBin:
    observed = share_estimate(float(won.mean()), len(won))
    return CalibrationBin(place / BINS, (place + 1) / BINS, len(won), float(chances.mean()), observed)
