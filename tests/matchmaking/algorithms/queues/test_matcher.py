import json
import math
from dataclasses import asdict
from itertools import combinations, product
from statistics import pstdev

import pytest
import trueskill
from hypothesis import given, settings
from hypothesis import strategies as st

from league.errors import Refusal
from matchmaking.algorithms.queues.matcher import QueueRules, Ticket, match_queue
from ratings.systems.registry import SYSTEMS, create_system, system_class
from ratings.systems.settings import parse_settings

NOW = 10_000.0


def ticket(*means, waited=0, games=50, sigma=80, grade=None):
    return {"means": means, "waited": waited, "games": games, "sigma": sigma, "grade": grade}


def run(*specs, seed=0, **rules):
    """Tickets are numbered in order, and ratings are on FAF's scale."""
    system = create_system("trueskill", system_class("trueskill").presets["faf"])
    tickets, played, grades = [], {}, {}
    for number, spec in enumerate(specs):
        players = tuple(range(len(played), len(played) + len(spec["means"])))
        for player, mean in zip(players, spec["means"], strict=True):
            system.start(player, mean, spec["sigma"])
            played[player] = spec["games"]
            if spec["grade"]:
                grades[player] = spec["grade"]
        tickets.append(Ticket(number, players, NOW - spec["waited"]))
    return match_queue(
        tickets, QueueRules(**rules), system, games_played=played, grades=grades, now=NOW, seed=seed
    )


def games(*specs, **rules):
    return sorted(sorted(game.tickets) for game in run(*specs, **rules).games)


def duel_quality(*ratings):
    env = trueskill.TrueSkill(1500, 500, 240, 10, 0.1)
    return env.quality([[env.create_rating(*rating)] for rating in ratings])


def test_a_duel_has_trueskills_quality():
    [game] = run(ticket(1500), ticket(1620, sigma=120)).games
    assert game.quality == pytest.approx(duel_quality((1500, 80), (1620, 120)))


