from evenside.discord.commands import games, people, queues, standings
from evenside.discord.commands.registry import COMMANDS

__all__ = ["COMMANDS", "games", "people", "queues", "standings"]
