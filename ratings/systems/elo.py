"""Elo, with a team rated as the mean of its players."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from ratings.systems.base import Lineup, Match, RatingSystem, Skill
from ratings.systems.chances import sigmoid, softmax
from ratings.systems.pairs import everyone_in, outcomes
from ratings.systems.settings import setting

# 400 points make odds of ten to one.
POINTS_PER_LOGIT = 400 / math.log(10)
# Elo's "class interval": a player this far ahead wins three games in four.
SPREAD = 200.0


@dataclass(frozen=True)
class EloSettings:
    start: float = setting(1500.0, "Starting rating", low=0, high=10_000)
    k: float = setting(32.0, "Most points won or lost in a game (K)", low=1, high=200)


class Elo(RatingSystem[EloSettings]):
    title = "Elo"
    summary = "The chess classic: winners take points from losers, and more of them after an upset."
    settings_class = EloSettings

    def __init__(self, settings: EloSettings) -> None:
        super().__init__(settings)
        self._ratings: dict[int, float] = {}

    @property
    def scale(self) -> tuple[float, float]:
        return float(self.settings.start), SPREAD

    def skill(self, player: int) -> Skill:
        rating = self._rating(player)
        return Skill(rating, rating, 0.0)

    def win_chances(self, lineup: Lineup) -> list[float]:
        return softmax(self._strengths(lineup))

    def update(self, match: Match) -> Collection[int]:
        strengths = self._strengths(match.lineup)
        for team, side in enumerate(match.sides):
            surprise = fmean(
                [
                    outcome - sigmoid(strengths[team] - strengths[other])
                    for other, outcome in outcomes(match, team)
                ]
            )
            for player in side.players:
                self._ratings[player] = self._rating(player) + self.settings.k * surprise
        return everyone_in(match)

    def start(self, player: int, mean: float, uncertainty: float | None = None) -> None:
        self._ratings[player] = mean

    def widen(self, share: float) -> None:
        """Elo has no uncertainty to widen."""

    def dump_player(self, player: int) -> Any:
        return self._ratings.get(player)

    def load_player(self, player: int, state: Any) -> None:
        self._ratings[player] = state

    def _rating(self, player: int) -> float:
        return self._ratings.get(player, float(self.settings.start))

    def _strengths(self, lineup: Lineup) -> list[float]:
        return [fmean([self._rating(player) for player in team]) / POINTS_PER_LOGIT for team in lineup]
