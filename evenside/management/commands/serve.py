import signal
import sys
from argparse import ArgumentParser
from typing import Any

import waitress
from django.conf import settings
from django.urls import reverse

from evenside.demo.leagues import create_demo_leagues
from evenside.management.base import DatabaseCommand
from league.errors import Refusal
from league.models import League
from league.services.members import issue_setup_link
from league.sheets.limits import MAX_BYTES

THREADS = 8


class Command(DatabaseCommand):
    help = "Migrate the database, then serve the site. Without REDIS_URL it also does the background work."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="Fill a database that has no league yet.")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets other devices on the network in."
        )

    def handle(self, *args: Any, demo: bool, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65_535:
            raise Refusal("A port is a number up to 65535.")
        if demo and not League.objects.exists():
            with self.progress("Simulating the demo leagues") as progress:
                create_demo_leagues(progress)
        from evenside.wsgi import application

        try:
            server = waitress.create_server(
                application,
                host=host,
                port=port,
                threads=THREADS,
                ident="",
                max_request_body_size=2 * MAX_BYTES,
            )
        except (OSError, ValueError) as error:
            raise Refusal(f"Cannot listen on {host}:{port} ({error}). Try another --port.") from error
        shown_host = "127.0.0.1" if host == "0.0.0.0" else host
        address = settings.SITE_URL or f"http://{shown_host}:{getattr(server, 'effective_port', port)}"
        self.stdout.write(f"Evenside is at {address}/")
        if token := issue_setup_link():
            self.stdout.write("Create the owner's account with this one-time link:")
            self.stdout.write(address + reverse("link", args=[token]))
        self.stdout.flush()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        server.run()
