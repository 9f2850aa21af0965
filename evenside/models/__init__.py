from evenside.models import discord, imports, webhooks
from evenside.models.receipts import Receipt

__all__ = ["Receipt", "discord", "imports", "webhooks"]
