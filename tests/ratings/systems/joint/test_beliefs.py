import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.systems.joint.bank import SPREAD
from ratings.systems.joint.beliefs import Beliefs

FILTERS = len(SPREAD)


def random_beliefs(rng, size):
    roots = rng.normal(size=(FILTERS, size, size))
    covariance = roots @ roots.mT
    return Beliefs(rng.normal(size=(FILTERS, size)), (covariance + covariance.mT) / 2)


@given(st.integers(0, 10_000), st.integers(1, 3))
def test_learning_is_bayes_rule_for_normal_evidence(seed, sums):
    rng = np.random.default_rng(seed)
    beliefs, unknowns = random_beliefs(rng, 6), np.array([4, 0, 2, 5])
    design, seen = rng.normal(size=(sums, 4)), rng.normal(size=sums)
    whole = np.zeros((sums, 6))
    whole[:, unknowns] = design
    prior = np.linalg.inv(beliefs.covariance)
    posterior = np.linalg.inv(prior + 2 * whole.T @ whole)
    expected = posterior @ (prior @ beliefs.mean[:, :, None] + 2 * (whole.T @ seen)[:, None])

    mean, covariance, links = beliefs.project(unknowns, design)
    beliefs.learn(covariance, links, 2 * (seen - mean), np.tile(2 * np.eye(sums), (FILTERS, 1, 1)))

    assert beliefs.mean == pytest.approx(expected[:, :, 0], abs=1e-5)
    assert beliefs.covariance == pytest.approx(posterior, abs=1e-5)
    assert (beliefs.covariance == beliefs.covariance.mT).all()


def test_an_endless_break_makes_a_newcomer_and_leaves_the_others():
    beliefs = random_beliefs(np.random.default_rng(1), 3)
    others = beliefs.covariance[:, :2, :2].copy()
    beliefs.age(np.array([2]), np.array([1e9]))
    assert beliefs.mean[:, 2] == pytest.approx(0)
    assert beliefs.variance[:, 2] == pytest.approx(SPREAD**2)
    assert beliefs.covariance[:, :2, 2] == pytest.approx(0)
    assert (beliefs.covariance[:, :2, :2] == others).all()
