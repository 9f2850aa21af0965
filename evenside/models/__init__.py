from evenside.models import discord, imports
from evenside.models.receipts import Receipt

__all__ = ["Receipt", "discord", "imports"]
