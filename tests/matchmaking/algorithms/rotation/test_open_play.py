from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matchmaking.algorithms.bench import TurnCount
from matchmaking.algorithms.rotation.broken import broken_wishes
from matchmaking.algorithms.rotation.open_play import next_game
from matchmaking.algorithms.wishes import Apart, Spread, Together
from tests.matchmaking.algorithms.rotation.nights import club, favourite, mixed, pairs, partners


def among(request, free):
    return replace(request, ratings={player: request.ratings[player] for player in free})


def night(request, length):
    """Courts come free at random. Returns the games, and the longest that anyone waited."""
    lot, waited, under_way, games, longest = Random(1), dict.fromkeys(request.ratings, 0), [], [], 0
    while len(games) < length:
        if len(under_way) == request.courts:
            waited |= dict.fromkeys(under_way.pop(lot.randrange(min(2, request.courts))), 0)
        played = Counter(player for left, right in games for player in left + right)
        asked = replace(among(request, waited), past=games, turns=TurnCount(played=played))
        games.append(next_game(asked, waited))
        under_way.append(games[-1][0] + games[-1][1])
        waited = {player: wait + 1 for player, wait in waited.items() if player not in under_way[-1]}
        # The opening games start together, so they count as one.
        waited = waited if len(games) > request.courts else dict.fromkeys(waited, 1)
        longest = max([longest, *waited.values()])
    return games, longest


def foursomes(games):
    return len({frozenset(left + right) for left, right in games})


@given(st.sampled_from([1, 2, 3, 5]), st.lists(st.integers(0, 4), max_size=20))
def test_those_who_have_waited_go_first(size, waits):
    waited = dict(enumerate(sorted(waits, reverse=True)))
    wishes = [Apart((0, 1, 2)), Spread(tuple(range(6)), must=True), mixed(range(3), 20)]
    game = next_game(club(len(waits), 2, team_size=size, wishes=wishes[:: 1 if size == 2 else 2]), waited)
    if len(waits) < 2 * size:
        assert game is None
        return
    playing = {*game[0], *game[1]}
    assert len(game[0]) == len(game[1]) == size == len(playing) / 2
    assert 0 in playing
    assert sum(waited[player] > 0 for player in playing) == min(2 * size, sum(wait > 0 for wait in waits))


@pytest.mark.parametrize(("count", "courts"), [(14, 3), (19, 3), (20, 3)])
def test_a_night_is_mixed_even_and_level(count, courts):
    request = club(count, courts)
    games, longest = night(request, 30)
    played = Counter(player for left, right in games for player in left + right)
    assert foursomes(games) >= 28
    assert len(partners(games)) >= 52
    assert favourite(games, request.ratings) < 0.6
    assert max(played.values()) - min(played.values()) <= 3
    assert longest <= (count - 4 * courts) // 4 + 2


def test_cutting_in_breaks_up_foursomes_that_turns_would_keep():
    games, longest = night(club(16, 3), 20)
    assert foursomes(games) >= 15
    assert longest <= 2


def test_fixed_pairs_and_mixed_doubles_last_the_night():
    request = club(18, 3, wishes=[*pairs(3), mixed(range(0, 18, 2), 18, must=True)])
    games, longest = night(request, 30)
    assert not any(broken_wishes(request, game) for game in games)
    assert longest <= 4


def test_half_a_pair_waits_for_the_other_but_not_for_ever():
    request = club(8, 2, wishes=[Together((0, 7))])
    assert 0 not in sum(next_game(among(request, range(5)), {0: 2}), ())
    assert 0 in sum(next_game(among(request, range(4)), {0: 2}), ())
    assert 0 in sum(next_game(among(request, range(5)), {0: 20}), ())
    assert (0, 7) in next_game(request, dict.fromkeys(range(5), 2))


def test_a_must_reaches_far_down_the_line():
    request = club(40, 2, wishes=[mixed({38, 39}, 40, must=True)])
    assert not broken_wishes(request, next_game(request, dict.fromkeys(range(36), 1)))
