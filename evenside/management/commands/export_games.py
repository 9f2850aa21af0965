from typing import IO, Any

from evenside.management.sheets import SheetCommand
from evenside.transfer.exporting import sheet_file


class Command(SheetCommand):
    help = "Write one mode's games file."

    def sheet(self, file_format: str, options: dict[str, Any]) -> IO[bytes]:
        return sheet_file(self.find_mode(options), "games", file_format)
