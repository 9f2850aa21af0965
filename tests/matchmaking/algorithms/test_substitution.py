import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.errors import Refusal
from matchmaking.algorithms.puzzle import edge
from matchmaking.algorithms.substitution import rebalance, substitute
from matchmaking.algorithms.wishes import Together
from tests.matchmaking.algorithms.lobbies import holds, lawful_splits, lobby, normal_ratings


@given(st.integers(0, 999), st.sampled_from([0, 0.01, 0.05]), st.booleans())
def test_the_first_change_is_the_smallest_that_restores_balance(seed, tolerance, bound):
    request = lobby(
        normal_ratings(10, seed), tolerance=tolerance, wishes=[Together((0, 9), must=True)] * bound
    )
    start = [(0, 1, 2, 3, 4), (5, 6, 7, 8, 9)]
    edges = {teams: edge(request.win_chances(teams)) for teams in lawful_splits(request)}
    limit = min(edges.values()) + tolerance + 1e-12
    fewest = min(len(set(teams[0]) ^ set(start[0])) for teams in edges if edges[teams] <= limit)
    changes = rebalance(request, start)
    assert len(changes[0].moved) == fewest
    assert edge(changes[0].proposal.chances) <= limit
    assert all(set(change.moved) == set(change.proposal.teams[0]) ^ set(start[0]) for change in changes)
    assert (changes[-1].moved == ()) != bound


@pytest.mark.parametrize("teams", [2, 4])
def test_a_star_substitute_is_evened_out_with_few_moves(teams):
    ratings = {player: 10.0 + 3 * (player % 12) for player in range(1, 12 * teams)} | {99: 40.0}
    party = Together((1, 2), must=True)
    start = [range(first, first + 12) for first in range(0, 12 * teams, 12)]
    changes = substitute(lobby(ratings, (12,) * teams, tolerance=0.02, wishes=[party]), start, 0, 99)
    assert 2 <= len(changes[0].moved) <= 2 * (teams - 1)
    assert changes[0].proposal.explanation.given_up <= 0.02
    assert holds(party, changes[0].proposal.teams)
    assert 99 in changes[-1].proposal.teams[0]


@pytest.mark.parametrize(("leaving", "joining", "code"), [(4, 5, "not_playing"), (0, 1, "duplicate_player")])
def test_bad_substitutions_are_refused(leaving, joining, code):
    with pytest.raises(Refusal) as refused:
        substitute(lobby([1, 2, 3, 4]), [(0, 1), (2, 3)], leaving, joining)
    assert refused.value.code == code
