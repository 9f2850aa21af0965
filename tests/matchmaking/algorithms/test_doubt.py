from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from matchmaking.algorithms.choice import likely_gaps
from matchmaking.algorithms.puzzle import Puzzle, edge_over
from matchmaking.algorithms.request import recent_history
from matchmaking.algorithms.teams import propose
from matchmaking.algorithms.wishes import Together
from tests.matchmaking.algorithms.lobbies import lobby, normal_ratings


def linked(request, covariance, **changes):
    return replace(request, covariance=lambda players: covariance[np.ix_(players, players)], **changes)


def sides(proposal):
    return set(map(frozenset, proposal.teams))


@pytest.mark.parametrize("sizes", [(4, 4), (5, 3), (3, 3, 2)])
def test_the_likely_gap_is_that_of_skills_drawn_from_the_belief(sizes):
    rng, puzzle = np.random.default_rng(0), Puzzle(lobby(normal_ratings(8), sizes))
    root, splits = rng.normal(size=(8, 8)), puzzle.random_splits(5)
    skills = rng.multivariate_normal(puzzle.ratings, root @ root.T, 200_000)
    drawn = []
    for split in splits:
        teams = [skills[:, split == team].mean(axis=1) for team in range(len(sizes))]
        drawn.append(np.sqrt(np.mean([(one - other) ** 2 for one, other in combinations(teams, 2)])))
    assert likely_gaps(puzzle, splits, root @ root.T) == pytest.approx(drawn, rel=0.01)


@pytest.fixture
def two_unknowns():
    """Players 0 and 1 may be misjudged in the same way, and the closest split has them together."""
    covariance = np.eye(8) * 0.1
    covariance[:2, :2] += 9
    return linked(lobby([25.3, 24.7, 25.21, 24.79, 25.13, 24.87, 25.05, 24.95], tolerance=0.02), covariance)


def together(proposal):
    return any({0, 1} <= team for team in sides(proposal))


def test_two_who_may_both_be_misjudged_are_parted_but_not_without_a_tolerance(two_unknowns):
    assert together(propose(replace(two_unknowns, tolerance=0))[0])
    assert not any(together(propose(replace(two_unknowns, seed=seed))[0]) for seed in range(10))


def test_a_wish_outranks_doubt(two_unknowns):
    assert together(propose(replace(two_unknowns, wishes=[Together((0, 1))]))[0])


def test_equal_ratings_still_allow_for_doubt(two_unknowns):
    equals = replace(lobby([25] * 8, tolerance=0.02), covariance=two_unknowns.covariance)
    assert not any(together(propose(replace(equals, seed=seed))[0]) for seed in range(10))


@pytest.mark.parametrize("seed", range(5))
def test_the_surest_teams_stay_within_the_tolerance_and_are_not_played_again(seed):
    root, played = np.random.default_rng(seed).normal(size=(10, 10)), []
    request = linked(lobby(normal_ratings(10, seed), tolerance=0.04), root @ root.T)
    for _ in range(4):
        best = propose(replace(request, history=recent_history((teams, []) for teams in played)))[0]
        assert edge_over(best.chances, best.explanation.best_chances) <= 0.04
        assert sides(best) not in [set(map(frozenset, teams)) for teams in played]
        played.insert(0, best.teams)
