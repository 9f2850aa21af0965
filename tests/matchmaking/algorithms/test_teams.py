import math
import tracemalloc
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.errors import Refusal
from matchmaking.algorithms import halves
from matchmaking.algorithms.greedy import greedy
from matchmaking.algorithms.puzzle import Puzzle, edge, edge_over
from matchmaking.algorithms.request import History, recent_history
from matchmaking.algorithms.teams import even_sizes, explain, propose
from matchmaking.algorithms.wishes import Apart, Pin, Spread, Together
from ratings.sbipr.team import sbatr
from ratings.systems.registry import SYSTEMS, create_system
from tests.matchmaking.algorithms.lobbies import (
    every_split,
    gap,
    holds,
    lawful_splits,
    lobby,
    normal_ratings,
    ratings_of,
    wishes_among,
)

TERMS = [lambda size: (1 / size, 0.0), lambda size: (1.0, 0.0), lambda size: (1 / size, 3 * math.log(size))]


@st.composite
def two_team_lobbies(draw):
    count = draw(st.integers(2, 11))
    first = draw(st.just(count // 2) | st.integers(1, count - 1))
    terms = draw(st.sampled_from(TERMS))
    return lobby(draw(ratings_of(count)), (first, count - first), terms, wishes=draw(wishes_among(count)))


@settings(max_examples=100)
@given(two_team_lobbies())
def test_the_first_proposal_is_the_best_that_keeps_the_musts(request_):
    lawful = lawful_splits(request_)
    if not lawful:
        with pytest.raises(Refusal):
            propose(request_)
        return
    proposals = propose(request_)
    assert proposals[0].proven
    assert gap(request_, proposals[0].teams) == pytest.approx(min(gap(request_, t) for t in lawful), abs=1e-9)
    assert all(tuple(tuple(sorted(team)) for team in proposal.teams) in lawful for proposal in proposals)


@settings(max_examples=200)
@given(two_team_lobbies(), st.sampled_from([1, 60_000]))
def test_meeting_in_the_middle_agrees_with_brute_force(request_, step):
    puzzle = Puzzle(request_)
    with pytest.MonkeyPatch.context() as patch:
        # Single steps make a small lobby stop its walks early, as a large one does.
        patch.setattr(halves, "STEP_PAIRS", step)
        splits, proven = halves.closest_splits(puzzle, puzzle.musts, 5)
    lawful = lawful_splits(request_)
    assert proven
    assert bool(len(splits)) == bool(lawful)
    assert all(tuple(tuple(sorted(team)) for team in puzzle.teams(split)) in lawful for split in splits)
    if lawful:
        assert puzzle.gaps(splits)[0] == pytest.approx(min(gap(request_, t) for t in lawful), abs=1e-9)


def test_eighteen_players_with_musts_against_brute_force():
    wishes = [
        Together((0, 1, 2), must=True),
        Apart((3, 4), must=True),
        Pin(5, 1, must=True),
        *(Spread(group, must=True) for group in [(6, 7, 8), (9, 10, 11), (12, 13, 14, 15, 0)]),
    ]
    request = lobby(normal_ratings(18), wishes=wishes)
    best = min(gap(request, teams) for teams in lawful_splits(request))
    assert gap(request, propose(request)[0].teams) == pytest.approx(best, abs=1e-12)


def test_twenty_players_by_sbatr_keep_their_musts():
    wishes = [Pin(player, player % 2, must=True) for player in range(6)]
    proposal = propose(lobby(range(20), wishes=wishes, objective="sbatr"))[0]
    assert proposal.proven
    assert all(holds(wish, proposal.teams) for wish in wishes)


def test_thirty_two_players_find_a_planted_level_split():
    first, second = normal_ratings(16, seed=1), normal_ratings(15, seed=2)
    proposal = propose(lobby([*first, *second, math.fsum(first) - math.fsum(second)]))[0]
    assert proposal.proven
    assert proposal.explanation.gap < 1e-12


def test_a_new_league_of_equals_is_proven_in_little_memory():
    request = lobby([25.0] * 31 + [30.0], wishes=[Spread(tuple(range(9)), must=True)])
    tracemalloc.start()
    proposals = propose(request)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (proposals[0].proven, len(proposals)) == (True, 4)
    assert proposals[0].explanation.gap == pytest.approx(5 / 16)
    assert peak < 50e6


def test_an_unfinished_proof_is_not_claimed(monkeypatch):
    monkeypatch.setattr(halves, "MAX_PAIRS", 0)
    wish = Together((0, 1), must=True)
    proposal = propose(lobby(normal_ratings(20), wishes=[wish]))[0]
    assert not proposal.proven
    assert holds(wish, proposal.teams)


@pytest.mark.parametrize("sizes", [(1, 1), (5, 5), (4, 3), (9, 8)])
def test_sbatr_is_exact(sizes):
    ratings = normal_ratings(sum(sizes), seed=3)

    def sbgf(teams):
        return abs(sbatr(ratings[p] for p in teams[0]) - sbatr(ratings[p] for p in teams[1]))

    proposal = propose(lobby(ratings, sizes, objective="sbatr"))[0]
    assert proposal.proven
    assert sbgf(proposal.teams) == pytest.approx(min(map(sbgf, every_split(range(sum(sizes)), sizes))))


@pytest.mark.parametrize(
    ("sizes", "objective"), [((10,) * 20, "mean"), ((17, 16), "mean"), ((11, 11), "sbatr")]
)
def test_larger_lobbies_are_searched_repeatably_and_not_called_proven(sizes, objective):
    request = lobby(normal_ratings(sum(sizes)), sizes, objective=objective)
    proposals = propose(request)
    assert proposals == propose(request)
    assert not proposals[0].proven
    assert tuple(map(len, proposals[0].teams)) == sizes
    assert sorted(player for team in proposals[0].teams for player in team) == list(range(sum(sizes)))
    assert proposals[0].explanation.gap < 0.01
    assert "a closer one may exist" in " ".join(proposals[0].sentences(request.names))


@pytest.mark.parametrize("seed", range(4))
def test_the_search_finds_the_best_three_small_teams(seed):
    request = lobby(normal_ratings(9, seed), (3, 3, 3), wishes=[Together((0, 1), must=True)] * (seed % 2))
    best = min(gap(request, teams) for teams in lawful_splits(request))
    assert gap(request, propose(request)[0].teams) == pytest.approx(best)


@pytest.mark.parametrize("count", [10, 24])
def test_alternatives_move_a_third_of_the_players(count):
    proposals = propose(lobby(normal_ratings(count)))
    assert len(proposals) == 4
    for one, other in combinations(proposals, 2):
        shared = len(set(one.teams[0]) & set(other.teams[0]))
        assert 2 * min(shared, count // 2 - shared) >= count / 3


def test_mirror_images_are_not_alternatives():
    assert len(propose(lobby([1, 2, 3, 4], count=12))) == 3


@pytest.mark.parametrize(("count", "teams"), [(10, 2), (20, 2), (18, 3)])
def test_the_same_people_get_fresh_teams_within_the_tolerance(count, teams):
    request = lobby(normal_ratings(count), even_sizes(count, teams), tolerance=0.02)
    games = []
    for _ in range(4):
        proposal = propose(replace(request, history=recent_history(games)))[0]
        assert edge(proposal.chances) <= edge(proposal.explanation.best_chances) + 0.02 + 1e-9
        games.insert(0, (proposal.teams, proposal.chances))
    assert len({frozenset(map(frozenset, teams)) for teams, _ in games}) == 4


def test_history_fades_and_counts_luck():
    history = recent_history([([(2, 1), (3, 4)], [0.6, 0.4]), ([(1, 2), (4, 3)], [])])
    assert history.teammates == pytest.approx({(1, 2): 1.7, (3, 4): 1.7})
    assert history.luck == pytest.approx({1: 0.1, 2: 0.1, 3: -0.1, 4: -0.1})


@pytest.mark.parametrize("unlucky", [1, 2, 3])
def test_the_better_side_goes_to_whoever_lately_had_the_worse(unlucky):
    teams = propose(lobby([26, 25, 25, 25], history=History(luck={unlucky: -0.1})))[0].teams
    assert {0, unlucky} in map(set, teams)


def test_among_level_splits_both_sides_get_a_similar_spread():
    ratings = [10, 10, 20, 20, 20, 20, 30, 30]
    for team in propose(lobby(ratings))[0].teams:
        assert [ratings[player] for player in team] == [30, 20, 20, 10]


def test_odds_are_asked_for_a_shortlist_only():
    request, calls = lobby(normal_ratings(16), tolerance=0.02), []
    propose(replace(request, win_chances=lambda teams: calls.append(teams) or request.win_chances(teams)))
    assert len(calls) < 25


def test_greedy_walks_from_the_weakest():
    ratings = {1: 1, 2: 2, 3: 3, 4: 10, 5: 11, 6: 12}
    assert greedy(ratings, (3, 3)) == ((1, 3, 5), (2, 4, 6))
    assert greedy({player: rating - 20 for player, rating in ratings.items()}, (3, 3))[1] == (2, 4, 6)
    assert greedy(ratings, (2, 4)) == ((1, 3), (2, 4, 5, 6))


def test_a_hand_made_lineup_is_explained_against_the_best():
    apart = Apart((0, 1), must=True, id=7)
    request = lobby([30, 28, 22, 20], wishes=[apart])
    proposal = explain(request, [(0, 1), (2, 3)])
    assert proposal.chances == pytest.approx(request.win_chances([(0, 1), (2, 3)]))
    assert proposal.explanation.given_up == pytest.approx(proposal.chances[0] - 0.5)
    assert proposal.explanation.greedy_chances == pytest.approx(request.win_chances([(3, 1), (2, 0)]))
    assert proposal.explanation.broken == (apart,)
    assert "Breaks a must: keep P0 and P1 apart." in proposal.sentences(request.names, organizer=True)
    assert "apart" not in " ".join(proposal.sentences(request.names))


def test_the_closest_teams_give_up_nothing_in_the_other_order():
    best = (0.5028572927613932, 0.4971427072386067)
    assert edge_over((0.4971427072386067, 0.5028572927613933), best) == 0
    assert edge_over((0.48, 0.52), best) == pytest.approx(0.52 - best[0])


def test_a_lineup_is_explained_even_if_its_sizes_rule_out_the_musts():
    party = Together((0, 1, 2), must=True)
    assert explain(lobby([1, 2, 3, 4], (3, 1), wishes=[party]), [(0, 1), (2, 3)]).explanation.broken == (
        party,
    )


@pytest.mark.parametrize("name", SYSTEMS)
@pytest.mark.parametrize("count", [7, 8])
def test_every_rating_system_gets_its_most_level_odds(name, count):
    system = create_system(name)
    middle, spread = system.scale
    for player, draw in enumerate(np.random.default_rng(1).normal(size=count)):
        system.start(player, middle + 0.3 * spread * draw)
    means = {player: system.skill(player).mean for player in range(count)}
    request = replace(lobby(means), team_terms=system.team_terms, win_chances=system.win_chances)
    best = min(edge(system.win_chances(teams)) for teams in lawful_splits(request))
    assert edge(propose(request)[0].chances) <= best + 0.01


def test_even_sizes():
    assert even_sizes(11, 3) == (4, 4, 3)


@pytest.mark.parametrize(
    ("attempt", "code"),
    [
        (lambda: even_sizes(1, 2), "too_few_players"),
        (lambda: even_sizes(4, 1), "bad_teams"),
        (lambda: even_sizes(501, 2), "too_many_players"),
        (lambda: propose(lobby([1, 2, 3], (2, 2))), "too_few_players"),
        (lambda: propose(lobby([1, 2, 3], (3, 0))), "bad_teams"),
        (lambda: propose(lobby([1, math.nan])), "bad_rating"),
        (lambda: propose(lobby([1, 2], count=0)), "bad_count"),
        (lambda: propose(lobby([1, 2], tolerance=math.nan)), "bad_tolerance"),
        (lambda: propose(lobby([1, 2], wishes=[Pin(0, 0)] * 501)), "too_many_wishes"),
        (lambda: propose(lobby([1] * 9, wishes=[Together((0, 1, 2, 3))] * 400)), "too_many_wishes"),
        (lambda: explain(lobby([1, 2, 3]), [(0, 1), (1,)]), "duplicate_player"),
        (lambda: explain(lobby([1, 2, 3]), [(0, 1), (4,)]), "wrong_players"),
    ],
)
def test_bad_input_is_refused(attempt, code):
    with pytest.raises(Refusal) as refused:
        attempt()
    assert refused.value.code == code
