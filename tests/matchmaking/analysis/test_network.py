import json
import math
from collections import Counter
from dataclasses import asdict
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csgraph

from league.results import GameResult, TeamResult
from league.sheets.reader import read_games
from matchmaking.analysis.network.model import draw_network, fit_model, target
from matchmaking.analysis.network.report import analyse_network
from matchmaking.analysis.network.results import network_of_results
from ratings.systems.base import Match, Side
from ratings.systems.registry import create_system


def duels(pairs, rating=float):
    return [([[a], [b]], [[rating(a)], [rating(b)]]) for a, b in pairs]


@st.composite
def any_game(draw):
    sizes = draw(st.lists(st.integers(1, 3), min_size=2, max_size=3))
    players = iter(draw(st.permutations(range(5, 145, 7))))
    lineup = [[next(players) for _ in range(size)] for size in sizes]
    return lineup, [[float(draw(st.integers(-500, 2500))) for _ in team] for team in lineup]


@given(st.lists(any_game(), min_size=1, max_size=8))
def test_figures_match_a_plain_list_of_every_meeting(games):
    report = analyse_network(iter(games))
    json.dumps(asdict(report), allow_nan=False)
    seated = [[list(zip(*side, strict=True)) for side in zip(*game, strict=True)] for game in games]
    met = [pair for teams in seated for sides in combinations(teams, 2) for pair in product(*sides)]
    weights = Counter((a, b) for (a, _), (b, _) in met)
    assert (report.links, report.meetings) == (len(weights), len(met))
    first, second = np.array([(x, y) for (_, x), (_, y) in met]).T
    if np.ptp(first) and np.ptp(second):
        assert report.assortativity == pytest.approx(np.corrcoef(first, second)[0, 1])
    else:
        assert report.assortativity is None
    assert np.triu(report.bin_graph).sum() == len(met)
    ratings = [rating for teams in seated for team in teams for _, rating in team]
    assert [bin.games for bin in report.rating_bins] == [
        sum(bin.low <= rating < bin.high for rating in ratings) for bin in report.rating_bins
    ] or len(set(ratings)) < 3
    for bars in (report.rating_bins, report.games_played, report.degrees, report.groups):
        assert sum(bar.players for bar in bars) == report.players
    for link in report.picture.links:
        assert link.against == weights[link.first, link.second] + weights[link.second, link.first]
        assert link.together == sum({link.first, link.second} <= set(t) for teams, _ in games for t in teams)


@pytest.mark.parametrize("seed", range(5))
def test_distances_match_all_shortest_paths_on_a_tree(seed):
    rng = np.random.default_rng(seed)
    pairs = [(node, int(rng.integers(max(node - 4, 0), node))) for node in range(1, 80)]
    matrix = np.zeros((80, 80))
    matrix[tuple(zip(*pairs, strict=True))] = 1
    steps = csgraph.shortest_path(matrix, directed=False)
    shape = analyse_network(duels(pairs)).shape
    assert (shape.mean_distance, shape.pseudo_diameter) == (pytest.approx(steps.sum() / 80 / 79), steps.max())
    assert not shape.distance_is_sampled


def test_a_long_chain_is_sampled():
    shape = analyse_network(duels((node, node + 1) for node in range(999))).shape
    assert (shape.distance_is_sampled, shape.pseudo_diameter) == (True, 999)
    assert shape.mean_distance == pytest.approx(1001 / 3, rel=0.03)


def test_groups_that_never_meet_are_named_and_drawn_apart():
    games = duels([*combinations(range(2, 6), 2), *combinations(range(10, 16), 2)])
    report = analyse_network(games)
    assert "2 groups" in report.warning
    assert [group.players for group in report.groups] == [6, 4]
    assert report.picture == analyse_network(games).picture
    gaps = {True: [], False: []}
    for a, b in combinations(report.picture.nodes, 2):
        gaps[a.group == b.group].append(math.hypot(a.x - b.x, a.y - b.y))
    assert 0.05 < min(gaps[True]) <= max(gaps[True]) < min(gaps[False])
    assert report.groups[0].most_active == (10, 11, 12, 13, 14)
    assert not analyse_network(games + duels([(2, 10)])).warning


