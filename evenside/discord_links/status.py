"""Where a league stands with Discord, for its page and its API."""

from dataclasses import dataclass

from django.conf import settings
from django.db.models import QuerySet

from evenside.models.discord import Announcement, DiscordServer, DiscordWebhook
from league.models import League


@dataclass(frozen=True)
class Status:
    # Whether the site's operator has given it an application's key.
    takes_commands: bool
    server_id: str | None
    webhook_id: str | None
    webhook_is_gone: bool


def status_of(league: League) -> Status:
    server = DiscordServer.objects.filter(league=league).first()
    webhook = DiscordWebhook.objects.filter(league=league).first()
    return Status(
        takes_commands=bool(settings.DISCORD_PUBLIC_KEY),
        server_id=server.guild_id if server else None,
        webhook_id=webhook.webhook_id if webhook else None,
        webhook_is_gone=bool(webhook and webhook.is_gone),
    )


def delivery_log(league: League) -> QuerySet[Announcement]:
    return Announcement.objects.filter(webhook__league=league).select_related("event")
