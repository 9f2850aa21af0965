"""TrueSkill for more than two teams: the `trueskill` package's factor graph, made safe and even-handed."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import NormalDist, fmean

import trueskill

from ratings.systems.gaussian import Belief
from ratings.systems.normal import after_draw, after_win, cdf, pdf

# The graph divides by 1 - w, so a result may not remove quite all of a gap's variance.
MOST_SHRINK = 1 - 1e-6

# A team as the graph sees it: its rank, its total mean, and its beliefs in order.
Entry = tuple[int, float, tuple[Belief, ...]]


class _Environment(trueskill.TrueSkill):
    """The package's own four corrections raise FloatingPointError on a large upset."""

    def v_win(self, diff: float, draw_margin: float) -> float:
        return after_win(diff, draw_margin)[0]

    def w_win(self, diff: float, draw_margin: float) -> float:
        return min(after_win(diff, draw_margin)[1], MOST_SHRINK)

    def v_draw(self, diff: float, draw_margin: float) -> float:
        return after_draw(diff, draw_margin)[0]

    def w_draw(self, diff: float, draw_margin: float) -> float:
        return min(after_draw(diff, draw_margin)[1], MOST_SHRINK)


def rate_teams(
    teams: Sequence[Sequence[Belief]], ranks: Sequence[int], beta: float, tau: float, draw_probability: float
) -> list[list[Belief]]:
    """Everyone's new belief, in the order given, which has no effect on it.

    The graph compares each team with its neighbours only, so the order of tied teams matters to it.
    1. Order tied teams by strength, and rate the game.
    2. If any are tied, rate it again with each tie reversed.
    3. Average over those runs, and over tied teams that cannot be told apart.
    """
    environment = _Environment(
        beta=beta, tau=tau, draw_probability=draw_probability, backend=(cdf, pdf, NormalDist().inv_cdf)
    )
    entries: list[Entry] = [
        (rank, fmean(mu for mu, _ in team) * len(team), tuple(sorted(team)))
        for team, rank in zip(teams, ranks, strict=True)
    ]
    orders = [sorted(entries)]
    if len(set(ranks)) < len(ranks):
        orders.append(sorted(entries, key=lambda entry: (-entry[0], entry), reverse=True))

    found: dict[Entry, dict[Belief, list[trueskill.Rating]]] = {entry: defaultdict(list) for entry in entries}
    for order in orders:
        groups = [[trueskill.Rating(*belief) for belief in beliefs] for _, _, beliefs in order]
        rated = environment.rate(groups, [rank for rank, _, _ in order])
        for entry, ratings in zip(order, rated, strict=True):
            for belief, rating in zip(entry[2], ratings, strict=True):
                found[entry][belief].append(rating)
    return [
        [_average(found[entry][belief]) for belief in team]
        for entry, team in zip(entries, teams, strict=True)
    ]


def _average(ratings: Sequence[trueskill.Rating]) -> Belief:
    return fmean(rating.mu for rating in ratings), fmean(rating.sigma for rating in ratings)
