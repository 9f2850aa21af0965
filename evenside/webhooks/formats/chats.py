"""Slack and Mattermost, which are sent Discord's announcements in their own spelling."""

import re
from dataclasses import replace
from datetime import datetime
from html import escape
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from django.utils import formats
from requests import Request

from evenside.models.webhooks import Webhook
from evenside.presenters.discord.messages import Message, plain
from evenside.webhooks.client import Answer, send
from evenside.webhooks.discord_api import with_reason
from evenside.webhooks.formats.base import Chat, Post
from league.models import Event, League

_MENTION = re.compile(r"<@([0-9]+)>")
# What is escaped, Discord's own markup, and what is markup only in these chats.
_PARTS = re.compile(r"\\(?P<escaped>.)|<t:(?P<time>\d+):(?P<style>\w)>|\*\*|^-# |(?P<loose>[&<>$#])", re.M)
_EMOJI = re.compile(r":(?=[\w+-]*[a-z][\w+-]*:|[+-]1:|100:)")


class _Spelt(Chat):
    bold: str

    def literal(self, character: str) -> str:
        return escape(character, quote=False)

    def written(self, message: Message, league: League) -> list[Post]:
        names = {player.discord_id: plain(player.name) for player in message.pings}

        def respelt(part: re.Match[str]) -> str:
            if part["time"]:
                moment = datetime.fromtimestamp(int(part["time"]), league.zone)
                return formats.date_format(moment, r"\a\t H:i:s" if part["style"] == "R" else "l j F, H:i")
            if character := part["escaped"] or part["loose"]:
                return self.literal(character)
            return self.bold if part[0] == "**" else ""

        lines = [_MENTION.sub(lambda found: names.get(found[1], ""), line) for line in message.lines]
        # These chats have none of the commands.
        if message.commands and settings.SITE_URL:
            lines.append(settings.SITE_URL + reverse("front", args=[league.slug]))
        pages = Message(lines).pages()
        return [{"text": _EMOJI.sub(":\u200b", _PARTS.sub(respelt, page))} for page in pages]

    def send(self, webhook: Webhook, event: Event, post: Post) -> Answer:
        answer = send(Request("POST", webhook.url, json=post), webhook.get_format_display())
        reason = answer.get("message") if isinstance(answer.body, dict) else answer.body
        if answer.is_ok or not isinstance(reason, str) or "<" in reason:
            return answer
        return with_reason(answer, reason.replace(urlsplit(webhook.url).path.rpartition("/")[2] or "…", "…"))

    def is_gone(self, answer: Answer) -> bool:
        return answer.status == 410 or answer.body in ("no_service", "channel_is_archived")


class Slack(_Spelt):
    """Its markup cannot be escaped, so it is turned off."""

    bold = ""
    SECONDS_APART = 1

    def written(self, message: Message, league: League) -> list[Post]:
        return [post | {"mrkdwn": False, "unfurl_links": False} for post in super().written(message, league)]

    def send(self, webhook: Webhook, event: Event, post: Post) -> Answer:
        answer = super().send(webhook, event, post)
        return replace(answer, wait=max(answer.wait, self.SECONDS_APART))


class Mattermost(_Spelt):
    bold = "**"

    def literal(self, character: str) -> str:
        """It reads Slack's `<!channel>` before its own Markdown, so a backslash would not stop that."""
        return super().literal(character) if character in "&<>" else f"\\{character}"
