from collections import Counter
from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.errors import Refusal
from league.sheets.table import read_table
from matchmaking.algorithms.bench import TurnCount
from matchmaking.algorithms.puzzle import edge
from matchmaking.algorithms.request import recent_history
from matchmaking.algorithms.rounds.files import read_pool
from matchmaking.algorithms.rounds.matching import RoundRequest, make_round, measure_round
from matchmaking.algorithms.rounds.registry import MATCHERS
from matchmaking.algorithms.wishes import Apart, Pin, Roles, Spread, Together, WishConflict
from ratings.sbipr.team import sbatr
from tests.matchmaking.algorithms.lobbies import every_split, holds, lobby, names_for, wishes_among


def pool(count, draw=0, **options):
    profiles = np.random.default_rng(draw).uniform(0, 100, (count, 3))
    ratings = dict(enumerate((profiles @ [0.5, 0.35, 0.15]).tolist()))
    return RoundRequest(
        ratings=ratings, names=names_for(ratings), profiles=dict(enumerate(profiles)), **options
    )


def lineups(result):
    return [lobby.teams for lobby in result.lobbies]


def kept(wish, games):
    if isinstance(wish, Pin):
        return all(wish.player not in teams[1 - wish.team] for teams in games)
    if isinstance(wish, Together):
        return holds(wish, [team for teams in games for team in teams])
    return all(holds(wish, teams) for teams in games)


@pytest.mark.parametrize("method", MATCHERS)
@pytest.mark.parametrize(
    ("count", "size", "equal"), [(43, 5, False), (10, 5, False), (9, 1, False), (25, 3, True)]
)
def test_every_method_fills_its_lobbies_and_splits_them_best(method, count, size, equal):
    request = pool(count, method=method, team_size=size)
    if equal:
        request = replace(request, ratings=dict.fromkeys(range(count), 25.0), profiles={})
    result = make_round(request)
    assert result == make_round(request)
    assert len(result.bench) == count % (2 * size)
    assert sorted(sum((one + other for one, other in lineups(result)), result.bench)) == list(range(count))
    for game in result.lobbies:
        assert list(map(len, game.teams)) == [size, size]
        gaps = [
            abs(sbatr(map(request.ratings.get, one)) - sbatr(map(request.ratings.get, other)))
            for one, other in every_split(sum(game.teams, ()), (size, size))
        ]
        assert game.sbgf == pytest.approx(min(gaps), abs=1e-9)


def test_the_figures_of_a_hand_made_round():
    ratings = dict(enumerate([10, 13, 20, 27, 5]))
    party = Together((0, 2))
    request = RoundRequest(ratings=ratings, names=names_for(ratings), wishes=[party, Together((3, 4))])
    result = measure_round(request, [[(0,), (1,)], [(2,), (3,)]])
    assert (result.sbgmf, result.mean, result.variance, result.spread, result.bench) == (7, 5, 4, 5, (4,))
    assert (result.broken, result.parted) == ((party,), (Together((3, 4)),))


@pytest.mark.parametrize("count", [20, 40, 100])
def test_fair_beats_agg_on_mixed_pools(count):
    fair, agg = (
        [make_round(pool(count, draw, method=name)) for draw in range(10)] for name in ("fair", "agg")
    )
    assert fmean(result.sbgmf for result in fair) < fmean(result.sbgmf for result in agg)
    assert fmean(result.spread for result in fair) < fmean(result.spread for result in agg)


@pytest.mark.parametrize("grade", "ABCDEFG")
def test_fair_on_the_published_grades(data_folder, grade):
    everyone = read_pool(read_table((data_folder / "csgo/profiles.csv").read_bytes()), graded=True)
    ratings = {
        player: rating for player, rating in everyone.ratings.items() if everyone.grades[player] == grade
    }
    result = make_round(replace(everyone, ratings=ratings))
    assert result.sbgmf <= (0.0002 if grade == "C" else 0.002)
    assert result.spread <= (0.6 if grade == "C" else 1.0)


def test_agg_comes_near_the_papers_figure(data_folder):
    everyone = read_pool(read_table((data_folder / "csgo/profiles.csv").read_bytes()), graded=True)
    players = [player for player, grade in everyone.grades.items() if grade == "C"][1:]
    request = replace(
        everyone, ratings={player: everyone.ratings[player] for player in players}, method="agg"
    )
    runs = [make_round(replace(request, seed=seed)).sbgmf for seed in range(40)]
    assert fmean(runs) == pytest.approx(0.21, abs=0.07)


def test_grades_play_apart():
    grades = {player: "AB"[player % 2] for player in range(24)} | {24: "C"}
    result = make_round(pool(25, grades=grades))
    assert sorted({grades[player] for player in one + other}.pop() for one, other in lineups(result)) == [
        "A",
        "B",
    ]
    assert all(len({grades[player] for player in one + other}) == 1 for one, other in lineups(result))
    assert Counter(grades[player] for player in result.bench) == {"A": 2, "B": 2, "C": 1}


