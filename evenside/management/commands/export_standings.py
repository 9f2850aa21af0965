from argparse import ArgumentParser
from typing import IO, Any

from evenside.management.sheets import SheetCommand
from evenside.management.table_options import add_table_options, chosen_scope
from evenside.transfer.exporting import standings_file


class Command(SheetCommand):
    help = "Write the table as a spreadsheet."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add_table_options(parser)

    def sheet(self, file_format: str, options: dict[str, Any]) -> IO[bytes]:
        return standings_file(chosen_scope(self.find_mode(options), options), file_format, options["rank_by"])
