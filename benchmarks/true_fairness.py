"""How fair simulated games really are, with opinions and without, and whether the verdict knows it."""

import argparse
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import combinations, pairwise, product
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from benchmarks.forecasts import print_table
from matchmaking.analysis.fairness.hindsight import look_back
from matchmaking.analysis.records import GameRecord, favourite_chance
from matchmaking.analysis.simulator.season import Scenario, play_season
from matchmaking.analysis.world import World
from ratings.consensus.scores import agreed, scores_of
from ratings.systems.joint.system import Joint, JointSettings

GAMES = 100
LEAGUES = list(product((16, 30), (100, 200, 350)))
# Putting impressions in order, and leaving oneself out, brings this down to a consensus of about 0.85.
SIX = {"opinions": 6, "opinion_quality": 0.86}
BASELINE = "Closest on paper"
WAYS: dict[str, dict[str, Any]] = {
    "Random teams": {"matcher": "random"},
    BASELINE: {"matcher": "balanced"},
    "Surest": {},
    "Surest, votes": {"votes": True},
    "Surest, six opinions": SIX,
    "Surest, six opinions, votes": SIX | {"votes": True},
    "Surest, six opinions of pure noise": SIX | {"opinion_quality": 0},
    "Surest, six reversed opinions": SIX | {"opinion_quality": -0.86},
}
# Nobody joins late or improves, so the opinions stay as good as they were. It has a baseline of its own.
STILL = {"late_share": 0, "improvement": 0}
STILL_WAYS = {f"{name}, in a still league": WAYS[name] | STILL for name in (BASELINE, "Surest, six opinions")}
# For the verdict alone.
OTHERS: dict[str, dict[str, Any]] = {
    "Surest, no scores": {"scores": False},
    "Surest, 2v2": {"team_size": 2},
    "Like against like, 1v1": {"team_size": 1, "matcher": "skill"},
}


class Season(NamedTuple):
    """Chances are in points over 50%."""

    edge: float
    late_edge: float
    teammates_kept: float
    agreement: float
    in_lobbys_range: float
    paper_error: float
    error: float
    is_held: float
    width: float
    by_lot: float


class Watched(Joint):
    """It keeps the range that a lobby would have shown before each game."""

    def __init__(self) -> None:
        super().__init__(JointSettings())
        self.ranges: list[Any] = []

    def update(self, match: Any) -> Any:
        self.ranges.append(self.chance_range(match.lineup))
        return super().update(match)


