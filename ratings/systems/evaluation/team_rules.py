"""Other ways to make a team's strength from the same players' ratings: does the best player carry it?"""

import math
from collections.abc import Callable, Iterable
from typing import Any

from ratings.sbipr.slope import Slope
from ratings.sbipr.team import sbatr
from ratings.systems.base import Lineup, Match, RatingSystem

Rule = Callable[[Iterable[float]], float]

TEAM_RULES: dict[str, Rule] = {"sum": math.fsum, "max": max, "min": min, "sbatr": sbatr}
# Points to a starting sigma. The slope then begins at 2 ± 3 log odds a sigma, which suits every rule.
POINTS = 100


class TeamRule:
    """Forecasts from a system's ratings, with a slope learned from earlier games.

    It only reads the system, and must see each game before the system does.
    """

    def __init__(self, system: RatingSystem[Any], rule: Rule) -> None:
        self._system, self._rule, self._slope = system, rule, Slope()

    def win_chances(self, lineup: Lineup) -> list[float]:
        return self._slope.chances(self._strengths(lineup))

    def update(self, match: Match) -> None:
        self._slope = self._slope.after(self._strengths(match.lineup), [side.rank for side in match.sides])

    def _strengths(self, lineup: Lineup) -> list[float]:
        start, spread = self._system.scale
        return [
            self._rule(POINTS * (self._system.skill(player).mean - start) / spread for player in team)
            for team in lineup
        ]
