import random

import pytest

from ratings.systems.glicko2 import Record, Result, rate_period
from ratings.systems.registry import create_system
from tests.ratings.systems.games import game


def test_glickmans_example():
    results = [Result(100, 30, 1), Result(-50, 100, 0), Result(-200, 300, 0)]
    rating, deviation, volatility = rate_period(Record(1500, 200, 0.06), results, tau=0.5)
    assert rating == pytest.approx(1464.06, abs=0.02)
    assert deviation == pytest.approx(151.52, abs=0.01)
    assert volatility == pytest.approx(0.05999, abs=1e-5)


def test_a_player_shares_the_teams_surprise_by_their_own_deviation():
    system = create_system("glicko2")
    for player, start in enumerate([(1300, 50), (1700, 300), (1400, 100), (1800, 100)]):
        system.start(player, *start)
    system.update(game([0, 1], [2, 3]))
    for player, record in enumerate([Record(1300, 50, 0.06), Record(1700, 300, 0.06)]):
        expected = rate_period(record, [Result(-100, 100, 1)], tau=0.5)
        assert (system.skill(player).rating, system.skill(player).uncertainty) == pytest.approx(expected[:2])


def test_random_races_leave_equals_near_each_other():
    system, rng = create_system("glicko2"), random.Random(0)
    for _ in range(60):
        system.update(game(*([player] for player in rng.sample(range(24), 24))))
    assert all(abs(system.skill(player).rating - 1500) < 150 for player in range(24))
