"""The network analysis: the study's figures, and the time and memory of a million games."""

import argparse
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from league.results import GameResult, TeamResult
from league.sheets.reader import read_games
from matchmaking.analysis.network.model import draw_network
from matchmaking.analysis.network.results import network_of_results
from ratings.systems.registry import create_system

GAMES = 1_000_000


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def million_games(players: int, size: int, with_ratings: bool) -> str:
    """Each team is a run of neighbours in rating, and the model says which teams meet."""
    ratings, first, second = draw_network(players // size, GAMES, mean=1500, spread=400, reach=200)
    teams = [
        [
            TeamResult(
                tuple(f"p{team * size + seat}" for seat in range(size)),
                rank,
                stats=({"rating": rating},) * size * with_ratings,
            )
            for team, rating in enumerate(ratings.tolist())
        ]
        for rank in (1, 2)
    ]
    games = [GameResult((teams[0][a], teams[1][b])) for a, b in zip(first, second, strict=True)]
    memory, began = peak_megabytes(), time.process_time()
    _, report = network_of_results(games, create_system("elo"))
    seconds = time.process_time() - began
    label = f"{size}v{size}, {players:,} players, {'ratings in the file' if with_ratings else 'Elo replay'}"
    return f"| {label} | {report.links:,} | {seconds:.1f} | {peak_megabytes() - memory:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="Folder of public data sets.")
    data = parser.parse_args().data
    drawn = (draw_network(300, 30_000, mean=1500, spread=400, reach=200, seed=seed) for seed in range(20))
    found = [np.corrcoef(ratings[first], ratings[second])[0, 1] for ratings, first, second in drawn]
    print("| Assortativity | Expected | Measured |\n|---|---|---|")
    print(f"| The study's model, 20 seeds | 0.86 ± 0.04 | {min(found):.3f} to {max(found):.3f} |")
    if data:
        games = read_games((data / "histories" / "lichess.csv").read_bytes()).games
        _, report = network_of_results(games, create_system("elo"))
        print(f"| lichess.csv | 0.6365 | {report.assortativity:.4f} |")
    print("\n| A million games, once read | Links | Seconds | Extra MB |\n|---|---|---|---|", flush=True)
    for case in [(100_000, 1, True), (10_000, 5, True), (100_000, 5, True), (100_000, 1, False)]:
        # A process each, because peak memory never falls.
        with ProcessPoolExecutor(1) as pool:
            print(pool.submit(million_games, *case).result(), flush=True)


if __name__ == "__main__":
    main()
