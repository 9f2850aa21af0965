from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from league.errors import Refusal
from league.sheets.table import read_table
from matchmaking.algorithms.association import Weights, read_association, weighted_association
from matchmaking.algorithms.leaders import METHODS, group_around_leaders
from tests.matchmaking.algorithms.lobbies import names_for

NAMES = names_for(range(2100))


def grouped(degrees, **options):
    leaders, members = len(degrees), len(degrees[0])
    return group_around_leaders(range(leaders), range(leaders, leaders + members), NAMES, degrees, **options)


@given(st.integers(1, 3), st.integers(3, 7), st.integers(0, 999))
def test_lom_matches_brute_force_with_uneven_groups(leaders, members, seed):
    degrees = np.random.default_rng(seed).integers(-5, 20, (leaders, members))
    best = min(
        degrees[choice, range(members)].sum()
        for choice in product(range(leaders), repeat=members)
        if len(sizes := Counter(choice)) == leaders and max(sizes.values()) - min(sizes.values()) <= 1
    )
    assert grouped(degrees).total_degree == best


@pytest.mark.parametrize("members", [90, 97])
def test_lom_matches_the_flow_solved_as_a_linear_programme(members):
    degrees = np.random.default_rng(0).random((10, members))
    flow = linprog(
        degrees.ravel(),
        A_ub=np.tile(np.eye(members), 10),
        b_ub=np.ones(members),
        A_eq=np.repeat(np.eye(10), members, axis=1),
        b_eq=np.full(10, 9),
    )
    assert grouped(degrees, group_size=10).total_degree == pytest.approx(flow.fun)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("group_size", "sizes"), [(None, [4, 5, 5]), (4, [4, 4, 4])])
def test_every_method_seats_everyone_once(method, group_size, sizes):
    result = grouped(np.random.default_rng(1).random((3, 11)), method=method, group_size=group_size)
    assert sorted(map(len, result.groups)) == sizes
    assert [group[0] for group in result.groups] == [0, 1, 2]
    assert sorted(sum(result.groups, result.left_out)) == list(range(14))


def test_the_baselines_choose_in_turn():
    assert grouped([[2, 1], [3, 9]], method="m2l").groups == ((0, 2), (1, 3))
    assert grouped([[1, 2], [3, 9]], method="l2m").groups == ((0, 2), (1, 3))
    assert grouped([[1, 2], [3, 9]]).groups == ((0, 3), (1, 2))


def test_the_weighted_association():
    ratings = {0: 10, 1: 30, 2: 10, 3: 20}
    degrees = weighted_association(
        [0, 1], [2, 3], NAMES, ratings, {(3, 0): 5}, {2: [9, 1, 0]}, Weights(1, 1, 2)
    )
    assert degrees == pytest.approx(np.array([[0 + 1 + 1, 0.5 + 0.5 + 2], [1 + 1 + 0, 0.5 + 1 + 2]]) / 4)


@pytest.mark.parametrize("weights", [Weights(0, 0, 0), Weights(-1, 1, 1), Weights(float("nan"), 1, 1)])
def test_bad_weights_are_refused(weights):
    with pytest.raises(Refusal, match="weight"):
        weighted_association([0], [1], NAMES, {0: 1, 1: 1}, {}, {}, weights)


def read(text):
    return read_association(read_table(text.encode(), has_header=True), [0, 1], [2, 3], NAMES)


@pytest.mark.parametrize(
    "text",
    [
        ",P2,P3\nP0,1,2\nP1,3,4\n",
        "ping;p1;P0\nP3;4;2,0\nP2;3;1\n",
        ",P0,P1,P2,P3\nP0,,7,1,2\nP1,7,,3,4\nP2,1,3,,8\nP3,2,4,8,\n",
    ],
)
def test_a_matrix_is_read_either_way_round(text):
    assert read(text).tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",P2,P3\nP0,1,2\nP1,3\n", "Line 3.*gap"),
        (",P2,P3\nP0,1,2\nP1,3,4,5\n", "more cells than headings on line 3"),
        (",P2,P3\nP0,1,2\nP1,far,4\n", "“far” is not a number"),
        (",P2,P3\nP0,1,2\n", "no row or column for P1"),
        (",P2,P3\nP0,1,2\nP1,3,4\np1,3,4\n", "twice"),
    ],
)
def test_a_bad_matrix_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


@pytest.mark.parametrize(
    ("attempt", "code"),
    [
        (lambda: grouped(np.ones((3, 7)), group_size=5), "too_many_leaders"),
        (lambda: grouped(np.ones((3, 2))), "too_many_leaders"),
        (lambda: grouped([[1, 2], [3]]), "ragged_matrix"),
        (lambda: grouped([[1, np.nan]]), "bad_number"),
        (lambda: grouped([[1]], group_size=1), "bad_teams"),
        (lambda: grouped([[1]], method="best"), "unknown_method"),
        (lambda: grouped(np.ones((1, 2000))), "too_many_players"),
        (lambda: group_around_leaders([], [1], NAMES, []), "no_leaders"),
        (lambda: group_around_leaders([1], [1], NAMES, [[0]]), "duplicate_player"),
    ],
)
def test_bad_input_is_refused(attempt, code):
    with pytest.raises(Refusal) as refused:
        attempt()
    assert refused.value.code == code
