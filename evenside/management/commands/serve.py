from argparse import ArgumentParser
from importlib.util import find_spec
from typing import Any

from django.conf import settings
from django.urls import reverse

from evenside.demo.leagues import create_demo_leagues
from evenside.hosting import serving
from evenside.hosting.addresses import network_addresses
from evenside.hosting.database import one_at_a_time
from evenside.management.base import DatabaseCommand
from league.errors import Refusal
from league.models import League
from league.services.members import issue_setup_link


class Command(DatabaseCommand):
    help = "Migrate the database, then serve the site. Without REDIS_URL it also does the background work."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="Fill a database that has no league yet.")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets other devices on the network in."
        )
        parser.add_argument("--processes", type=int, default=1, help="More than one uses gunicorn.")

    def handle(self, *args: Any, demo: bool, host: str, port: int, processes: int, **options: Any) -> None:
        if processes < 1:
            raise Refusal("--processes must be at least 1.")
        if processes > 1 and not find_spec("gunicorn"):
            raise Refusal("Several processes need gunicorn. Install Evenside with its `hosting` extra.")
        if demo:
            with one_at_a_time():
                self._fill_if_empty()
        token = issue_setup_link()
        # Loaded before the port opens, so that whoever finds it open gets an answer at once.
        from evenside.wsgi import application

        listener = serving.listen(host, port)
        self._announce(host, listener.getsockname()[1], token)
        if processes == 1:
            serving.serve_in_threads(application, listener)
        else:
            serving.serve_in_processes(application, listener, processes)

    def _fill_if_empty(self) -> None:
        if not League.objects.exists():
            with self.progress("Simulating the demo leagues") as progress:
                create_demo_leagues(progress)

    def _announce(self, host: str, port: int, token: str | None) -> None:
        shown = "127.0.0.1" if host == "0.0.0.0" else f"[{host}]" if ":" in host else host
        address = settings.SITE_URL or f"http://{shown}:{port}"
        lines = [f"Evenside is at {address}/"]
        if host == "0.0.0.0" and not settings.SITE_URL:
            lines += [f"On this network, phones can open http://{ip}:{port}/" for ip in network_addresses()]
        if token:
            lines += [
                "Create the owner's account with this one-time link:",
                address + reverse("link", args=[token]),
            ]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
