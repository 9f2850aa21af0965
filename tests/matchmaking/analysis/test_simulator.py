import json
from dataclasses import asdict
from statistics import fmean

import pytest

from league.errors import Refusal
from matchmaking.analysis.simulator.matchers import MATCHERS
from matchmaking.analysis.simulator.report import simulate
from matchmaking.analysis.simulator.season import Scenario, play_season
from ratings.systems.registry import SYSTEMS, create_system
from ratings.systems.settings import parse_settings


@pytest.mark.parametrize("matcher", MATCHERS)
@pytest.mark.parametrize(("size", "count"), [(1, 2), (3, 2), (2, 3)])
def test_every_matcher_makes_full_teams(matcher, size, count):
    scenario = Scenario(matcher=matcher, team_size=size, team_count=count, games=5)
    for record, truth in play_season(scenario, scenario.create_world(), create_system("elo")):
        assert [len(team) for team in record.teams] == [size] * count
        assert len({player for team in record.teams for player in team} - set(record.bench)) == size * count
        assert sum(truth) == pytest.approx(1)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("games", [1, 12])
def test_every_system_gives_plain_data_that_repeats(system, games):
    first, again = (simulate(Scenario(games=games, stats=True), create_system(system)) for _ in range(2))
    assert json.dumps(asdict(first), allow_nan=False) == json.dumps(asdict(again))


def seasons(**settings):
    return [
        simulate(Scenario(seed=seed, late_share=0.5, **settings), create_system("elo")) for seed in range(4)
    ]


def test_balancing_beats_random_teams_but_is_less_even_than_it_looks():
    balanced, random = (
        seasons(matcher=m, players=16, team_size=3, games=200) for m in ("balanced", "random")
    )
    for even, dealt in zip(balanced, random, strict=True):
        late = even.second_half
        assert late.shown_favourite < late.true_favourite < dealt.second_half.true_favourite


def test_ratings_converge_on_the_truth():
    season = simulate(Scenario(matcher="random", team_size=1), create_system("trueskill"))
    assert season.stages[0].correlation < 0.8 < season.stages[-1].correlation
    assert 10 < season.settled_after < 400


def test_easing_gives_newcomers_a_better_first_game():
    eased, plain = (
        fmean(
            s.newcomers[0].true_chance
            for s in seasons(players=40, games=80, team_size=2, ease_newcomers=ease)
        )
        for ease in (True, False)
    )
    assert eased > plain + 0.02


def test_progress_rises_to_the_total():
    heard = []
    simulate(Scenario(matcher="random", games=35), create_system("elo"), lambda *step: heard.append(step))
    assert heard == [(11, 35), (23, 35), (35, 35)]


@pytest.mark.parametrize(
    "values",
    [
        {"matcher": "psychic"},
        {"players": 9},
        {"games": 10**9},
        {"games": 5000, "team_size": 12},
        {"spread": float("nan")},
        {"stats": True, "team_count": 3},
    ],
)
def test_impossible_scenarios_are_refused(values):
    with pytest.raises(Refusal):
        parse_settings(Scenario, values)


def test_good_opinions_make_the_games_truly_fairer_and_leave_the_league_the_same():
    def edge(**options):
        scenarios = (Scenario(players=16, games=40, seed=seed, **options) for seed in range(8))
        return sum(
            simulate(each, create_system("joint")).whole_season.true_favourite - 0.5 for each in scenarios
        )

    assert edge(opinions=6) < 0.85 * edge(matcher="balanced")
    assert edge(matcher="random", opinions=6, votes=True) == edge(matcher="random")
