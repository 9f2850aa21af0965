from evenside.discord.commands import games, lobbies, organizing, people, queues, sign_ups, standings
from evenside.discord.commands.registry import COMMANDS

__all__ = ["COMMANDS", "games", "lobbies", "organizing", "people", "queues", "sign_ups", "standings"]
