from typing import Any

from evenside.hosting.doctor import diagnose
from evenside.hosting.logs import redact
from evenside.management.base import FileCommand
from league.errors import Refusal


class Command(FileCommand):
    help = "Check the data folder, the database, Redis, the workers and the settings."

    def handle(self, *args: Any, **options: Any) -> None:
        problems = 0
        for level, text in diagnose():
            self.stdout.write(f"{level:<8} {redact(text)}")
            problems += level == "problem"
        if problems:
            raise Refusal(f"Problems found: {problems}.")
