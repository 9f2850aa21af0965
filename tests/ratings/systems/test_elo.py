import numpy as np
import pytest

from ratings.systems.registry import create_system
from tests.ratings.systems.games import game


def elo(*ratings):
    system = create_system("elo")
    for player, rating in enumerate(ratings):
        system.start(player, rating)
    return system


@pytest.mark.parametrize(("ranks", "score"), [([1, 2], 1), ([1, 1], 0.5), ([2, 1], 0)])
def test_a_team_400_ahead_is_expected_to_score_ten_in_eleven(ranks, score):
    system = elo(2000, 1800, 1500)
    assert system.win_chances([[0, 1], [2]]) == pytest.approx([10 / 11, 1 / 11])
    system.update(game([0, 1], [2], ranks=ranks))
    change = 32 * (score - 10 / 11)
    assert [system.skill(p).rating for p in range(3)] == pytest.approx(
        [2000 + change, 1800 + change, 1500 - change]
    )


def test_many_teams_average_their_pairs():
    system = elo()
    system.update(game([0], [1], [2], ranks=[1, 2, 2]))
    assert [system.skill(player).rating for player in range(3)] == [1516, 1492, 1492]


def test_chances_of_coming_first_are_those_of_gumbel_performances():
    ratings = [1400, 1500, 1750]
    winners = np.random.default_rng(0).gumbel(ratings, 400 / np.log(10), (200_000, 3)).argmax(axis=1)
    assert elo(*ratings).win_chances([[0], [1], [2]]) == pytest.approx(
        np.bincount(winners) / 200_000, abs=0.004
    )
