"""A voice channel for each team that is playing. Players are moved in, and afterwards back."""

from collections import Counter
from datetime import timedelta

from django.db.models import Prefetch

from evenside.models.discord import BotItem
from evenside.presence.bot import MAX_NAME, UNKNOWN_CHANNEL, UNKNOWN_MEMBER, Bot
from evenside.presenters.discord.messages import cut
from league.models import League
from matchmaking.lobbies.queries import seats_by_team, team_names
from matchmaking.models import Lobby, Seat

VOICE = 2
UNKNOWN_VOICE_STATE, NOT_IN_VOICE = 10065, 40032
# A server has room for 500 channels, and needs some of its own.
MOST_CHANNELS = 200
# A forgotten lobby lets its players go by the clock, and teams made ahead begin by it.
LOOK_AGAIN = timedelta(minutes=1)


def keep_up(bot: Bot) -> timedelta | None:
    """New channels come first, so that whoever plays on goes straight from one to the next."""
    duty = bot.duty
    lobbies = _lobbies(duty.league) if duty.league else []
    wanted = _teams([lobby for lobby in lobbies if not lobby.is_early])
    body = {"type": VOICE} | ({"parent_id": duty.channel_id} if duty.channel_id else {})
    for key, (name, members) in wanted.items():
        if bot.make(item := bot.item(key, name), "channels", body):
            for member in members:
                if not item.state.get(member, {}).get("is_moved"):
                    _move_in(bot, item, member)
    # A full server or a deleted category refuses only new ones.
    refused, why = bot.refused & {"channels"}, duty.problems.get("channels")
    bot.refused -= refused
    origins = Counter(
        each["from"] for item in duty.items.all() for each in item.state.values() if each["from"]
    )
    for item in duty.items.exclude(key__in=wanted):
        for member, each in list(item.state.items()):
            _move_back(bot, item, member, each["from"] or max(origins, key=origins.__getitem__, default=""))
        bot.remove(item, "channels", ["channels"], UNKNOWN_CHANNEL)
    if refused:
        bot.refuse("channels", why)
    return LOOK_AGAIN if lobbies else None


def _lobbies(league: League) -> list[Lobby]:
    """Oldest first. On a court people talk without it."""
    playing = league.lobbies.live().filter(status=Lobby.Status.OPEN, court="").order_by("pk")
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    return list(playing.select_related("mode", "turn__night").prefetch_related(seats)[:MOST_CHANNELS])


def _teams(lobbies: list[Lobby]) -> dict[str, tuple[str, list[str]]]:
    """A name and the Discord ids, for each team of several. The games of a contest share their channels."""
    teams: dict[str, tuple[str, list[str]]] = {}
    for lobby in lobbies:
        owner = f"contest {lobby.contest_id}" if lobby.contest_id else f"lobby {lobby.pk}"
        for number, (name, seats) in enumerate(zip(team_names(lobby), seats_by_team(lobby), strict=True), 1):
            members = [seat.player.discord_id for seat in seats if seat.player.discord_id]
            if len(seats) > 1 and members and len(teams) < MOST_CHANNELS:
                teams[f"{owner}, team {number}"] = cut(f"{name} · {lobby}", MAX_NAME), members
    return teams


def _move_in(bot: Bot, item: BotItem, member: str) -> None:
    """Once, and only someone who is in voice. Where they came from is stored first, in case of a crash."""
    if (origin := _channel_of(bot, member)) and origin != item.discord_id:
        ours = bot.duty.items.filter(discord_id=origin).first()
        item.state[member] = {"from": ours.state.get(member, {}).get("from", "") if ours else origin}
        item.save()
        _move(bot, member, item.discord_id)
    item.state.setdefault(member, {"from": ""})["is_moved"] = True
    item.save()


def _move_back(bot: Bot, item: BotItem, member: str, origin: str) -> None:
    """Removing a channel would hang up on whoever is in it."""
    if origin and _channel_of(bot, member) == item.discord_id:
        _move(bot, member, origin)
    del item.state[member]
    item.save()


def _channel_of(bot: Bot, member: str) -> str:
    path = [*bot.guild, "voice-states", member]
    answer = bot.ask("move", "GET", path, expect=[UNKNOWN_MEMBER, UNKNOWN_VOICE_STATE])
    return str(answer.get("channel_id") or "") if answer else ""


def _move(bot: Bot, member: str, channel: str) -> None:
    expect = [UNKNOWN_CHANNEL, UNKNOWN_MEMBER, NOT_IN_VOICE]
    bot.ask("move", "PATCH", [*bot.guild, "members", member], {"channel_id": channel}, expect=expect)
