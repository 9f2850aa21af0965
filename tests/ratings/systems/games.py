"""Short ways to write games in tests."""

import random

from ratings.systems.base import Match, Side


def game(*teams, ranks=None):
    """The teams finish in the order given, unless `ranks` says otherwise."""
    ranks = ranks or range(1, len(teams) + 1)
    return Match(tuple(Side(tuple(team), rank) for team, rank in zip(teams, ranks, strict=True)))


def random_history(seed, games, players):
    """Every kind of game: uneven, drawn, many-sided, with and without scores, dates and stats."""
    rng = random.Random(seed)
    history = []
    for number in range(games):
        sizes = [rng.randint(1, 3) for _ in range(rng.choice([2, 2, 2, 2, 3, 4]))]
        waiting = rng.sample(range(players), sum(sizes))
        scores = [rng.randint(0, 4) for _ in sizes]
        scored, with_stats = rng.random() < 0.7, rng.random() < 0.7
        sides = [
            Side(
                tuple(waiting.pop() for _ in range(size)),
                1 + sum(other > score for other in scores),
                float(score) if scored else None,
                tuple(_stats(rng) for _ in range(size)) if with_stats else (),
            )
            for size, score in zip(sizes, scores, strict=True)
        ]
        history.append(Match(tuple(sides), 20_000.0 + number if rng.random() < 0.8 else None))
    return history


def _stats(rng):
    most = {"kills": 25, "assists": 8, "deaths": 22, "damage": 3000, "headshots": 9, "first_kills": 4}
    line = {name: float(rng.randint(0, top)) for name, top in most.items() if rng.random() < 0.8}
    return {**line, "rounds": 20.0}
