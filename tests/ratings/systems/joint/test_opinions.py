import numpy as np
import pytest
from scipy.stats import multivariate_normal

from matchmaking.analysis.world import World
from ratings.systems.joint import bank, trust
from ratings.systems.joint.beliefs import Beliefs
from ratings.systems.joint.traits import EFFECTS
from ratings.systems.registry import SYSTEMS, create_system

PLAYERS = 12


def test_moving_the_prior_afterwards_gives_what_starting_from_it_would():
    """Against Bayesian regression from scratch, for every filter and slope."""
    rng, size = np.random.default_rng(0), EFFECTS + 5
    design, opinions, starts = rng.normal(size=(9, size)), rng.normal(size=5), rng.normal(0, 0.2, 5)
    seen = design[:, EFFECTS:] @ (0.5 * opinions) + rng.normal(size=9)

    def fitted(spread, slope):
        prior = np.r_[np.zeros(EFFECTS), starts + slope * opinions]
        covariance = np.linalg.inv(design.T @ design + np.eye(size) / spread**2)
        evidence = multivariate_normal(design @ prior, spread**2 * design @ design.T + np.eye(9)).logpdf(seen)
        return covariance @ (design.T @ seen + prior / spread**2), covariance, evidence

    means, covariances, merit = map(np.array, zip(*(fitted(each, 0) for each in bank.SPREAD), strict=True))
    found = trust.weigh_opinions(Beliefs(means, covariances), bank.TEMPER * merit, opinions, starts, 1)
    fits = [
        [fitted(each, slope) for slope in row] for each, row in zip(bank.SPREAD, trust.SLOPES, strict=True)
    ]
    prior = bank.SPREAD[:, None] ** -trust.NARROWING
    odds = np.exp(bank.TEMPER * np.array([[fit[2] for fit in row] for row in fits]))
    odds *= trust.FIRST_TRUST * prior / prior.sum(axis=0)
    expected = np.einsum("ks,ksu->u", odds / odds.sum(), [[fit[0] for fit in row] for row in fits])
    assert found.weights @ means + found.shift == pytest.approx(expected)


def league(games, seed=0, size=2):
    world, rng = World(PLAYERS, seed=seed, spread=250, improvement=0), np.random.default_rng(seed)
    lineups = [rng.permutation(PLAYERS)[: 2 * size].reshape(2, size).tolist() for _ in range(games)]
    skills = np.array([world.skill(player) for player in range(PLAYERS)])
    return [world.play(lineup, points=13) for lineup in lineups], (skills - skills.mean()) / skills.std()


def rated(matches, *consensus, at=0):
    system = create_system("joint")
    for number, match in enumerate([*matches, None]):
        for scores in consensus if number == at else ():
            system.hear(dict(enumerate(scores)))
        if match:
            system.update(match)
    return np.array([system.skill(player).mean for player in range(PLAYERS)])


def test_good_opinions_help_and_games_undo_bad_ones():
    agreement = []
    for seed in range(8):
        matches, truth = league(150, seed)
        noise = np.random.default_rng([seed, 9]).normal(size=PLAYERS)
        ratings = [
            rated(matches[:20]),
            rated(matches[:20], truth),
            rated(matches),
            *(rated(matches, each) for each in (noise, -truth)),
        ]
        agreement.append([np.corrcoef(truth, each)[0, 1] for each in ratings])
    early, early_told, late, late_noise, late_reversed = np.mean(agreement, axis=0)
    assert early_told > max(early + 0.15, 0.9)
    assert min(late_noise, late_reversed) > late - 0.02


def test_an_opinion_of_a_well_known_league_is_not_counted_twice_and_leaves_no_trace_when_replaced():
    matches, truth = league(400)
    plain, told = rated(matches), rated(matches, truth, at=400)
    assert told.std() == pytest.approx(plain.std(), rel=0.15)
    assert rated(matches, -truth, truth, at=400) == pytest.approx(told)


def test_an_opinion_that_repeats_a_first_guess_does_not_double_it():
    system = create_system("joint")
    system.start(1, 1750)
    system.hear({1: 1.0, 2: 1.0})
    assert system.skill(1).mean == pytest.approx(1750)
    assert system.skill(2).mean > 1540


@pytest.mark.parametrize("name", SYSTEMS)
def test_every_system_starts_newcomers_from_opinions_and_stores_what_it_heard(name):
    system, (matches, truth) = create_system(name), league(30)
    system.hear({0: 1.0, 1: -1.0})
    assert system.skill(0).mean > system.skill(2).mean > system.skill(1).mean
    for match in matches[:20]:
        system.update(match)
    before = {player: system.skill(player) for player in range(PLAYERS)}
    changed = system.hear(dict(enumerate(truth.tolist())))
    assert {player for player in before if system.skill(player) != before[player]} <= set(changed)
    copy = create_system(name)
    copy.load_shared(system.dump_shared())
    for player in range(PLAYERS):
        copy.load_player(player, system.dump_player(player))
    for match in matches[20:]:
        assert copy.win_chances(match.lineup) == system.win_chances(match.lineup)
        copy.update(match), system.update(match)


def test_the_range_narrows_with_games_and_holds_the_true_chance():
    held, widths = [], []
    for seed in range(6):
        world, rng, system = World(PLAYERS, seed=seed), np.random.default_rng(seed), create_system("joint")
        for _ in range(150):
            lineup = rng.permutation(PLAYERS)[:4].reshape(2, 2).tolist()
            low, high = system.chance_range(lineup)
            assert low < system.win_chances(lineup)[0] < high
            held.append(low <= world.win_chances(lineup)[0] <= high)
            widths.append(high - low)
            system.update(world.play(lineup, points=13))
    first, *_, last = np.reshape(widths, (6, 10, 15)).mean(axis=(0, 2))
    assert 0.72 < np.mean(held) < 0.92
    assert last < 0.6 * first
