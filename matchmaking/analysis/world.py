"""An invented league whose players have hidden true skills, for the simulator and the demo.

    world = World(30, seed=1)                          # players 0 to 29
    here = world.turnout(0.25, at_least=10)            # who comes, a quarter into the season
    world.win_chances([here[:5], here[5:10]])          # the truth, which no rating system sees
    match = world.play([here[:5], here[5:10]], points=13, stats=True)

Skills are on the Elo scale. A team performs at its mean skill plus one Gumbel draw, so that one against
one gives exactly Elo's odds, and any number of teams a softmax of their strengths.
"""

import math

import numpy as np

from matchmaking.analysis.stat_lines import stat_lines
from ratings.systems.base import Lineup, Match, Side

AVERAGE_SKILL = 1500.0
# The scale at which a lead of 400 wins ten games to one.
GUMBEL_SCALE = 400 / math.log(10)
# Strength per log(team size): five beat four equals 65% of the time.
SIZE_EDGE = 480.0
# A newcomer makes about two thirds of their improvement in this many games.
LEARNING_GAMES = 15
# Beta(1.6, 1.4) gives a few who never miss a night, a few who rarely come, and a broad middle.
ATTENDANCE_SHAPE = (1.6, 1.4)
# Late arrivals join before this share of the season, so that they still get some games.
LAST_ARRIVAL = 0.9
# The loser's share of the winner's points falls by a factor e over this gap in performance:
# level teams playing to 13 typically end 13 to 8.
MARGIN_SCALE = 600.0


class World:
    """The same arguments and the same calls give the same league.

    `spread` is the standard deviation of talent, `late_share` the share of players who join after the
    first night (the highest numbers, in order), and `improvement` the mean rise over a player's first games.
    """

    def __init__(
        self,
        players: int,
        *,
        seed: int = 0,
        spread: float = 200.0,
        late_share: float = 0.3,
        improvement: float = 100.0,
    ) -> None:
        self._rng = rng = np.random.default_rng(seed)
        self._talent = rng.normal(AVERAGE_SKILL, spread, players)
        self._to_learn = improvement * rng.uniform(0, 2, players)
        self._attendance = rng.beta(*ATTENDANCE_SHAPE, players)
        late = round(players * late_share)
        self.founders = players - late
        self._arrival = np.r_[np.zeros(self.founders), np.sort(rng.uniform(0, LAST_ARRIVAL, late))]
        self.games_played = [0] * players

    def skill(self, player: int) -> float:
        """The player's true skill today."""
        unlearned = math.exp(-self.games_played[player] / LEARNING_GAMES)
        return float(self._talent[player] - self._to_learn[player] * unlearned)

    def turnout(self, progress: float, *, at_least: int = 0, at_most: int | None = None) -> list[int]:
        """Who comes when `progress` (0 to 1) of the season has passed, in no order.

        A thin night is filled with those who nearly came, and only then with players yet to join.
        """
        reluctance = self._rng.random(len(self._attendance)) / self._attendance
        absent = self._arrival > progress
        willing = int(np.sum((reluctance < 1) & ~absent))
        keenest_first = np.lexsort((np.where(absent, self._arrival, reluctance), absent))
        here = keenest_first[: max(willing, at_least)][:at_most]
        return self._rng.permutation(here).tolist()

    def win_chances(self, lineup: Lineup) -> list[float]:
        """Each team's true chance to come first, given that one does."""
        strengths = self._strengths(lineup)
        weights = np.exp((strengths - strengths.max()) / GUMBEL_SCALE)
        return (weights / weights.sum()).tolist()

    def play(
        self, lineup: Lineup, *, points: int | None = None, draw_rate: float = 0.0, stats: bool = False
    ) -> Match:
        """Play one game, from which its players also learn.

        With `points` the winner scores that many and the others fewer. `draw_rate` is how often two level
        teams draw. `stats` adds Counter-Strike stat lines, and needs two teams and `points` as rounds to win.
        """
        if stats and (points is None or len(lineup) != 2):
            raise ValueError("Stat lines need two teams and the number of rounds to win.")
        performances = self._rng.gumbel(self._strengths(lineup), GUMBEL_SCALE)
        drawn = len(lineup) == 2 and self._rng.random() < draw_rate * 4 * math.prod(self.win_chances(lineup))
        ranks = [1, 1] if drawn else [int(np.sum(performances > own)) + 1 for own in performances]
        scores = [] if points is None else _scores(performances, points, drawn)
        skills = [[self.skill(player) for player in team] for team in lineup]
        lines = stat_lines(skills, scores, self._rng) if stats else [()] * len(lineup)
        for team in lineup:
            for player in team:
                self.games_played[player] += 1
        return Match(
            tuple(
                Side(tuple(team), ranks[index], float(scores[index]) if scores else None, lines[index])
                for index, team in enumerate(lineup)
            )
        )

    def _strengths(self, lineup: Lineup) -> np.ndarray:
        return np.array(
            [sum(map(self.skill, team)) / len(team) + SIZE_EDGE * math.log(len(team)) for team in lineup]
        )


def _scores(performances: np.ndarray, points: int, drawn: bool) -> list[int]:
    if drawn:
        return [points - 1] * len(performances)
    return [int(points * math.exp(-gap / MARGIN_SCALE)) for gap in performances.max() - performances]
