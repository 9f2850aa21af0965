"""Time and memory to import a games file into SQLite, beside copying its rows into one bare table."""

import argparse
import csv
import io
import os
import resource
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.sheets import STATS, invented_games
from evenside.cli import prepare_environment
from league.sheets.writer import write_games


def set_up(path: Path) -> None:
    import django

    prepare_environment()
    django.setup()
    from evenside.hosting.database import prepare_database

    prepare_database()


def copy_rows(path: Path) -> None:
    bare = Path(os.environ["EVENSIDE_HOME"], "bare.sqlite3")
    with path.open(encoding="utf-8") as file, closing(sqlite3.connect(bare)) as database:
        rows = csv.reader(file)
        width = len(next(rows))
        database.execute(f"CREATE TABLE lines ({', '.join(f'c{n}' for n in range(width))})")
        database.executemany(f"INSERT INTO lines VALUES ({', '.join('?' * width)})", rows)
        database.commit()


def store(path: Path) -> None:
    set_up(path)
    from evenside.transfer import importing
    from league.actors import COMMAND_LINE
    from league.models import League
    from league.queries.leagues import find_mode
    from league.services.leagues import create_league
    from league.work.dispatch import without_waking

    with without_waking():
        mode = find_mode(League.objects.first() or create_league(COMMAND_LINE, "Benchmark"))
        choices = importing.choices_for(mode, {})
        inspection = importing.examine(mode, path.read_bytes(), choices)
        importing.store(mode, COMMAND_LINE, inspection, choices, path.name)
        assert mode.games.confirmed().count() == len(inspection.sheet.games)


def store_and_rate(path: Path) -> None:
    set_up(path)
    from django.core.management import call_command

    call_command("import_games", path, "--league", "benchmark")


def measure(work: Callable[[Path], None], path: Path, home: str) -> tuple[float, float, int]:
    """Processor seconds since the process began, seconds on the clock, and peak megabytes."""
    os.environ.update(EVENSIDE_HOME=home, DATABASE_URL="", REDIS_URL="")
    start = time.monotonic()
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        work(path)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return time.process_time(), time.monotonic() - start, megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="Folder of public data sets.")
    parser.add_argument("--games", type=int, nargs="*", default=[10_000, 100_000], help="Sizes to invent.")
    options = parser.parse_args()
    print("| File | Work | Processor (s) | Clock (s) | Peak memory (MB) |\n|---|---|---|---|---|")
    # A process for each measurement, so that each has its own peak.
    with TemporaryDirectory() as scratch, ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:

        def compare(title: str, path: Path, steps: dict[str, Callable[[Path], None]]) -> None:
            with TemporaryDirectory() as home:
                pool.submit(measure, set_up, path, home).result()
                for name, work in {"Bare table": copy_rows, **steps}.items():
                    processor, clock, megabytes = pool.submit(measure, work, path, home).result()
                    print(f"| {title} | {name} | {processor:.1f} | {clock:.1f} | {megabytes} |", flush=True)

        if options.data:
            cod = options.data / "histories/cod_league.csv"
            compare("Call of Duty World League", cod, {"Import and rate": store_and_rate})
        for count in options.games:
            path = Path(scratch, f"{count}.csv")
            with path.open("w", encoding="utf-8") as file:
                file.writelines(write_games(invented_games(count), list(STATS)))
            compare(f"{count:,} invented games", path, {"Import": store, "The same again": store})


if __name__ == "__main__":
    main()
