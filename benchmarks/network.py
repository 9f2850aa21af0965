"""The network analysis: the study's figures, and the time and memory of a million games."""

import argparse
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from league.results import GameResult, TeamResult
from league.sheets.reader import read_games
from matchmaking.analysis.network.model import draw_network
from matchmaking.analysis.network.report import NetworkReport, analyse_network
from matchmaking.analysis.network.results import network_of_results
from ratings.systems.registry import create_system

GAMES, PLAYERS = 1_000_000, 100_000


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def measured(label: str, analyse: Callable[[], NetworkReport]) -> str:
    memory, began = peak_megabytes(), time.process_time()
    report = analyse()
    seconds = time.process_time() - began
    return f"| {label} | {report.links:,} | {seconds:.1f} | {peak_megabytes() - memory:.0f} |"


def duels(with_ratings: bool) -> str:
    """Results as a games file gives them: a million duels are as many rows as a file may have."""
    drawn, first, second = draw_network(PLAYERS, GAMES, mean=1500, spread=400, reach=200)
    names, ratings = [f"p{player}" for player in range(PLAYERS)], drawn.tolist()

    def side(player: int, rank: int) -> TeamResult:
        return TeamResult(
            (names[player],), rank, stats=({"rating": ratings[player]},) if with_ratings else ()
        )

    games = [GameResult((side(a, 1), side(b, 2))) for a, b in zip(first, second, strict=True)]
    label = "1v1, ratings in the file" if with_ratings else "1v1, with an Elo replay"
    return measured(label, lambda: network_of_results(games, create_system("elo"))[1])


def fives() -> str:
    ratings, first, second = draw_network(PLAYERS // 5, GAMES, mean=1500, spread=400, reach=200)
    teams, rated = np.arange(PLAYERS).reshape(-1, 5).tolist(), [[rating] * 5 for rating in ratings.tolist()]
    games = (((teams[a], teams[b]), (rated[a], rated[b])) for a, b in zip(first, second, strict=True))
    return measured("5v5, ratings given", lambda: analyse_network(games))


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
    for case in (partial(duels, True), fives, partial(duels, False)):
        # A process each, because peak memory never falls.
        with ProcessPoolExecutor(1) as pool:
            print(pool.submit(case).result(), flush=True)


if __name__ == "__main__":
    main()