def test_the_bench_takes_turns():
    turns = TurnCount(sat_out=dict.fromkeys(range(20), 1))
    assert make_round(pool(23, turns=turns)).bench == (20, 21, 22)


@given(wishes_among(8), st.integers(0, 99))
def test_fair_keeps_the_musts_whenever_they_can_be_kept(wishes, draw):
    request = pool(8, draw, team_size=2, wishes=wishes)
    rounds = ([teams[:2], teams[2:]] for teams in every_split(range(8), (2, 2, 2, 2)))
    if any(all(kept(wish, games) for wish in wishes) for games in rounds):
        assert all(kept(wish, lineups(make_round(request))) for wish in wishes)
    else:
        with pytest.raises(Refusal):
            make_round(request)


@pytest.mark.parametrize("count", [60, 400])
def test_fair_keeps_every_kind_of_wish_in_a_larger_pool(count):
    request = pool(count)
    ranked = sorted(request.ratings, key=request.ratings.get)
    keepers = {player: ["keeper"] for player in range(count // 4)}
    wishes = [
        Together((ranked[0], ranked[-1], ranked[20]), must=True),
        Together((30, 31)),
        Apart(tuple(ranked[3:7]), must=True),
        Pin(40, 1, must=True),
        Spread(tuple(range(45, 55))),
        Roles({"keeper": 1}, keepers, must=True),
    ]
    result = make_round(replace(request, wishes=wishes))
    assert result.broken == ()
    assert all(kept(wish, lineups(result)) for wish in wishes)
    assert all(len(game.roles) == 2 for game in result.lobbies)
    assert result.spread < make_round(replace(request, method="random")).spread * 0.7


def test_conflicting_musts_are_named():
    wishes = [Together((0, 1), must=True, id=1), Pin(5, 0, must=True, id=2), Apart((0, 1), must=True, id=3)]
    with pytest.raises(WishConflict) as refused:
        make_round(pool(30, wishes=wishes))
    assert {wish.id for wish in refused.value.wishes} == {1, 3}


def test_the_published_methods_report_the_musts_they_break():
    wishes = [Together((player, player + 1), must=True) for player in range(0, 20, 2)]
    result = make_round(pool(40, method="random", wishes=wishes))
    assert result.broken
    assert result.broken == tuple(wish for wish in wishes if not kept(wish, lineups(result)))


def test_a_second_round_has_fresh_teammates_within_the_tolerance():
    request = pool(40)
    odds = lobby({player: rating / 4 for player, rating in request.ratings.items()}).win_chances
    first = make_round(request)
    history = recent_history([([team for teams in lineups(first) for team in teams], [])])
    second = make_round(replace(request, history=history, win_chances=odds, tolerance=0.02))
    for before, after in zip(lineups(first), lineups(second), strict=True):
        assert len(set(before[0]) & set(after[0])) in (2, 3)
        assert edge(odds(after)) <= edge(odds(before)) + 0.02


def test_mixing_styles_varies_the_profiles_in_a_lobby():
    def variety(draw, mix):
        request = pool(200, draw, mix_styles=mix)
        games = [[request.profiles[p] for p in one + other] for one, other in lineups(make_round(request))]
        return (np.array(games) - np.mean(games, axis=2, keepdims=True)).var(axis=1).mean()

    assert fmean(variety(draw, True) for draw in range(3)) > 1.02 * fmean(
        variety(draw, False) for draw in range(3)
    )


@pytest.mark.parametrize(
    ("request_", "code"),
    [
        (pool(9), "too_few_players"),
        (pool(12, grades={player: "AB"[player % 2] for player in range(12)}), "too_few_players"),
        (pool(5001, method="agg"), "too_many_players"),
        (pool(30, team_size=11), "bad_teams"),
        (pool(900, wishes=[Roles({"keeper": 1}, {0: ["keeper"]}, must=True)]), "wishes_conflict"),
        (pool(10, method="best"), "unknown_method"),
        (pool(20, wishes=[Together(tuple(range(6)), must=True)]), "party_too_large"),
        (replace(pool(10), profiles={0: (1, np.inf, 1)}), "bad_rating"),
    ],
)
def test_bad_input_is_refused(request_, code):
    with pytest.raises(Refusal) as refused:
        make_round(request_)
    assert refused.value.code == code


def test_fair_holds_its_closest_splits_against_the_odds():
    ratings = dict(enumerate([2319, 2125, 1988, 1962, 1843, 1750]))

    def win_chances(teams):
        lead = sum(map(ratings.get, teams[0])) - sum(map(ratings.get, teams[1]))
        return [0.5 + lead / 2000, 0.5 - lead / 2000]

    request = RoundRequest(ratings=ratings, names=dict.fromkeys(ratings, ""), team_size=3)

    def star_team(**odds):
        return next(set(team) for team in make_round(replace(request, **odds)).lobbies[0].teams if 0 in team)

    # Level by SBATR, the star's team is 163 behind in all; with the fourth player it is 75 ahead.
    assert star_team() == star_team(win_chances=win_chances, tolerance=0.05) == {0, 4, 5}
    assert star_team(win_chances=win_chances, tolerance=0.02) == {0, 3, 5}
