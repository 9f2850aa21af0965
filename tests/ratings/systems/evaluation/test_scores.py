import math
import random

import pytest
from scipy import stats

from ratings.systems.evaluation.replay import Forecast
from ratings.systems.evaluation.scores import mean_estimate, score, share_estimate


def test_draws_are_left_out_and_even_odds_are_half_right():
    scores = score(
        [Forecast(0, 0.8, True), Forecast(1, 0.75, False), Forecast(2, 0.5, True), Forecast(3, 0.9, None)]
    )
    assert (scores.games, scores.accuracy.value) == (3, 0.5)
    assert scores.log_loss.value == pytest.approx(-math.log(0.8 * 0.25 * 0.5) / 3)
    assert score([Forecast(0, 0.9, None)]) is None


def test_a_game_of_many_pairs_counts_once():
    scores = score([Forecast(0, 0.9, False), *[Forecast(1, 0.9, True)] * 9])
    assert (scores.games, scores.accuracy.value) == (2, 0.5)
    assert scores.calibration[0].games == pytest.approx(2)


def test_a_failed_certainty_has_a_finite_loss():
    scores = score([Forecast(0, 1.0, False)])
    assert scores.log_loss.value == pytest.approx(27.63, abs=0.01)
    assert (scores.calibration[0].end, scores.log_loss.low) == (1.0, None)


@pytest.mark.parametrize("hits, games", [(0, 4), (7, 10), (300, 300)])
def test_a_share_has_wilsons_interval(hits, games):
    found = share_estimate(hits / games, games)
    assert (found.low, found.high) == pytest.approx(
        stats.binomtest(hits, games).proportion_ci(method="wilson")
    )


def test_a_mean_has_students_interval():
    values = [0.3, 0.9, 0.4, 1.7, 0.6]
    found = mean_estimate(values)
    assert (found.low, found.high) == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())


def test_calibration_shows_overconfidence():
    rng = random.Random(0)
    forecasts = [
        Forecast(game, (0.05, 0.65)[game % 2], rng.random() < (0.35, 0.65)[game % 2]) for game in range(800)
    ]
    honest, brash = score(forecasts).calibration
    assert honest.observed.low < honest.predicted < honest.observed.high
    assert brash.observed.high < brash.predicted == pytest.approx(0.95)
