from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from evenside.hosting.backups.files import restore
from evenside.management.base import FileCommand


class Command(FileCommand):
    help = "Make the database what a file from `evenside backup` holds. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="Replace a database that is not empty, keeping a copy."
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        if kept := restore(file, replace=replace):
            self.stderr.write(f"The database as it was is in {kept}.")
        self.stdout.write(f"Restored {file}.")
