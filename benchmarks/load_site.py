"""A running site with one large league, for `benchmarks.load`. Every server is its own, on loopback."""

import json
import random
import shutil
import subprocess
import tempfile
import time
import timeit
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any

from league.results import GameResult, TeamResult
from league.sheets.writer import write_games
from matchmaking.analysis.world import World
from tests.support.servers import Installation, Postgres, Redis, stop

SLUG = "load"
API = f"/api/v1/leagues/{SLUG}/"
GAMES_A_PLAYER = 50
LOG_IN = """
from django.test import Client
from league.models import League, Role, User
user = User.objects.create_superuser("owner")
League.objects.get().memberships.create(user=user, role=Role.OWNER)
client = Client()
client.force_login(user)
print(client.cookies["sessionid"].value)
"""


class Site:
    def __init__(self, installation: Installation, games: int, hosted: bool) -> None:
        self.installation, self.hosted = installation, hosted
        self.names = [f"Player {number}" for number in range(games // GAMES_A_PLAYER)]
        key = installation.run("create_api_key", "--league", SLUG).stdout.strip()
        session = installation.run("shell", "--no-imports", "-c", LOG_IN).stdout.strip()
        self.headers = {"Authorization": f"Bearer {key}", "Cookie": f"sessionid={session}"}
        self.redis = Redis(installation.folder)

    def start(self, *, broker: bool) -> None:
        self.stop()
        if broker:
            self.redis.start()
            self.installation.env["REDIS_URL"] = self.redis.url
            self.installation.start("worker")
        self.installation.serve("--processes", 2 if self.hosted else 1)

    def stop(self) -> None:
        for process in self.installation.processes:
            stop(process)
        self.installation.processes.clear()
        if hasattr(self.redis, "process"):
            stop(self.redis.process)

    def peak_megabytes(self) -> float:
        """Of the largest process, as Linux counts it."""
        groups = ",".join(str(process.pid) for process in self.installation.processes)
        pids = subprocess.run(["pgrep", "-g", groups], capture_output=True, text=True, check=True).stdout
        lines = (
            line for pid in pids.split() for line in Path(f"/proc/{pid}/status").read_text().splitlines()
        )
        return max(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024


class Client:
    """One connection, kept open as a browser or a bot would."""

    def __init__(self, site: Site, seed: int = 0) -> None:
        self.site, self.chance = site, random.Random(seed)
        self.connection = HTTPConnection(site.installation.url.removeprefix("http://"), timeout=60)

    def ask(self, path: str, method: str = "GET", data: Any = None) -> bytes:
        headers = self.site.headers | {
            "Content-Type": "application/json",
            "Idempotency-Key": uuid.uuid4().hex,
        }
        try:
            self.connection.request(method, path, data and json.dumps(data).encode(), headers)
            response = self.connection.getresponse()
        except (OSError, HTTPException):
            self.connection.close()
            raise
        body = response.read()
        if response.status >= 300:
            raise HTTPException(f"{method} {path} answered {response.status}.")
        return body

    def api(self, path: str, method: str = "GET", data: Any = None) -> Any:
        return json.loads(self.ask(API + path, method, data) or "null")

    def report(self) -> Any:
        ten = self.chance.sample(self.site.names, 10)
        teams = [{"players": ten[:5], "score": 13}, {"players": ten[5:], "score": self.chance.randrange(12)}]
        return self.api("games/", "POST", {"teams": teams})

    def wait_for_ratings(self, seconds: float = 1800, pause: float = 0.01, system: str = "") -> None:
        deadline = time.monotonic() + seconds
        while not self.api("leaderboard/" + (system and f"?system={system}"))["up_to_date"]:
            if time.monotonic() > deadline:
                raise TimeoutError("The ratings did not catch up.")
            time.sleep(pause)


@contextmanager
def installed_site(folder: Path, games: int, *, hosted: bool) -> Iterator[Site]:
    """A scratch copy of the league, which is built the first time and kept in the folder as a backup."""
    with ExitStack() as stack:
        installation = Installation(Path(stack.enter_context(tempfile.TemporaryDirectory(dir=folder))))
        installation.patience = 3600
        installation.env["EVENSIDE_API_RATE"] = "1000000"
        if hosted:
            postgres = Postgres()
            stack.callback(shutil.rmtree, postgres.folder)
            postgres.start(durable=True)
            stack.callback(postgres.crash)
            installation.env["DATABASE_URL"] = postgres.new_database("evenside")
        backup = folder / f"{games}-games.{'dump' if hosted else 'sqlite3'}"
        if backup.exists():
            installation.run("restore", backup)
        else:
            history = installation.folder / "history.csv"
            _write_history(history, games)
            installation.run("import_games", history, "--league", SLUG)
            installation.run("backup", backup)
        if hosted:
            # Autovacuum would get to this within a minute.
            with postgres.connect("evenside") as connection:
                connection.execute("ANALYZE")
        site = Site(installation, games, hosted)
        stack.callback(site.stop)
        yield site


def _write_history(path: Path, games: int) -> None:
    """Five against five with stats, twenty minutes apart, up to today."""
    players, chance, now = games // GAMES_A_PLAYER, random.Random(1), datetime.now(UTC).replace(microsecond=0)
    world = World(players, seed=1)

    def game(number: int) -> GameResult:
        ten = chance.sample(range(players), 10)
        sides = world.play([ten[:5], ten[5:]], points=13, stats=True).sides
        teams = (
            TeamResult(
                tuple(f"Player {player}" for player in side.players), side.rank, side.score, side.stats
            )
            for side in sides
        )
        return GameResult(tuple(teams), now - timedelta(minutes=20 * (games - number)))

    with path.open("w") as file:
        file.writelines(write_games(map(game, range(games)), list(game(0).teams[0].stats[0])))


def speed_of_machine() -> str:
    """A shared machine's speed swings, so each run says what it had."""
    took = min(timeit.repeat("sum(n * n for n in range(100_000))", number=5, repeat=5)) / 5
    return f"This machine sums 100,000 squares in {1000 * took:.1f} ms."
