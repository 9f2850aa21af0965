from argparse import ArgumentParser
from typing import Any

from evenside.management.base import LeagueCommand
from league.actors import COMMAND_LINE
from league.services.keys import create_api_key


class Command(LeagueCommand):
    help = "Print a new API key for a league. It cannot be shown again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--name", default="Bot", help="What the activity log calls it.")
        parser.add_argument("--read-only", action="store_true")

    def handle(self, *args: Any, name: str, read_only: bool, **options: Any) -> None:
        _, secret = create_api_key(
            self.find_mode(options).league, COMMAND_LINE, name, can_write=not read_only
        )
        self.stdout.write(secret)
