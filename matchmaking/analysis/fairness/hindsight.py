"""How lopsided the games really were, which the odds cannot say when the same ratings made the teams.

A stretch of games is explained by one skill for each player, plus luck. Neither the skills nor their spread
are known, and in a balanced league the spread is the whole question, so both are drawn many times from what
the results allow. Each draw gives every game a favourite.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from matchmaking.analysis.fairness.series import EVEN_UP_TO
from matchmaking.analysis.records import GameRecord
from ratings.systems.joint.strengths import TEAM_POWER

# The share of draws in the range. No league is quite like the model, so it holds the truth less often.
SURE = 0.88
# A stretch is short enough for skills to hold still, and small enough to be solved in a moment.
STRETCH_GAMES, STRETCH_PLAYERS, STRETCH_SEATS = 500, 500, 10_000
# A longer history is judged by this many, evenly spaced.
MOST_STRETCHES = 8
DRAWS, WARM_UP = 240, 40

# Skill is measured in luck, the deviation of one game's result. Before any game its spread is thought to be
# log-normal: usually this, and within this factor of it two times in three.
USUAL_SPREAD, SPREAD_FACTOR = 0.35, 2.0
SPREADS = np.geomspace(0.03, 5, 80)
# In spreads: what a deviation of earlier rating or of opinion may be worth, and a unit of log(team size).
HINT, SIZE = 1.4, 4.0
# What they are expected to explain, against what they leave.
EXPLAINED = 0.6
# Players also differ from week to week, by this share of the spread. Results cannot tell it from luck.
FORM = 0.3


@dataclass(frozen=True, slots=True)
class Estimate:
    estimate: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Hindsight:
    # The stronger side's true chance, averaged over the games.
    favourite: Estimate
    # The same, had each game's players been dealt into teams by lot.
    random_favourite: Estimate
    # The share of games whose favourite truly had at most 55%.
    even_share: float


def look_back(
    records: Sequence[GameRecord],
    consensus: Mapping[int, float],
    progress: Callable[[float], None] = lambda share: None,
) -> Hindsight:
    """Needs at least one game. The same games always give the same answer."""
    stretches, rng = list(_stretches(records)), np.random.default_rng(0)
    count = min(len(stretches), MOST_STRETCHES)
    # By games rather than by stretches, so that a short last one counts for little.
    ends = np.cumsum([len(stretch) for stretch in stretches])
    shares = np.diff(ends, prepend=0)
    if count < len(stretches):
        picked = np.searchsorted(ends, (np.arange(count) + 0.5) * len(records) / count)
        shares = np.bincount(picked, minlength=len(stretches))
    draws = np.zeros((DRAWS, 3))
    for done, index in enumerate(np.flatnonzero(shares)):
        progress(done / count)
        draws += (
            shares[index] / shares.sum() * np.sort(_Stretch(stretches[index], consensus, rng).draws(), axis=0)
        )
    favourite, at_random, even = draws.T
    return Hindsight(_estimate(favourite), _estimate(at_random), float(even.mean()))


def _estimate(draws: np.ndarray) -> Estimate:
    return Estimate(*np.quantile(draws, [0.5, (1 - SURE) / 2, (1 + SURE) / 2]).tolist())


def _stretches(records: Sequence[GameRecord]) -> Iterator[Sequence[GameRecord]]:
    longest = math.ceil(len(records) / math.ceil(len(records) / STRETCH_GAMES))
    start, seats, players = 0, 0, set[int]()
    for end, record in enumerate(records, 1):
        players.update(*record.teams)
        seats += sum(map(len, record.teams))
        is_full = end - start >= longest or len(players) >= STRETCH_PLAYERS or seats >= STRETCH_SEATS
        if is_full or end == len(records):
            yield records[start:end]
            start, seats, players = end, 0, set()


class _Stretch:
    """Its unknowns are each player's own part of their skill, then the worth of each hint and of size."""

    def __init__(
        self, records: Sequence[GameRecord], consensus: Mapping[int, float], rng: np.random.Generator
    ) -> None:
        self.rng = rng
        sides = np.array([len(record.teams) for record in records])
        self.first_teams = sides.cumsum() - sides
        self.sizes = np.array([len(team) for record in records for team in record.teams])
        seated = [player for record in records for team in record.teams for player in team]
        players, first_seats, columns = np.unique(seated, return_index=True, return_inverse=True)
        ratings = np.array([rating for record in records for team in record.ratings for rating in team])
        self.hints = _hints(ratings[first_seats], np.array([consensus.get(p, 0.0) for p in players.tolist()]))

        self.played = self._teams(columns)
        game_of_seat = np.repeat(np.repeat(np.arange(len(records)), sides), self.sizes)
        self.dealt = self._teams(columns[np.lexsort((rng.random(len(columns)), game_of_seat))])
        # Pairs that share no team have independent luck.
        pairs = [
            (game, *pair)
            for game, count in enumerate(sides)
            for pair in rng.permutation(count)[: count // 2 * 2].reshape(-1, 2)
        ]
        game, one, other = np.array(pairs).T
        self.design = (
            self.played[self.first_teams[game] + one] - self.played[self.first_teams[game] + other]
        ).toarray()
        self.low, self.high, self.edge = _bands(
            [_lead(records[at], first, second) for at, first, second in pairs]
        )

    def draws(self) -> np.ndarray:
        """A row for each: the mean favourite as played and by lot, and the share of even games.

        A Gibbs sampler. Each step draws the gaps in performance within the bands of the results, then the
        spread with the skills summed out, and then the skills.
        """
        rng, design = self.rng, self.design
        strengths, axes = np.linalg.eigh(design.T @ design)
        strengths, turned = np.maximum(strengths, 0), design @ axes
        variances = 1 / (SPREADS[:, None] ** -2 + strengths)
        # What the hints explain is part of the whole spread, and leaves less to the players' own parts.
        whole = SPREADS * math.sqrt(1 + EXPLAINED * min((self.hints**2).sum() / len(self.hints), 1))
        log_prior = -0.5 * (np.log(whole / USUAL_SPREAD) / math.log(SPREAD_FACTOR)) ** 2
        log_prior -= np.log1p(SPREADS[:, None] ** 2 * strengths).sum(axis=1) / 2
        expected, luck = np.zeros(len(design)), 1.0
        spreads, lucks, unknowns = [], [], []
        for _ in range(WARM_UP + DRAWS):
            gaps = expected + luck * _normals_between(
                (self.low - expected) / luck, (self.high - expected) / luck, rng
            )
            pulls = gaps @ turned
            # Two games of usual luck keep a perfect fit of a few results from being certain.
            unexplained = gaps @ gaps - variances @ pulls**2 + 2 / (1 + SPREADS**2)
            log_odds = log_prior - np.log1p(SPREADS**2) - (len(gaps) + 2) / 2 * np.log(unexplained)
            at = (log_odds + rng.gumbel(size=len(SPREADS))).argmax()
            luck = math.sqrt(unexplained[at] / rng.chisquare(len(gaps) + 2))
            drawn = variances[at] * pulls / luck + np.sqrt(variances[at]) * rng.normal(size=len(pulls))
            expected = luck * turned @ drawn
            spreads.append(SPREADS[at])
            lucks.append(luck)
            unknowns.append(drawn)
        skills, form = axes @ np.array(unknowns[WARM_UP:]).T, FORM * np.array(spreads[WARM_UP:])
        edges = self.edge / np.array(lucks[WARM_UP:])
        played, dealt = (self._favourites(teams, skills, form, edges) for teams in (self.played, self.dealt))
        return np.column_stack([played.mean(axis=0), dealt.mean(axis=0), (played <= EVEN_UP_TO).mean(axis=0)])

    def _teams(self, columns: np.ndarray) -> "scipy.sparse.csr_array":
        """Teams by unknowns. Luck averages out over a team, as in the joint rating."""
        shares = np.repeat(self._reach() / self.sizes, self.sizes)
        own = scipy.sparse.csr_array(
            (shares, columns, np.r_[0, self.sizes.cumsum()]), (len(self.sizes), len(self.hints))
        )
        return scipy.sparse.csr_array(
            scipy.sparse.hstack(
                [own, HINT * own @ self.hints, SIZE * (self._reach() * np.log(self.sizes))[:, None]]
            )
        )

    def _reach(self) -> np.ndarray:
        sides = np.diff(self.first_teams, append=len(self.sizes))
        return np.repeat((np.add.reduceat(self.sizes, self.first_teams) / sides) ** TEAM_POWER, sides)

    def _favourites(
        self, teams: "scipy.sparse.csr_array", skills: np.ndarray, form: np.ndarray, edges: np.ndarray
    ) -> np.ndarray:
        """Games by draws: the strongest team's chance against the weakest, given that they do not draw."""
        swing = (self._reach() / np.sqrt(self.sizes))[:, None] * form
        strengths = teams @ skills + swing * self.rng.normal(size=swing.shape)
        best, worst = (each.reduceat(strengths, self.first_teams) for each in (np.maximum, np.minimum))
        return scipy.special.expit(
            scipy.special.log_ndtr(best - worst - edges) - scipy.special.log_ndtr(worst - best - edges)
        )


def _hints(ratings: np.ndarray, opinions: np.ndarray) -> np.ndarray:
    """Players by hints: what the teams were made on, beside these games. Shared parts count once."""
    hints = np.column_stack([opinions, ratings])
    axes, lengths, _ = np.linalg.svd(
        (hints - hints.mean(axis=0)) / np.maximum(hints.std(axis=0), 1e-9), full_matrices=False
    )
    return axes * np.minimum(lengths, math.sqrt(len(hints)))


def _lead(record: GameRecord, one: int, other: int) -> tuple[int, float]:
    """Who won, as 1, 0 or -1; and the margin, or NaN without one."""
    won = int(np.sign(record.ranks[other] - record.ranks[one]))
    first, second = (record.scores[one], record.scores[other]) if record.scores else (None, None)
    if first is None or second is None or first == second:
        return won, math.nan
    return won, abs(first - second)


def _bands(leads: Sequence[tuple[int, float]]) -> tuple[np.ndarray, np.ndarray, float]:
    """Where each gap in performance fell, and where a draw ends, in deviations of all the gaps.

    A wider margin is a wider gap. One more game, which was won, keeps a run of draws from having no edge.
    """
    won, margins = np.array(leads).T
    draws, scored = np.sum(won == 0) / (len(won) + 1), (won != 0) & ~np.isnan(margins)
    narrower, no_wider = np.zeros(len(won)), np.ones(len(won))
    if scored.any():
        rising = np.sort(margins[scored])
        narrower[scored] = rising.searchsorted(margins[scored], "left") / len(rising)
        no_wider[scored] = rising.searchsorted(margins[scored], "right") / len(rising)
    near, far = (scipy.special.ndtri((1 + draws + (1 - draws) * share) / 2) for share in (narrower, no_wider))
    edge = scipy.special.ndtri((1 + draws) / 2)
    sides = [won > 0, won < 0]
    return np.select(sides, [near, -far], -edge), np.select(sides, [far, -near], edge), edge


def _normals_between(low: np.ndarray, high: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Unit normals within bounds. Each is drawn in the lower tail, where small chances stay precise."""
    sign = np.where(low > -high, -1, 1)
    below, above = (
        scipy.special.ndtr(np.minimum(sign * low, sign * high)),
        scipy.special.ndtr(np.maximum(sign * low, sign * high)),
    )
    return np.clip(
        sign * scipy.special.ndtri(np.clip(rng.uniform(below, above), 1e-300, 1 - 1e-16)), low, high
    )
