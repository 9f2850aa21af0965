import random

import pytest

from league.errors import Refusal
from ratings.sbipr.presets import FOOTBALL
from ratings.sbipr.recipe import parse_recipe
from ratings.sbipr.slope import Slope
from ratings.systems.base import Match, Side
from ratings.systems.chances import sigmoid
from ratings.systems.registry import create_system
from tests.ratings.systems.games import game, random_history


def duel(winner, loser):
    return Match((Side((0,), 1, stats=(winner,)), Side((1,), 2, stats=(loser,))))


def test_with_no_stats_the_win_rate_decides():
    system = create_system("sbipr")
    assert system.profiles([0]) == {}
    for match in [game([0], [1]), game([0], [2]), game([1], [2])]:
        system.update(match)
    best, middle, worst = system.profiles(range(3)).values()
    assert best.sbipr > middle.sbipr == pytest.approx(50)
    assert (middle.grade, middle.features, worst.stats_used) == ("D", {"wr": 0.5}, ("wins",))


def test_only_the_latest_hundred_games_count():
    system = create_system("sbipr")
    for kills in range(120):
        system.update(duel({"kills": kills, "deaths": 1}, {}))
    totals = system.profiles([0])[0].totals
    assert (totals["games"], totals["kills"]) == (100, sum(range(20, 120)))


def test_an_impossible_line_loses_its_stats_and_keeps_its_result():
    system = create_system("sbipr")
    system.update(duel({"kills": 11, "deaths": 2, "rounds": 10}, {"kills": 10, "deaths": 5, "rounds": 10}))
    profile = system.profiles([0])[0]
    assert profile.left_out == ("more kills (11) than rounds (10) × opponents (1)",)
    assert profile.features == {"wr": 1}
    assert system.profiles([1])[1].features["kda"] == 2


def test_a_mode_weighs_its_own_stats():
    system = create_system("sbipr", {"recipe": FOOTBALL})
    system.update(duel({"goals": 0, "assists": 1, "saves": 0}, {"goals": 2, "assists": 0, "saves": 3}))
    assert system.profiles([0])[0].features == {"wr": 1, "goals": 0.5, "saves": 0}
    assert system.skill(1).rating > system.skill(0).rating


def test_a_player_with_nothing_that_the_recipe_weighs_stays_in_the_middle():
    system = create_system("sbipr", {"recipe": {**FOOTBALL, "parts": FOOTBALL["parts"][1:]}})
    system.update(duel({}, {}))
    assert (system.skill(0).rating, system.profiles([0])[0].sbipr, system.profiles([0])[0].grade) == (
        50,
        None,
        "",
    )


def test_a_bad_recipe_is_refused_as_a_setting():
    with pytest.raises(Refusal) as refusal:
        create_system("sbipr", {"recipe": "kills / deaths"})
    assert refusal.value.field == "recipe"


def test_a_guess_fades_over_ten_games():
    system = create_system("sbipr")
    system.start(0, 90)
    for games in range(1, 12):
        system.update(game([0], [1], ranks=[1, 1]))
        assert system.skill(0).rating == pytest.approx(90 - 4 * min(games, 10))


def test_a_large_league_is_re_ranked_only_at_fixed_counts():
    system, refreshed = create_system("sbipr"), []
    for count, match in enumerate(random_history(0, 140, 300), 1):
        due = system.needs_everyone(1)
        if len(system.update(match)) > 12:
            assert due
            refreshed.append(count)
    assert [count for count in refreshed if count >= 60] == [
        60,
        61,
        62,
        63,
        *range(64, 128, 2),
        128,
        132,
        136,
        140,
    ]
    system.update(game([0], [1]))
    profiles = system.profiles(range(300))
    assert [p.sbipr for p in profiles.values()] == pytest.approx([system.skill(p).rating for p in profiles])
    assert system.recipe == parse_recipe()


def test_odds_follow_the_sbatr_gap():
    system = create_system("sbipr")
    for player, rating in enumerate([90, 50, 50, 50, 10]):
        system.start(player, rating)
    assert system.win_chances([range(5), range(5, 10)])[0] == pytest.approx(sigmoid(0.02 * 6))


@pytest.mark.parametrize("truth", [0.005, 0.1])
def test_the_slope_is_learned(truth):
    slope, rng = Slope(), random.Random(0)
    for _ in range(3000):
        gap = rng.gauss(0, 15)
        slope = slope.after([50 + gap, 50], [1, 2] if rng.random() < sigmoid(truth * gap) else [2, 1])
    assert slope.mean == pytest.approx(truth, abs=0.012)
