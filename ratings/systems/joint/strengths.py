"""From players to teams. A team's strength is its mean skill plus an effect of its size."""

import math

import numpy as np

from ratings.systems.base import Lineup
from ratings.systems.joint.bank import Floats
from ratings.systems.joint.roster import MEAN, NEWCOMER, Roster, traits_of
from ratings.systems.joint.traits import EFFECTS, SIZE

# Luck averages out over a team, so a gap between teams of n counts this power of n times as much.
TEAM_POWER = 0.5


def design(lineup: Lineup, records: Floats) -> Floats:
    """(team, unknown): each team's strength as a sum over the effects and then the lineup's players."""
    sizes = np.array([len(team) for team in lineup])
    shares = np.repeat(np.diag(1 / sizes), sizes, axis=1)
    terms = np.concatenate([np.log(sizes)[:, None], shares @ traits_of(records), shares], axis=1)
    return terms * math.pow(len(records) / len(lineup), TEAM_POWER)


def strengths(roster: Roster, weights: Floats, lineup: Lineup) -> tuple[Floats, Floats]:
    """The mean and variance of each team's strength, less the average team's. Changes nothing.

    The means come from the shown skills, so that teams which look level are given level odds.
    """
    players = [player for team in lineup for player in team]
    records = np.array([roster.record(player) for player in players])
    terms = design(lineup, records)
    terms -= terms.sum(axis=0) / len(lineup)
    mean = terms[:, EFFECTS:] @ records[:, MEAN] + terms[:, SIZE] * size_effect(roster, weights)

    columns, unknowns = list(range(EFFECTS)), list(range(EFFECTS))
    apart = np.zeros(terms.shape[1])
    for column, player in enumerate(players, EFFECTS):
        if player in roster.rows:
            columns.append(column)
            unknowns.append(EFFECTS + roster.rows[player])
        else:
            apart[column] = weights @ roster.resting.get(player, NEWCOMER).variances
    joint, index = terms[:, columns], np.array(unknowns)
    covariance = np.einsum("k,kij->ij", weights, roster.beliefs.covariance[:, index[:, None], index])
    return mean, ((joint @ covariance) * joint).sum(axis=1) + terms**2 @ apart


def size_effect(roster: Roster, weights: Floats) -> float:
    return float(weights @ roster.beliefs.mean[:, SIZE])
