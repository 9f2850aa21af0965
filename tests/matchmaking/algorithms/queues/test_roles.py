"""Role queues in the matcher, against brute force."""

import random
from functools import cache
from itertools import combinations, permutations

import pytest

from matchmaking.algorithms.queues.matcher import QueueRules, Ticket, match_queue
from matchmaking.algorithms.queues.roles import shortage, willing_seats
from ratings.systems.registry import create_system

LANES = dict.fromkeys(["Top", "Jungle", "Mid", "Bot", "Support"], 1)
SHAPES = [
    ({"Tank": 1, "Heal": 1, "Hit": 1}, 3, 2),
    ({"Tank": 1, "Hit": 2}, 3, 2),
    ({"Keeper": 1}, 3, 2),
    ({"A": 1, "B": 1}, 2, 3),
]


def matched(parties, quotas, size, teams=2, policy="fill", ratings=()):
    """Each party is a list of its players' roles. Players are numbered in that order."""
    rules = QueueRules(team_size=size, team_count=teams, policy=policy, ease_newcomers=False, longest_wait=1)
    system, numbers = create_system("elo", {}), iter(range(10_000))
    for player, rating in enumerate(ratings):
        system.start(player, rating)
    tickets = [
        Ticket(
            at,
            tuple(next(numbers) for _ in party),
            at,
            tuple(willing_seats(quotas, size, each) for each in party),
        )
        for at, party in enumerate(parties)
    ]
    return match_queue(tickets, rules, system, games_played={}, now=1e6, quotas=quotas)


def fills(team, quotas):
    needed = [role for role, quota in quotas.items() for _ in range(quota)]
    return _fills(tuple(sorted(map(tuple, team))), tuple(needed))


@cache
def _fills(team, needed):
    return any(all(map(tuple.__contains__, order, needed)) for order in permutations(team, len(needed)))


def earliest_game(parties, quotas, size, teams):
    """Of all the games there are, the one whose tickets come first."""
    whole = [
        set(group)
        for count in range(1, size + 1)
        for group in combinations(range(len(parties)), count)
        if len(team := [roles for at in group for roles in parties[at]]) == size and fills(team, quotas)
    ]
    games = (set().union(*each) for each in combinations(whole, teams))
    return min(
        (sorted(game) for game in games if sum(len(parties[at]) for at in game) == size * teams), default=None
    )


@pytest.mark.parametrize(("quotas", "size", "teams"), SHAPES)
def test_fill_takes_the_earliest_tickets_that_make_a_game_and_skill_no_game_that_breaks_the_roles(
    quotas, size, teams
):
    rng, found = random.Random(size * teams + len(quotas)), 0
    for _ in range(60):
        parties = [
            [
                rng.sample(list(quotas), min(rng.choice([0, 1, 1, 1, 1, 1, 2]), len(quotas)))
                for _ in range(rng.choice([1, 1, 2]))
            ]
            for _ in range(rng.randint(5, 8))
        ]
        players = [roles for party in parties for roles in party]
        ratings = [rng.gauss(1500, 100) for _ in players]
        fill, skill = (matched(parties, quotas, size, teams, each, ratings) for each in ("fill", "skill"))
        expected = earliest_game(parties, quotas, size, teams)
        assert (sorted(fill.games[0].tickets) if fill.games else None) == expected, parties
        assert bool(skill.games) == bool(expected), parties
        for game in (*fill.games, *skill.games):
            assert all(
                len(team) == size and fills([players[pk] for pk in team], quotas) for team in game.teams
            )
        found += bool(expected)
    assert 10 < found < 60


def test_the_teams_are_the_most_level_that_keep_the_roles():
    rng = random.Random(1)
    for _ in range(10):
        players = [[lane, rng.choice(list(LANES))] for lane in [*LANES, *LANES]]
        ratings = [rng.gauss(1500, 200) for _ in players]

        def gap(team, ratings=ratings):
            return abs(2 * sum(ratings[pk] for pk in team) - sum(ratings))

        allowed = [
            team
            for team in combinations(range(10), 5)
            if all(fills([players[pk] for pk in side], LANES) for side in (team, set(range(10)) - set(team)))
        ]
        [game] = matched([[each] for each in players], LANES, 5, ratings=ratings).games
        assert gap(game.teams[0]) == pytest.approx(min(map(gap, allowed)))


@pytest.mark.parametrize(
    ("players", "reason"),
    [
        (
            [["Mid"]] * 10,
            "Waiting for 8 more players. Still needed: 2 × Top, 2 × Jungle, 2 × Bot and 2 × Support.",
        ),
        ([[lane] for lane in [*LANES, *LANES][1:]], "Waiting for 1 more player. Still needed: 1 × Top."),
        (
            [["Top", "Jungle"], *([lane] for lane in [*LANES, *LANES][2:])],
            "Waiting for 1 more player. Still needed: 1 who can play Top or Jungle.",
        ),
        ([list(LANES)], "Waiting for 9 more players. Any role will do for now."),
    ],
)
def test_it_says_which_roles_are_missing(players, reason):
    matching = matched([[each] for each in players], LANES, 5)
    assert {(each.code, each.reason) for each in matching.waiting} == {("roles_missing", reason)}


def test_seats_without_a_role_take_anyone():
    short = shortage([willing_seats({"Keeper": 1}, 5, [])] * 9, {"Keeper": 1}, QueueRules(team_size=5))
    assert (short.players, short.roles, short.missing) == (2, {"Keeper": 2}, 2)


def test_a_ticket_that_can_never_play_is_told_so_and_stops_nobody():
    matching = matched([[[]], [["Mid"], ["Mid"]], *([[lane]] for lane in [*LANES, *LANES])], LANES, 5)
    assert [each.code for each in matching.waiting] == ["no_role", "party_roles_clash"]
    assert len(matching.games) == 1
