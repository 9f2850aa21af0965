"""Everyone's skill: jointly for those who played lately, and one by one for those who are resting."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ratings.systems.joint.bank import FADE, SPREAD, Floats
from ratings.systems.joint.beliefs import Beliefs, Indices
from ratings.systems.joint.traits import EFFECTS, MARK_MEMORY, TRAITS, first_beliefs, traits
from ratings.systems.joint.trust import Trust, weigh_opinions

# A game's cost and the stored state grow with the square of this, and forecasts barely improve beyond it.
MOST_ACTIVE = 128
# Making room copies every covariance, so it is made for many at once.
ACTIVE_AFTER_CLEARING = 96
# A newcomer's shown uncertainty, in luck: within the bank's range, on the cautious side.
NEWCOMER_DEVIATION = 0.85
# People change, so an opinion of a player loses half of its force in about 140 of their games.
OPINION_MEMORY = 0.995


class Record(NamedTuple):
    """`mean` and `deviation` are the skill as shown: the filters' blend, after the latest game."""

    mean: float = 0.0
    deviation: float = NEWCOMER_DEVIATION
    games: float = 0.0
    # NaN for a game without a date.
    last_day: float = np.nan
    mark_sum: float = 0.0
    mark_count: float = 0.0
    # Their first guess or carried rating, and the steps of time in which it has faded.
    start: float = 0.0
    age: float = 0.0
    # The group's consensus, less what the start already said.
    opinion: float = 0.0


MEAN, DEVIATION, GAMES, LAST_DAY, MARK_SUM, MARK_COUNT, START, AGE, OPINION = range(len(Record._fields))


@dataclass(frozen=True, slots=True)
class Resting:
    record: Record
    # Each filter's belief about the player's own part of their skill.
    means: Floats
    variances: Floats


NEWCOMER = Resting(Record(), np.zeros_like(SPREAD), SPREAD**2)


