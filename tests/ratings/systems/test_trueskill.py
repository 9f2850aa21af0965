import itertools
import math

import numpy as np
import pytest
import trueskill
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import truncnorm

from ratings.systems.chances import normal_chances
from ratings.systems.normal import after_draw, after_win
from ratings.systems.registry import create_system
from ratings.systems.trueskill import TrueSkill
from tests.ratings.systems.games import game

team = st.lists(st.tuples(st.floats(18, 32), st.floats(1, 8.3)), min_size=2, max_size=3)


def rated(teams, ranks, values=None):
    system, numbers = create_system("trueskill", values), itertools.count()
    lineup = [[next(numbers) for _ in beliefs] for beliefs in teams]
    for player, belief in enumerate(itertools.chain(*teams)):
        system.start(player, *belief)
    system.update(game(*lineup, ranks=ranks))
    return [(skill.mean, skill.uncertainty) for skill in map(system.skill, itertools.chain(*lineup))]


def rated_by_package(teams, ranks, values=None):
    environment = trueskill.TrueSkill(**values or {})
    groups = [[environment.create_rating(*belief) for belief in beliefs] for beliefs in teams]
    return [tuple(rating) for group in environment.rate(groups, ranks) for rating in group]


@given(team, team, st.sampled_from([[1, 2], [2, 1], [1, 1]]))
def test_two_teams_agree_with_the_package(first, second, ranks):
    np.testing.assert_allclose(
        rated([first, second], ranks), rated_by_package([first, second], ranks), atol=1e-4
    )


@given(st.lists(team, min_size=4, max_size=4), st.permutations([1, 2, 3, 4]))
def test_many_teams_agree_with_the_package(teams, ranks):
    np.testing.assert_allclose(rated(teams, ranks), rated_by_package(teams, ranks), atol=1e-3)


def test_tied_teams_get_the_mean_of_the_packages_two_orders():
    a, b, c = [(30, 3)], [(22, 6)], [(25, 4)]
    forward, backward = rated_by_package([a, b, c], [1, 1, 3]), rated_by_package([b, a, c], [1, 1, 3])
    expected = (np.array(forward) + np.array(backward)[[1, 0, 2]]) / 2
    np.testing.assert_allclose(rated([a, b, c], [1, 1, 3]), expected, atol=1e-4)


def test_the_faf_preset_agrees_with_the_package():
    faf, teams = TrueSkill.presets["faf"], [[(1500, 500), (900, 80)], [(1700, 120), (1100, 250)]]
    np.testing.assert_allclose(rated(teams, [1, 2], faf), rated_by_package(teams, [1, 2], faf), atol=1e-3)
    system = create_system("trueskill", faf)
    assert (system.skill(0).rating, system.decimals) == (0, 0)


@pytest.mark.parametrize("teams", [2, 3])
@pytest.mark.parametrize("tied", [False, True])
def test_a_huge_upset_closes_the_gap_where_the_package_overflows(teams, tied):
    beliefs = [[(1000 * place, 4)] for place in range(teams)]
    ranks = [1] * teams if tied else list(range(1, teams + 1))
    with pytest.raises(FloatingPointError):
        rated_by_package(beliefs, ranks)
    after = rated(beliefs, ranks)
    assert 200 < after[0][0] < after[-1][0] < 1000 * (teams - 1) - 200
    assert all(0 < sigma < 4 for _, sigma in after)


@pytest.mark.parametrize("teams", [2, 3])
def test_a_draw_that_was_ruled_out_is_the_limit_of_a_rare_one(teams):
    beliefs = [[(20 + 5 * place, 5)] for place in range(teams)]
    ruled_out = rated(beliefs, [1] * teams, {"draw_probability": 0})
    np.testing.assert_allclose(ruled_out, rated(beliefs, [1] * teams, {"draw_probability": 0.003}), atol=1e-3)
    assert all(sigma < 5 for _, sigma in ruled_out)


@pytest.mark.parametrize("gap", [-60, -10.4, -9.4, -2, 0, 3, 10.4, 10.6, 60])
def test_corrections_are_the_moments_of_a_truncated_normal(gap):
    for after, low, high in [(after_win, 0.5, math.inf), (after_draw, -0.5, 0.5)]:
        mean, variance = truncnorm.stats(low - gap, high - gap)
        assert after(gap, 0.5) == pytest.approx((mean, 1 - variance), abs=1e-6)


def test_chances_of_coming_first_agree_with_simulation():
    means, deviations = np.array([0, 1, 2, -3, 1.5]), np.array([3, 1, 0.2, 5, 2])
    winners = np.random.default_rng(0).normal(means, deviations, (400_000, 5)).argmax(axis=1)
    assert normal_chances(means, deviations**2) == pytest.approx(np.bincount(winners) / 400_000, abs=0.003)


def test_a_hopeless_third_team_leaves_the_odds_of_two():
    assert normal_chances([1, 0, -1e6], [1, 4, 1]) == pytest.approx(
        [*normal_chances([1, 0], [1, 4]), 0], abs=1e-4
    )


def test_known_equals_draw_as_often_as_the_setting_says():
    system = create_system("trueskill", {"draw_probability": 0.3})
    for player in range(4):
        system.start(player, 25, 1e-3)
    assert system.expectation([[0, 1], [2, 3]]) == pytest.approx({"draw": 0.3})
