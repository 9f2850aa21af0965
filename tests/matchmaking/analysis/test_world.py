import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.results import GameResult, TeamResult, checked
from matchmaking.analysis.world import World

FIVES = [range(5), range(5, 10)]


def test_one_against_one_has_elos_odds():
    world = World(2, seed=3, improvement=0)
    elo = 1 / (1 + 10 ** ((world.skill(1) - world.skill(0)) / 400))
    assert world.win_chances([[0], [1]])[0] == pytest.approx(elo)


@pytest.mark.parametrize("lineup", [[[0], [1]], [[0, 1, 2], [3, 4]], [[0], [1], [2], [3]]])
def test_teams_win_as_often_as_their_true_chances_say(lineup):
    world = World(5, seed=1, improvement=0)
    games = [[side.rank == 1 for side in world.play(lineup, draw_rate=0.2).sides] for _ in range(3000)]
    decided = [firsts for firsts in games if sum(firsts) == 1]
    assert np.mean(decided, axis=0) == pytest.approx(world.win_chances(lineup), abs=0.03)


def test_players_improve_and_join_over_the_season():
    world = World(20, seed=2)
    before = world.skill(0)
    world.play(FIVES)
    assert world.skill(0) > before
    assert max(player for _ in range(50) for player in world.turnout(0)) == world.founders - 1
    assert max(player for _ in range(50) for player in world.turnout(1)) == 19


def test_turnout_keeps_to_its_bounds_and_repeats_with_the_seed():
    here = World(20, seed=5).turnout(0, at_least=16, at_most=16)
    assert sorted(here) == list(range(16))
    assert here == World(20, seed=5).turnout(0, at_least=16, at_most=16)


@given(st.integers(0, 999), st.integers(1, 6), st.integers(1, 6), st.integers(1, 16), st.sampled_from([0, 1]))
def test_scores_and_stat_lines_are_possible(seed, first, second, points, draw_rate):
    lineup = [range(first), range(first, first + second)]
    sides = World(12, seed=seed).play(lineup, points=points, draw_rate=draw_rate, stats=True).sides
    checked(
        GameResult(tuple(TeamResult(tuple(map(str, s.players)), s.rank, s.score, s.stats) for s in sides))
    )
    for side, other in (sides, sides[::-1]):
        assert sum(line["kills"] for line in side.stats) == sum(line["deaths"] for line in other.stats)
        for line in side.stats:
            assert line["deaths"] <= line["rounds"] == side.score + other.score
            assert line["kills"] <= line["rounds"] * len(other.players)
            assert line["shots"] >= line["hits"] == sum(v for k, v in line.items() if k.startswith("hits_"))


def test_better_players_have_better_lines():
    world = World(10, seed=4, improvement=0)
    games = [world.play(FIVES, points=13, stats=True).sides for _ in range(60)]
    kills = np.mean([[line["kills"] for side in sides for line in side.stats] for sides in games], axis=0)
    assert np.corrcoef(kills, [world.skill(player) for player in range(10)])[0, 1] > 0.8
