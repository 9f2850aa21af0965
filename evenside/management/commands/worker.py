from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.db import connections

from evenside.management.base import DatabaseCommand
from league.errors import Refusal
from league.work.chores import LANES


class Command(DatabaseCommand):
    help = "Do the background work through Celery. Needs REDIS_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--concurrency", type=int, default=3, help="How many tasks to run at once.")
        parser.add_argument("--lane", action="append", choices=LANES, help="Take only this kind of work.")

    def handle(self, *args: Any, concurrency: int, lane: list[str] | None, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise Refusal("REDIS_URL is not set. Without it `evenside serve` does this work itself.")
        from evenside.celery import app

        # The worker forks, and a connection cannot be shared.
        connections.close_all()
        app.worker_main(
            [
                "worker",
                f"--concurrency={concurrency}",
                f"--queues={','.join(lane or LANES)}",
                "--beat",
                "--scheduler=celery.beat:Scheduler",
                "--without-gossip",
                "--without-mingle",
            ]
        )
