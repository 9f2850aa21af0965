"""Glicko-2 (Glickman, "Example of the Glicko-2 system"), with each game as one rating period."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from ratings.systems.base import Lineup, Match, RatingSystem, Skill
from ratings.systems.chances import sigmoid, softmax
from ratings.systems.elo import POINTS_PER_LOGIT
from ratings.systems.gaussian import widened
from ratings.systems.pairs import everyone_in, outcomes
from ratings.systems.settings import setting

# Glickman's tolerance for the logarithm of the squared volatility.
TOLERANCE = 1e-6
# The update divides by E (1 - E), so no result counts as surer than about a million to one.
SUREST_LOGIT = 14.0
# A run of upsets can feed the volatility without end. This is 17 times the usual value.
MOST_VOLATILITY = 1.0


@dataclass(frozen=True)
class Glicko2Settings:
    start: float = setting(1500.0, "Starting rating", low=0, high=10_000)
    deviation: float = setting(350.0, "Starting deviation (RD)", low=10, high=1_000)
    volatility: float = setting(0.06, "Starting volatility", low=0.001, high=0.5)
    tau: float = setting(0.5, "How fast volatility may change", low=0.1, high=2)


class Record(NamedTuple):
    rating: float
    deviation: float
    volatility: float


class Result(NamedTuple):
    # The player's side minus the opponent, in rating points.
    lead: float
    opponent_deviation: float
    outcome: float
    weight: float = 1.0


class Glicko2(RatingSystem[Glicko2Settings]):
    title = "Glicko-2"
    summary = "Elo with a measure of how sure each rating is, as chess sites use. Made for one against one."
    settings_class = Glicko2Settings

    def __init__(self, settings: Glicko2Settings) -> None:
        super().__init__(settings)
        self._records: dict[int, Record] = {}
        self._newcomer = Record(float(settings.start), float(settings.deviation), settings.volatility)

    @property
    def scale(self) -> tuple[float, float]:
        return self._newcomer.rating, self._newcomer.deviation

    def skill(self, player: int) -> Skill:
        rating, deviation, _ = self._record(player)
        return Skill(rating, rating, deviation)

    def win_chances(self, lineup: Lineup) -> list[float]:
        ratings, deviations = self._composites(lineup)
        # The deviation of a typical gap, and for two teams exactly that of theirs.
        trust = _trust(math.hypot(*deviations) * math.sqrt(2 / len(lineup)))
        return softmax([trust * rating / POINTS_PER_LOGIT for rating in ratings])

    def update(self, match: Match) -> Collection[int]:
        """A team is one composite player; its members share its surprise, each by their own deviation."""
        ratings, deviations = self._composites(match.lineup)
        # One finishing place is not n - 1 independent games. Counted as such, a big race's ratings diverge.
        weight = 2 / len(match.sides)
        for team, side in enumerate(match.sides):
            results = [
                Result(ratings[team] - ratings[other], deviations[other], outcome, weight)
                for other, outcome in outcomes(match, team)
            ]
            for player in side.players:
                rating, deviation, volatility = rate_period(self._record(player), results, self.settings.tau)
                self._records[player] = Record(rating, min(deviation, self._newcomer.deviation), volatility)
        return everyone_in(match)

    def start(self, player: int, mean: float, uncertainty: float | None = None) -> None:
        deviation = self._newcomer.deviation if uncertainty is None else uncertainty
        self._records[player] = Record(mean, deviation, self._newcomer.volatility)

    def widen(self, share: float) -> None:
        for player, record in self._records.items():
            deviation = widened(record.deviation, share, self._newcomer.deviation)
            self._records[player] = record._replace(deviation=deviation)

    def dump_player(self, player: int) -> Any:
        return list(self._records[player]) if player in self._records else None

    def load_player(self, player: int, state: Any) -> None:
        self._records[player] = Record(*state)

    def _record(self, player: int) -> Record:
        return self._records.get(player, self._newcomer)

    def _composites(self, lineup: Lineup) -> tuple[list[float], list[float]]:
        """Each team's mean rating and root-mean-square deviation."""
        teams = [[self._record(player) for player in team] for team in lineup]
        return (
            [fmean([record.rating for record in team]) for team in teams],
            [math.sqrt(fmean([record.deviation**2 for record in team])) for team in teams],
        )


def rate_period(record: Record, results: Sequence[Result], tau: float) -> Record:
    """Glickman's steps 3 to 8: how much the results tell, the new volatility, deviation and rating."""
    information = surprise = 0.0
    for lead, deviation, outcome, weight in results:
        trust = _trust(deviation)
        expected = sigmoid(min(max(trust * lead / POINTS_PER_LOGIT, -SUREST_LOGIT), SUREST_LOGIT))
        information += weight * trust**2 * expected * (1 - expected)
        surprise += weight * trust * (outcome - expected)
    variance = (record.deviation / POINTS_PER_LOGIT) ** 2
    volatility = _volatility(record.volatility, variance + 1 / information, surprise / information, tau)
    variance = 1 / (1 / (variance + volatility**2) + information)
    rating = record.rating + POINTS_PER_LOGIT * variance * surprise
    return Record(rating, POINTS_PER_LOGIT * math.sqrt(variance), volatility)


def _trust(deviation: float) -> float:
    """Glickman's g: how much of a gap to believe, given this much doubt about it."""
    return 1 / math.sqrt(1 + 3 * (deviation / POINTS_PER_LOGIT / math.pi) ** 2)


def _volatility(before: float, variance: float, improvement: float, tau: float) -> float:
    """Glickman's step 5: the likeliest volatility, given an apparent improvement of this variance.

    1. Write the slope of its log posterior in x = log(volatility²).
    2. Bracket the root, starting from the old value.
    3. Close in by the Illinois form of false position.
    """
    prior = math.log(before**2)
    excess = improvement**2 - variance

    def slope(x: float) -> float:
        squared = math.exp(x)
        return squared * (excess - squared) / (2 * (variance + squared) ** 2) - (x - prior) / tau**2

    kept, latest = prior, math.log(excess) if excess > 0 else prior - tau
    while excess <= 0 and slope(latest) < 0:
        latest -= tau
    at_kept, at_latest = slope(kept), slope(latest)
    while abs(latest - kept) > TOLERANCE:
        guess = kept + (kept - latest) * at_kept / (at_latest - at_kept)
        at_guess = slope(guess)
        kept, at_kept = (latest, at_latest) if at_guess * at_latest <= 0 else (kept, at_kept / 2)
        latest, at_latest = guess, at_guess
    return min(math.exp(kept / 2), MOST_VOLATILITY)