@pytest.mark.parametrize(("unit", "width"), [(1, 50), (1 / 50, 1), (1 / 2000, 0.02)])
def test_bins_suit_the_rating_scale(unit, width):
    [first, *_] = analyse_network(duels([(800, 2700)], lambda player: player * unit)).rating_bins
    assert first.high - first.low == pytest.approx(width)


@pytest.mark.parametrize("count", [0, 1, 30])
@pytest.mark.parametrize("rating", [0.0, 0.1, 1500.0])
def test_equal_ratings_give_no_assortativity(count, rating):
    report = analyse_network(duels([(n, n + 1) for n in range(count)], lambda _: rating))
    json.dumps(asdict(report), allow_nan=False)
    assert (report.assortativity, report.model) == (None, None)
    assert "too early" in report.summary


def test_the_model_gives_the_studys_figures():
    assert target(2300, 1500, 250, 150) == pytest.approx((2088, 129), abs=0.5)
    ratings, first, second = draw_network(300, 30_000, mean=1500, spread=400, reach=200)
    assert (first != second).all()
    report = analyse_network(duels(zip(first, second, strict=True), ratings.__getitem__))
    assert report.assortativity == pytest.approx(0.86, abs=0.04)
    assert report.model.reach == pytest.approx(200, rel=0.08)


def test_the_fitted_reach_matches_the_closed_form():
    ratings = np.random.default_rng(1).normal(25, 4, 5000)
    weight = 4**2 / (4**2 + 3**2)
    assert fit_model(ratings, 100, weight / math.sqrt(weight**2 + 1 - weight), 0).reach == pytest.approx(
        3, rel=0.04
    )
    mixed = fit_model(ratings, 30_000, -0.3, 0)
    assert (mixed.is_random, mixed.assortativity) == (True, pytest.approx(0, abs=0.03))
    assert fit_model(ratings, 100, 1.0, 0) is None


def test_the_quick_replay_of_duels_gives_elos_own_ratings():
    rng, elo, expected, games = np.random.default_rng(0), create_system("elo", {"k": 40}), [], []
    for _ in range(300):
        pair, ranks, rated = (
            rng.choice(9, 2, False).tolist(),
            rng.integers(1, 3, 2).tolist(),
            rng.random() < 0.9,
        )
        sides = list(zip(pair, ranks, strict=True))
        games.append(GameResult(tuple(TeamResult((f"p{p}",), rank) for p, rank in sides), rated=rated))
        expected.append([elo.skill(player).mean for player in pair])
        if rated:
            elo.update(Match(tuple(Side((player,), rank) for player, rank in sides)))
    _, report = network_of_results(games, create_system("elo", {"k": 40}))
    assert report.assortativity == pytest.approx(np.corrcoef(np.array(expected).T)[0, 1], abs=1e-9)


def result(*sides):
    return GameResult(
        tuple(
            TeamResult((name,), rank, stats=() if rating is None else ({"rating": rating},))
            for rank, (name, rating) in enumerate(sides, 1)
        )
    )


def test_a_files_own_ratings_are_used_and_blanks_are_filled():
    rows = [[("A", None), ("B", 5)], [("a", 1), ("B", 9)], [("b", None), ("C", None)]]
    names, report = network_of_results([result(*row) for row in rows], create_system("elo"))
    assert names == ["A", "B", "C"]
    assert report.assortativity == pytest.approx(np.corrcoef([1, 1, 9], [5, 9, 3])[0, 1])


def test_a_file_without_games_is_too_early():
    assert network_of_results([], create_system("elo"))[1] == analyse_network([])


def test_without_ratings_the_games_are_replayed():
    _, report = network_of_results([result(("A", None), ("B", None))] * 2, create_system("elo"))
    assert [node.rating for node in report.picture.nodes] == [1516, 1484]


def test_lichess(data_folder):
    games = read_games((data_folder / "histories" / "lichess.csv").read_bytes()).games
    _, report = network_of_results(games, create_system("elo"))
    assert (report.players, round(report.assortativity, 4)) == (15_635, 0.6365)
    assert len(json.dumps(asdict(report))) < 100_000
