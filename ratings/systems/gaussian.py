"""What TrueSkill and OpenSkill share: a player is a normal belief, and a team is the sum of its players."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from ratings.systems.base import Lineup, RatingSystem, Skill
from ratings.systems.settings import setting

# (mu, sigma)
Belief = tuple[float, float]

# The shown rating is one that the player almost surely deserves.
CAUTION = 3
# No belief gets narrower than this share of a newcomer's, so that its precision stays finite.
LEAST_SIGMA = 1e-6


@dataclass(frozen=True)
class GaussianSettings:
    mu: float = setting(25.0, "Starting mean", low=-10_000, high=10_000)
    sigma: float = setting(25 / 3, "Starting uncertainty", low=0.1, high=2_000)


GaussianSettingsT = TypeVar("GaussianSettingsT", bound=GaussianSettings)


def widened(uncertainty: float, share: float, starting: float) -> float:
    return max(uncertainty, min(math.hypot(uncertainty, share * starting), starting))


class GaussianSystem(RatingSystem[GaussianSettingsT]):
    def __init__(self, settings: GaussianSettingsT) -> None:
        super().__init__(settings)
        self._beliefs: dict[int, Belief] = {}
        self._newcomer = (float(settings.mu), float(settings.sigma))

    @property
    def scale(self) -> tuple[float, float]:
        return self._newcomer

    def shown_scale(self, uncertainty: float | None = None) -> tuple[float, float]:
        """A regular of team games keeps about half of a newcomer's sigma."""
        mu, sigma = self._newcomer
        return mu - CAUTION * (uncertainty or sigma / 2), sigma

    @property
    def decimals(self) -> int:
        # Three significant figures of a starting sigma.
        return max(0, 2 - math.floor(math.log10(self.settings.sigma)))

    def skill(self, player: int) -> Skill:
        mu, sigma = self._beliefs.get(player, self._newcomer)
        return Skill(mu - CAUTION * sigma, mu, sigma)

    def start(self, player: int, mean: float, uncertainty: float | None = None) -> None:
        sigma = self._newcomer[1] if uncertainty is None else uncertainty
        self._beliefs[player] = (mean, max(sigma, LEAST_SIGMA * self.settings.sigma))

    def widen(self, share: float) -> None:
        for player, (mu, sigma) in self._beliefs.items():
            self._beliefs[player] = (mu, widened(sigma, share, self._newcomer[1]))

    def team_terms(self, size: int) -> tuple[float, float]:
        return 1.0, 0.0

    def dump_player(self, player: int) -> Any:
        return list(self._beliefs[player]) if player in self._beliefs else None

    def load_player(self, player: int, state: Any) -> None:
        mu, sigma = state
        self._beliefs[player] = (mu, sigma)

    def _team(self, players: Sequence[int]) -> list[Belief]:
        return [self._beliefs.get(player, self._newcomer) for player in players]

    def _totals(self, lineup: Lineup) -> tuple[list[float], list[float]]:
        """The mean and the variance of each team's skill."""
        teams = [self._team(players) for players in lineup]
        return (
            [math.fsum(mu for mu, _ in team) for team in teams],
            [math.fsum(sigma * sigma for _, sigma in team) for team in teams],
        )
