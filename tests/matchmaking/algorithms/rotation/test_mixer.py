from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.errors import Refusal
from matchmaking.algorithms.bench import TurnCount
from matchmaking.algorithms.rotation.broken import broken_wishes
from matchmaking.algorithms.rotation.designs import STARTERS, designs
from matchmaking.algorithms.rotation.mixer import plan_rounds, whole_rotation
from matchmaking.algorithms.wishes import Apart, Pin, Roles, Spread, Together
from tests.matchmaking.algorithms.rotation.nights import (
    after,
    check_round,
    club,
    every_round,
    favourite,
    games_of,
    mixed,
    opponents,
    pairs,
    partners,
    wishes_for,
)


def round_by_round(request, rounds):
    played = []
    for _ in range(rounds):
        played += plan_rounds(request, 1)
        request = after(request, played[-1])
    return played


def each_pair(count, times):
    return {frozenset(pair): times for pair in combinations(range(count), 2)}


@given(st.data(), st.integers(1, 4), st.integers(0, 9), st.integers(1, 3), st.integers(1, 6))
def test_every_round_is_whole_and_takes_turns(brief_search, data, size, extra, courts, rounds):
    count = 2 * size + extra
    counts = st.dictionaries(st.integers(0, count), st.integers(0, 3))
    request = club(
        count,
        courts,
        team_size=size,
        wishes=data.draw(wishes_for(count)),
        turns=TurnCount(data.draw(counts), data.draw(counts)),
        resting=data.draw(st.sets(st.integers(0, count - 1), max_size=extra)),
        past=data.draw(st.sampled_from([(), [((0, 99, 1), (2,))]])),
    )
    planned = plan_rounds(request, rounds)
    assert len(planned) == rounds
    for played in planned:
        check_round(request, played)
        request = after(request, played)


@pytest.mark.parametrize("plan", [plan_rounds, round_by_round])
def test_a_club_night_is_fresh_and_even(plan):
    request = club(14, 3)
    played = plan(request, 7)
    games = games_of(played)
    assert max(partners(games).values()) == 1
    assert max(opponents(games).values()) <= 3
    assert favourite(games, request.ratings) <= 0.53
    assert sorted(player for each in played for player in each.bench) == list(range(14))


@pytest.mark.parametrize("count", sorted([9, *STARTERS]))
def test_every_design_is_a_whist_design(count):
    for design in designs(count, 2):
        assert all(len(set(row)) == count - count % 4 for row in design.tolist())
        games = design.reshape(-1, 2, 2).tolist()
        assert (partners(games), opponents(games)) == (each_pair(count, 1), each_pair(count, 2))


@pytest.mark.parametrize(("count", "rounds"), [(4, 3), (5, 5), (8, 7), (9, 9), (13, 13), (16, 15), (40, 39)])
def test_a_whole_rotation_is_perfect(brief_search, count, rounds):
    request = club(count, 10)
    assert whole_rotation(request) == rounds
    games = games_of(plan_rounds(request, rounds))
    assert (partners(games), opponents(games)) == (each_pair(count, 1), each_pair(count, 2))


def test_no_other_places_in_the_design_give_closer_games():
    request = club(8, 2)
    games = games_of(plan_rounds(request, 7))
    ratings = list(request.ratings.values())
    # The design turns about one place, so one player need only try that place and one other.
    centre = next(place for place in range(8) if (designs(8, 2)[0] == place).all(0).any())
    design = designs(8, 2)[0].reshape(-1, 2, 2).tolist()
    orders = (
        [*rest[:at], ratings[0], *rest[at:]] for rest in permutations(ratings[1:]) for at in (0, centre)
    )
    assert favourite(games, request.ratings) == pytest.approx(
        min(favourite(design, order) for order in orders), abs=5e-4
    )


@pytest.mark.parametrize(
    "change",
    [
        {"courts": 1},
        {"team_size": 1},
        {"resting": [0]},
        {"past": [((0, 1), (2, 3))]},
        {"turns": TurnCount({0: 1})},
        {"wishes": [Apart((0, 1))]},
        {"ratings": dict.fromkeys(range(10), 0)},
        {"ratings": {}},
    ],
)
def test_what_rules_out_a_whole_rotation(change):
    assert whole_rotation(replace(club(9, 2), **change)) is None


def test_wishes_that_bind_nobody_allow_a_whole_rotation():
    wishes = [Pin(0, 1), Together((0, 99)), Roles({"Net": 1}, {}, flexible=range(8))]
    assert whole_rotation(club(8, 2, wishes=wishes)) == 7


def test_partners_repeat_only_after_a_whole_rotation(brief_search):
    played = plan_rounds(club(8, 2), 16)
    assert partners(games_of(played[:7])) == each_pair(8, 1)
    assert partners(games_of(played[:14])) == each_pair(8, 2)


@pytest.mark.parametrize(("count", "courts", "rounds"), [(6, 1, 7), (7, 1, 10)])
def test_the_bench_is_chosen_to_use_up_the_partners(count, courts, rounds):
    assert max(partners(games_of(plan_rounds(club(count, courts), rounds))).values()) == 1


