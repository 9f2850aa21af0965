from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from evenside.management.base import LeagueCommand
from evenside.transfer.importing import refuse_archive, summary
from league.actors import COMMAND_LINE
from league.queries.name_lists import known_names
from league.queries.players import players_named
from league.services.imports import ImportReport
from league.services.roster import add_roster
from league.sheets.roster import read_roster


class Command(LeagueCommand):
    help = "Add a list of players to a league, with their ids, and another tool's ratings as first guesses."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="Or - for standard input.")
        super().add_arguments(parser)
        parser.add_argument("--dry-run", action="store_true", help="List the players, and store nothing.")

    def handle(self, *args: Any, file: str, dry_run: bool, **options: Any) -> None:
        league, data = self.find_mode(options).league, self.read_file(file)
        refuse_archive(data, file)
        roster = read_roster(data, known_names(league))
        for notice in roster.notices:
            self.stderr.write(notice)
        if not dry_run:
            added, known = add_roster(league, COMMAND_LINE, roster.entries, name=Path(file).name)
            self.stdout.write(summary(ImportReport(0, known, added), of_games=False))
            return
        found = players_named(league, [entry.name for entry in roster.entries])
        rows = (
            [
                entry.name,
                "no" if entry.name in found else "yes",
                entry.discord_id,
                entry.steam_id,
                "" if entry.guess is None else f"{entry.guess:.2f}",
            ]
            for entry in roster.entries
        )
        self.write_table(["Player", "New", "Discord", "Steam", "First guess"], rows, text_columns=4)
        self.stderr.write("Nothing was stored.")
