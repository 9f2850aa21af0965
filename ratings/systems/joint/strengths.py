"""From players to teams. A team's strength is its mean skill plus an effect of its size."""

import math
from collections.abc import Sequence

import numpy as np

from ratings.systems.base import Lineup
from ratings.systems.joint.bank import SPREAD, Floats
from ratings.systems.joint.roster import MEAN, NEWCOMER, Roster, traits_of
from ratings.systems.joint.traits import EFFECTS, SIZE
from ratings.systems.joint.trust import Trust

# Luck averages out over a team, so a gap between teams of n counts this power of n times as much.
TEAM_POWER = 0.5


def design(lineup: Lineup, records: Floats) -> Floats:
    """(team, unknown): each team's strength as a sum over the effects and then the lineup's players."""
    sizes = np.array([len(team) for team in lineup])
    shares = np.repeat(np.diag(1 / sizes), sizes, axis=1)
    terms = np.concatenate([np.log(sizes)[:, None], shares @ traits_of(records), shares], axis=1)
    return terms * math.pow(len(records) / len(lineup), TEAM_POWER)


def strengths(roster: Roster, trust: Trust, lineup: Lineup) -> tuple[Floats, Floats]:
    """Each team's strength less the average team's: its mean, and each filter's variance. Changes nothing.

    The means come from the shown skills, so that teams which look level are given level odds.
    """
    players = [player for team in lineup for player in team]
    records = np.array([roster.record(player) for player in players])
    terms = design(lineup, records)
    terms -= terms.sum(axis=0) / len(lineup)
    mean = terms[:, EFFECTS:] @ records[:, MEAN] + terms[:, SIZE] * size_effect(roster, trust)
    return mean, ((terms @ covariances(roster, trust, players)) * terms).sum(axis=2)


def covariances(roster: Roster, trust: Trust, players: Sequence[int]) -> Floats:
    """(filter, unknown, unknown), over the effects and then these players' own parts."""
    rows = [roster.rows.get(player) for player in players]
    index = np.array([*range(EFFECTS), *(0 if row is None else EFFECTS + row for row in rows)])
    covariance, links = roster.beliefs.covariance[:, index[:, None], index], trust.links[:, index]
    for column, (player, row) in enumerate(zip(players, rows, strict=True), EFFECTS):
        if row is None:
            state = roster.resting.get(player, NEWCOMER)
            covariance[:, column] = covariance[:, :, column] = 0
            covariance[:, column, column] = state.variances
            links[:, column] = state.record.opinion * state.variances / SPREAD**2
    if links.any():
        covariance += trust.slope_variance[:, None, None] * links[:, :, None] * links[:, None, :]
    return covariance


def size_effect(roster: Roster, trust: Trust) -> float:
    return float(trust.weights @ (roster.beliefs.mean[:, SIZE] + trust.slope * trust.links[:, SIZE]))
