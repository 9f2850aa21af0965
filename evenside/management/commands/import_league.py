from argparse import ArgumentParser
from typing import Any

from evenside.management.base import DatabaseCommand
from evenside.transfer.archive.reading import read_archive
from evenside.transfer.archive.restoring import restore_league
from evenside.transfer.archive.tables import MAX_ARCHIVE_BYTES
from evenside.transfer.importing import counted
from league.actors import COMMAND_LINE
from league.work.dispatch import without_waking
from ratings.services.catch_up import finish_ratings


class Command(DatabaseCommand):
    help = "Restore an archive that export_league wrote, as a new league, and rate its games."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="Or - for standard input.")
        parser.add_argument("--slug", default="", help="The league's short name. Left out, its old one.")

    def handle(self, *args: Any, file: str, slug: str, **options: Any) -> None:
        archive = read_archive(self.read_file(file, MAX_ARCHIVE_BYTES))
        for notice in archive.notices:
            self.stderr.write(notice)
        with without_waking():
            with self.progress("Restoring") as progress:
                league = restore_league(COMMAND_LINE, archive, slug, progress)
            with self.progress("Rating   ") as progress:
                finish_ratings(league, progress)
        games, players = counted(archive.games, "game"), counted(archive.players, "player")
        self.stdout.write(f"Restored {league.slug}, with {games} and {players}.")
