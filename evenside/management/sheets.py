"""What the commands that write a spreadsheet share."""

from argparse import ArgumentParser
from pathlib import Path
from typing import IO, Any

from evenside.management.base import LeagueCommand
from evenside.transfer.exporting import CONTENT_TYPES
from league.errors import Refusal


class SheetCommand(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--output", metavar="FILE", help="A .csv or .xlsx file. Left out, CSV on standard output."
        )

    def sheet(self, file_format: str, options: dict[str, Any]) -> IO[bytes]:
        raise NotImplementedError

    def handle(self, *args: Any, output: str | None, **options: Any) -> None:
        file_format = Path(output).suffix.lower().lstrip(".") if output else "csv"
        if file_format not in CONTENT_TYPES:
            raise Refusal("The output's name must end in .csv or .xlsx.")
        with self.sheet(file_format, options) as file:
            self.write_output(file, output)
