from evenside.discord.commands import games, people, queues, standings
from evenside.discord.commands.registry import COMMANDS
