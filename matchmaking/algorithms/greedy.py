"""The team maker of the Bayesian article: the baseline that proposals are compared with."""

from collections.abc import Mapping, Sequence

from matchmaking.algorithms.request import Teams


def greedy(ratings: Mapping[int, float], room: Sequence[int]) -> Teams:
    """From weakest to strongest, each player joins the team with the lowest total that has room.

    For the article's lobby form, with free sizes, give every team room for everyone.
    """
    teams: list[list[int]] = [[] for _ in room]
    totals = [0.0] * len(room)
    # The method assumes that a player adds to a total, so a scale with negative ratings is shifted up.
    shift = max(0.0, -min(ratings.values()))
    for player in sorted(ratings, key=lambda player: (ratings[player], player)):
        unfilled = (team for team, size in enumerate(room) if len(teams[team]) < size)
        team = min(unfilled, key=lambda team: (totals[team], len(teams[team])))
        teams[team].append(player)
        totals[team] += ratings[player] + shift
    return tuple(map(tuple, teams))
