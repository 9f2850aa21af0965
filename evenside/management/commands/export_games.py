from typing import Any

from evenside.management.sheets import SheetCommand
from evenside.transfer.exporting import Sheet, games_sheet


class Command(SheetCommand):
    help = "Write one mode's games file."

    def sheet(self, file_format: str, options: dict[str, Any]) -> Sheet:
        return games_sheet(self.find_mode(options), file_format)
