from evenside.models import discord, files, imports, webhooks
from evenside.models.receipts import Receipt

__all__ = ["Receipt", "discord", "files", "imports", "webhooks"]
