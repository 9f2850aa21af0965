from evenside.tasks import discord, imports, receipts

__all__ = ["discord", "imports", "receipts"]
