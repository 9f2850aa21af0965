"""Time and memory to read a games file, beside the csv module only splitting it into rows."""

import argparse
import csv
import io
import random
import resource
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from league.results import GameResult, TeamResult
from league.sheets.reader import read_games
from league.sheets.writer import write_games

STATS = {"kills": 30, "deaths": 25, "assists": 10, "headshots": 15, "hits": 100, "shots": 700, "damage": 4000}


def invented_games(count: int) -> Iterator[GameResult]:
    """Five against five among 15,000 players, with seven stats."""
    chance = random.Random(1)
    for number in range(count):
        names = [f"p{player}" for player in chance.sample(range(15_000), 10)]
        lines = [{stat: chance.randrange(most) for stat, most in STATS.items()} for _ in names]
        for line in lines:
            # An import leaves out a line with more headshots than kills.
            line["headshots"] = min(line["headshots"], line["kills"])
        teams = (TeamResult(tuple(names[i::2]), i + 1, 13 - 4 * i, tuple(lines[i::2])) for i in range(2))
        yield GameResult(tuple(teams), datetime(2020, 1, 1, tzinfo=UTC) + timedelta(minutes=10 * number))


def measure(path: Path) -> str:
    data = path.read_bytes()
    start = time.process_time()
    rows = sum(1 for _ in csv.reader(io.TextIOWrapper(io.BytesIO(data), "utf-8"))) - 1
    split = time.process_time()
    games = len(read_games(data).games)
    seconds = time.process_time() - split
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return f"| {path.stem} | {games:,} | {rows:,} | {split - start:.2f} | {seconds:.1f} | {megabytes} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="Folder of public data sets.")
    folder = parser.parse_args().data
    print(
        "| File | Games | Rows | csv module (s) | Reader (s) | Peak memory (MB) |\n|---|---|---|---|---|---|"
    )
    # A process for each file, so that each has its own peak.
    with TemporaryDirectory() as scratch, ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        paths = [folder / "histories/cod_league.csv"] if folder else []
        for name, count in (("small", 10_000), ("large", 100_000)):
            paths.append(Path(scratch, f"{name}.csv"))
            with paths[-1].open("w", encoding="utf-8") as file:
                file.writelines(write_games(invented_games(count), list(STATS)))
        for row in pool.map(measure, paths):
            print(row)


if __name__ == "__main__":
    main()
