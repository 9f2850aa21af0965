"""Is the joint rating fitted to its benchmark? Each idea on held-out histories, and other kinds of league."""

import argparse
import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks.forecasts import HISTORIES, peers, print_table, read_history
from matchmaking.analysis.world import World
from ratings.systems.base import Match
from ratings.systems.evaluation.replay import scored_forecasts
from ratings.systems.evaluation.scores import game_losses
from ratings.systems.joint.bank import FADE
from ratings.systems.registry import create_system

# Each idea, and the constants that switch it off.
IDEAS: dict[str, dict[str, Any]] = {
    "Links between players": {"roster.MOST_ACTIVE": 0, "roster.ACTIVE_AFTER_CLEARING": 0},
    "Weighing the filters": {"bank.TEMPER": 0},
    "Margins": {"results.MARGIN_SHARE": 0},
    "Margins among like games": {"margins.LIKENESS": np.inf},
    "Experience": {"traits.TRAIT_DEVIATIONS": (0, 0, 0.8)},
    "Stats": {"traits.TRAIT_DEVIATIONS": (1, 0.6, 0), "traits.TRAIT_MEANS": (0, 0, 0)},
    "Drift": {"beliefs.FADE": 0 * FADE},
    "Uneven teams": {"traits.SIZE_MEAN": 0, "traits.SIZE_DEVIATION": 0},
    "Less luck in big teams": {"strengths.TEAM_POWER": 0},
}
SHORT_GAMES, SHORT_STARTS = 160, (0, 200, 400)
SEEDS = 10


def joint_loss(matches: Sequence[Match], constants: Mapping[str, Any]) -> float:
    with ExitStack() as stack:
        for name, value in constants.items():
            stack.enter_context(patch(f"ratings.systems.joint.{name}", value))
        return fmean(game_losses(scored_forecasts({"": create_system("joint")}, matches)[""]))


def idea_rows(histories: Sequence[Sequence[Match]]) -> Iterator[list[object]]:
    """An idea is kept for a history if it helps on the other five, and only then counts on that one."""
    whole = np.array([joint_loss(matches, {}) for matches in histories])
    for idea, constants in IDEAS.items():
        gains = np.array([joint_loss(matches, constants) for matches in histories]) - whole
        kept = gains.sum() - gains > 1e-9
        yield [idea, *gains.round(4) + 0.0, f"{kept.sum()} of {len(kept)}", float(np.mean(gains * kept))]


def simulated(seed: int, games: int, size: int, spread: float, **rules: Any) -> list[Match]:
    world, rng = World(24, seed=seed, spread=spread), random.Random(seed)
    matches = []
    for game in range(games):
        here = rng.sample(world.turnout(game / games, at_least=2 * size), 2 * size)
        matches.append(world.play([here[:size], here[size:]], **rules))
    return matches


def other_league_rows(histories: Sequence[Sequence[Match]]) -> Iterator[list[object]]:
    kinds = {
        f"Real, {SHORT_GAMES} games": [
            matches[start : start + SHORT_GAMES] for matches in histories for start in SHORT_STARTS
        ],
        "Real, 500 games, no dates": [
            [replace(match, day=None) for match in matches[:500]] for matches in histories
        ],
        "Simulated 1v1, 40% draws": [simulated(seed, 400, 1, 200, draw_rate=0.58) for seed in range(SEEDS)],
        "Simulated 5v5, stats": [
            simulated(seed, 200, 5, 200, points=13, stats=True) for seed in range(SEEDS)
        ],
        "Simulated 4v4, near-equal players": [simulated(seed, 200, 4, 20) for seed in range(SEEDS)],
    }
    for kind, leagues in kinds.items():
        losses = []
        for matches in leagues:
            ours = {name: create_system(name) for name in ("joint", "elo", "glicko2")}
            ours["joint, stats off"] = create_system("joint", {"stats": False})
            forecasts = scored_forecasts(ours | peers(matches), matches)
            losses.append([fmean(game_losses(found)) for found in forecasts.values()])
        draws = fmean(match.sides[0].rank == match.sides[1].rank for matches in leagues for match in matches)
        yield [kind, len(leagues), f"{draws:.0%}", *np.mean(losses, axis=0)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="Folder with histories/NAME.csv.")
    folder = parser.parse_args().data
    histories = [read_history(folder, name) for name in HISTORIES]
    print_table(["Log loss saved by", *HISTORIES, "Kept", "Held-out mean"], idea_rows(histories))
    header = [
        "Kind of league",
        "Leagues",
        "Draws",
        "joint",
        "elo",
        "glicko2",
        "joint, stats off",
        "trueskill package",
        "openskill package",
    ]
    print_table(header, other_league_rows(histories))


if __name__ == "__main__":
    main()
