import random
from importlib import import_module

import numpy as np
from django.apps import apps

from league.models import Mode
from league.results import MAX_STATS
from ratings.models import PendingChange
from ratings.systems.base import Side
from ratings.systems.joint.stats import StatWeights
from tests.support.leagues import settle


def sides(*lines):
    return [Side((0, 1), 1, stats=lines[:2]), Side((2, 3), 2, stats=lines[2:])]


def test_it_learns_which_stats_matter_and_which_way():
    rng, weights = random.Random(1), StatWeights()
    for _ in range(300):
        lines = [{"slips": rng.gauss(mean, 1), "chatter": rng.random()} for mean in (3, 3, 5, 5)]
        weights.marks(sides(*lines))
    careful, chatty = {"slips": 1, "chatter": 0}, {"slips": 4, "chatter": 1}
    marks = weights.marks(sides(careful, chatty, {**careful, "chatter": 1}, {**chatty, "chatter": 0}))
    assert marks[0] > 0.5 > -0.5 > marks[1]
    assert abs(marks[0] - marks[2]) < (marks[0] - marks[3]) / 4


def test_a_missing_stat_is_unknown_rather_than_zero():
    marks = StatWeights().marks(sides({"kills": 9}, {}, {"kills": 5}, {"saves": 2}))
    assert np.isnan(marks[1])
    assert marks[0] > marks[3] == 0 > marks[2]


def test_stats_that_are_the_same_for_everyone_say_nothing():
    assert StatWeights().marks(sides(*[{"minutes": 0.1}] * 3, {})) is None


def test_ever_new_stat_names_leave_the_state_bounded():
    weights = StatWeights()
    for game in range(2 * MAX_STATS):
        weights.marks(sides(*({f"stat {game}": seat, "kills": -seat} for seat in range(4))))
    assert len(weights.sums) == MAX_STATS
    assert weights.sums["kills"][0] > 100


def test_the_only_assist_of_a_lost_game_counts_nothing_against_whoever_made_it():
    lines = [{"Goals": goals, "Assists": assists} for goals, assists in [(2, 0), (1, 0), (1, 1), (1, 0)]]
    marks = StatWeights().marks(sides(*lines))
    assert marks[0] > marks[2] == marks[3]


def test_a_league_that_counts_goals_is_replayed_once(mode):
    upgrade = import_module("ratings.migrations.0005_replay_goals")
    settle()
    upgrade.replay_leagues_with_goals(apps, None)
    assert not PendingChange.objects.exists()
    Mode.objects.update(stat_names=["Goals"])
    upgrade.replay_leagues_with_goals(apps, None)
    assert PendingChange.objects.count() == mode.ladders.count()
