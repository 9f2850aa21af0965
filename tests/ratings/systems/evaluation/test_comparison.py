import json
import random
from dataclasses import asdict

import pytest

from ratings.systems.evaluation.comparison import compare, rank
from ratings.systems.evaluation.replay import Forecast, scored_forecasts
from ratings.systems.evaluation.team_rules import TEAM_RULES, TeamRule
from ratings.systems.registry import SYSTEMS, create_system
from tests.ratings.systems.games import game, random_history


def ranking(games, truth, **chances):
    """Each forecaster always gives the same chance, to a team that wins `truth` of the games."""
    forecasts = {
        name: [Forecast(index, chance, index < truth * games) for index in range(games)]
        for name, chance in chances.items()
    }
    return rank(forecasts, {name: name.title() for name in chances})


@pytest.mark.parametrize(
    "games, truth, chances, finding",
    [
        (20, 1.0, {"sharp": 0.99, "dull": 0.5}, "too_few_games"),
        (40, 0.7, {"sharp": 0.7, "dull": 0.6}, "too_few_games"),
        (2000, 0.7, {"sharp": 0.7, "twin": 0.7}, "too_few_games"),
        (2000, 0.7, {"sharp": 0.7, "dull": 0.6}, "clear"),
        (2000, 0.7, {"dull": 0.5, "near": 0.69, "sharp": 0.7}, "close"),
        (2000, 0.5, {"sharp": 0.5, "brash": 0.9}, "no_better_than_coin"),
    ],
)
def test_the_verdict_says_only_what_the_games_show(games, truth, chances, finding):
    found = ranking(games, truth, **chances)
    assert (found.entries[0].name, found.finding) == ("sharp", finding)
    assert ("too few games to tell" in found.verdict.lower()) == (finding != "clear")


def test_equally_good_systems_are_rarely_told_apart():
    rng, mistakes = random.Random(0), 0
    for _ in range(200):
        results = [rng.random() < 0.6 for _ in range(50)]
        forecasts = {
            name: [Forecast(index, rng.uniform(0.4, 0.8), won) for index, won in enumerate(results)]
            for name in "abcdefg"
        }
        mistakes += any(
            entry.clearly_behind for entry in rank(forecasts, {name: name for name in forecasts}).entries
        )
    assert mistakes <= 14


@pytest.mark.parametrize("games", [0, 1, 2, 30])
def test_a_comparison_of_any_length_is_json(games):
    comparison = compare(random_history(5, games, 12))
    assert (
        json.loads(json.dumps(asdict(comparison), allow_nan=False))["systems"]["finding"] == "too_few_games"
    )


def test_every_system_is_built_the_callers_way():
    def build(name):
        return create_system(name, {"k": 200} if name == "elo" else {})

    comparison = compare([game([0], [1])] * 2, build=build)
    entries = {entry.name: entry for entry in comparison.systems.entries}
    assert entries.keys() == SYSTEMS.keys()
    assert entries["elo"].scores.calibration[0].predicted == pytest.approx(1 / (1 + 10 ** (-200 / 400)))
    assert comparison.team_rules is None


def test_team_rules_see_no_result_early():
    comparison = compare([game([0, 1], [2, 3])])
    assert {
        entry.name: entry.scores.accuracy.value for entry in comparison.team_rules.entries
    } == dict.fromkeys(TEAM_RULES, 0.5)


@pytest.mark.parametrize("truth", ["sum", "max", "min"])
def test_the_rule_that_decides_the_games_comes_first(truth):
    rng, system, matches = random.Random(1), create_system("elo"), []
    for player in range(30):
        system.start(player, 1200 + 20 * player)
    for _ in range(800):
        players = rng.sample(range(30), 8)
        teams = players[:4], players[4:]
        matches.append(game(*sorted(teams, key=lambda team: -rng.gauss(TEAM_RULES[truth](team), 4))))
    forecasts = scored_forecasts({name: TeamRule(system, rule) for name, rule in TEAM_RULES.items()}, matches)
    assert rank(forecasts, {name: name for name in TEAM_RULES}).entries[0].name == truth
