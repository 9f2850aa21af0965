"""A night on which everyone is in a fixed team is a night of singles between the teams."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from matchmaking.algorithms.rotation.request import CourtRound, RotationRequest
from matchmaking.algorithms.rotation.tonight import Tonight
from matchmaking.algorithms.wishes import parties

# By their first player, who stands for them.
Teams = Mapping[int, Sequence[int]]


def fixed_teams(request: RotationRequest, tonight: Tonight) -> Teams:
    """Empty unless they hold everyone, suit every wish, and can take their turns on the bench whole."""
    teams = [sorted(party) for party in parties(tonight.players, request.wishes)]
    if request.team_size == 1 or any(len(team) != request.team_size for team in teams):
        return {}
    for team in teams:
        if len({(request.turns.sat_out.get(player, 0), player in request.resting) for player in team}) > 1:
            return {}
    seats = np.array([[tonight.index[player] for player in team] for team in teams])
    return {} if tonight.wishes.of_teams(seats).any() else {team[0]: team for team in teams}


def as_singles(request: RotationRequest, teams: Teams) -> RotationRequest:
    ratings = {first: fmean(request.ratings[player] for player in team) for first, team in teams.items()}
    return replace(request, ratings=ratings, team_size=1, wishes=())


def as_teams(singles: CourtRound, teams: Teams) -> CourtRound:
    games = tuple((tuple(teams[left[0]]), tuple(teams[right[0]])) for left, right in singles.games)
    return CourtRound(games, tuple(sorted(player for first in singles.bench for player in teams[first])))
