"""A running site with one large league, for `benchmarks.load`. Every server is its own, on loopback."""

import gzip
import json
import os
import random
import shutil
import statistics
import subprocess
import tempfile
import time
import timeit
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any

from league.results import GameResult, TeamResult
from league.sheets.writer import write_games
from matchmaking.analysis.world import World
from tests.support.servers import Installation, Postgres, Redis, free_port, stop, wait_until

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
NEW_LEAGUE = """
from league.actors import COMMAND_LINE
from league.services.keys import create_api_key
from league.services.leagues import create_league
print(create_api_key(create_league(COMMAND_LINE, {slug!r}), COMMAND_LINE, "Bot", can_write=True)[1])
"""
# Each player's browser has their name as its secret.
GIVE_PHONES = """
from league.models import Device, League
from league.tokens import hash_token
league = League.objects.get(slug={slug!r})
for player in league.players.filter(name__startswith={prefix!r}):
    league.devices.create(token_hash=hash_token(player.name), kind="player", player=player)
"""

# What was measured, its target, and the figure.
Row = tuple[str, str, str]


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1] if len(times) > 1 else times[0]


class Site:
    def __init__(self, installation: Installation, games: int, postgres_folder: Path | None) -> None:
        self.installation, self.games, self.hosted = installation, games, postgres_folder is not None
        self.names = [f"Player {number}" for number in range(games // GAMES_A_PLAYER)]
        key = installation.run("create_api_key", "--league", SLUG).stdout.strip()
        session = self.shell(LOG_IN)
        self.headers = {"Authorization": f"Bearer {key}", "Cookie": f"sessionid={session}"}
        self.redis, self.postgres_folder, self.port = Redis(installation.folder), postgres_folder, free_port()

    def shell(self, code: str) -> str:
        return self.installation.run("shell", "--no-imports", "-c", code).stdout.strip()

    def new_league(self, slug: str) -> "Client":
        return Client(
            self, slug=slug, headers={"Authorization": f"Bearer {self.shell(NEW_LEAGUE.format(slug=slug))}"}
        )

    def start(self, *, broker: bool) -> None:
        self.stop()
        self.installation.env.pop("REDIS_URL", None)
        if broker:
            self.redis.start()
            self.installation.env["REDIS_URL"] = self.redis.url
            self.installation.start("worker")
        self.installation.serve("--processes", 2 if self.hosted else 1, port=self.port)

    def stop(self) -> None:
        for process in self.installation.processes:
            stop(process)
        self.installation.processes.clear()
        if hasattr(self.redis, "process"):
            stop(self.redis.process)

    def _of_each_process(self, name: str, *selection: str) -> Iterator[str]:
        groups = ",".join(str(process.pid) for process in self.installation.processes)
        found = subprocess.run(["pgrep", *(selection or ("-g", groups))], capture_output=True, text=True)
        for pid in found.stdout.split():
            with suppress(OSError):
                yield Path(f"/proc/{pid}/{name}").read_text()

    def peak_megabytes(self) -> float:
        """Of the largest process, as Linux counts it."""
        lines = (line for status in self._of_each_process("status") for line in status.splitlines())
        return max(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024

    def processor_seconds(self) -> float:
        """Used so far by its processes and their ended children, with PostgreSQL's."""
        stats = list(self._of_each_process("stat"))
        if self.postgres_folder:
            server = (self.postgres_folder / "data" / "postmaster.pid").read_text().split()[0]
            stats += [Path(f"/proc/{server}/stat").read_text(), *self._of_each_process("stat", "-P", server)]
        ticks = sum(int(field) for stat in stats for field in stat.rpartition(")")[2].split()[11:15])
        return ticks / os.sysconf("SC_CLK_TCK")


class Client:
    """One connection, kept open as a browser or a bot would."""

    def __init__(
        self, site: Site, seed: int = 0, slug: str = SLUG, headers: dict[str, str] | None = None
    ) -> None:
        self.site, self.chance, self.slug = site, random.Random(seed), slug
        self.headers = site.headers if headers is None else headers
        self.connection, self.retry_after = HTTPConnection("127.0.0.1", site.port, timeout=900), 0

    def ask(self, path: str, method: str = "GET", data: Any = None, **headers: str) -> bytes:
        headers = (
            {"Content-Type": "application/json", "Idempotency-Key": uuid.uuid4().hex} | self.headers | headers
        )
        body = data if isinstance(data, bytes | None) else json.dumps(data).encode()
        try:
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
        except (OSError, HTTPException) as error:
            self.connection.close()
            # A server may close a connection that has been idle. Its key makes a repeat safe.
            if not isinstance(error, ConnectionError) or "Again" in headers:
                raise
            return self.ask(path, method, data, **headers, Again="1")
        body = response.read()
        self.retry_after = int(response.getheader("Retry-After", 0))
        if response.status >= 300:
            raise HTTPException(f"{method} {path} answered {response.status}: {body[:200]!r}")
        return gzip.decompress(body) if response.getheader("Content-Encoding") else body

    def api(self, path: str, method: str = "GET", data: Any = None, **headers: str) -> Any:
        return json.loads(self.ask(f"/api/v1/leagues/{self.slug}/{path}", method, data, **headers) or "null")

    def report(self) -> Any:
        ten = self.chance.sample(self.site.names[: None if self.slug == SLUG else 20], 10)
        teams = [{"players": ten[:5], "score": 13}, {"players": ten[5:], "score": self.chance.randrange(12)}]
        return self.api("games/", "POST", {"teams": teams, "create_players": self.slug != SLUG})

    def wait_until_idle(self) -> None:
        wait_until(lambda: b'"leagues_behind": 0' in self.ask("/readyz"), "the site to be idle", 1800)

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
            sheet = installation.folder / "history.csv"
            _write_history(sheet, games)
            installation.run("import_games", sheet, "--league", SLUG)
            installation.run("backup", backup)
        if hosted:
            # Autovacuum would get to this within a minute.
            with postgres.connect("evenside") as connection:
                connection.execute("ANALYZE")
        site = Site(installation, games, postgres.folder if hosted else None)
        stack.callback(site.stop)
        yield site


def history(games: int) -> Iterator[GameResult]:
    """Five against five with stats, twenty minutes apart, up to today."""
    players, chance, now = games // GAMES_A_PLAYER, random.Random(1), datetime.now(UTC).replace(microsecond=0)
    world = World(players, seed=1)
    for number in range(games):
        ten = chance.sample(range(players), 10)
        sides = world.play([ten[:5], ten[5:]], points=13, stats=True).sides
        teams = (
            TeamResult(
                tuple(f"Player {player}" for player in side.players), side.rank, side.score, side.stats
            )
            for side in sides
        )
        yield GameResult(tuple(teams), now - timedelta(minutes=20 * (games - number)))


def _write_history(path: Path, games: int) -> None:
    with path.open("w") as file:
        file.writelines(write_games(history(games), list(next(history(games)).teams[0].stats[0])))


def speed_of_machine() -> str:
    """A shared machine's speed swings, so each run says how long it took to sum 100,000 squares."""
    took = min(timeit.repeat("sum(n * n for n in range(100_000))", number=5, repeat=5)) / 5
    return f"{1000 * took:.1f} ms"
