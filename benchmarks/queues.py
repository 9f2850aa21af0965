"""The queue matcher: the time of one pass, the games it misses, and what each rule buys."""

import random
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from matchmaking.algorithms.queues.matcher import QueueRules, Ticket, match_queue
from matchmaking.algorithms.queues.quality import assess
from matchmaking.algorithms.queues.seekers import to_seeker
from matchmaking.analysis.world import World
from ratings.systems.base import RatingSystem
from ratings.systems.registry import create_system
from ratings.systems.transfer import NEWCOMER_GAMES

TICKETS = 5_000
MIXED = (1, 1, 1, 1, 2, 2, 3)
REGULARS, WARM_UP_GAMES_EACH = 300, 30
# One arrival in five is one of the few who are working through their first ten games.
NEWCOMER_SHARE, NEWCOMERS_AT_ONCE = 0.2, 15
ROUNDS, SEEDS = 1_000, 3
GIVE_UP_SECONDS = 1_200


def random_queue(
    count: int, sizes: tuple[int, ...], rng: random.Random, spread: float = 0.6
) -> tuple[list[Ticket], RatingSystem[Any], dict[int, int]]:
    system, tickets = create_system("trueskill"), []
    start, sigma = system.scale
    played: dict[int, int] = {}
    for number in range(count):
        players = tuple(range(len(played), len(played) + rng.choice(sizes)))
        for player in players:
            played[player] = rng.randrange(60)
            system.start(player, rng.gauss(start, spread * sigma), sigma / (1 + played[player]) ** 0.5)
        tickets.append(Ticket(number, players, -rng.uniform(0, 300)))
    return tickets, system, played


def speed() -> Iterator[str]:
    yield f"| One pass over {TICKETS:,} tickets | Seconds | Games | Left waiting |\n|---|---|---|---|"
    five = QueueRules(team_size=5)
    for label, rules, sizes, spread in [
        ("1v1", QueueRules(), (1,), 0.6),
        ("5v5, no parties", five, (1,), 0.6),
        ("5v5, parties of up to 3", five, MIXED, 0.6),
        ("The same, within grades", replace(five, within_grades=True), MIXED, 0.6),
        ("The same, all past the longest wait", replace(five, longest_wait=1), MIXED, 0.6),
        ("The same, fill policy", replace(five, policy="fill"), MIXED, 0.6),
        ("Four teams of 4, parties", QueueRules(team_size=4, team_count=4), MIXED, 0.6),
        ("12v12, parties", QueueRules(team_size=12), MIXED, 0.6),
        ("5v5, only pairs: nothing fits", five, (2,), 0.6),
        ("5v5, parties, ratings too far apart", five, MIXED, 10_000),
    ]:
        tickets, system, played = random_queue(TICKETS, sizes, random.Random(0), spread)
        grades = {player: "ABCDEFG"[player % 7] for player in played}
        began = time.process_time()
        result = match_queue(tickets, rules, system, games_played=played, grades=grades, now=0)
        yield f"| {label} | {time.process_time() - began:.2f} | {len(result.games)} | {len(result.waiting)} |"


def misses() -> Iterator[str]:
    yield "| Short queues | With a good game, by brute force | Matcher found one |\n|---|---|---|"
    rng = random.Random(0)
    for size, count, sizes in [(1, 4, (1,)), (2, 7, (1, 1, 2)), (3, 10, MIXED), (5, 12, MIXED)]:
        rules, possible, found = QueueRules(team_size=size, pair_newcomers=False), 0, 0
        for _ in range(300):
            tickets, system, played = random_queue(count, sizes, rng, spread=0.4)
            seekers = [to_seeker(ticket, rules, system, played, {}, 0) for ticket in tickets]
            groups = (group for n in range(2, rules.seats + 1) for group in combinations(seekers, n))
            possible += any(sum(s.size for s in g) == rules.seats and assess(g, rules, 0) for g in groups)
            found += bool(match_queue(tickets, rules, system, games_played=played, now=0).games)
        yield f"| {size}v{size}, {count} tickets | {possible} | {found} |"


def warmed_up(size: int, seed: int) -> tuple[World, RatingSystem[Any]]:
    world, system = World(REGULARS + 3 * ROUNDS, seed=seed), create_system("trueskill")
    rng = random.Random(seed)
    for _ in range(REGULARS * WARM_UP_GAMES_EACH // (2 * size)):
        players = rng.sample(range(REGULARS), 2 * size)
        system.update(world.play([players[:size], players[size:]]))
    return world, system


def evening(rules: QueueRules, seed: int) -> Iterator[tuple[bool, float, float | None]]:
    """For each ticket: whether a newcomer's, the seconds waited, and the true win chance if it got a game."""
    world, system = warmed_up(rules.team_size, seed)
    rng = np.random.default_rng(seed)
    waiting: dict[int, Ticket] = {}
    newcomers = list(range(REGULARS, len(world.games_played)))
    for now in range(0, ROUNDS * rules.round_seconds, rules.round_seconds):
        # Enough arrive for a game a minute.
        for _ in range(rng.poisson(rules.seats / 2)):
            new = rng.random() < NEWCOMER_SHARE
            player = newcomers[rng.integers(NEWCOMERS_AT_ONCE)] if new else int(rng.integers(REGULARS))
            waiting.setdefault(player, Ticket(player, (player,), now - rng.uniform(0, rules.round_seconds)))
        played = {player: world.games_played[player] for player in waiting}
        for game in match_queue(
            waiting.values(), rules, system, games_played=played, now=now, seed=now
        ).games:
            for team, chance in zip(game.teams, world.win_chances(game.teams), strict=True):
                for player in team:
                    yield player >= REGULARS, now - waiting.pop(player).joined_at, chance
            system.update(world.play(game.teams))
        for player in [p for p, ticket in waiting.items() if now - ticket.joined_at > GIVE_UP_SECONDS]:
            yield player >= REGULARS, now - waiting.pop(player).joined_at, None
        newcomers = [player for player in newcomers if world.games_played[player] < NEWCOMER_GAMES]


def trade_offs(size: int) -> Iterator[str]:
    yield (
        f"| {size}v{size} | Newcomers: wait | Favourite | Own chance | Gave up "
        "| Others: wait | Favourite | Gave up |\n|---|---|---|---|---|---|---|---|"
    )
    rules = QueueRules(team_size=size)
    for label, variant in {
        "All rules": rules,
        "No easing": replace(rules, ease_newcomers=False),
        "No widening": replace(rules, widen=False),
        "No random pairing": replace(rules, pair_newcomers=False),
        "Top players not kept out": replace(rules, protect_top=False),
        "Longest wait 3 minutes": replace(rules, longest_wait=180),
        "Fill": replace(rules, policy="fill", ease_newcomers=False),
    }.items():
        seen = defaultdict(list)
        for seed in range(SEEDS):
            for new, waited, chance in evening(variant, seed):
                seen[new].append((waited, chance))
        cells = [label]
        for new in (True, False):
            waits, chances = np.array(seen[new], float).T
            cells += [f"{waits.mean():.0f} s", f"{np.nanmean(np.maximum(chances, 1 - chances)):.1%}"]
            cells += [f"{np.nanmean(chances):.1%}"] * new + [f"{np.isnan(chances).mean():.1%}"]
        yield f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    for table in (speed(), misses(), trade_offs(1), trade_offs(3)):
        print(*table, "", sep="\n", flush=True)
