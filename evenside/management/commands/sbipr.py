from argparse import ArgumentParser
from typing import Any

from evenside.management.base import FileCommand
from evenside.management.sheet_options import add_sheet_options, choices_in
from league.sheets.writer import write_csv
from ratings.sbipr.files import rate_file
from ratings.sbipr.presets import PRESETS
from ratings.sbipr.recipe import parse_recipe


class Command(FileCommand):
    help = "Each player's SBIPR and grade, from totals or stat lines. Prints CSV, and needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="Totals, stat lines or games; - is standard input.")
        parser.add_argument(
            "--preset", choices=list(PRESETS), default="counter_strike", help="Whose stats and weights."
        )
        add_sheet_options(parser)

    def handle(self, *args: Any, file: str, preset: str, **options: Any) -> None:
        rated = rate_file(self.read_file(file), parse_recipe(PRESETS[preset]), choices_in(options))
        for sentence in rated.report.sentences():
            self.stderr.write(sentence)
        header, *rows = rated.rows()
        self.write_lines(write_csv([str(heading) for heading in header], rows))
