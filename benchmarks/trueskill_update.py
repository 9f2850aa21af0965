"""One 5v5 TrueSkill update: our closed form beside the `trueskill` package, on the same games."""

import random
import time
from collections.abc import Callable, Sequence

import trueskill

from ratings.systems.base import Match, Side
from ratings.systems.registry import create_system

PLAYERS = 100
GAMES = 1_000
# The fastest of several runs is the one least disturbed by the rest of the machine.
RUNS = 5

Beliefs = list[tuple[float, float]]


def random_games(rng: random.Random) -> list[Match]:
    games = []
    for _ in range(GAMES):
        players = tuple(rng.sample(range(PLAYERS), 10))
        games.append(Match((Side(players[:5], 1), Side(players[5:], 1 if rng.random() < 0.1 else 2))))
    return games


def ours(games: Sequence[Match]) -> Beliefs:
    system = create_system("trueskill")
    for game in games:
        system.update(game)
    return [(skill.mean, skill.uncertainty) for skill in map(system.skill, range(PLAYERS))]


def package(games: Sequence[Match]) -> Beliefs:
    environment = trueskill.TrueSkill()
    ratings = {player: environment.create_rating() for player in range(PLAYERS)}
    for game in games:
        teams = [{player: ratings[player] for player in side.players} for side in game.sides]
        for team in environment.rate(teams, [side.rank for side in game.sides]):
            ratings.update(team)
    return [(rating.mu, rating.sigma) for rating in ratings.values()]


def timed(replay: Callable[[Sequence[Match]], Beliefs], games: Sequence[Match]) -> tuple[float, Beliefs]:
    times = []
    for _ in range(RUNS):
        began = time.process_time()
        beliefs = replay(games)
        times.append(time.process_time() - began)
    return min(times) / len(games), beliefs


def main() -> None:
    games = random_games(random.Random(0))
    (our_time, our_beliefs), (their_time, their_beliefs) = timed(ours, games), timed(package, games)
    pairs = zip(our_beliefs, their_beliefs, strict=True)
    apart = max(abs(a - b) for mine, theirs in pairs for a, b in zip(mine, theirs, strict=True))
    print(f"| 5v5 update | Time | Speed | Largest difference in mu or sigma after {GAMES:,} games |")
    print("|---|---|---|---|")
    print(f"| trueskill {trueskill.__version__} | {their_time * 1e6:.0f} µs | 1× | |")
    print(f"| Evenside | {our_time * 1e6:.1f} µs | {their_time / our_time:.0f}× | {apart:.0e} |")


if __name__ == "__main__":
    main()
