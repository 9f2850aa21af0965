from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from evenside.hosting.backups.files import back_up, backup_path
from evenside.management.base import FileCommand


# Not a DatabaseCommand: a backup must never upgrade the database that it is there to protect.
class Command(FileCommand):
    help = "Copy the whole database as of one instant, even while the server runs, and print the copy's path."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            help="A new file, or a folder. Left out, the data folder's backups/.",
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        path = backup_path("evenside", file) if file is None or file.is_dir() else file
        self.stdout.write(str(back_up(path)))
