"""A Discord channel, thread or forum."""

import re
from urllib.parse import urlsplit

from evenside.models.discord import DISCORD_ID
from evenside.models.webhooks import Webhook
from evenside.presenters.discord.messages import Message, cut
from evenside.webhooks.client import Answer
from evenside.webhooks.discord_api import call
from evenside.webhooks.formats.base import Chat, Post
from league.errors import Refusal
from league.models import Event, League

HOSTS = re.compile(r"https://(?:\w+\.)?discord(?:app)?\.com/", re.ASCII)
_ADDRESS = re.compile(
    rf"{HOSTS.pattern}api(?:/v[0-9]+)?/webhooks/({DISCORD_ID})/([\w-]{{1,200}})/?"
    rf"(?:\?(?:wait=true&)?thread_id=({DISCORD_ID})(?:&wait=true)?|\?wait=true)?",
    re.ASCII,
)
# Discord's code for a forum's webhook that was given no thread.
NEEDS_A_THREAD = 220001
MAX_THREAD_NAME = 100


def read_address(url: str) -> tuple[str, str, str | None]:
    """Its id, its token and any thread."""
    if match := _ADDRESS.fullmatch(url):
        return match[1], match[2], match[3]
    raise Refusal(
        "That is not a Discord webhook's address. In the channel's settings, open Integrations, "
        "then Webhooks, and press Copy Webhook URL. For a thread, add ?thread_id= and its id.",
        code="bad_webhook",
        field="url",
    )


def address_of(webhook_id: str, token: str, thread_id: str | None) -> str:
    return f"https://discord.com/api/webhooks/{webhook_id}/{token}" + (
        f"?thread_id={thread_id}" * bool(thread_id)
    )


class Discord(Chat):
    def written(self, message: Message, league: League) -> list[Post]:
        return message.as_posts()

    def send(self, webhook: Webhook, event: Event, post: Post) -> Answer:
        """In a forum, the first message starts the post that the rest go to."""
        address = urlsplit(webhook.url)
        *_, webhook_id, token = address.path.split("/")
        thread_id = address.query.removeprefix("thread_id=")
        path, query = ["webhooks", webhook_id, token], {"wait": "true"}
        answer = call("POST", path, post, query=query | ({"thread_id": thread_id} if thread_id else {}))
        if answer.get("code") != NEEDS_A_THREAD:
            return answer
        answer = call(
            "POST", path, post | {"thread_name": cut(event.league.name, MAX_THREAD_NAME)}, query=query
        )
        if answer.is_ok and re.fullmatch(DISCORD_ID, thread_id := str(answer.get("channel_id"))):
            row = Webhook.objects.filter(pk=webhook.pk, url=webhook.url)
            webhook.url = address_of(webhook_id, token, thread_id)
            row.update(url=webhook.url)
        return answer

    def is_gone(self, answer: Answer) -> bool:
        return answer.status in (401, 404)