@pytest.mark.parametrize("plan", [plan_rounds, round_by_round])
@pytest.mark.parametrize(("count", "courts", "rounds"), [(2, 1, 1), (6, 3, 5), (7, 3, 7), (6, 2, 7)])
def test_singles_are_a_round_robin(plan, count, courts, rounds):
    games = games_of(plan(club(count, courts, team_size=1), rounds))
    assert len(opponents(games)) == len(games)


def test_round_by_round_play_uses_up_the_partners():
    assert partners(games_of(round_by_round(club(12, 3), 11))) == each_pair(12, 1)


def test_fixed_pairs_play_a_round_robin_and_sit_out_whole():
    games = games_of(plan_rounds(club(12, 2, wishes=pairs(6)), 7))
    assert set(partners(games)) == {frozenset(wish.players) for wish in pairs(6)}
    assert max(opponents(games).values()) == 1


@pytest.mark.parametrize("seed", range(4))
def test_one_round_has_the_fewest_broken_wishes_and_then_repeats(seed):
    rounds = list(every_round(list(range(8))))
    past = [game for games in rounds[seed :: 41 + seed] for game in games]
    request = club(8, 2, seed, past=past, wishes=[Apart((0, 1, 2 + seed), must=True), Together((6, 7))])
    before = partners(past)

    def cost(games):
        teams = [frozenset(team) for game in games for team in game]
        repeats = sum(before[team] for team in teams if team != {6, 7})
        return sum(team <= {0, 1, 2 + seed} for team in teams), {6, 7} not in teams, repeats

    assert cost(plan_rounds(request, 1)[0].games) == min(map(cost, rounds))


@pytest.mark.parametrize(("women", "unmixed"), [(6, 0), (5, 1), (8, 2), (0, 6)])
def test_as_many_teams_are_mixed_as_can_be(women, unmixed):
    for played in plan_rounds(club(12, 3, wishes=[mixed(range(women), 12)]), 2):
        teams = [team for game in played.games for team in game]
        assert sum((one < women) == (other < women) for one, other in teams) == unmixed


def test_a_must_outweighs_preferences():
    wishes = [Together((0, 1)), Together((0, 1)), Apart((0, 1), must=True)]
    assert frozenset((0, 1)) not in partners(games_of(plan_rounds(club(4, 1, wishes=wishes), 3)))


def test_larger_teams_keep_parties_and_spread_a_group():
    request = club(20, 2, team_size=5, wishes=[Together((0, 1, 2)), Together((3, 4)), Spread((5, 6, 7, 8))])
    for left, right in games_of(plan_rounds(request, 2)):
        assert not broken_wishes(request, (left, right))
        assert len({5, 6, 7, 8}.intersection(left)) == 1


def test_volunteers_may_empty_a_court_for_one_round(brief_search):
    first, second = plan_rounds(club(8, 2, resting=[3]), 2)
    assert (len(first.games), len(second.games)) == (1, 2)
    assert 3 in first.bench


def test_a_latecomer_sits_out_once_and_is_then_level(brief_search):
    turns = TurnCount(dict.fromkeys(range(5), 3), dict.fromkeys(range(5), 12))
    played = plan_rounds(club(6, 1, turns=turns), 3)
    assert 5 in played[0].bench
    assert max(Counter(player for each in played for player in each.bench).values()) <= 2


def test_the_scale_of_ratings_changes_nothing_and_the_seed_does(brief_search):
    request = club(11, 2)
    levels = {player: rating / 300 - 1 for player, rating in request.ratings.items()}
    assert plan_rounds(request, 4) == plan_rounds(replace(request, ratings=levels), 4)
    assert plan_rounds(request, 4) != plan_rounds(replace(request, seed=1), 4)


def test_equal_ratings_still_get_fresh_partners_and_opponents():
    games = games_of(plan_rounds(replace(club(16, 4), ratings=dict.fromkeys(range(16), 3.5)), 3))
    assert max(partners(games).values()) == max(opponents(games).values()) == 1


@pytest.mark.parametrize(
    ("change", "rounds", "code"),
    [
        ({"team_size": 0}, 1, "bad_teams"),
        ({"team_size": 12}, 1, "bad_teams"),
        ({"team_size": 3}, 1, "too_few_players"),
        ({"resting": [0, 1]}, 1, "too_few_players"),
        ({"courts": 0}, 1, "bad_courts"),
        ({"courts": 65}, 1, "bad_courts"),
        ({}, 0, "bad_rounds"),
        ({}, 41, "bad_rounds"),
        ({"ratings": dict.fromkeys(range(401), 0)}, 1, "too_many_players"),
        ({"ratings": dict.fromkeys(range(5), float("nan"))}, 1, "bad_rating"),
        ({"wishes": [Apart((0, 1))] * 501}, 1, "too_many_wishes"),
    ],
)
def test_refusals(change, rounds, code):
    with pytest.raises(Refusal) as refusal:
        plan_rounds(replace(club(5, 1), **change), rounds)
    assert refusal.value.code == code
