from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from evenside.management.base import FileCommand
from league.sheets.table import read_table
from league.sheets.writer import write_csv
from matchmaking.algorithms.rounds.files import is_pool_heading, read_pool, round_rows
from matchmaking.algorithms.rounds.matching import make_round
from matchmaking.algorithms.rounds.registry import MATCHERS, matcher


class Command(FileCommand):
    help = "Divide a pool into lobbies of two teams, as CSV lobby,team,player. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="player,rating or player,op,bp,whr; - for stdin.")
        parser.add_argument("--method", default="fair", metavar="NAME", help=", ".join(MATCHERS))
        parser.add_argument("--team-size", type=int, default=5, metavar="N")
        parser.add_argument("--seed", type=int, default=0, metavar="N")
        parser.add_argument("--grades", action="store_true", help="Players meet only their own grade.")
        parser.add_argument("--mix-styles", action="store_true", help="Vary the profiles in each lobby.")
        parser.add_argument("--decimal-mark", choices=[".", ","], help="Where the file leaves it open.")

    def handle(self, *args: Any, file: str, method: str, **options: Any) -> None:
        # A mistyped method is refused before a large file is read.
        matcher(method)
        table = read_table(self.read_file(file), is_heading=is_pool_heading)
        request = replace(
            read_pool(replace(table, decimal_mark=options["decimal_mark"]), graded=options["grades"]),
            method=method,
            team_size=options["team_size"],
            seed=options["seed"],
            mix_styles=options["mix_styles"],
        )
        result = make_round(request)
        self.write_lines(write_csv(("lobby", "team", "player"), round_rows(result, request.names)))
        for skipped in table.skipped:
            self.stderr.write(str(skipped))
        self.stderr.write(
            f"Lobbies: {len(result.lobbies):,}. Sitting out: {len(result.bench):,}. "
            f"SBGMF {result.sbgmf:.3g}, mean SBGF {result.mean:.3g}, variance {result.variance:.3g}, "
            f"mean spread {result.spread:.3g}."
        )
