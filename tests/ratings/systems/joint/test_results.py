import numpy as np
import pytest
from scipy.stats import truncnorm

from ratings.systems.base import Side
from ratings.systems.joint.bank import SPREAD
from ratings.systems.joint.margins import REMEMBERED, Margins
from ratings.systems.joint.results import Results


@pytest.mark.parametrize("ranks", [(2, 1), (1, 1), (1, 2)])
def test_evidence_gives_the_moments_of_the_truncated_normal(ranks):
    results, gap, doubt = Results(), 0.7, 0.5
    edge, deviation = results.edge() * results.gap_scale()[0], np.sqrt(1 + doubt)
    band = {(2, 1): (edge, np.inf), (1, 1): (-edge, edge), (1, 2): (-np.inf, -edge)}[ranks]
    performance = truncnorm(*(np.array(band) - gap) / deviation, loc=gap, scale=deviation)
    share = doubt / (1 + doubt)

    sides = [Side((player,), rank) for player, rank in enumerate(ranks)]
    evidence = results.read(sides, np.full((len(SPREAD), 1), gap), np.full((len(SPREAD), 1, 1), doubt), True)

    variance = 1 / (1 / doubt + evidence.precision[0, 0, 0])
    assert variance == pytest.approx(share + share**2 * performance.var())
    assert variance * evidence.pull[0, 0] == pytest.approx(share * (performance.mean() - gap))


def test_a_margin_is_placed_among_games_of_its_own_size():
    margins = Margins()
    for _ in range(30):
        margins.remember(np.array([1.0, 2, 3]), np.log(6))
        margins.remember(np.array([20.0, 60, 100]), np.log(250))
    assert margins.standing(np.array([5.0]), np.log(6))[0] > 0.95
    assert margins.standing(np.array([10.0]), np.log(250))[1] < 0.05


def test_the_memory_of_margins_is_bounded():
    margins = Margins()
    for _ in range(REMEMBERED):
        margins.remember(np.arange(1.0, 500), 1.0)
    assert len(margins.margins) == len(margins.sizes) == REMEMBERED
