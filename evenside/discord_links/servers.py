"""Binding a Discord server to a league, and choosing the channel for its announcements."""

import re

from evenside.discord_links.codes import find_code, issue_code, spend_code
from evenside.models.discord import DiscordServer, DiscordWebhook
from league.actors import Actor
from league.errors import Refusal
from league.models import League
from league.services.changes import log_event, writing

# The host only catches a wrong paste: it is not kept.
_WEBHOOK_ADDRESS = re.compile(
    r"https://(?:\w+\.)?discord(?:app)?\.com/api(?:/v[0-9]+)?/webhooks/([0-9]{1,20})/([\w-]{1,200})/?",
    re.ASCII,
)


def issue_binding_code(league: League, actor: Actor) -> str:
    with writing(league):
        log_event(league, actor, "discord_code.created", organizers_only=True)
        return issue_code(league)


def bind_server(code: str, guild_id: str, actor: Actor) -> League:
    """The server and the league each leave whatever they were bound to."""
    found = find_code(code, personal=False)
    league = found.league
    with writing(league):
        spend_code(found)
        if earlier := DiscordServer.objects.filter(guild_id=guild_id).exclude(league=league).first():
            unbind_server(earlier.league, actor)
        DiscordServer.objects.update_or_create(league=league, defaults={"guild_id": guild_id})
        log_event(league, actor, "discord_server.bound", after={"server": guild_id}, organizers_only=True)
    return league


def unbind_server(league: League, actor: Actor) -> None:
    with writing(league):
        if DiscordServer.objects.filter(league=league).delete()[0]:
            log_event(league, actor, "discord_server.unbound", organizers_only=True)


def set_webhook(league: League, actor: Actor, address: str) -> None:
    """Announcements begin with a greeting, which shows at once whether the address works."""
    match = _WEBHOOK_ADDRESS.fullmatch(address.strip())
    if match is None:
        raise Refusal(
            "That is not a Discord webhook's address. In the channel's settings, open Integrations, "
            "then Webhooks, and press Copy Webhook URL.",
            code="bad_webhook",
            field="address",
        )
    with writing(league):
        event = log_event(league, actor, "discord_channel.set", organizers_only=True)
        fields = {"webhook_id": match[1], "token": match[2], "is_gone": False, "cursor": event.pk - 1}
        DiscordWebhook.objects.update_or_create(league=league, defaults=fields)


def remove_webhook(league: League, actor: Actor) -> None:
    with writing(league):
        if DiscordWebhook.objects.filter(league=league).delete()[0]:
            log_event(league, actor, "discord_channel.removed", organizers_only=True)