def measure(scenario: Scenario) -> Season:
    world, system = scenario.create_world(), Watched()
    group, first_skills = scenario.create_group(world), [world.skill(p) for p in range(world.founders)]
    season = play_season(scenario, world, system, group)
    games = [next(season)]
    first_scores = [group.consensus.get(player, 0.0) for player in range(world.founders)]
    records, truths = zip(*games, *season, strict=True)
    true = np.array([favourite_chance(truth) for truth in truths])
    hindsight = look_back(records, group.consensus if scenario.opinions else {})
    found = hindsight.favourite
    return Season(
        edge=100 * true.mean() - 50,
        late_edge=100 * true[GAMES // 2 :].mean() - 50,
        teammates_kept=teammates_kept(records),
        agreement=np.corrcoef(first_scores, first_skills)[0, 1] if any(first_scores) else np.nan,
        in_lobbys_range=fmean(
            low <= truth[0] <= high for (low, high), truth in zip(system.ranges, truths, strict=True)
        ),
        paper_error=100 * abs(fmean(favourite_chance(record.chances) for record in records) - true.mean()),
        error=100 * abs(found.estimate - true.mean()),
        is_held=found.low <= true.mean() <= found.high,
        width=100 * (found.high - found.low),
        by_lot=100 * hindsight.random_favourite.estimate - 50,
    )


def teammates_kept(records: Sequence[GameRecord]) -> float:
    """Of one game's teammates who are both in the next, the share who are teammates again."""
    again = []
    for last, following in pairwise(records):
        side = {player: number for number, team in enumerate(following.teams) for player in team}
        pairs = (pair for team in last.teams for pair in combinations(side.keys() & team, 2))
        again += [side[one] == side[other] for one, other in pairs]
    return fmean(again or [0])


def play(pool: ProcessPoolExecutor, way: Mapping[str, Any], seeds: int) -> Season:
    """Each figure has a row for each league, and a column for each seed."""
    scenarios = [
        replace(Scenario(**way), games=GAMES, players=players, spread=spread, seed=seed)
        for players, spread in LEAGUES
        for seed in range(seeds)
    ]
    return Season(*np.array(list(pool.map(measure, scenarios))).T.reshape(-1, len(LEAGUES), seeds))


def edge_rows(played: Mapping[str, Any], figure: str) -> Iterator[list[str]]:
    for name in WAYS | STILL_WAYS:
        baseline = getattr(played[BASELINE if name in WAYS else next(iter(STILL_WAYS))], figure)
        edges = getattr(played[name], figure)
        saved = (baseline - edges).mean(axis=0) / baseline.mean()
        yield [
            name,
            *(f"{edge:.1f}" for edge in edges.mean(axis=1)),
            f"{saved.mean():.0%} ± {1.96 * saved.std() / np.sqrt(len(saved)):.0%}",
            f"{played[name].teammates_kept.mean():.0%}",
        ]


def verdict_rows(played: Mapping[str, Any]) -> Iterator[list[str]]:
    for name, each in played.items():
        yield [
            name,
            f"{each.paper_error.mean():.1f}",
            f"{each.error.mean():.1f}",
            f"{each.error.mean(axis=1).max():.1f}",
            f"{each.is_held.mean():.0%}",
            f"{each.is_held.mean(axis=1).min():.0%}",
            f"{each.width.mean():.1f}",
            f"{each.in_lobbys_range.mean():.0%}",
        ]


def liar_rows(leagues: int = 200) -> Iterator[list[str]]:
    """What the best of 16 players loses, in deviations of skill, if some of six people put them lower."""
    rng, found = np.random.default_rng(0), np.empty((leagues, 3, 16, 2))
    for league in found:
        skills = np.sort(rng.normal(size=16))[::-1]
        orders = [np.argsort(-skills - rng.normal(0, 0.7, 16)).tolist() for _ in range(6)]
        for liars, place in product(range(3), range(16)):
            others = ([player for player in order if player] for order in orders[:liars])
            told = [[*order[:place], 0, *order[place:]] for order in others] + orders[liars:]
            opinions = [scores_of([[player] for player in order]) for order in told]
            league[liars, place] = agreed(opinions)[0], fmean(scores[0] for scores in opinions)
    honest, *lies = found.mean(axis=0)
    for liars, scores in enumerate(lies, 1):
        yield [str(liars), *(f"{lost:.2f}" for lost in (honest - scores).max(axis=0))]


def cost_rows(games: int = 1000) -> Iterator[list[str]]:
    for players in (30, 128):
        world, rng, row = World(players), np.random.default_rng(0), [str(players)]
        matches = [
            world.play(rng.permutation(players)[:10].reshape(2, 5).tolist(), points=13) for _ in range(games)
        ]
        for consensus in ({}, dict(enumerate(rng.normal(size=players)))):
            system, began = Joint(JointSettings()), time.process_time()
            if consensus:
                system.hear(consensus)
            for match in matches:
                system.win_chances(match.lineup)
                system.update(match)
            row.append(f"{1000 * (time.process_time() - began) / games:.2f}")
        yield row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=30)
    seeds = parser.parse_args().seeds
    with ProcessPoolExecutor() as pool:
        played: dict[str, Any] = {
            name: play(pool, way, seeds) for name, way in (WAYS | STILL_WAYS | OTHERS).items()
        }
    columns = [*(f"{players}, {spread}" for players, spread in LEAGUES), "Smaller by", "Teammates again"]
    print_table(["Edge: players, spread", *columns], edge_rows(played, "edge"))
    print_table([f"Edge after {GAMES // 2} games", *columns], edge_rows(played, "late_edge"))
    print(
        f"The consensus of six correlates {played['Surest, six opinions'].agreement.mean():.2f} with skill."
    )
    by_lot = ", ".join(f"{edge:.1f}" for edge in played["Surest"].by_lot.mean(axis=1))
    print(f"Under “Surest”, the verdict gives random teams an edge of {by_lot}.\n")
    header = [
        "Paper's error",
        "Verdict's",
        "Worst league",
        "Held",
        "Worst league",
        "Width",
        "Lobby's range held",
    ]
    print_table(["League", *header], verdict_rows(played))
    print_table(["Liars among six", "Score lost by the best lie", "By a plain mean"], liar_rows())
    print_table(["Players", "ms a game", "With opinions"], cost_rows())


if __name__ == "__main__":
    main()
