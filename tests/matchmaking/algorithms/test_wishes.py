from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.errors import Refusal
from matchmaking.algorithms import musts
from matchmaking.algorithms.teams import even_sizes, explain, propose
from matchmaking.algorithms.wishes import Apart, Pin, Roles, Spread, Together, WishConflict, parties
from tests.matchmaking.algorithms.lobbies import holds, lawful_splits, lobby, normal_ratings, wishes_among


@given(st.sampled_from([(3, 3), (4, 3), (3, 2, 2)]), wishes_among(6, most=6))
def test_musts_are_kept_or_a_minimal_conflict_is_named(sizes, wishes):
    request = lobby(normal_ratings(sum(sizes)), sizes, wishes=wishes)
    if lawful_splits(request):
        assert all(holds(wish, proposal.teams) for proposal in propose(request) for wish in wishes)
        return
    with pytest.raises(Refusal) as refused:
        propose(request)
    if refused.value.code != "party_too_large":
        conflict = refused.value.wishes
        assert not lawful_splits(request, conflict)
        assert all(lawful_splits(request, rest) for rest in combinations(conflict, len(conflict) - 1))


@given(wishes_among(8, must=False), st.permutations(range(8)))
def test_the_explanation_lists_exactly_the_broken_wishes(wishes, order):
    teams = [order[:4], order[4:]]
    facts = explain(lobby(normal_ratings(8), wishes=wishes), teams).explanation
    assert facts.broken == tuple(wish for wish in wishes if not holds(wish, teams))
    assert facts.kept == tuple(wish for wish in wishes if holds(wish, teams))


def test_a_conflict_hides_keep_apart_wishes_from_players():
    wishes = [
        Pin(5, 0, must=True, id="c"),
        Together((0, 1), must=True, id="a"),
        Apart((0, 1), must=True, id="b"),
    ]
    with pytest.raises(WishConflict) as refused:
        propose(lobby(normal_ratings(6), wishes=wishes))
    assert {wish.id for wish in refused.value.wishes} == {"a", "b"}
    assert "keep P0 and P1 apart; keep P0 and P1 together" in refused.value.organizer_message
    assert "P0" not in refused.value.message
    assert "apart" not in str(refused.value)


def test_a_conflict_without_private_wishes_is_named_to_everyone():
    with pytest.raises(WishConflict, match="put P0 on team 3"):
        propose(lobby(normal_ratings(4), wishes=[Pin(0, 2, must=True)]))


def test_a_party_larger_than_a_team_is_refused_by_name():
    wishes = [Together((0, 1), must=True), Together((1, 2), must=True)]
    with pytest.raises(Refusal, match="must stay together, but the largest team has room for 2"):
        propose(lobby(normal_ratings(4), wishes=wishes))


def test_a_solver_out_of_time_refuses_rather_than_breaks_a_must(monkeypatch):
    monkeypatch.setattr(musts, "SOLVER_SECONDS", 0)
    wishes = [Apart(tuple(range(first, first + 8)), must=True) for first in range(30)]
    with pytest.raises(Refusal) as refused:
        propose(lobby(normal_ratings(40), (5,) * 8, wishes=wishes))
    assert refused.value.code == "wishes_too_hard"


def test_absent_players_do_not_count():
    wishes = [Together((0, 98, 99), must=True), Pin(99, 5, must=True), Apart((1, 99), must=True)]
    facts = propose(lobby([1, 2], wishes=wishes))[0].explanation
    assert (facts.kept, facts.broken) == ((), ())


def test_a_preference_is_kept_only_within_the_tolerance():
    friends, ratings = Together((0, 1)), [25.2, 25.1, 24.9, 24.8]
    strict, lenient = (propose(lobby(ratings, wishes=[friends], tolerance=t))[0] for t in (0.01, 0.02))
    assert (strict.explanation.broken, lenient.explanation.broken) == ((friends,), ())
    assert lenient.explanation.given_up == pytest.approx(0.0187, abs=1e-4)


@pytest.mark.parametrize(("count", "teams"), [(30, 2), (40, 2), (40, 4), (100, 10)])
def test_many_preferences_are_kept_in_large_lobbies(count, teams):
    wishes = [Together((first, first + 1)) for first in range(0, 16, 2)]
    wishes += [Apart((16, 17)), Spread(tuple(range(18, 24))), Pin(24, 1)]
    request = lobby(normal_ratings(count), even_sizes(count, teams), wishes=wishes, tolerance=0.02)
    assert propose(request)[0].explanation.broken == ()


def test_each_of_many_teams_gets_a_goalkeeper():
    keepers = Roles({"keeper": 1}, {player: ["keeper"] for player in range(6)}, must=True)
    proposal = propose(lobby(sorted(normal_ratings(30)), (5,) * 6, wishes=[keepers]))[0]
    assert holds(keepers, proposal.teams)
    assert proposal.explanation.roles == dict.fromkeys(range(6), "keeper")


def test_five_lanes_go_to_those_who_like_them_best():
    lanes = ["top", "jungle", "mid", "bot", "support"]
    choices = {player: [lanes[player % 5], lanes[(player + 1) % 5]] for player in range(10)}
    roles = Roles(dict.fromkeys(lanes, 1), choices, flexible=range(10), must=True)
    cast = propose(lobby([25.0] * 10, wishes=[roles]))[0].explanation.roles
    assert cast == {player: liked[0] for player, liked in choices.items()}


def test_parties_join_through_shared_members():
    wishes = [Together((1, 2)), Together((3, 4)), Together((4, 2, 9)), Apart((0, 5))]
    assert sorted(map(sorted, parties(range(6), wishes))) == [[0], [1, 2, 3, 4], [5]]


@pytest.mark.parametrize("quotas", [{}, {"keeper": 0}, dict.fromkeys("abcdefghi", 1)])
def test_bad_roles_are_refused(quotas):
    with pytest.raises(Refusal, match="role"):
        Roles(quotas, {})
