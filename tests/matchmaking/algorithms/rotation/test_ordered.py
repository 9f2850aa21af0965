from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matchmaking.algorithms.rotation.broken import broken_wishes
from matchmaking.algorithms.rotation.ordered import seat_in_order
from matchmaking.algorithms.wishes import Spread, Together
from tests.matchmaking.algorithms.rotation.nights import (
    after,
    check_round,
    club,
    every_round,
    gap,
    mixed,
    partners,
    wishes_for,
)


def courts_of(played):
    return [set(left + right) for left, right in played.games]


@settings(max_examples=15)
@given(st.data(), st.integers(1, 3), st.integers(0, 9))
def test_any_wishes_give_a_whole_round(data, size, extra):
    count = 2 * size + extra
    resting = data.draw(st.sets(st.integers(0, count - 1), max_size=extra))
    request = club(count, 3, team_size=size, resting=resting, wishes=data.draw(wishes_for(count)))
    check_round(request, seat_in_order(request, data.draw(st.permutations(range(1, count + 2)))))


def test_courts_are_cut_in_order_and_each_has_its_best_split():
    request, lot = club(10, 2), Random(0)
    for _ in range(12):
        order = lot.sample(range(10), 10)
        played = seat_in_order(request, order)
        check_round(request, played)
        playing = [player for player in order if player not in played.bench]
        assert courts_of(played) == [set(playing[:4]), set(playing[4:])]
        latest = {player: set(team) for game in request.past for team in game for player in team}

        def cost(game, request=request, latest=latest):
            again = sum(latest.get(player) == set(team) for team in game for player in team)
            repeats = sum(partners(request.past)[frozenset(team)] for team in game)
            return again, repeats, round(gap(game, request.ratings), 6)

        for game in played.games:
            assert cost(game) == min(cost(split) for (split,) in every_round([*game[0], *game[1]]))
        request = after(request, played)


@pytest.mark.parametrize("seed", range(6))
def test_as_few_as_possible_move_for_pairs_and_roles(seed):
    order = Random(seed).sample(range(12), 12)
    request = club(12, 3, wishes=[mixed(range(6), 12), Together((0, 6)), Together((1, 7))])

    def moved(courts):
        return sum(len(set(order[4 * at : 4 * at + 4]) - court) for at, court in enumerate(courts))

    suitable = [
        court
        for court in map(set, combinations(range(12), 4))
        if sum(player < 6 for player in court) == 2
        and all((one in court) == (one + 6 in court) for one in (0, 1))
    ]
    cuts = ([one, two, set(order) - one - two] for one in suitable for two in suitable if not one & two)
    played = seat_in_order(request, order)
    assert not any(broken_wishes(request, game) for game in played.games)
    assert moved(courts_of(played)) == min(map(moved, cuts))


def test_a_group_is_spread_within_its_court_only():
    played = seat_in_order(club(8, 2, wishes=[Spread((5, 6, 7))]), range(8))
    assert courts_of(played) == [{0, 1, 2, 3}, {4, 5, 6, 7}]


def test_the_largest_teams_are_even_and_keep_a_party():
    request = club(22, 1, team_size=11, wishes=[Together((0, 21))])
    (game,) = seat_in_order(request, range(22)).games
    assert not broken_wishes(request, game)
    assert gap(game, request.ratings) < 5