@pytest.mark.parametrize("gap", range(200, 460, 20))
@pytest.mark.parametrize("waited", [0, 29, 30, 95, 150, 5000])
def test_a_duel_widens_by_the_clock_up_to_a_limit(gap, waited):
    needed = 0.8 * duel_quality((1500, 80), (1500, 80)) - min(0.05 * (waited // 30), 0.25)
    matched = games(ticket(1500, waited=waited), ticket(1500 + gap, waited=waited))
    assert bool(matched) == (duel_quality((1500, 80), (1500 + gap, 80)) >= needed)


def test_widening_needs_both_players_and_can_be_switched_off():
    assert games(ticket(1500, waited=200), ticket(1800, waited=200))
    assert not games(ticket(1500, waited=200), ticket(1800))
    assert not games(ticket(1500, waited=200), ticket(1800, waited=200), widen=False)


def test_a_team_game_widens_a_hundredth_a_round_up_to_a_fifth():
    def matched(half_gap, waited):
        return games(*[ticket(1500 + side * half_gap, waited=waited) for side in (1, 1, -1, -1)], team_size=2)

    assert matched(149, 0) and not matched(151, 0)
    assert matched(174, 300) and not matched(174, 299)
    assert matched(199, 600) and not matched(201, 9000)


@given(st.lists(st.integers(1400, 1600), min_size=8, max_size=8))
def test_teams_are_the_most_level_possible(means):
    [game] = run(*map(ticket, means), team_size=4, policy="fill").games
    gap = min(abs(2 * sum(team) - sum(means)) for team in combinations(means, 4))
    assert game.quality == pytest.approx(1 - math.hypot(gap / 250, pstdev(means) / 250), abs=1e-6)
    assert abs(2 * sum(means[player] for player in game.teams[0]) - sum(means)) == gap


@pytest.mark.parametrize(("size", "count"), [(12, 2), (4, 4)])
def test_large_games_are_levelled_too(size, count):
    means = [1400 + 9 * player for player in range(size * count)]
    [game] = run(*map(ticket, means), team_size=size, team_count=count).games
    totals = [sum(means[player] for player in team) for team in game.teams]
    assert max(totals) - min(totals) <= 18


def test_a_newcomer_is_matched_as_a_weaker_player():
    queue = ticket(1502, games=1), ticket(600), ticket(1500)
    [game] = run(*queue).games
    assert (sorted(game.tickets), game.eased) == ([0, 1], True)
    assert games(*queue, ease_newcomers=False) == [[0, 2]]


def test_more_games_beat_one_perfect_game():
    assert games(ticket(1300), ticket(1499), ticket(1501), ticket(1700)) == [[0, 1], [2, 3]]


def test_among_equals_the_longest_waiting_play():
    for waits in [(0, 50, 90), (50, 0, 90), (90, 50, 0)]:
        [left] = run(*[ticket(1500, waited=waited) for waited in waits]).waiting
        assert waits[left.ticket] == 0


def test_newcomers_without_a_good_game_are_paired_at_random():
    queue = [ticket(mean, games=9) for mean in (-1500, -500, 500, 1500)]
    assert {game.rule for game in run(*queue).games} == {"newcomers"}
    assert len({str(games(*queue, seed=seed)) for seed in range(20)}) == 3
    assert not games(*queue, pair_newcomers=False)


def test_an_odd_newcomer_only_meets_someone_who_has_failed_once():
    assert not games(ticket(1500, games=0), ticket(1500, waited=29))
    assert games(ticket(1500, games=0), ticket(1500, waited=30))
    assert not games(ticket(500, waited=30), ticket(1500, waited=30))


def test_top_players_are_never_paired_at_random():
    assert games(ticket(1500, games=0), ticket(1600, waited=60))
    assert not games(ticket(1500, games=0), ticket(1601, waited=60))
    assert games(ticket(1500, games=0), ticket(1601, waited=60), protect_top=False)
    assert not games(ticket(900, 1700, games=9), ticket(300, 300, games=9), team_size=2)


def test_the_longest_wait_takes_the_best_game_before_others_do():
    queue = ticket(2500, waited=120), ticket(1500), ticket(1490)
    assert games(*queue, longest_wait=121) == [[1, 2]]
    [game] = run(*queue, longest_wait=120).games
    assert (sorted(game.tickets), game.rule) == ([0, 1], "longest_wait")


def test_grades_hold_until_the_longest_wait_and_spare_the_ungraded():
    queue = ticket(1500, grade="B", waited=60), ticket(1500, grade="C")
    assert games(*queue)
    assert not games(*queue, within_grades=True)
    assert games(*queue, within_grades=True, longest_wait=60)
    assert games(*queue, ticket(1500), within_grades=True) == [[0, 2]]


def test_an_outlier_between_neighbours_does_not_block_their_game():
    assert games(ticket(1500), ticket(1510, sigma=900), ticket(1520)) == [[0, 2]]


@pytest.mark.parametrize(
    ("queue", "rules", "code", "words"),
    [
        ([ticket(1500)], {"team_size": 2}, "too_few_players", "3 more players"),
        ([ticket(1500, 1500)] * 3, {"team_size": 3}, "parties_do_not_fit", "teams of 3"),
        ([ticket(1500, 1500)], {}, "bad_party_size", "party of 2"),
        ([ticket(1250, 1750), ticket(1500, 1500)], {"team_size": 2}, "no_fair_game", "widens"),
        (
            [ticket(1250, 1750), ticket(1500, 1500)],
            {"team_size": 2, "widen": False},
            "party_too_mixed",
            "apart",
        ),
        ([ticket(900), ticket(1900)], {}, "no_fair_game", "every 30 seconds"),
        (
            [ticket(900, waited=150), ticket(1900)],
            {"longest_wait": 450},
            "no_fair_game",
            "join. In 5 minutes",
        ),
        (
            [ticket(9, grade="A"), ticket(9, grade="B")],
            {"within_grades": True},
            "too_few_in_grade",
            "grade A",
        ),
    ],
)
def test_a_waiting_ticket_is_told_why(queue, rules, code, words):
    first = run(*queue, **rules).waiting[0]
    assert first.code == code
    assert words in first.reason


def test_a_player_with_two_tickets_plays_once():
    tickets = [Ticket(1, (7,), 0), Ticket(2, (7,), 1), Ticket(3, (8,), 2)]
    result = match_queue(tickets, QueueRules(), create_system("elo"), games_played={}, now=5)
    assert [sorted(game.tickets) for game in result.games] == [[1, 3]]
    assert [(left.ticket, left.code) for left in result.waiting] == [(2, "already_waiting")]


@pytest.mark.parametrize("name", SYSTEMS)
def test_every_rating_scale_gives_the_same_games(name):
    system = create_system(name)
    start, spread = system.scale
    for player, sigmas in enumerate([-1, 1, -0.95, 1.05]):
        system.start(player, start + sigmas * spread, 0.2 * spread)
    tickets = [Ticket(player, (player,), 0) for player in range(4)]
    result = match_queue(tickets, QueueRules(), system, games_played=dict.fromkeys(range(4), 20), now=0)
    assert sorted(sorted(game.tickets) for game in result.games) == [[0, 2], [1, 3]]


@pytest.mark.parametrize(
    "values", [{"policy": "best"}, {"policy": []}, {"team_size": 0}, {"team_size": 32, "team_count": 9}]
)
def test_impossible_rules_are_refused(values):
    with pytest.raises(Refusal):
        parse_settings(QueueRules, values)


def packable(sizes, team_size, team_count):
    """By brute force: every way to put these parties in teams, or leave them out."""
    for places in product(range(team_count + 1), repeat=len(sizes)):
        loads = [sum(s for s, p in zip(sizes, places, strict=True) if p == t) for t in range(team_count)]
        if loads == [team_size] * team_count:
            yield [index for index, place in enumerate(places) if place < team_count]


@settings(max_examples=80)
@given(st.lists(st.integers(1, 4), min_size=3, max_size=6), st.integers(3, 5), st.integers(2, 3))
def test_fill_plays_the_longest_waiting_that_make_whole_teams(sizes, team_size, team_count):
    queue = [ticket(*[1500] * size, waited=100 - index) for index, size in enumerate(sizes)]
    result = run(*queue, policy="fill", team_size=team_size, team_count=team_count)
    first = sorted(result.games[0].tickets) if result.games else None
    assert first == min(packable(sizes, team_size, team_count), default=None)


any_ticket = st.builds(
    lambda means, **rest: ticket(*means, **rest),
    st.lists(st.integers(800, 2200), min_size=1, max_size=3),
    waited=st.integers(-5, 700),
    games=st.sampled_from([0, 5, 10, 80]),
    grade=st.sampled_from([None, "A", "B"]),
)
any_rules = st.fixed_dictionaries(
    {
        "team_size": st.integers(1, 8),
        "team_count": st.integers(2, 3),
        "policy": st.sampled_from(["fill", "skill", "skill"]),
        "longest_wait": st.sampled_from([0, 300]),
        **dict.fromkeys(["ease_newcomers", "widen", "pair_newcomers", "within_grades"], st.booleans()),
    }
)


@settings(max_examples=120)
@given(st.lists(any_ticket, min_size=8, max_size=30), any_rules)
def test_no_ticket_is_lost_nobody_plays_twice_and_every_rule_holds(queue, rules):
    result = run(*queue, **rules)
    json.dumps(asdict(result), allow_nan=False)
    placed = [number for game in result.games for number in game.tickets]
    assert sorted(placed + [left.ticket for left in result.waiting]) == list(range(len(queue)))
    owner = [number for number, spec in enumerate(queue) for _ in spec["means"]]
    for game in result.games:
        assert [len(set(team)) for team in game.teams] == [rules["team_size"]] * rules["team_count"]
        assert sorted(n for team in game.teams for n in {owner[p] for p in team}) == sorted(game.tickets)
        members = [queue[number] for number in game.tickets]
        if game.rule == "newcomers":
            assert any(spec["games"] < 10 for spec in members)
            assert all(max(spec["means"]) <= 1600 for spec in members)
            assert all(spec["games"] < 10 or spec["waited"] >= 30 for spec in members)
        if game.rule == "longest_wait":
            assert max(spec["waited"] for spec in members) >= rules["longest_wait"] > 0
        if game.rule == "quality":
            assert game.quality >= 0.2 - 1e-9
        if game.rule in ("quality", "newcomers") and rules["within_grades"]:
            assert len({spec["grade"] for spec in members} - {None}) <= 1
    for left in result.waiting:
        if rules["longest_wait"] and queue[left.ticket]["waited"] >= rules["longest_wait"]:
            assert left.code in ("too_few_players", "parties_do_not_fit", "bad_party_size")
