"""Many lobbies at once: the experiment of Wu et al. with `fair` beside it, other pools, and scale."""

import argparse
import tracemalloc
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.split import timed
from league.sheets.table import read_table
from matchmaking.algorithms.rounds.files import read_pool
from matchmaking.algorithms.rounds.matching import RoundRequest, make_round
from matchmaking.algorithms.rounds.registry import MATCHERS
from ratings.sbipr.grades import GRADES


def only(everyone: RoundRequest, players: list[int]) -> RoundRequest:
    ratings = {player: everyone.ratings[player] for player in players}
    profiles = {player: everyone.profiles[player] for player in players}
    return replace(everyone, ratings=ratings, profiles=profiles, grades={})


def of_grade(everyone: RoundRequest, grade: str) -> list[int]:
    return [player for player in everyone.ratings if everyone.grades[player] == grade]


def repeated(requests: list[RoundRequest], method: str) -> np.ndarray:
    """Rows of SBGMF, spread and seconds, with a column for each request."""
    runs = [
        timed(partial(make_round, replace(request, method=method, seed=seed)))
        for seed, request in enumerate(requests)
    ]
    return np.array([(result.sbgmf, result.spread, seconds) for seconds, result in runs]).T


def paper_table(results: dict[str, np.ndarray]) -> Iterator[str]:
    yield "| Method | Largest SBGMF | Mean | Variance | Mean spread | Time |\n|---|---|---|---|---|---|"
    for method, (sbgmf, spread, seconds) in results.items():
        figures = f"{sbgmf.max():.2g} | {sbgmf.mean():.2g} | {sbgmf.var():.2g} | {spread.mean():.2f}"
        yield f"| `{method}` | {figures} | {np.median(seconds) * 1000:.0f} ms |"


def grade_table(everyone: RoundRequest, runs: int) -> Iterator[str]:
    yield "| Grade | Players | Mean SBGMF | Largest | Mean spread | Largest |\n|---|---|---|---|---|---|"
    for grade in GRADES:
        players = of_grade(everyone, grade)
        sbgmf, spread, _ = repeated([only(everyone, players)] * runs, "fair")
        figures = f"{sbgmf.mean():.5f} | {sbgmf.max():.5f} | {spread.mean():.2f} | {spread.max():.2f}"
        yield f"| {grade} | {len(players)} | {figures} |"


def mixed_table(everyone: RoundRequest, runs: int) -> Iterator[str]:
    yield (
        "| Players | SBGMF: `fair` | `agg` | Spread: `fair` | `agg` "
        "| `fair` better on both | `agg` better on both |\n|---|---|---|---|---|---|---|"
    )
    for count in (20, 30, 50, 100):
        rng = np.random.default_rng(count)
        draws = [rng.choice(list(everyone.ratings), count, replace=False).tolist() for _ in range(runs)]
        fair, agg = (repeated([only(everyone, draw) for draw in draws], name)[:2] for name in ("fair", "agg"))
        means = f"{fair[0].mean():.2g} | {agg[0].mean():.2g} | {fair[1].mean():.1f} | {agg[1].mean():.1f}"
        wins = f"{(fair < agg).all(axis=0).mean():.0%} | {(agg < fair).all(axis=0).mean():.0%}"
        yield f"| {count} | {means} | {wins} |"


def scale_table() -> Iterator[str]:
    yield "| Players | Time | Peak memory allocated | SBGMF | Spread |\n|---|---|---|---|---|"
    for count in (1_000, 10_000, 100_000):
        ratings = dict(enumerate(np.random.default_rng(0).uniform(0, 100, count).tolist()))
        request = RoundRequest(ratings=ratings, names={player: str(player) for player in ratings})
        seconds, result = timed(partial(make_round, request))
        tracemalloc.start()
        make_round(request)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        figures = f"{seconds:.2f} s | {peak / 1e6:.0f} MB | {result.sbgmf:.2g} | {result.spread:.2g}"
        yield f"| {count:,} | {figures} |"


def write_charts(results: dict[str, np.ndarray], folder: Path) -> Path:
    """For each method, a histogram of SBGMF and its quantiles against a normal distribution's."""
    from plotly.subplots import make_subplots
    from scipy.stats import probplot

    titles = [f"{MATCHERS[method].title}: {kind}" for method in results for kind in ("histogram", "QQ plot")]
    figure = make_subplots(len(results), 2, subplot_titles=titles)
    for row, (sbgmf, *_) in enumerate(results.values(), 1):
        (normal, observed), (slope, intercept, _) = probplot(sbgmf)
        figure.add_histogram(x=sbgmf, nbinsx=20, marker_color="steelblue", row=row, col=1)
        figure.add_scatter(x=normal, y=observed, mode="markers", marker_color="steelblue", row=row, col=2)
        figure.add_scatter(
            x=normal, y=intercept + slope * normal, mode="lines", line_color="grey", row=row, col=2
        )
    for column, (across, up) in enumerate([("SBGMF", "Runs"), ("Normal quantile", "SBGMF")], 1):
        figure.update_xaxes(title_text=across, exponentformat="none", col=column)
        figure.update_yaxes(title_text=up, exponentformat="none", col=column)
    figure.update_layout(height=340 * len(results), showlegend=False, template="plotly_white")
    folder.mkdir(parents=True, exist_ok=True)
    figure.write_html(path := folder / "rounds.html")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="folder with csgo/profiles.csv; without it, only scale")
    parser.add_argument("--charts", type=Path, help="folder to write rounds.html to")
    parser.add_argument("--runs", type=int, default=100)
    options = parser.parse_args()
    if options.charts and not options.data:
        parser.error("--charts needs --data")
    tables = [scale_table()]
    if options.data:
        everyone = read_pool(read_table((options.data / "csgo/profiles.csv").read_bytes()), graded=True)
        # The paper drops grade C's first row to fill 39 lobbies.
        pool = only(everyone, of_grade(everyone, "C")[1:])
        results = {method: repeated([pool] * options.runs, method) for method in MATCHERS}
        tables[:0] = [
            paper_table(results),
            grade_table(everyone, options.runs),
            mixed_table(everyone, options.runs),
        ]
        if options.charts:
            print(f"Charts: {write_charts(results, options.charts)}\n")
    for table in tables:
        print(*table, "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
