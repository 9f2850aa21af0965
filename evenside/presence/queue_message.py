"""One message that shows the league's queues as they are, with buttons."""

import json
from datetime import timedelta

from evenside.models.discord import BotItem
from evenside.presence.bot import UNKNOWN_CHANNEL, Bot
from evenside.presenters.discord.queues import live_card
from league.tokens import hash_token

UNKNOWN_MESSAGE, TOO_MANY_EDITS = 10008, 30046
REVISE_AFTER = timedelta(seconds=1)


def keep_up(bot: Bot) -> timedelta | None:
    league, channel = bot.duty.league, bot.duty.channel_id
    for item in bot.duty.items.exclude(key=channel if league else ""):
        _remove(bot, item)
    if league is None:
        return None
    # One that may not be removed stays where it is, and must not keep the new one from being written.
    bot.duty.items.exclude(key=channel).delete()
    bot.refused.clear()
    message, item = live_card(league).as_reply(), bot.item(channel)
    digest = hash_token(json.dumps(message))
    if item.discord_id and item.state.get("digest") != digest:
        path = ["channels", channel, "messages", item.discord_id]
        answer = bot.ask("message", "PATCH", path, message, expect=[UNKNOWN_MESSAGE, TOO_MANY_EDITS])
        if answer and answer.is_ok:
            item.state = {"digest": digest}
            item.save()
        elif answer and _remove(bot, item):
            item = bot.item(channel)
    if not item.discord_id and _is_ours(bot, channel):
        # Given the same nonce within minutes, Discord answers with the message that it made before.
        once = {"nonce": str(item.pk), "enforce_nonce": True}
        if answer := bot.ask("message", "POST", ["channels", channel, "messages"], message | once):
            is_current = answer.get("content") == message["content"]
            item.discord_id, item.state = str(answer.get("id") or ""), {"digest": digest * is_current}
            item.save()
            return None if is_current else REVISE_AFTER
    return None


def _is_ours(bot: Bot, channel: str) -> bool:
    """The bot is in other leagues' servers too, and an organizer can type any id."""
    answer = bot.ask("message", "GET", ["channels", channel], expect=[UNKNOWN_CHANNEL])
    if answer and answer.get("guild_id") != bot.duty.guild_id:
        bot.refuse("message", "The league's server has no such channel. Choose another.")
    return "message" not in bot.refused


def _remove(bot: Bot, item: BotItem) -> bool:
    path = ["channels", item.key, "messages", item.discord_id]
    if item.discord_id and not bot.ask("message", "DELETE", path, expect=[UNKNOWN_CHANNEL, UNKNOWN_MESSAGE]):
        return False
    item.delete()
    return True
