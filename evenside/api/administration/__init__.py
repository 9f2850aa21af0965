"""What the settings pages do. What only an owner may do has no route: any key can name any player."""

from evenside.api.administration import discord, events, leagues, people

ROUTES = [*leagues.ROUTES, *people.ROUTES, *events.ROUTES, *discord.ROUTES]
