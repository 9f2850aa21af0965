from argparse import ArgumentParser
from typing import IO, Any

from evenside.management.sheets import SheetCommand
from evenside.transfer.exporting import sheet_file
from league.errors import Refusal
from ratings.services.catch_up import finish_ratings


class Command(SheetCommand):
    help = "Write one mode's standings as a spreadsheet."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--season", metavar="NAME", help="Left out, all time.")

    def sheet(self, file_format: str, options: dict[str, Any]) -> IO[bytes]:
        mode, name = self.find_mode(options), options["season"]
        season = mode.league.seasons.filter(name__iexact=name).first() if name else None
        if name and not season:
            raise Refusal(f"{mode.league.name} has no season “{name}”.", code="unknown_season")
        finish_ratings(mode.league)
        return sheet_file(mode, "standings", file_format, season)
