"""Requests to test with, and counts that owe nothing to the code under test."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from random import Random

from hypothesis import strategies as st

from matchmaking.algorithms.bench import TurnCount
from matchmaking.algorithms.rotation.request import RotationRequest
from matchmaking.algorithms.wishes import Apart, Pin, Roles, Spread, Together


def club(count, courts, seed=0, **options):
    lot = Random(seed)
    ratings = {player: lot.gauss(1500, 200) for player in range(count)}
    names = {player: f"P{player}" for player in ratings}
    return RotationRequest(ratings=ratings, names=names, courts=courts, seed=seed, **options)


def mixed(women, count, **options):
    choices = {player: ["Woman" if player in women else "Man"] for player in range(count)}
    return Roles({"Woman": 1, "Man": 1}, choices, **options)


def pairs(count):
    return [Together((2 * pair, 2 * pair + 1)) for pair in range(count)]


def wishes_for(count):
    group = st.lists(st.integers(0, count), min_size=2, max_size=4).map(tuple)
    women = st.sets(st.integers(0, count - 1))
    kinds = [st.builds(kind, group, must=st.booleans()) for kind in (Together, Apart, Spread)]
    roles = st.builds(mixed, women, st.just(count), must=st.booleans())
    return st.lists(st.one_of(*kinds, roles, st.just(Pin(0, 1))), max_size=3)


def games_of(rounds):
    return [game for each in rounds for game in each.games]


def partners(games):
    return Counter(frozenset(pair) for game in games for team in game for pair in combinations(team, 2))


def opponents(games):
    return Counter(frozenset(pair) for left, right in games for pair in product(left, right))


def gap(game, ratings):
    left, right = (sum(ratings[player] for player in team) / len(team) for team in game)
    return abs(left - right)


def favourite(games, ratings):
    return sum(1 / (1 + 10 ** (-gap(game, ratings) / 400)) for game in games) / len(games)


def after(request, played):
    rests, counts = dict(request.turns.sat_out), Counter(request.turns.played)
    most = max([0, *rests.values()])
    for player in played.bench:
        rests[player] = max(most, rests.get(player, 0) + 1)
    counts.update(player for left, right in played.games for player in left + right)
    return replace(request, past=[*request.past, *played.games], turns=TurnCount(rests, counts), resting=())


def check_round(request, played):
    """Everyone is in one place, every court that can be is full, and the bench goes by turns."""
    playing = [player for left, right in played.games for player in left + right]
    assert sorted([*playing, *played.bench]) == sorted(request.ratings)
    assert {len(team) for game in played.games for team in game} == {request.team_size}
    assert set(request.resting) <= set(played.bench)
    ready = len(request.ratings) - len(request.resting)
    assert len(played.games) == min(request.courts, ready // (2 * request.team_size))
    rests = Counter(request.turns.sat_out)
    for player in set(played.bench) - set(request.resting):
        assert rests[player] <= min(rests[other] for other in playing)


def every_round(players):
    """Every way to put these players on courts of doubles, the courts in no order."""
    if not players:
        yield ()
        return
    first, *others = players
    for three in combinations(others, 3):
        for mate in three:
            game = (first, mate), tuple(player for player in three if player != mate)
            for rest in every_round([player for player in others if player not in three]):
                yield game, *rest
