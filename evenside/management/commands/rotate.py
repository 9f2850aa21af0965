from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from evenside.management.base import FileCommand
from league.sheets.table import read_table
from league.sheets.writer import write_csv
from matchmaking.algorithms.rotation.files import schedule_rows, summary
from matchmaking.algorithms.rotation.mixer import plan_rounds
from matchmaking.algorithms.rotation.request import RotationRequest
from matchmaking.algorithms.rounds.files import is_pool_heading, read_pool


class Command(FileCommand):
    help = "Rotate players over courts, as CSV round,court,team,player. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="player,rating; - for stdin.")
        parser.add_argument("--courts", type=int, required=True, metavar="C")
        parser.add_argument("--rounds", type=int, required=True, metavar="R")
        parser.add_argument("--team-size", type=int, default=2, metavar="N")
        parser.add_argument("--seed", type=int, default=0, metavar="N")
        parser.add_argument("--decimal-mark", choices=[".", ","], help="Where the file leaves it open.")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        table = read_table(self.read_file(file), is_heading=is_pool_heading)
        pool = read_pool(replace(table, decimal_mark=options["decimal_mark"]))
        request = RotationRequest(
            ratings=pool.ratings,
            names=pool.names,
            courts=options["courts"],
            team_size=options["team_size"],
            seed=options["seed"],
        )
        rounds = plan_rounds(request, options["rounds"])
        self.write_lines(write_csv(("round", "court", "team", "player"), schedule_rows(rounds, pool.names)))
        for skipped in table.skipped:
            self.stderr.write(str(skipped))
        self.stderr.write(summary(rounds, pool.ratings))
