"""How a served league answers: pages, results, crowds, another league meanwhile, and Redis going away."""

import argparse
import os
import re
import signal
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPException
from pathlib import Path

from benchmarks.load_crowd import give_phones, open_pages, watching
from benchmarks.load_site import (
    API,
    GIVE_PHONES,
    SLUG,
    Client,
    Row,
    Site,
    history,
    installed_site,
    milliseconds,
    p95,
    speed_of_machine,
)
from benchmarks.load_stalls import Bystander, compared, stalls
from ratings.systems.evaluation.replay import two_team_forecasts
from ratings.systems.matches import to_matches
from ratings.systems.registry import create_system
from tests.support.servers import stop

CLIENTS = 50
SMALL = 10_000
PAGE_TARGET_MS = 100
# Reports and exports are left out: they are jobs or downloads, and have benchmarks of their own.
PAGES = [
    "",
    "table/",
    "seasons/",
    "games/",
    "games/new/",
    "games/{game}/",
    "games/{game}/edit/",
    "players/",
    "players/{player}/",
    "teams/",
    "lobbies/{lobby}/",
    "nights/{night}/",
    "nights/",
    "queues/",
    "rounds/",
    "rounds/new/",
    "wishes/",
    "activity/",
    "settings/",
]
PLAYERS_PAGES = ["", "table/", "games/", "players/{player}/", "night/", "lobbies/{lobby}/", "record/", "me/"]
API_READS = [
    "",
    "leaderboard/",
    "table/",
    "games/",
    "games/?player=id:{player}",
    "games/{game}/",
    "players/",
    "players/{player}/",
    "lobbies/",
    "lobbies/{lobby}/",
    "players/{player}/rating/",
    "players/{player}/rating-history/",
    "games/{game}/explanation/",
    "nights/",
    "queues/",
    "rounds/",
    "events/",
]


def pages(site: Site, rounds: int) -> Iterator[Row]:
    """A result comes before each round, so that nothing is answered from a cache that it would empty."""
    client = Client(site)
    ids = {
        "game": client.api("games/")["results"][0]["id"],
        "player": client.api("leaderboard/")["results"][0]["id"],
        "lobby": client.api("lobbies/", "POST", {"players": site.names[:10]})["id"],
        "night": client.api("nights/", "POST", {"arrived": site.names[:10]})["id"],
    }
    site.shell(GIVE_PHONES.format(slug=SLUG, prefix=site.names[-1]))
    phone = Client(site, headers={"Cookie": f"device={site.names[-1]}"})
    admin = sorted(set(re.findall(r'href="(/admin/\w+/\w+/)"', client.ask("/admin/").decode())))
    groups = {
        "owner's pages": (client, ["/", *(f"/leagues/{SLUG}/{page}" for page in PAGES)]),
        "player's pages": (phone, [f"/leagues/{SLUG}/{page}" for page in PLAYERS_PAGES]),
        "admin lists": (client, admin),
        "API reads": (client, [API + route for route in API_READS]),
    }
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    for _ in range(rounds + 1):
        for name, (asker, paths) in groups.items():
            client.report()
            # Not by asking the leaderboard, which would fill its cache.
            client.wait_until_idle()
            for path in paths:
                times[name, path].append(milliseconds(partial(asker.ask, path.format(**ids))))
    # The first round compiles the templates.
    for name, (_, paths) in groups.items():
        worst = {path: p95(times[name, path][1:]) for path in paths}
        for path, time_taken in worst.items():
            print(f"{time_taken:8.0f} ms  {path}", file=sys.stderr)
        slowest = max(paths, key=worst.__getitem__)
        late = sum(each >= PAGE_TARGET_MS for each in worst.values())
        figure = f"{worst[slowest]:.0f} ms (`{slowest}`); {late} of {len(paths)} over"
        yield f"Slowest p95 of the {name}", f"{PAGE_TARGET_MS} ms", figure


def result_latency(site: Site, rounds: int) -> Iterator[Row]:
    client = Client(site, seed=1)

    def report_and_see() -> None:
        client.report()
        client.wait_for_ratings()

    times = [milliseconds(report_and_see) for _ in range(rounds)]
    figure = f"{statistics.median(times):.0f} ms, p95 {p95(times):.0f} ms"
    yield "From sending a result to reading it on the leaderboard", "250 ms", figure


def crowd(site: Site, action: Callable[[Client], object], seconds: float) -> str:
    """Every client repeats the action without a pause."""
    clients, start = [Client(site, seed) for seed in range(CLIENTS)], time.monotonic()
    times: list[float] = []
    errors: list[Exception] = []

    def repeat(client: Client) -> None:
        while time.monotonic() < start + seconds and len(errors) < CLIENTS:
            try:
                times.append(milliseconds(partial(action, client)))
            except (OSError, HTTPException) as error:
                errors.append(error)

    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(repeat, clients))
    return f"{len(times) / (time.monotonic() - start):.0f} a second, {len(errors)} errors"


