import multiprocessing
import os
import signal
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any

from django.conf import settings
from django.db import connections

from evenside.management.base import DatabaseCommand
from league.errors import Refusal
from league.work.chores import LANES, all_chores
from league.work.helpers import Helpers
from league.work.threads import ThreadRunner

# Less than the ten that Docker allows. Work that is cut short is taken up again by the next worker.
GRACE_SECONDS = 8


class Command(DatabaseCommand):
    help = "Do the background work, with a Celery worker for each lane. Needs REDIS_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--concurrency", type=int, default=2, help="Tasks at once in each lane.")
        parser.add_argument(
            "--lane",
            action="append",
            choices=LANES,
            help="Take only this kind of work. slow includes prompt.",
        )

    def handle(self, *args: Any, concurrency: int, lane: list[str] | None, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise Refusal("REDIS_URL is not set. Without it `evenside serve` does this work itself.")
        if concurrency < 1:
            raise Refusal("--concurrency must be at least 1.")
        if sys.platform == "win32":
            raise Refusal(
                "Celery does not run on Windows. Unset REDIS_URL, and `evenside serve` does the work."
            )
        # Loaded before the forks, so that the lanes share the code.
        all_chores()
        connections.close_all()
        forking = multiprocessing.get_context("fork")
        lanes = [name for name in LANES if not lane or name in lane or (name == "prompt" and "slow" in lane)]
        workers = [forking.Process(target=_work, args=(name, concurrency), name=name) for name in lanes]
        for worker in workers:
            worker.start()
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop_signal, lambda *_: sys.exit(0))
        try:
            ThreadRunner(Helpers()).start()
            self.stderr.write(f"Working on the lanes {', '.join(worker.name for worker in workers)}.")
            wait([worker.sentinel for worker in workers])
            raise Refusal("One lane's worker stopped, so the others are stopped too. Start this again.")
        finally:
            _stop(workers)


def _work(lane: str, concurrency: int) -> None:
    # The checks import every page and route, which no task needs.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    from evenside.celery import app

    options = [f"--queues={lane}", f"--concurrency={concurrency}", f"--hostname={lane}-{os.getpid()}@%h"]
    app.start(["--quiet", "worker", *options, "--without-gossip", "--without-mingle", "--without-heartbeat"])


def _stop(workers: Sequence[BaseProcess]) -> None:
    """Celery finishes its tasks on the first signal, and abandons them on the second."""
    for stop_signal in (signal.SIGTERM, signal.SIGQUIT):
        for worker in workers:
            if worker.pid and worker.is_alive():
                os.kill(worker.pid, stop_signal)
        for worker in workers:
            worker.join(GRACE_SECONDS / len(workers))
