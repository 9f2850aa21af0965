from evenside.tasks import discord, imports

__all__ = ["discord", "imports"]
