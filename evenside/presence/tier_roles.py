"""A role for each tier, held by the players who are in it."""

from datetime import timedelta

from django.utils import timezone

from evenside.models.discord import BotItem
from evenside.presence.bot import MAX_NAME, MOST_REQUESTS, UNKNOWN_MEMBER, Bot
from evenside.presenters.discord.messages import cut
from league.models import League
from ratings.models import Tier, TierPlace

UNKNOWN_ROLE, UNKNOWN_USER = 10011, 10013
# An item's state has one of these for each Discord id, or else the day on which it was not in the server.
ASKED, GIVEN = "asked", "given"
LOOK_AGAIN = timedelta(hours=6)


def keep_up(bot: Bot) -> timedelta | None:
    duty, roles = bot.duty, [*bot.guild, "roles"]
    wanted = _roles(duty.league) if duty.league else {}
    for item in duty.items.exclude(key__in=wanted):
        bot.remove(item, "roles", roles, UNKNOWN_ROLE)
    # Discord puts a new role at the foot of the list, so the highest tier is made first.
    for key, (name, members) in reversed(wanted.items()):
        item = bot.item(key, name)
        if not bot.make(item, "roles", {"permissions": 0}):
            continue
        path = [*roles, item.discord_id]
        if item.name != name and bot.ask("roles", "PATCH", path, {"name": name}, expect=[UNKNOWN_ROLE]):
            item.name = name
            item.save()
        if not _hand_out(bot, item, members):
            item.delete()
            return timedelta()
    return LOOK_AGAIN if wanted else None


def _roles(league: League) -> dict[str, tuple[str, set[str]]]:
    """A name and the Discord ids, for each tier."""
    tiers = list(Tier.objects.filter(mode__league=league).select_related("mode"))
    has_several = len({tier.mode_id for tier in tiers}) > 1
    roles = {
        str(tier.pk): (
            cut(f"{tier.name} ({tier.mode.name})" if has_several else tier.name, MAX_NAME),
            set[str](),
        )
        for tier in tiers
    }
    places = TierPlace.objects.filter(tier__in=tiers, player__is_put_out=False).exclude(player__discord_id="")
    for tier, discord_id in places.values_list("tier", "player__discord_id"):
        roles[str(tier)][1].add(discord_id)
    return roles


def _hand_out(bot: Bot, item: BotItem, members: set[str]) -> bool:
    """False if someone has deleted the role."""
    state, today = item.state, timezone.now().date().isoformat()
    stale = [member for member, held in state.items() if member not in members or held not in (GIVEN, today)]
    due = [*stale, *sorted(members - state.keys())][: MOST_REQUESTS + 1]
    if not due or "give" in bot.refused:
        return True
    # First, so that a role given just before a crash is still taken back in its time.
    state |= dict.fromkeys(due, ASKED)
    item.save()
    try:
        for member in due:
            path = [*bot.guild, "members", member, "roles", item.discord_id]
            method = "PUT" if member in members else "DELETE"
            answer = bot.ask("give", method, path, expect=[UNKNOWN_MEMBER, UNKNOWN_ROLE, UNKNOWN_USER])
            if answer is None or answer.get("code") == UNKNOWN_ROLE:
                return answer is None
            state[member] = GIVEN if answer.is_ok else today
            if member not in members:
                del state[member]
    finally:
        item.save()
    return True
