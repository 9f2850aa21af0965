import json
from argparse import ArgumentParser
from typing import Any

from evenside.management.base import LeagueCommand, add_format_option
from ratings.queries.leaderboard import leaderboard, replayed_leaderboard
from ratings.services.catch_up import finish_ratings
from ratings.systems.registry import SYSTEMS


class Command(LeagueCommand):
    help = "Every player's rating, best first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--system", metavar="NAME", help=f"{', '.join(SYSTEMS)}. Left out, the official one."
        )
        add_format_option(parser)

    def handle(self, *args: Any, system: str | None, **options: Any) -> None:
        mode = self.find_mode(options)
        finish_ratings(mode.league)
        ladder = mode.ladders.filter(system=system).first()
        board = replayed_leaderboard(mode, system) if system and not ladder else leaderboard(mode, ladder)
        if options["format"] == "json":
            self.stdout.write(json.dumps([row.as_data() for row in board.rows], ensure_ascii=False))
            return
        places = board.places
        rows = (
            [
                str(places.get(row.id, "–")),
                row.name,
                *(f"{value:.{board.decimals}f}" for value in (row.rating, row.uncertainty)),
                str(row.games),
            ]
            for row in board.rows
        )
        self.write_table(["#", "Player", "Rating", "Uncertainty", "Games"], rows, text_columns=2)