def throughput(site: Site, seconds: float) -> Iterator[Row]:
    reads = crowd(site, lambda client: client.ask(API + "leaderboard/"), seconds)
    yield f"Leaderboard reads by {CLIENTS} clients", "400 a second", reads
    results = crowd(site, Client.report, seconds)
    lag = milliseconds(Client(site).wait_for_ratings) / 1000
    yield f"Results from {CLIENTS} clients", "60 a second", f"{results}; rated {lag:.1f} s later"


def replay(site: Site, other: Bystander) -> Iterator[Row]:
    """Moving a game before all the others replays everything. Only a small league's is waited for."""
    client = Client(site)
    game = client.report()["id"]
    client.wait_for_ratings(system="sbipr")
    if site.games <= SMALL:
        matches = to_matches(history(site.games))[1]

        def maths() -> float:
            return milliseconds(lambda: two_team_forecasts(create_system("joint", {}), matches)) / 1000

        before = maths()
        client.api(f"games/{game}/", "PATCH", {"played_at": "2000-01-02"})
        served = milliseconds(partial(client.wait_for_ratings, pause=0.25)) / 1000
        client.wait_for_ratings(pause=1, system="sbipr")
        # On both sides of it, since the machine's speed drifts.
        in_memory = (before + maths()) / 2
        figure = f"{served / in_memory:.1f} times ({served:.0f} s, in memory {in_memory:.0f})"
        yield "A full replay of `joint`, against its maths in memory", "2 times", figure
    idle = other.p95_now()
    with watching(site, [f"/leagues/{SLUG}/"] * 100):
        client.api(f"games/{game}/", "PATCH", {"played_at": "2000-01-01"})
        yield compared("a replay with 100 watching", other.p95_now(), idle)


def without_redis(site: Site, seconds: float) -> Iterator[Row]:
    if not site.hosted:
        site.start(broker=True)
    client = Client(site)
    client.report()
    client.wait_for_ratings()

    def slowest() -> str:
        times = []
        for _ in range(round(4 * seconds)):
            times.append(milliseconds(client.report))
            time.sleep(0.25)
        return f"{max(times):.0f} ms"

    site.redis.process.send_signal(signal.SIGSTOP)
    yield "Slowest result with Redis frozen", "2,000 ms", slowest()
    stop(site.redis.process)
    yield "Slowest result with Redis stopped", "2,000 ms", slowest()


def measure(site: Site, options: argparse.Namespace) -> Iterator[Row]:
    yield "The machine's time for a fixed sum", "", speed_of_machine()
    command = partial(site.installation.run, "create_api_key", "--league", SLUG)
    start_up = statistics.median(milliseconds(command) for _ in range(5))
    yield "`create_api_key`, from start to exit", "1,000 ms", f"{start_up:.0f} ms"
    site.start(broker=site.hosted)
    Client(site).report()
    Client(site).wait_for_ratings()
    yield from pages(site, options.rounds)
    yield from result_latency(site, options.rounds)
    yield from throughput(site, options.seconds)
    yield "Peak memory of the largest process", "250 MB", f"{site.peak_megabytes():.0f} MB"
    yield from without_redis(site, options.seconds)
    if options.quick:
        return
    site.start(broker=site.hosted)
    # Of the first league that is measured, so that every site restores as much.
    if not (archive := options.folder / "archive.json").exists():
        site.installation.run("export_league", "--league", SLUG, "--output", archive)
    give_phones(site)
    for courts, each in ((3, 20), (3, 100), (20, 100)):
        yield from open_pages(site, options.seconds, courts, each)
    yield from stalls(site, other := Bystander(site, options.seconds), archive)
    yield from replay(site, other)
    yield "Peak memory in that replay", "250 MB", f"{site.peak_megabytes():.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="Keeps the built leagues, so that later runs are quick.")
    parser.add_argument("--games", type=int, nargs="+", default=[10_000, 100_000], help="50 to a player.")
    parser.add_argument("--hosted", action="store_true", help="PostgreSQL, Redis, gunicorn and Celery.")
    parser.add_argument("--rounds", type=int, default=40, help="How often each page is asked for.")
    parser.add_argument("--seconds", type=float, default=10, help="How long each load lasts.")
    parser.add_argument("--quick", action="store_true", help="Leave out crowds, stalls and the replay.")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)

    table: dict[tuple[str, str], list[str]] = {}
    for games in options.games:
        with installed_site(options.folder.absolute(), games, hosted=options.hosted) as site:
            for what, target, figure in measure(site, options):
                print(f"{games:,} games: {what}: {figure}", file=sys.stderr)
                table.setdefault((what, target), []).append(figure)
    stack = "PostgreSQL, Redis, gunicorn and Celery" if options.hosted else "SQLite and one process"
    print(f"{stack}, on {os.cpu_count()} cores shared with the clients.\n")
    print("| Measure | Target |", *(f"{games:,} games |" for games in options.games))
    print("|---|---|" + "---|" * len(options.games))
    for (what, target), figures in table.items():
        print(f"| {what} | {target} |", *(f"{figure} |" for figure in figures))


if __name__ == "__main__":
    main()
