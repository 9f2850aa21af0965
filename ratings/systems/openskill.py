"""The Plackett-Luce model of Weng and Lin (2011), through the `openskill` package."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from openskill.models import PlackettLuce

from ratings.systems.base import Lineup, Match
from ratings.systems.chances import normal_chances, softmax
from ratings.systems.gaussian import LEAST_SIGMA, GaussianSettings, GaussianSystem
from ratings.systems.pairs import everyone_in
from ratings.systems.settings import setting

# The package takes exp(mean / deviation), which reaches zero at about -745.
FARTHEST_BEHIND = 500


@dataclass(frozen=True)
class OpenSkillSettings(GaussianSettings):
    beta: float = setting(25 / 6, "Luck in one team's game", low=0.1, high=2_000)
    tau: float = setting(25 / 300, "Drift of skill per game", low=0, high=500)


class OpenSkill(GaussianSystem[OpenSkillSettings]):
    title = "OpenSkill"
    summary = "Much like TrueSkill, with a simpler update and no limit on commercial use."
    settings_class = OpenSkillSettings

    def __init__(self, settings: OpenSkillSettings) -> None:
        super().__init__(settings)
        self._model = PlackettLuce(mu=settings.mu, sigma=settings.sigma, beta=settings.beta, tau=settings.tau)

    def win_chances(self, lineup: Lineup) -> list[float]:
        means, variances = self._performances(lineup)
        if len(lineup) == 2:
            return normal_chances(means, variances)  # What the package's predict_win gives.
        # For more teams predict_win averages over pairs, which gives an unbeatable player only 2 chances
        # in n. This is the Plackett-Luce model's own chance of coming first.
        deviation = math.sqrt(math.fsum(variances))
        return softmax([mean / deviation for mean in means])

    def update(self, match: Match) -> Collection[int]:
        # Only the gaps between teams matter, so the package gets means that it cannot overflow on.
        means, variances = self._performances(match.lineup)
        best, floor = max(means), -FARTHEST_BEHIND * math.sqrt(sum(variances))
        teams = [self._team(side.players) for side in match.sides]
        shares = [max(mean - best, floor) / len(team) for mean, team in zip(means, teams, strict=True)]
        rated = self._model.rate(
            [
                [self._model.PlackettLuceRating(share, sigma) for _, sigma in team]
                for share, team in zip(shares, teams, strict=True)
            ],
            ranks=[side.rank for side in match.sides],
        )
        least = LEAST_SIGMA * self.settings.sigma
        for side, team, share, ratings in zip(match.sides, teams, shares, rated, strict=True):
            for player, (mu, _), rating in zip(side.players, team, ratings, strict=True):
                self._beliefs[player] = (mu + rating.mu - share, max(rating.sigma, least))
        return everyone_in(match)

    def _performances(self, lineup: Lineup) -> tuple[list[float], list[float]]:
        means, variances = self._totals(lineup)
        return means, [variance + self.settings.beta**2 for variance in variances]
