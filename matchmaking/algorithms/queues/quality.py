"""How good a game these tickets would make, by the measures of Forged Alliance Forever (FAF)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from matchmaking.algorithms.queues.packing import any_teams
from matchmaking.algorithms.queues.roles import fits_a_team
from matchmaking.algorithms.queues.rules import QueueRules
from matchmaking.algorithms.queues.seekers import Seeker

# FAF's figures over its starting sigma of 500: TrueSkill's beta, and the gap or spread that spoils a game.
BETA = 240 / 500
SPOILING = 250 / 500
# What each round waited takes off the quality needed, and the most that all of them do.
DUEL_WIDENING, DUEL_WIDEST = 0.05, 0.25
TEAM_WIDENING, TEAM_WIDEST = 0.01, 0.2
# Two teams of up to this many tickets are divided in every possible way: 924 at most.
MOST_MOVED = 12


@dataclass(frozen=True, slots=True)
class Candidate:
    teams: Sequence[Sequence[Seeker]]
    quality: float
    needed: float

    @property
    def margin(self) -> float:
        return self.quality - self.needed

    @property
    def members(self) -> list[Seeker]:
        return [seeker for team in self.teams for seeker in team]


def assess(group: Sequence[Seeker], rules: QueueRules, to_beat: float = -math.inf) -> Candidate | None:
    """The group's most level game; None if it makes no whole teams or its margin is under `to_beat`."""
    candidate = _duel(group, rules) if rules.seats == 2 else _team_game(group, rules, to_beat)
    return candidate if candidate and candidate.margin >= to_beat else None


def is_widest(seeker: Seeker, rules: QueueRules) -> bool:
    """Whether more waiting would widen nothing."""
    rounds = DUEL_WIDEST / DUEL_WIDENING if rules.seats == 2 else TEAM_WIDEST / TEAM_WIDENING
    return not rules.widen or seeker.rounds >= round(rounds)


def is_too_mixed(party: Seeker, rules: QueueRules) -> bool:
    """Whether the party's own spread of ratings spoils every game, however long it waits."""
    least_spread = math.sqrt(max(party.squares - party.total * party.level, 0) / rules.seats)
    return party.size > 1 and 1 - least_spread / SPOILING < rules.team_quality - rules.widen * TEAM_WIDEST


def _duel(pair: Sequence[Seeker], rules: QueueRules) -> Candidate:
    """Both players must be content."""
    first, second = pair
    needed = max(
        rules.duel_quality * _duel_quality(seeker, seeker)
        - rules.widen * min(DUEL_WIDENING * seeker.rounds, DUEL_WIDEST)
        for seeker in pair
    )
    return Candidate(((first,), (second,)), _duel_quality(first, second), needed)


def _duel_quality(first: Seeker, second: Seeker) -> float:
    """TrueSkill's match quality: the chance of a draw, as a share of the highest possible."""
    variance = 2 * BETA**2 + first.variance + second.variance
    return math.sqrt(2 * BETA**2 / variance) * math.exp(-((first.level - second.level) ** 2) / (2 * variance))


def _team_game(group: Sequence[Seeker], rules: QueueRules, to_beat: float) -> Candidate | None:
    total = squares = widening = 0.0
    for seeker in group:
        total += seeker.total
        squares += seeker.squares
        widening += seeker.size * min(TEAM_WIDENING * seeker.rounds, TEAM_WIDEST)
    seats = rules.seats
    spread = math.sqrt(max(squares / seats - (total / seats) ** 2, 0))
    needed = rules.team_quality - rules.widen * widening / seats
    # Dividing is the slow part, and not even level teams make up for too wide a spread.
    if 1 - spread / SPOILING - needed < to_beat or (teams := any_teams(group, rules)) is None:
        return None
    return Candidate(teams, 1 - math.hypot(_level(teams), spread) / SPOILING, needed)


def _level(teams: list[list[Seeker]]) -> float:
    """Divide the strongest and weakest teams anew until that stops helping, and give the gap left."""
    totals = [sum(seeker.total for seeker in team) for team in teams]
    exact = len(teams) == 2 and sum(map(len, teams)) <= MOST_MOVED
    for _ in range(1 if exact else 2 * len(teams)):
        high, low = totals.index(max(totals)), totals.index(min(totals))
        # In large teams the others stay put; those who moved go to the back, so each gets a turn.
        kept = 0 if len(teams[high]) + len(teams[low]) <= MOST_MOVED else MOST_MOVED // 2
        strong, weak = (teams[side][: kept or None] for side in (high, low))
        moving = sorted(strong + weak, key=lambda seeker: seeker.size)
        divisions = _divisions(tuple(seeker.size for seeker in moving), sum(s.size for s in strong))
        gains = divisions @ [seeker.total for seeker in moving] - sum(seeker.total for seeker in strong)
        if high == low:
            break
        gaps = np.abs(totals[high] - totals[low] + 2 * gains)
        has_roles = bool(moving[0].ticket.willing)
        # Roles allow the division that stands, if no other.
        for best in gaps.argsort() if has_roles else [gaps.argmin()]:
            pair = teams[high][len(strong) :], teams[low][len(weak) :]
            for seeker, in_high in zip(moving, divisions[best].tolist(), strict=True):
                pair[not in_high].append(seeker)
            if not has_roles or all(map(fits_a_team, pair)):
                break
        if not kept and abs(gains[best]) < 1e-12:
            break
        teams[high], teams[low] = pair
        totals[high] += float(gains[best])
        totals[low] -= float(gains[best])
    return max(totals) - min(totals)


@lru_cache(maxsize=512)
def _divisions(sizes: tuple[int, ...], room: int) -> np.ndarray:
    """A row of ones and zeros for each choice of parties that fills `room`."""
    choices = np.arange(2 ** len(sizes))[:, None] >> np.arange(len(sizes)) & 1
    return choices[choices @ sizes == room].astype(float)
