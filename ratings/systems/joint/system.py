"""The joint rating as a rating system, on a scale like Elo's."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ratings.systems.base import Lineup, Match, RatingSystem, Skill
from ratings.systems.chances import normal_chances
from ratings.systems.joint import bank, storage
from ratings.systems.joint.bank import Floats
from ratings.systems.joint.roster import MOST_ACTIVE, NEWCOMER, NEWCOMER_DEVIATION, Record, Resting, Roster
from ratings.systems.joint.strengths import covariances, design, size_effect, strengths
from ratings.systems.joint.traits import EFFECTS
from ratings.systems.normal import cdf
from ratings.systems.pairs import everyone_in
from ratings.systems.settings import setting

START = 1500.0
# Points to one unit of luck, about 294. A lead of 200 then wins three games in four, as it does in Elo.
POINTS = 250 / NEWCOMER_DEVIATION
# No odds are quite certain: a gap is read as at most this many deviations, about a billion to one.
WIDEST_GAP = 6.0
# The share of games whose true chance is within their range.
SURE = 0.8
# An active player's own stored part. All that is known of them is in the shared part.
ACTIVE = "active"


@dataclass(frozen=True)
class JointSettings:
    margins: bool = setting(True, "Learn from the score, not only from who won")
    stats: bool = setting(True, "Learn from players' stats")


class Joint(RatingSystem[JointSettings]):
    title = "Joint"
    summary = "Rates everyone together from wins, scores and stats, and tunes itself to your league."
    settings_class = JointSettings

    def __init__(self, settings: JointSettings) -> None:
        super().__init__(settings)
        self._state = storage.State()
        self._trust = self._state.roster.trust(self._state.merit)
        # The last lineup asked about and its gap, since odds and expectation are wanted together.
        self._asked: tuple[Lineup, tuple[float, float]] | None = None

    @property
    def scale(self) -> tuple[float, float]:
        return START, POINTS * NEWCOMER_DEVIATION

    def skill(self, player: int) -> Skill:
        record = self._state.roster.record(player)
        mean = START + POINTS * record.mean
        return Skill(mean, mean, POINTS * record.deviation)

    def win_chances(self, lineup: Lineup) -> list[float]:
        if len(lineup) > 2:
            means, variances = strengths(self._state.roster, self._trust, lineup)
            variances = self._trust.weights @ variances
            # Each team has half of a pair's luck. Measuring from the average team hid 1/T of its variance.
            variances = 0.5 + variances * len(lineup) / (len(lineup) - 1)
            return normal_chances(means.tolist(), variances.tolist())
        first, second = self._outright_wins(*self._gap(lineup))
        return [first / (first + second), second / (first + second)]

    def expectation(self, lineup: Lineup) -> dict[str, float]:
        if len(lineup) != 2:
            return {}
        gap, deviation = self._gap(lineup)
        expected = {"draw": max(1 - sum(self._outright_wins(gap, deviation)), 0.0)}
        if len(self._state.results.margins.margins):
            expected["margin"] = self._state.results.expected_margin(gap, deviation)
        return expected

    def team_terms(self, size: int) -> tuple[float, float]:
        return 1 / size, POINTS * size_effect(self._state.roster, self._trust) * math.log(size)

    def update(self, match: Match) -> Collection[int]:
        """Learn from a game. Every active player's skill may move, since the beliefs are linked.

        1. Bring the game's players into the joint belief, and let their skills drift.
        2. Weigh the result against what each filter expected, and update the filter and its merit.
        3. Count the game and its stats into the players' traits.
        4. Blend the filters into shown skills, and rest the idlest players if too many are active.
        """
        self._asked = None
        state, roster = self._state, self._state.roster
        rows = roster.activate(everyone_in(match))
        roster.age(rows, match.day)

        terms = design(match.lineup, roster.records[rows])
        unknowns = np.concatenate([np.arange(EFFECTS), EFFECTS + rows])
        mean, covariance, links = roster.beliefs.project(unknowns, terms[1:] - terms[0])
        evidence = state.results.read(match.sides, mean, covariance, self.settings.margins)
        roster.beliefs.learn(covariance, links, evidence.pull, evidence.precision)
        state.merit = bank.judged(state.merit, evidence.log_chance)

        roster.count_game(rows, match.day, state.stats.marks(match.sides) if self.settings.stats else None)
        self._trust = roster.trust(state.merit)
        roster.show(self._trust)
        changed = list(roster.rows)
        if len(changed) > MOST_ACTIVE:
            roster.make_room()
            self._trust = roster.trust(state.merit)
        return changed

    def hear(self, consensus: Mapping[int, float]) -> Collection[int]:
        self._asked = None
        roster = self._state.roster
        active = [player for player in consensus if player in roster.rows]
        for player in active:
            roster.hear(player, consensus[player])
        is_news = bool(active) or not roster.has_heard
        roster.has_heard = True
        self._trust = roster.trust(self._state.merit)
        if is_news and roster.rows:
            roster.show(self._trust)
        for player in consensus.keys() - active:
            roster.hear_of_resting(player, consensus[player], self._trust)
        return [*consensus, *(roster.rows if is_news else ())]

    def chance_range(self, lineup: Lineup) -> tuple[float, float] | None:
        if len(lineup) != 2:
            return None
        weights = self._trust.weights
        means, variances = strengths(self._state.roster, self._trust, lineup)
        reach = bank.reach(weights, np.sqrt(2 * variances.sum(axis=1)), SURE)
        scale = float(weights @ self._state.results.gap_scale())
        low, high = (
            self._outright_wins(float(means[0] - means[1] + error) / scale, 1 / scale)
            for error in (-reach, reach)
        )
        return low[0] / sum(low), high[0] / sum(high)

    def covariance(self, players: Sequence[int]) -> Floats:
        roster = self._state.roster
        terms = design([[player] for player in players], np.array([roster.record(p) for p in players]))
        blend = np.einsum("k,kij->ij", self._trust.weights, covariances(roster, self._trust, players))
        return POINTS**2 * terms @ blend @ terms.T

    def start(self, player: int, mean: float, uncertainty: float | None = None) -> None:
        start = (mean - START) / POINTS
        record, variances = Record(start, start=start), NEWCOMER.variances
        if uncertainty is not None:
            record = record._replace(deviation=uncertainty / POINTS)
            variances = variances * (record.deviation / NEWCOMER_DEVIATION) ** 2
        self._rest(player, Resting(record, NEWCOMER.means + record.mean, variances))

    def widen(self, share: float) -> None:
        self._asked = None
        self._state.roster.widen(share * NEWCOMER_DEVIATION)

    def dump_player(self, player: int) -> Any:
        roster = self._state.roster
        if player in roster.rows:
            return ACTIVE
        return storage.pack_player(roster.resting[player]) if player in roster.resting else None

    def load_player(self, player: int, state: Any) -> None:
        if state != ACTIVE:
            self._rest(player, storage.unpack_player(state))

    def without_players(self) -> "Joint":
        copy = Joint(self.settings)
        copy.load_shared(storage.pack(replace(self._state, roster=Roster())))
        return copy

    def dump_shared(self) -> bytes:
        return storage.pack(self._state)

    def load_shared(self, state: bytes) -> None:
        self._asked = None
        self._state = storage.unpack(state) if state else storage.State()
        self._trust = self._state.roster.trust(self._state.merit)

    def _rest(self, player: int, state: Resting) -> None:
        self._asked = None
        if player not in self._state.roster.rows:
            self._state.roster.resting[player] = state

    def _gap(self, lineup: Lineup) -> tuple[float, float]:
        """The mean and deviation of the first team's performance less the second's, in gap scales."""
        teams = [tuple(team) for team in lineup]
        if self._asked is None or self._asked[0] != teams:
            means, variances = strengths(self._state.roster, self._trust, teams)
            scale = float(self._trust.weights @ self._state.results.gap_scale())
            # Each of two teams is half of the gap away from their average.
            deviation = math.sqrt(1 + 2 * self._trust.weights @ variances.sum(axis=1))
            self._asked = teams, (float(means[0] - means[1]) / scale, deviation / scale)
        return self._asked[1]

    def _outright_wins(self, gap: float, deviation: float) -> tuple[float, float]:
        lead = min(max(gap / deviation, -WIDEST_GAP), WIDEST_GAP)
        edge = min(self._state.results.edge() / deviation, WIDEST_GAP)
        return cdf(lead - edge), cdf(-lead - edge)
