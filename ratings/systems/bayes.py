"""Skill as a probability that each game revises by Bayes' rule: s' = s * likelihood / evidence.

From the article "Bayesian Reasoning for Game Development: Fair Match-Making for Multiplayer Games". Its own
likelihood rewards favourites most, so the default is a corrected one that follows the surprise.
"""

from collections.abc import Collection
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from ratings.systems.base import Lineup, Match, RatingSystem, Skill
from ratings.systems.chances import sigmoid, softmax
from ratings.systems.pairs import everyone_in, outcomes, win_share
from ratings.systems.settings import setting

START = 0.5
SHOWN_SCALE = 2000
# At the default steepness a player this far ahead wins about three games in four, as with Elo's spread.
SPREAD = 0.12
# Bayes' rule never moves a probability of 0 or 1, so skill stops just short of both.
EDGE = 0.001
# Ten straight wins, or an organizer's guess, do not earn a skill so near the edge that it barely moves.
STARTING_EDGE = 0.05


@dataclass(frozen=True)
class BayesSettings:
    published: bool = setting(False, "Use the update as first published, in which favourites gain most")
    k: float = setting(10.0, "Steepness of the odds", low=0.1, high=100)
    step: float = setting(0.025, "Weight of one game", low=0.001, high=0.45)
    placement_games: int = setting(0, "Placement games before a player is rated", low=0, high=100)


class _Record(NamedTuple):
    skill: float = START
    # Both stop counting when placement ends.
    games: int = 0
    wins: float = 0.0


class Bayes(RatingSystem[BayesSettings]):
    title = "Bayesian skill"
    summary = "A skill from 0 to 2000 that each result revises by Bayes' rule."
    settings_class = BayesSettings
    # The published update learns nothing from level teams, so without placement nobody would ever move.
    presets = {"published": {"published": True, "placement_games": 10}}

    def __init__(self, settings: BayesSettings) -> None:
        super().__init__(settings)
        self._records: dict[int, _Record] = {}

    @property
    def scale(self) -> tuple[float, float]:
        return START, SPREAD

    def shown_scale(self, uncertainty: float | None = None) -> tuple[float, float]:
        return SHOWN_SCALE * START, SHOWN_SCALE * SPREAD

    def skill(self, player: int) -> Skill:
        skill = self._record(player).skill
        return Skill(SHOWN_SCALE * skill, skill, 0.0)

    def win_chances(self, lineup: Lineup) -> list[float]:
        return softmax([self.settings.k * mean for mean in self._means(lineup)])

    def update(self, match: Match) -> Collection[int]:
        means = self._means(match.lineup)
        for team, side in enumerate(match.sides):
            results = [(means[team] - means[other], outcome) for other, outcome in outcomes(match, team)]
            for player in side.players:
                record = self._record(player)
                if record.games < self.settings.placement_games:
                    self._records[player] = self._placed(record, win_share(match, team))
                else:
                    skill = fmean([self._revised(record.skill, lead, outcome) for lead, outcome in results])
                    self._records[player] = record._replace(skill=_inside(skill, EDGE))
        return everyone_in(match)

    def start(self, player: int, mean: float, uncertainty: float | None = None) -> None:
        self._records[player] = _Record(_inside(mean, STARTING_EDGE))

    def widen(self, share: float) -> None:
        """This skill has no uncertainty to widen."""

    def dump_player(self, player: int) -> Any:
        return list(self._records[player]) if player in self._records else None

    def load_player(self, player: int, state: Any) -> None:
        self._records[player] = _Record(*state)

    def _record(self, player: int) -> _Record:
        return self._records.get(player) or _Record()

    def _means(self, lineup: Lineup) -> list[float]:
        return [fmean([self._record(player).skill for player in team]) for team in lineup]

    def _placed(self, record: _Record, won: float) -> _Record:
        games, wins = record.games + 1, record.wins + won
        finished = games == self.settings.placement_games
        return _Record(_inside(wins / games, STARTING_EDGE) if finished else record.skill, games, wins)

    def _revised(self, skill: float, lead: float, outcome: float) -> float:
        if self.settings.published:
            # The gap counts for a win and against a loss, whoever led; the evidence is taken to be a half.
            return skill * sigmoid((2 * outcome - 1) * abs(lead)) / 0.5
        likelihood = 0.5 + self.settings.step * (outcome - sigmoid(self.settings.k * lead))
        return skill * likelihood / (skill * likelihood + (1 - skill) * (1 - likelihood))


def _inside(skill: float, edge: float) -> float:
    return min(max(skill, edge), 1 - edge)
