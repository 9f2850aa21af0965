from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from evenside import importing
from evenside.management.base import LeagueCommand
from league.errors import Refusal
from league.models import League, Mode
from league.queries.leagues import find_mode
from league.services.changes import COMMAND_LINE
from league.services.leagues import DEFAULT_MODE_NAME, create_league, create_mode
from league.work.dispatch import without_waking
from ratings.services.catch_up import finish_ratings


class Command(LeagueCommand):
    help = "Import a file of games and rate them. The league, mode and players are created as needed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        super().add_arguments(parser)
        parser.add_argument(
            "--dry-run", action="store_true", help="Read and check the file, and store nothing."
        )

    def handle(self, *args: Any, file: str, dry_run: bool, **options: Any) -> None:
        mode = self._mode_or_draft(options["league"], options["mode"])
        sheet = importing.read_for(mode, self.read_file(file))
        for notice in sheet.notices:
            self.stderr.write(notice)
        if dry_run:
            self.stdout.write(f"The file has {len(sheet.games):,} games. Nothing was stored.")
            return
        if mode.league.pk is None:
            mode = find_mode(
                create_league(COMMAND_LINE, mode.league.slug, slug=mode.league.slug, mode_name=mode.name)
            )
        elif mode.pk is None:
            mode = create_mode(mode.league, COMMAND_LINE, mode.name)
        with without_waking():
            with self.progress("Storing games") as progress:
                report = importing.store(mode, COMMAND_LINE, sheet, Path(file).name, progress)
            with self.progress("Rating them  ") as progress:
                finish_ratings(mode.league, progress)
        self.stdout.write(importing.summary(report))

    def _mode_or_draft(self, slug: str, wanted: str | None) -> Mode:
        """Unsaved if it is new, so that a file which is refused leaves nothing behind."""
        league = League.objects.filter(slug=slug).first()
        try:
            return (
                find_mode(league, wanted)
                if league
                else Mode(league=League(slug=slug), name=wanted or DEFAULT_MODE_NAME)
            )
        except Refusal:
            return Mode(league=league, name=wanted)
