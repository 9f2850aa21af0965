import pytest

from ratings.systems.registry import create_system
from ratings.systems.transfer import carry_over, eased_mean, start_from_guess
from ratings.systems.trueskill import TrueSkill


def faf(*belief):
    system = create_system("trueskill", TrueSkill.presets["faf"])
    if belief:
        system.start(0, *belief)
    return system


def belief(system):
    return system.skill(0).mean, system.skill(0).uncertainty


@pytest.mark.parametrize(("sigma", "carried"), [(150, 250), (60, 210), (250, 250), (400, 400)])
def test_carrying_over_follows_faf(sigma, carried):
    child = faf()
    carry_over(faf(1700, sigma), child, 0)
    assert belief(child) == pytest.approx((1700, carried))


def test_carrying_over_crosses_scales_in_starting_sigmas():
    usual, elo, back = create_system("trueskill"), create_system("elo"), faf()
    carry_over(faf(2000, 50), usual, 0)
    carry_over(usual, elo, 0)
    carry_over(elo, back, 0)
    assert belief(usual) == pytest.approx((25 + 25 / 3, 0.4 * 25 / 3))
    assert belief(elo) == pytest.approx((1700, 0))
    assert belief(back) == pytest.approx((2000, 250))


@pytest.mark.parametrize(("games", "eased"), [(0, 500), (1, 600.2), (10, 1502), (40, 1502)])
def test_easing_follows_faf(games, eased):
    assert eased_mean(faf(1502, 300), 0, games) == pytest.approx(eased)


def test_a_guess_keeps_a_newcomers_uncertainty():
    system = faf()
    start_from_guess(system, 0, -0.5)
    assert belief(system) == (1250, 500)


@pytest.mark.parametrize(("name", "highest"), [("elo", 2100), ("sbipr", 100), ("bayes", 0.86)])
def test_a_wild_guess_stays_on_the_scale(name, highest):
    system = create_system(name)
    start_from_guess(system, 0, 1e9)
    assert system.skill(0).mean == pytest.approx(highest)
