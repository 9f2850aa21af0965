"""Commands for organizers: start, suspend, configure and setup."""

import re
from datetime import timedelta

from django.utils import timezone

from evenside.discord.calls import Call
from evenside.discord.commands.queues import QUEUE, named_queue
from evenside.discord.commands.registry import BOOLEAN, INTEGER, Option, command, containing, suggest_players
from evenside.discord.lookups import as_reference
from evenside.models.discord import BotDuty
from evenside.presence.duties import set_duty
from evenside.presenters.discord import cards
from evenside.presenters.discord.messages import Message, notice
from evenside.presenters.discord.queues import ready_check_card
from league.errors import Refusal, listed
from league.queries.players import find_player
from league.services.changes import writing
from matchmaking.models import Contest, Queue, Wish
from matchmaking.queues import suspensions
from matchmaking.queues.queries import find_queue
from matchmaking.queues.roles import roles_in, standing_roles
from matchmaking.queues.services import update_queue
from matchmaking.queues.short_handed import start_now
from matchmaking.wishes.services import add_wish, drop_wish, read_quotas

_SPAN = re.compile(r"([0-9]{1,5}) ?(m|min|minutes?|h|hours?|d|days?|w|weeks?)|0")
_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


@command("For organizers: start a game with those who are waiting.", QUEUE)
def start(call: Call) -> Message:
    call.need_organizer()
    check = start_now(named_queue(call) or find_queue(call.league), call.bystander)
    return cards.lobby_card(check.lobby) if check.lobby else ready_check_card(check)


@command(
    "For organizers: keep a player out of the queues.",
    Option("player", "A name or an @mention.", required=True, suggest=suggest_players),
    Option("length", "Such as 30m, 12h, 3d or 2w. With 0 it is lifted.", required=True),
    Option("reason", "Only they and the organizers see it."),
)
def suspend(call: Call) -> Message:
    call.need_organizer()
    player = find_player(call.league, as_reference(call.options.get("player", "")))
    if not (span := _SPAN.fullmatch(call.options.get("length", "").lower())):
        raise Refusal("Give a length such as 30m, 12h, 3d or 2w, or 0 to lift it.", field="length")
    until = timezone.now() + timedelta(**{_UNITS[span[2][0]]: int(span[1])}) if span[1] else None
    suspensions.suspend(player, call.bystander, until, call.options.get("reason"))
    state = f"cannot queue {suspensions.until_when(player)}" if player.is_suspended else "may queue"
    return notice(f"{player.name} {state}.")


@command(
    "For organizers: see or change a queue's roles, maps and lobbies.",
    QUEUE,
    Option("roles", "What each team needs, such as: Tank, 2 Damage, 2 Support. Or none."),
    Option("maps", "The pool, with commas between them, or none."),
    Option(
        "map_by", "lot, vote or bans.", suggest=lambda call, typed: containing(typed, Contest.MapBy.values)
    ),
    Option("best_of", "How many games the same teams play at most.", INTEGER),
    Option("passwords", "Whether each lobby gets a name and a password.", BOOLEAN),
    Option("dodge_minutes", "The cooldown for a second dodge in a day, or 0.", INTEGER),
)
def configure(call: Call) -> Message:
    call.need_organizer()
    queue, maps = named_queue(call) or find_queue(call.league), call.options.get("maps")
    given = {
        "maps": None if maps is None else [] if maps.lower() == "none" else maps.split(","),
        "map_by": call.options.get("map_by"),
        "locks_lobbies": call.flag("passwords"),
        **{name: call.number(name) for name in ("best_of", "dodge_minutes")},
    }
    with writing(call.league):
        update_queue(
            queue, call.bystander, **{name: value for name, value in given.items() if value is not None}
        )
        if "roles" in call.options:
            _name_roles(call, queue)
    pool = f"{listed(queue.maps)}, chosen {queue.get_map_by_display().lower()}" if queue.maps else "none"
    lines = [
        f"{queue.name}: best of {queue.best_of}.",
        f"Lobbies get {'a' if queue.locks_lobbies else 'no'} password.",
        f"Roles: {listed(roles.names) if (roles := roles_in(queue)) else 'none'}.",
        f"Maps: {pool}.",
        f"Minutes of cooldown for dodging: {queue.dodge_minutes}.",
    ]
    return notice("\n".join(lines))


def _name_roles(call: Call, queue: Queue) -> None:
    typed, size = call.options["roles"], queue.rules.team_size
    if typed.lower() != "none":
        if sum((quotas := read_quotas(typed)).values()) > size:
            raise Refusal(f"A team in {queue.name} has only {size} players.", code="bad_roles", field="roles")
        add_wish(queue.mode, call.bystander, Wish.Kind.ROLES, quotas=quotas, must=True)
    elif standing := standing_roles(queue.mode):
        drop_wish(standing, call.bystander)


@command(
    "For organizers: see or choose what the bot does here.",
    Option(BotDuty.Kind.QUEUE_MESSAGE, "Keep a live queue message in this channel.", BOOLEAN),
    Option(BotDuty.Kind.VOICE, "Give each team a voice channel.", BOOLEAN),
    Option(BotDuty.Kind.TIER_ROLES, "Give each tier a role.", BOOLEAN),
)
def setup(call: Call) -> Message:
    call.need_organizer()
    with writing(call.league):
        for kind in BotDuty.Kind:
            if (is_on := call.flag(kind)) is not None:
                here = call.channel_id if kind == BotDuty.Kind.QUEUE_MESSAGE else None
                set_duty(call.league, call.bystander, kind, is_on=is_on, channel=here)
    duties = {duty.kind: " ".join(["on.", *duty.problems.values()]) for duty in call.league.bot_duties.all()}
    return notice("\n".join(f"{kind.label}: {duties.get(kind, 'off.')}" for kind in BotDuty.Kind))