@dataclass
class Roster:
    beliefs: Beliefs = field(default_factory=first_beliefs)
    # Each active player's row in `records` and `idle`. Their unknown in the beliefs is EFFECTS further on.
    rows: dict[int, int] = field(default_factory=dict)
    records: Floats = field(default_factory=lambda: np.empty((0, len(Record._fields))))
    # The league's games since each active player's last.
    idle: Floats = field(default_factory=lambda: np.empty(0))
    resting: dict[int, Resting] = field(default_factory=dict)
    # Whether any opinion has counted.
    has_heard: bool = False

    def record(self, player: int) -> Record:
        row = self.rows.get(player)
        return (
            self.resting.get(player, NEWCOMER).record if row is None else Record(*self.records[row].tolist())
        )

    def activate(self, players: Sequence[int]) -> Indices:
        """Bring these players into the joint belief, and give their rows."""
        joining = [player for player in players if player not in self.rows]
        if joining:
            states = [self.resting.pop(player, NEWCOMER) for player in joining]
            self.beliefs.append(
                np.array([state.means for state in states]).T,
                np.array([state.variances for state in states]).T,
            )
            self.rows.update({player: row for row, player in enumerate(joining, len(self.rows))})
            self.records = np.concatenate([self.records, [state.record for state in states]])
            self.idle = np.concatenate([self.idle, np.zeros(len(joining))])
        return np.array([self.rows[player] for player in players])

    def age(self, rows: Indices, day: float | None) -> None:
        """A game is one step of time, and a break adds the root of its days: one, where there is no date."""
        days = (np.nan if day is None else day) - self.records[rows, LAST_DAY]
        steps = 1 + np.sqrt(np.where(np.isnan(days), 1, np.maximum(days, 0)))
        self.beliefs.age(rows + EFFECTS, steps)
        self.records[rows, AGE] += steps

    def count_game(self, rows: Indices, day: float | None, marks: Floats | None) -> None:
        self.idle += 1
        self.idle[rows] = 0
        self.records[rows, GAMES] += 1
        self.records[rows, OPINION] *= OPINION_MEMORY
        self.records[rows, LAST_DAY] = np.nan if day is None else day
        if marks is not None:
            known = ~np.isnan(marks)
            marked = rows[known]
            self.records[marked, MARK_SUM] = MARK_MEMORY * self.records[marked, MARK_SUM] + marks[known]
            self.records[marked, MARK_COUNT] = MARK_MEMORY * self.records[marked, MARK_COUNT] + 1

    def hear(self, player: int, score: float) -> None:
        """Of an active player. `show` then takes it in."""
        self.records[self.rows[player], OPINION] = _news(score, self.record(player))

    def hear_of_resting(self, player: int, score: float, trust: Trust) -> None:
        state = self.resting.get(player, NEWCOMER)
        opinion = _news(score, state.record)
        mean = state.record.mean + (opinion - state.record.opinion) * trust.shift_of_resting(state.variances)
        self.resting[player] = replace(state, record=state.record._replace(mean=mean, opinion=opinion))

    def trust(self, merit: Floats) -> Trust:
        starts = self.records[:, START] * np.exp(-FADE[:, None] * self.records[:, AGE])
        opinions = self.records[:, OPINION].copy()
        # The extra one stands for those who were placed and have yet to play.
        share_placed = (np.count_nonzero(opinions) + self.has_heard) / (len(opinions) + 1)
        return weigh_opinions(self.beliefs, merit, opinions, starts, share_placed)

    def show(self, trust: Trust) -> None:
        """Blend the filters into each active player's shown skill.

        Games cannot tell the level of a whole league, so the uncertainty shown is that of the distance from
        the average active player.
        """
        weights = trust.weights
        mean = weights @ self.beliefs.mean + trust.shift
        known = traits_of(self.records)
        self.records[:, MEAN] = mean[EFFECTS:] + known @ mean[TRAITS]

        covariance = np.einsum("k,kij->ij", weights, self.beliefs.covariance)
        if trust.links.any():
            covariance += (trust.links.T * (weights * trust.slope_variance)) @ trust.links
        own, crossed = covariance[EFFECTS:, EFFECTS:], covariance[EFFECTS:, TRAITS]
        with_average = own.sum(axis=1) / len(own)
        known, crossed = _centred(known), _centred(crossed)
        variance = own.diagonal() - with_average - _centred(with_average)
        variance += ((2 * crossed + known @ covariance[TRAITS, TRAITS]) * known).sum(axis=1)
        self.records[:, DEVIATION] = np.minimum(np.sqrt(variance), NEWCOMER_DEVIATION)

    def make_room(self) -> None:
        """Rest those idle longest. A game's players go together, so no name or order decides who stays."""
        if len(self.rows) <= MOST_ACTIVE:
            return
        stays = self.idle < np.sort(self.idle)[ACTIVE_AFTER_CLEARING]
        means, variances = self.beliefs.mean[:, EFFECTS:], self.beliefs.variance[:, EFFECTS:]
        for player, row in self.rows.items():
            if not stays[row]:
                self.resting[player] = Resting(
                    self.record(player), means[:, row].copy(), variances[:, row].copy()
                )
        staying = [player for player, row in self.rows.items() if stays[row]]
        self.rows = {player: row for row, player in enumerate(staying)}
        self.records, self.idle = self.records[stays], self.idle[stays]
        self.beliefs.keep(np.concatenate([np.arange(EFFECTS), EFFECTS + np.flatnonzero(stays)]))

    def widen(self, deviation: float) -> None:
        def widened(variance: Floats, newcomer: Floats | float) -> Floats:
            return np.maximum(variance, np.minimum(variance + deviation**2, newcomer))

        skills = EFFECTS + np.arange(len(self.rows))
        self.beliefs.covariance[:, skills, skills] = widened(
            self.beliefs.variance[:, skills], NEWCOMER.variances[:, None]
        )
        self.records[:, DEVIATION] = np.minimum(
            np.hypot(self.records[:, DEVIATION], deviation), NEWCOMER_DEVIATION
        )
        for player, state in self.resting.items():
            shown = state.record.deviation
            shown = max(shown, min(float(np.hypot(shown, deviation)), NEWCOMER_DEVIATION))
            variances = widened(state.variances, NEWCOMER.variances)
            self.resting[player] = Resting(state.record._replace(deviation=shown), state.means, variances)


def traits_of(records: Floats) -> Floats:
    return traits(records[:, GAMES], records[:, MARK_SUM], records[:, MARK_COUNT])


def _news(score: float, record: Record) -> float:
    """An opinion that is fully trusted takes the place of a first guess, instead of adding to it."""
    return score - record.start / NEWCOMER_DEVIATION if score else 0.0


def _centred(values: Floats) -> Floats:
    return values - values.sum(axis=0) / len(values)
