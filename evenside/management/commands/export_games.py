from typing import IO, Any

from evenside.management.sheets import SheetCommand
from evenside.transfer.exporting import games_file


class Command(SheetCommand):
    help = "Write one mode's games file."

    def sheet(self, file_format: str, options: dict[str, Any]) -> IO[bytes]:
        return games_file(self.find_mode(options), file_format)
