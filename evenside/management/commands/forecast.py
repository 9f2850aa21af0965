from argparse import ArgumentParser
from typing import Any

from evenside.management.base import FileCommand
from evenside.management.sheet_options import add_sheet_options, choices_in, remarks_on
from league.sheets.reader import read_games
from league.sheets.writer import write_csv
from ratings.queries.constants import first_settings, preset_settings
from ratings.systems.evaluation.replay import two_team_forecasts
from ratings.systems.matches import to_matches
from ratings.systems.registry import DEFAULT_SYSTEM, SYSTEMS, create_system, system_class


class Command(FileCommand):
    help = (
        "For each game of two teams, the chance that team 1 wins given that someone does, "
        "from earlier games only. Prints CSV, and needs no database."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="A games file or sheet; - is standard input.")
        parser.add_argument(
            "--system",
            default=DEFAULT_SYSTEM,
            metavar="NAME",
            help=f"{', '.join(SYSTEMS)}. Left out, the first.",
        )
        parser.add_argument(
            "--preset", metavar="NAME", help="Ready-made constants, such as faf for trueskill."
        )
        add_sheet_options(parser)

    def handle(self, *args: Any, file: str, system: str, preset: str | None, **options: Any) -> None:
        system_class(system)
        sheet = read_games(self.read_file(file), choices_in(options))
        settings = preset_settings(system, preset) if preset else first_settings(system, sheet.stat_names)
        for notice in remarks_on(sheet):
            self.stderr.write(notice)
        _, matches = to_matches(sheet.games, high_score_wins=not options["low_score_wins"])
        unrated = {index for index, game in enumerate(sheet.games) if not game.rated}
        forecasts = two_team_forecasts(create_system(system, settings), matches, unrated=unrated)
        if others := len(matches) - len(forecasts):
            self.stderr.write(f"Games of one team or more than two, which get no forecast: {others:,}.")
        # A file that does not label its games has them numbered as they stand in it.
        numbers = {line: number for number, line in enumerate(sorted(sheet.lines), 1)}
        rows = (
            [sheet.labels[each.game] or numbers[sheet.lines[each.game]], each.chance] for each in forecasts
        )
        self.write_lines(write_csv(["game", "p"], rows))
