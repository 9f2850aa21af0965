"""SBIPR's speed and error at 50,000 players; with --data, its replay time and the grade classifier."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from league.sheets.reader import read_games
from ratings.sbipr.classifier import grade_accuracy
from ratings.sbipr.features import term_rates
from ratings.sbipr.files import rate_file
from ratings.sbipr.lines import Array, to_lines
from ratings.sbipr.recipe import Recipe, parse_recipe
from ratings.sbipr.scores import score_league
from ratings.systems.matches import to_matches
from ratings.systems.registry import create_system

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[float, T]:
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


def simulated_totals(recipe: Recipe, players: int, rng: np.random.Generator) -> Array:
    """Most players have few games, so the features are lumpy and long-tailed, as real ones are."""
    games = np.minimum(rng.geometric(0.03, players), 100)
    skill = rng.lognormal(0, 0.25, players)
    rounds = 25 * games
    totals: dict[str, Any] = {
        "games": games,
        "wins": rng.binomial(games, skill / (1 + skill)),
        "opponents": 5,
    }
    totals |= {"rounds": rounds, "deaths": rng.binomial(rounds, 0.7), "shots": 500 * games}
    per_game = {
        "kills": 18,
        "damage": 2_200,
        "hits": 65,
        "headshots": 7,
        "four_kills": 0.3,
        "five_kills": 0.05,
    }
    lines = to_lines(recipe, [{}] * players)
    for stat, column in recipe.columns.items():
        lines[:, column] = totals.get(stat, rng.poisson(per_game.get(stat, 3) * skill * games))
    return lines


def report_speed(players: int) -> None:
    recipe = parse_recipe()
    lines = simulated_totals(recipe, players, np.random.default_rng(0))
    rows = (f"p{number}," + ",".join(map(str, row)) for number, row in enumerate(lines.astype(int).tolist()))
    data = "\n".join([",".join(["player", *recipe.columns]), *rows]).encode()
    counts = [1] * players

    grid_time, (grid, _) = timed(lambda: score_league(recipe, term_rates(recipe, lines, counts)))
    file_time, _ = timed(lambda: rate_file(data))
    exact_time, (exact, _) = timed(lambda: score_league(recipe, term_rates(recipe, lines, counts), players))
    error = max(np.nanmax(np.abs(grid.parts - exact.parts)), np.abs(grid.sbipr - exact.sbipr).max())
    print(f"| {players:,} simulated players | Time | Largest error in op, bp, whr or SBIPR |\n|---|---|---|")
    print(f"| Exact ranks | {exact_time:.0f} s | |")
    print(f"| Ranks on a grid | {grid_time:.2f} s | {error:.4f} points |")
    print(f"| The same, from CSV bytes to profiles | {file_time:.2f} s | |")


def report_on_data(folder: Path) -> None:
    _, matches = to_matches(read_games((folder / "histories/cod_league.csv").read_bytes()).games)
    system = create_system("sbipr")
    seconds, _ = timed(lambda: [system.update(match) for match in matches])
    print(f"\nReplaying the {len(matches):,} games of cod_league takes {seconds:.1f} s.\n")

    rated = rate_file((folder / "csgo/totals.csv").read_bytes())
    accuracy = grade_accuracy(rated.recipe, rated.profiles.values())
    tallies = {**accuracy.by_grade, "All": accuracy.overall}
    print("| Grade | " + " | ".join(tallies) + " |\n|---|" + "---|" * len(tallies))
    print("| Players | " + " | ".join(f"{tally.players:,}" for tally in tallies.values()) + " |")
    print("| Predicted right | " + " | ".join(f"{tally.share:.0%}" for tally in tallies.values()) + " |")
    print(f"\n{accuracy.within_one_grade.right:,} are right to within one grade.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="Folder of public data sets.")
    parser.add_argument("--players", type=int, default=50_000, help="The exact ranks take minutes at 50,000.")
    arguments = parser.parse_args()
    report_speed(arguments.players)
    if arguments.data:
        report_on_data(arguments.data)


if __name__ == "__main__":
    main()
