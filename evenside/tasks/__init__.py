from evenside.tasks import discord, imports, receipts
