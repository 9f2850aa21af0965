"""Every route at its stated limit: how long it holds SQLite's write lock, and how many queries it makes.

One league is filled to each limit through the routes, none of which may refuse. Then every route is asked
about the largest thing of its kind, and what it changed is put back. Background work that follows counts too.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import django

from benchmarks.load_site import speed_of_machine
from evenside.cli import prepare_environment


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="In the league's history.")
    parser.add_argument("--rows", type=int, default=15, help="Of each table.")
    parser.add_argument("--longest", type=int, default=1000, help="Exit with 1 past a lock of so many ms.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(EVENSIDE_HOME=home, DATABASE_URL="", REDIS_URL="", EVENSIDE_URL="")
        os.environ.update(EVENSIDE_API_RATE="1000000", DISCORD_API_URL="", DISCORD_BOT_TOKEN="")
        prepare_environment()
        django.setup()
        from benchmarks.limits_league import fill
        from benchmarks.limits_walk import Walker

        walker = Walker(Path(home))
        walker.walk(fill(walker, options.games))

    costs = walker.costs.values()
    print(f"{len(costs)} routes and chores. The machine's time for a fixed sum: {speed_of_machine()}.")
    for heading, order in (("locks", lambda cost: cost.lock), ("requests", lambda cost: cost.in_request)):
        print(f"\n| The longest {heading} | Lock, ms | Queries | In all, ms |\n|---|---|---|---|")
        for cost in sorted(costs, key=order, reverse=True)[: options.rows]:
            print(
                f"| {cost.name} | {1000 * cost.lock:,.0f} | {cost.queries:,} | {1000 * cost.seconds:,.0f} |"
            )
    sys.exit(any(1000 * cost.lock > options.longest for cost in costs))


if __name__ == "__main__":
    main()
