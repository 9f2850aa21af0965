import pytest

from ratings.systems.registry import create_system
from tests.ratings.systems.games import game


def skill_after(skill, opponent, ranks, **values):
    system = create_system("bayes", values)
    system.start(0, skill)
    system.start(1, opponent)
    system.update(game([0], [1], ranks=ranks))
    return system.skill(0).mean


@pytest.mark.parametrize(("gap", "expected"), [(0.0375, 0.6112), (0.375, 0.7111), (-0.0375, 0.6112)])
def test_the_articles_examples(gap, expected):
    assert skill_after(0.6, 0.6 - gap, [1, 2], published=True) == pytest.approx(expected, abs=0.0002)


def test_as_published_draws_and_level_games_teach_nothing_and_skill_is_clamped():
    assert skill_after(0.6, 0.3, [1, 1], published=True) == 0.6
    assert skill_after(0.6, 0.6, [1, 2], published=True) == 0.6
    assert skill_after(0.95, 0.05, [1, 2], published=True) == 0.999


def test_corrected_surprises_move_skill_most():
    assert skill_after(0.5, 0.5, [1, 2]) == pytest.approx(0.5125)
    assert skill_after(0.6, 0.6, [1, 2]) == pytest.approx(0.3075 / (0.3075 + 0.4 * 0.4875))
    assert skill_after(0.5, 0.7, [1, 2]) > skill_after(0.5, 0.3, [1, 2]) > 0.5
    assert skill_after(0.5, 0.3, [2, 1]) < skill_after(0.5, 0.7, [2, 1]) < 0.5
    assert skill_after(0.5, 0.7, [1, 1]) > 0.5


@pytest.mark.parametrize(("wins", "rating"), [(3, 600), (10, 1900), (0, 100)])
def test_placement_ends_at_the_win_ratio(wins, rating):
    system = create_system("bayes", {"placement_games": 10})
    for number in range(10):
        assert system.skill(0).rating == 1000
        system.update(game([0], [1], ranks=[1, 2] if number < wins else [2, 1]))
    assert system.skill(0).rating == pytest.approx(rating)
    system.update(game([0], [2]))
    assert system.skill(0).rating > rating
