"""Where a league stands with Discord, for its page and its API."""

from dataclasses import dataclass

from django.conf import settings

from evenside.models.discord import BotDuty, DiscordServer
from evenside.webhooks.services import first_in_discord
from league.models import League


@dataclass(frozen=True)
class DutyStatus:
    is_on: bool
    channel_id: str
    problems: list[str]


@dataclass(frozen=True)
class Status:
    # Whether the site's operator has given it an application's key, and its bot's token.
    takes_commands: bool
    has_bot: bool
    server_id: str | None
    webhook_id: str | None
    webhook_is_gone: bool
    queue_message: DutyStatus
    voice: DutyStatus
    tier_roles: DutyStatus


def status_of(league: League) -> Status:
    server, webhook = DiscordServer.objects.filter(league=league).first(), first_in_discord(league)
    duties = dict.fromkeys(BotDuty.Kind.values, DutyStatus(False, "", []))
    for duty in league.bot_duties.all():
        duties[duty.kind] = DutyStatus(True, duty.channel_id, list(dict.fromkeys(duty.problems.values())))
    return Status(
        takes_commands=bool(settings.DISCORD_PUBLIC_KEY),
        has_bot=bool(settings.DISCORD_BOT_TOKEN),
        server_id=server.guild_id if server else None,
        webhook_id=webhook.discord_id if webhook else None,
        webhook_is_gone=bool(webhook and webhook.is_gone),
        **duties,
    )
