from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from evenside.discord.commands import COMMANDS
from evenside.management.base import FileCommand
from evenside.webhooks.discord_api import call_as_bot
from league.errors import Refusal, listed

HINTS = {
    401: "Check DISCORD_BOT_TOKEN.",
    403: "Check DISCORD_APPLICATION_ID, and that the application has been added to the server.",
    404: "Check DISCORD_APPLICATION_ID.",
    429: "Try again later.",
}


class Command(FileCommand):
    help = "Tell Discord which slash commands there are. They replace all of the application's."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--server", type=int, metavar="ID", help="Only in this server, where they appear at once."
        )

    def handle(self, *args: Any, server: int | None, **options: Any) -> None:
        if missing := [
            name for name in ("DISCORD_APPLICATION_ID", "DISCORD_BOT_TOKEN") if not getattr(settings, name)
        ]:
            raise Refusal(f"Set {listed(missing)} first.")
        commands = [command for command in COMMANDS.values() if command.description]
        scope = ["guilds", str(server)] if server else []
        path = ["applications", settings.DISCORD_APPLICATION_ID, *scope, "commands"]
        outcome = call_as_bot("PUT", path, [command.as_data() for command in commands])
        if not outcome.is_ok:
            raise Refusal(f"{outcome.summary} {HINTS.get(outcome.status or 0, '')}".strip())
        self.stdout.write(f"Registered {listed(f'/{command.name}' for command in commands)}.")
