from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.systems.evaluation.replay import MOST_PAIRS, scored_forecasts, two_team_forecasts
from ratings.systems.registry import create_system
from tests.ratings.systems.games import game, random_history


@given(st.integers(0, 1000), st.integers(0, 11))
def test_a_forecast_knows_neither_its_own_result_nor_later_games(seed, cut):
    history = random_history(seed, 12, 12)
    sides = tuple(replace(side, rank=-side.rank, score=None, stats=()) for side in history[cut].sides)
    changed = [*history[:cut], replace(history[cut], sides=sides, day=0.0)]
    whole, part = (two_team_forecasts(create_system("joint"), matches) for matches in (history, changed))
    assert [each.chance for each in part] == [each.chance for each in whole if each.game <= cut]


def test_larger_games_are_learned_from_but_not_listed():
    seen = []
    history = [game([0], [1], [2]), game([2], [0], ranks=[1, 1])]
    (forecast,) = two_team_forecasts(create_system("elo"), history, lambda *done: seen.append(done))
    assert (forecast.game, forecast.won) == (1, None)
    assert forecast.chance == pytest.approx(1 / (1 + 10 ** (32 / 400)))
    assert seen == [(1, 2), (2, 2)]


def test_the_second_half_is_scored_pair_by_pair():
    history = [game([0], [1]), game([0], [1]), game([0], [1], [2], ranks=[2, 1, 2])]
    forecasts = scored_forecasts({"elo": create_system("elo")}, history)["elo"]
    assert [(each.game, each.won) for each in forecasts] == [(1, True), (2, False), (2, None), (2, True)]


def test_a_huge_game_is_sampled():
    forecasts = scored_forecasts({"elo": create_system("elo")}, [game(*([player] for player in range(128)))])
    assert MOST_PAIRS / 2 < len(forecasts["elo"]) <= MOST_PAIRS
