from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from matchmaking.analysis.fairness.best_split import with_best_splits
from matchmaking.analysis.records import favourite_chance, record_before
from matchmaking.analysis.world import World
from ratings.systems.base import Match, Side
from ratings.systems.registry import SYSTEMS, create_system


def cut(players, sizes):
    seats = iter(players)
    return [tuple(next(seats) for _ in range(size)) for size in sizes]


def best_of_all(system, sizes, players):
    splits = {tuple(map(frozenset, cut(order, sizes))) for order in permutations(players)}
    return min(favourite_chance(system.win_chances([list(team) for team in split])) for split in splits)


def elo_game(ratings, sizes):
    elo = create_system("elo")
    for player, rating in enumerate(ratings):
        elo.start(player, rating)
    sides = tuple(Side(team, 1) for team in cut(range(len(ratings)), sizes))
    return elo, record_before(elo, Match(sides), id=1)


@given(st.sampled_from([(2, 2), (3, 2), (1, 4), (2, 2, 2), (2, 1, 2)]), st.data())
def test_under_elo_it_is_the_best_of_every_split(sizes, data):
    ratings = data.draw(st.lists(st.integers(1000, 2000), min_size=sum(sizes), max_size=sum(sizes)))
    elo, record = elo_game(ratings, sizes)
    [found] = with_best_splits([record], elo.team_terms)
    assert favourite_chance(found.best_chances) == pytest.approx(best_of_all(elo, sizes, range(sum(sizes))))


@pytest.mark.parametrize("name", [name for name in SYSTEMS if name != "sbipr"])
def test_it_is_within_a_point_of_what_the_system_itself_would_have_said(name):
    system, world, records, exact = create_system(name), World(8, late_share=0), [], []
    for number in range(60):
        players = world.turnout(0, at_least=4, at_most=4)
        match = world.play(cut(players, (2, 2)), points=10)
        records.append(record_before(system, match, id=number))
        exact.append(best_of_all(system, (2, 2), players))
        system.update(match)
    found = [favourite_chance(record.best_chances) for record in with_best_splits(records, system.team_terms)]
    assert np.abs(np.subtract(found, exact)).mean() < 0.01


def test_large_teams_are_levelled_by_a_sample_of_splits():
    elo, record = elo_game(np.sort(np.random.default_rng(0).normal(1500, 200, 22)).tolist(), (11, 11))
    [found] = with_best_splits([record], elo.team_terms)
    assert favourite_chance(found.best_chances) < 0.502 < 0.75 < favourite_chance(record.chances)


def test_duels_have_none_and_a_lobbys_own_is_kept():
    elo, duel = elo_game([1400, 1600], (1, 1))
    stored = replace(elo_game([1400, 1400, 1600, 1600], (2, 2))[1], best_chances=(0.4, 0.6))
    assert list(with_best_splits([duel, stored], elo.team_terms)) == [duel, stored]
