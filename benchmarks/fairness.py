"""The fairness analysis: its speed, its false alarms, and what the simulator says of each matcher."""

import random
import time
from collections.abc import Iterator
from dataclasses import astuple, replace

import numpy as np

from matchmaking.analysis.fairness.players import player_figures
from matchmaking.analysis.fairness.report import analyse_fairness
from matchmaking.analysis.records import GameRecord
from matchmaking.analysis.simulator.matchers import MATCHERS
from matchmaking.analysis.simulator.report import simulate
from matchmaking.analysis.simulator.season import Scenario, play_season
from ratings.systems.registry import create_system

LEAGUES = 20
SEASONS = 5


def speed() -> Iterator[str]:
    yield "| 5v5 games among 1,000 players | Seconds |\n|---|---|"
    rng, records = random.Random(0), []
    for number in range(100_000):
        players, chance = rng.sample(range(1_000), 10), rng.uniform(0.3, 0.7)
        teams, ranks = [players[:5], players[5:]], rng.sample([1, 2], 2)
        records.append(
            GameRecord(id=number, teams=teams, ranks=ranks, chances=[chance, 1 - chance], ratings=teams)
        )
    for count in (10_000, 100_000):
        began = time.process_time()
        analyse_fairness(records[:count])
        yield f"| {count:,} | {time.process_time() - began:.1f} |"


def false_alarms() -> Iterator[str]:
    yield f"| {LEAGUES} balanced leagues | Leagues with a flag | Players flagged |\n|---|---|---|"
    for players, size in [(30, 5), (12, 5), (16, 3), (10, 2)]:
        flagged = []
        for seed in range(LEAGUES):
            scenario = Scenario(players=players, team_size=size, seed=seed)
            season = play_season(scenario, scenario.create_world(), create_system("trueskill"))
            records = [replace(record, best_chances=record.chances) for record, _ in season]
            flagged.append(sum(bool(player.flags) for player in player_figures(records)))
        counts = f"{np.count_nonzero(flagged)} | {sum(flagged)} of {LEAGUES * players}"
        yield f"| {size}v{size}, {players} players | {counts} |"


def matchers() -> Iterator[str]:
    yield "| System | Matcher | True favourite | Truly even | Shown favourite | Shown even | Odds error |"
    yield "|---|---|---|---|---|---|---|"
    others = [("trueskill", "balanced"), ("elo", "balanced")]
    for system, matcher in [*(("joint", matcher) for matcher in MATCHERS), *others]:
        seasons = [
            simulate(Scenario(matcher=matcher, seed=seed), create_system(system)) for seed in range(SEASONS)
        ]
        means = np.mean([astuple(season.second_half) for season in seasons], axis=0)
        yield f"| {system} | {matcher} | {' | '.join(f'{mean:.1%}' for mean in means)} |"


if __name__ == "__main__":
    for table in (speed(), false_alarms(), matchers()):
        print(*table, "", sep="\n", flush=True)
