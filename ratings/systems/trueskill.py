"""TrueSkill (Herbrich, Minka and Graepel, 2006), with a closed form for games of two teams."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from statistics import NormalDist

from ratings.systems.base import Lineup, Match, Side
from ratings.systems.chances import normal_chances
from ratings.systems.gaussian import GaussianSettings, GaussianSystem
from ratings.systems.normal import after_draw, after_win, cdf
from ratings.systems.pairs import everyone_in
from ratings.systems.settings import setting
from ratings.systems.trueskill_graph import rate_teams


@dataclass(frozen=True)
class TrueSkillSettings(GaussianSettings):
    beta: float = setting(25 / 6, "Luck in one player's game", low=0.1, high=2_000)
    tau: float = setting(25 / 300, "Drift of skill per game", low=0, high=500)
    draw_probability: float = setting(0.1, "Chance of a draw between equals", low=0, high=0.99)


class TrueSkill(GaussianSystem[TrueSkillSettings]):
    title = "TrueSkill"
    summary = "Tracks each player's skill and how sure it is, so newcomers settle quickly."
    settings_class = TrueSkillSettings
    presets = {"faf": {"mu": 1500.0, "sigma": 500.0, "beta": 240.0, "tau": 10.0, "draw_probability": 0.1}}

    def __init__(self, settings: TrueSkillSettings) -> None:
        super().__init__(settings)
        # The draw margin of a game is this times the root of its headcount.
        self._margin = NormalDist().inv_cdf((1 + settings.draw_probability) / 2) * settings.beta

    def win_chances(self, lineup: Lineup) -> list[float]:
        return normal_chances(*self._performances(lineup))

    def expectation(self, lineup: Lineup) -> dict[str, float]:
        if len(lineup) != 2:
            return {}
        (first, second), variances = self._performances(lineup)
        gap, deviation = abs(first - second), math.sqrt(sum(variances))
        margin = self._margin * math.sqrt(sum(map(len, lineup)))
        return {"draw": cdf((margin - gap) / deviation) - cdf((-margin - gap) / deviation)}

    def update(self, match: Match) -> Collection[int]:
        if len(match.sides) == 2:
            self._update_two(*match.sides)
        else:
            teams = [self._team(side.players) for side in match.sides]
            ranks = [side.rank for side in match.sides]
            settings = self.settings
            rated = rate_teams(teams, ranks, settings.beta, settings.tau, settings.draw_probability)
            for side, beliefs in zip(match.sides, rated, strict=True):
                self._beliefs.update(zip(side.players, beliefs, strict=True))
        return everyone_in(match)

    def _performances(self, lineup: Lineup) -> tuple[list[float], list[float]]:
        means, variances = self._totals(lineup)
        luck = self.settings.beta**2
        return means, [variance + luck * len(team) for variance, team in zip(variances, lineup, strict=True)]

    def _update_two(self, first: Side, second: Side) -> None:
        """With one comparison the factor graph needs no iteration.

        1. Add the drift to each variance; sum the mean and variance of the gap between the performances.
        2. Cut that gap down to what happened: above the draw margin, or within it.
        3. Give each player a part of the correction in proportion to their variance.
        """
        if second.rank < first.rank:
            first, second = second, first
        beliefs, newcomer, drift = self._beliefs, self._newcomer, self.settings.tau**2
        players = []
        gap = total = 0.0
        for sign, side in ((1.0, first), (-1.0, second)):
            for player in side.players:
                mu, sigma = beliefs.get(player, newcomer)
                variance = sigma * sigma + drift
                players.append((player, sign, mu, variance))
                gap += sign * mu
                total += variance
        total += len(players) * self.settings.beta**2
        deviation = math.sqrt(total)
        after = after_draw if first.rank == second.rank else after_win
        v, w = after(gap / deviation, self._margin * math.sqrt(len(players)) / deviation)
        shift, shrink = v / deviation, w / total
        for player, sign, mu, variance in players:
            beliefs[player] = (mu + sign * variance * shift, math.sqrt(variance * (1 - variance * shrink)))
