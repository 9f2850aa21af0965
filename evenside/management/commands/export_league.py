from argparse import ArgumentParser
from typing import Any

from evenside.management.base import LeagueCommand
from evenside.transfer.archive.writing import archive_of


class Command(LeagueCommand):
    help = "Write a whole league, with all its modes but no accounts or secrets, as one JSON archive."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--output", metavar="FILE", help="Left out, standard output.")

    def handle(self, *args: Any, output: str | None, **options: Any) -> None:
        with archive_of(self.find_mode(options).league) as archive:
            self.write_output(archive, output)
