import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import gaussian_kde

from ratings.sbipr.grades import grade
from ratings.sbipr.ranks import fit


def test_exact_ranks_are_scipys_kernel_density_estimate():
    values = np.random.default_rng(0).lognormal(size=300)
    estimate = gaussian_kde(values)
    assert fit(values).rank(values) == pytest.approx([estimate.integrate_box_1d(-np.inf, x) for x in values])


@given(st.lists(st.floats(-1e12, 1e12) | st.integers(0, 3), min_size=2, max_size=200))
def test_the_grid_is_within_a_fiftieth_of_a_point_on_any_values(values):
    values = np.array(values, dtype=float)
    asked = np.concatenate([values, values * 1.3 + 1, [np.nan]])
    np.testing.assert_allclose(fit(values, exact_limit=0).rank(asked), fit(values).rank(asked), atol=2e-4)


def test_an_outlier_does_not_blow_up_the_grid():
    assert len(fit(np.append(np.linspace(0, 1, 49_999), 1e12)).values) < 35 * 50_000**0.7


@pytest.mark.parametrize("values", [[7.0], [0.0, 0.0], [0.3, 0.1 + 0.2, 0.3]])
def test_identical_players_are_in_the_middle(values):
    asked = np.array([*values, -1, 9, np.nan])
    np.testing.assert_array_equal(fit(np.array(values)).rank(asked), [0.5] * len(values) + [0, 1, np.nan])


def test_unknown_values_are_not_ranked_against():
    assert fit(np.array([np.nan])) is None
    assert fit(np.array([1, np.nan, 3])).rank(np.array([2.0])) == pytest.approx([0.5])


def test_grades_change_at_the_cuts():
    standings = [0, 0.099, 0.1, 0.259, 0.26, 0.42, 0.58, 0.74, 0.899, 0.9, 1]
    assert "".join(map(grade, standings)) == "GGFFEDCBBAA"
