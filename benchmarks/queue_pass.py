"""One real pass over 5,000 tickets, on a scratch SQLite database: `python -m benchmarks.queue_pass`."""

import os
import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from unittest.mock import patch

import django

from evenside.cli import prepare_environment

TICKETS = 5_000
# Enough that every player has a stored rating to load.
GAMES_A_PLAYER = 3
CASES: dict[str, dict[str, Any]] = {
    "5v5, by skill": {"team_size": 5, "policy": "skill"},
    "1v1, by skill": {"team_size": 1, "policy": "skill"},
    "5v5, by skill, no ready check": {"team_size": 5, "policy": "skill", "ready_seconds": 0},
}


def measure() -> Iterator[str]:
    from django.utils import timezone

    from league.queries.leagues import find_mode
    from league.services.changes import writing
    from league.services.imports import import_games
    from league.services.leagues import create_league
    from matchmaking.models import Ticket
    from matchmaking.queues import services as queues
    from matchmaking.queues.passes import work_out_pass
    from matchmaking.queues.tasks import run_queue
    from tests.support.leagues import ACTOR, result, settle

    rng, names, games = random.Random(0), [f"P{number}" for number in range(TICKETS)], []
    for _ in range(GAMES_A_PLAYER):
        rng.shuffle(names)
        teams = [" ".join(names[first : first + 5]) for first in range(0, TICKETS, 5)]
        games += [result(*pair) for pair in zip(teams[::2], teams[1::2], strict=True)]
    league = create_league(ACTOR, "Crowd")
    import_games(find_mode(league), ACTOR, games, name="games.csv")
    settle()
    locks: list[float] = []

    @contextmanager
    def timed_writing(*args: Any) -> Iterator[None]:
        began = time.process_time()
        with writing(*args):
            yield
        locks.append(time.process_time() - began)

    yield "| Queue | Loading and matching | Games | The whole pass | Longest hold of the lock |"
    yield "|---|---|---|---|---|"
    for name, settings in CASES.items():
        queue, now = queues.create_queue(find_mode(league), ACTOR, name, **settings), timezone.now()
        Ticket.objects.bulk_create(
            Ticket(
                queue=queue, player_id=pk, party=str(pk), joined_at=now, expires_at=now + timedelta(hours=1)
            )
            for pk in league.players.values_list("pk", flat=True)
        )
        began = time.process_time()
        work_out_pass(queue)
        matching = time.process_time() - began
        locks.clear()
        began = time.process_time()
        with (
            patch("matchmaking.queues.tasks.writing", timed_writing),
            patch("matchmaking.queues.ready_checks.writing", timed_writing),
        ):
            run_queue(queue.pk)
        whole = time.process_time() - began
        started = queue.ready_checks.count()
        yield f"| {name} | {matching:.2f} s | {started} | {whole:.1f} s | {max(locks):.2f} s |"
        queue.delete()


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(EVENSIDE_HOME=home, DATABASE_URL="", REDIS_URL="")
        prepare_environment()
        django.setup()
        from evenside.hosting.database import prepare_database

        prepare_database()
        for line in measure():
            print(line, flush=True)


if __name__ == "__main__":
    main()
