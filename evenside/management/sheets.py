"""What the commands that write a spreadsheet share."""

from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from evenside.management.base import LeagueCommand
from evenside.transfer.exporting import CONTENT_TYPES, Sheet, encoded
from league.errors import Refusal
from league.sheets.writer import write_csv


def write_file(name: str, parts: Iterable[bytes]) -> None:
    try:
        with Path(name).open("wb") as file:
            file.writelines(parts)
    except OSError as error:
        raise Refusal(f"{name} cannot be written: {error.strerror}.") from error


class SheetCommand(LeagueCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--output", metavar="FILE", help="A .csv or .xlsx file. Left out, CSV on standard output."
        )

    def sheet(self, file_format: str, options: dict[str, Any]) -> Sheet:
        raise NotImplementedError

    def handle(self, *args: Any, output: str | None, **options: Any) -> None:
        file_format = Path(output).suffix.lower().lstrip(".") if output else "csv"
        if file_format not in CONTENT_TYPES:
            raise Refusal("The output's name must end in .csv or .xlsx.")
        sheet = self.sheet(file_format, options)
        if output:
            write_file(output, encoded(sheet, file_format))
        else:
            self.write_lines(write_csv(*sheet))
