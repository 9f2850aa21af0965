from argparse import ArgumentParser
from typing import Any

from evenside.management.sheets import SheetCommand
from evenside.transfer.exporting import Sheet, standings_sheet
from league.errors import Refusal
from ratings.services.catch_up import finish_ratings


class Command(SheetCommand):
    help = "Write one mode's standings as a spreadsheet."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--season", metavar="NAME", help="Left out, all time.")

    def sheet(self, file_format: str, options: dict[str, Any]) -> Sheet:
        mode, name = self.find_mode(options), options["season"]
        season = mode.league.seasons.filter(name__iexact=name).first() if name else None
        if name and not season:
            raise Refusal(f"{mode.league.name} has no season “{name}”.", code="unknown_season")
        finish_ratings(mode.league)
        return standings_sheet(mode, season)
