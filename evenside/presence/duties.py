"""Turning the bot's duties on and off, and doing them. No game ever waits for one."""

import re
from collections.abc import Callable, Mapping
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from evenside.models.discord import DISCORD_ID, BotDuty, DiscordServer
from evenside.presence import queue_message, tier_roles, voice
from evenside.presence.bot import Bot, Later
from league.actors import Actor
from league.errors import Conflict, Refusal
from league.models import Event, League
from league.services.changes import log_event, writing
from league.work.leases import hold, unclaimed

CHORE = "discord.do_duty"
# After a failure even news waits this long. Discord bans a site for 10,000 refusals in ten minutes.
REST = timedelta(seconds=30)
# With pauses that double up to an hour, a duty that is off gives up clearing after about a day.
MOST_FAILURES = 36
# Not the present, which lies ahead again if the clock goes back.
ANY_TIME = datetime.fromtimestamp(0, UTC)

Kind = BotDuty.Kind
# Each says how soon to look again if nothing happens, or None for not at all.
WORK: Mapping[str, Callable[[Bot], timedelta | None]] = {
    Kind.QUEUE_MESSAGE: queue_message.keep_up,
    Kind.VOICE: voice.keep_up,
    Kind.TIER_ROLES: tier_roles.keep_up,
}
_CHANNEL = re.compile(rf"(?:https://[\w.]*discord(?:app)?\.com/channels/[0-9]+/|<#)?({DISCORD_ID})[>/]?")


def set_duty(league: League, actor: Actor, kind: str, *, is_on: bool, channel: str | None = None) -> None:
    """`channel` is an id or a link, and None keeps the one that it has. Saving again tries again at once."""
    with writing(league):
        duty = league.bot_duties.filter(kind=kind).first()
        channel_id = (duty.channel_id if duty else "") if channel is None else _channel_id(channel, kind)
        if is_on:
            guild_id = _server_of(league)
            if kind == Kind.QUEUE_MESSAGE and not channel_id:
                raise Refusal("Say which channel the message goes in.", code="bad_id", field=kind)
            fields = {"guild_id": guild_id, "channel_id": channel_id, "due_at": timezone.now()}
            # A pause that Discord asked for is no problem, and stands.
            fields |= {"not_before": timezone.now()} if duty and duty.problems else {}
            league.bot_duties.update_or_create(kind=kind, defaults=fields)
        else:
            league.bot_duties.filter(kind=kind).update(league=None, failures=0)
        if is_on != bool(duty) or (duty and duty.channel_id != channel_id):
            log_event(league, actor, "discord_bot.changed", after={kind: is_on}, organizers_only=True)


def due_duties() -> list[int]:
    if not settings.DISCORD_BOT_TOKEN:
        return []
    now, news = timezone.now(), Event.objects.filter(league=OuterRef("league"), pk__gt=OuterRef("cursor"))
    is_due = Q(due_at__lte=now) | Q(Exists(news)) | Q(league=None, failures=0)
    return unclaimed(CHORE, BotDuty.objects.filter(is_due, not_before__lte=now).values_list("pk", flat=True))


def do_duty(pk: int) -> None:
    with hold(CHORE, pk) as lease:
        row = BotDuty.objects.filter(pk=pk)
        if lease is None or not (duty := row.filter(not_before__lte=timezone.now()).first()):
            return
        cursor = (duty.league.events.values_list("pk", flat=True).first() if duty.league else None) or 0
        bot, again = Bot(duty, lease), None
        try:
            again = WORK[duty.kind](bot)
        except Later:
            again = timedelta()
        has_failed = bool(bot.refused) or bot.last.may_pass
        failures, rest = (duty.failures + 1) * has_failed, timedelta(seconds=bot.last.wait)
        if has_failed:
            again = max(bot.last.pause(failures), REST * bool(bot.refused))
            rest = max(rest, min(again, REST))
        lease.renew()
        if duty.league is None and (failures > MOST_FAILURES or not duty.items.exists()):
            row.delete()
            return
        now = timezone.now()
        not_before = now + rest if rest else ANY_TIME
        row.update(cursor=cursor, problems=duty.problems, failures=failures, not_before=not_before)
        # An organizer may have asked for another run meanwhile.
        row.filter(due_at=duty.due_at).update(due_at=None if again is None else now + again)


def _server_of(league: League) -> str:
    if not settings.DISCORD_BOT_TOKEN:
        message = "This site has no bot. Whoever runs it must set DISCORD_BOT_TOKEN first."
        raise Conflict(message, code="no_bot")
    if server := DiscordServer.objects.filter(league=league).first():
        return server.guild_id
    raise Conflict("Bind a Discord server to this league first.", code="not_bound")


def _channel_id(text: str, field: str) -> str:
    found = _CHANNEL.fullmatch(text.strip())
    if text.strip() and not found:
        raise Refusal(
            "Give a channel's link, or its id, which never starts with 0.", code="bad_id", field=field
        )
    return found[1] if found else ""
