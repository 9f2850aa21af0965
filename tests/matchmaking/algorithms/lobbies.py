"""Requests to test with, and brute-force references that share no code with the splitter."""

import math
import random
from itertools import combinations, permutations

from hypothesis import strategies as st

from matchmaking.algorithms.teams import TeamRequest, even_sizes
from matchmaking.algorithms.wishes import Apart, Pin, Roles, Spread, Together


def names_for(players):
    return {player: f"P{player}" for player in players}


def normal_ratings(count, seed=0):
    rng = random.Random(seed)
    return [rng.gauss(25, 4) for _ in range(count)]


def lobby(ratings, sizes=None, team_terms=lambda size: (1 / size, 0.0), **options):
    ratings = ratings if isinstance(ratings, dict) else dict(enumerate(ratings))

    def win_chances(lineup):
        powers = [math.exp(strength(ratings, team, team_terms) / 4) for team in lineup]
        return [power / sum(powers) for power in powers]

    return TeamRequest(
        ratings=ratings,
        names=names_for(range(max(ratings) + 3)),
        sizes=sizes or even_sizes(len(ratings), 2),
        team_terms=team_terms,
        win_chances=win_chances,
        **options,
    )


def strength(ratings, team, team_terms):
    weight, offset = team_terms(len(team))
    return weight * math.fsum(ratings[player] for player in team) + offset


def gap(request, teams):
    strengths = [strength(request.ratings, team, request.team_terms) for team in teams]
    return max(strengths) - min(strengths)


def every_split(players, sizes):
    if not sizes:
        yield ()
        return
    for team in combinations(players, sizes[0]):
        for rest in every_split([player for player in players if player not in team], sizes[1:]):
            yield (team, *rest)


def holds(wish, teams):
    if isinstance(wish, Pin):
        return wish.player in teams[wish.team]
    if isinstance(wish, Roles):
        slots = [role for role, quota in wish.quotas.items() for _ in range(quota)]
        return all(
            any(
                all(role in wish.choices.get(player, ()) for player, role in zip(cast, slots, strict=True))
                for cast in permutations(team, len(slots))
            )
            for team in teams
        )
    counts = [len(set(team) & set(wish.players)) for team in teams]
    if isinstance(wish, Together):
        return sum(map(bool, counts)) <= 1
    return max(counts) <= 1 if isinstance(wish, Apart) else max(counts) - min(counts) <= 1


def lawful_splits(request, wishes=None):
    musts = [wish for wish in request.wishes if wish.must] if wishes is None else wishes
    splits = every_split(list(request.ratings), request.sizes)
    return [teams for teams in splits if all(holds(wish, teams) for wish in musts)]


def wishes_among(count, must=True, most=4):
    player = st.integers(0, count - 1)

    def group(kind, largest):
        members = st.lists(player, min_size=2, max_size=largest, unique=True).map(tuple)
        return st.builds(kind, members, must=st.just(must))

    choices = st.lists(st.sampled_from([(), ("a",), ("b",), ("b", "a")]), min_size=count, max_size=count)
    return st.lists(
        group(Together, 2)
        | group(Apart, 2)
        | group(Spread, 5)
        | st.builds(Pin, player, st.integers(0, 1), must=st.just(must))
        | choices.map(lambda picks: Roles({"a": 1, "b": 1}, dict(enumerate(picks)), must=must)),
        max_size=most,
    )


def ratings_of(count):
    """Often with ties, as in a new league."""
    return st.lists(st.sampled_from([20.0, 25.0]) | st.floats(0, 50), min_size=count, max_size=count)
