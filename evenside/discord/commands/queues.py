"""Commands for finding a game: queue, join, leave and ready."""

import re
from collections.abc import Iterable
from dataclasses import replace

from evenside.discord.calls import Call
from evenside.discord.commands.registry import BOOLEAN, MAX_SUGGESTION_LENGTH, Option, command, containing
from evenside.discord.lookups import players_in
from evenside.presenters.discord import cards
from evenside.presenters.discord.messages import Message, bold, notice, plain
from evenside.presenters.discord.queues import (
    headcount,
    join_button,
    queue_buttons,
    queue_lines,
    ready_check_card,
)
from evenside.presenters.queues import why_dropped
from league.errors import Conflict, listed
from matchmaking.models import Queue, ReadyCheck
from matchmaking.queues import ready_checks, tickets
from matchmaking.queues.passes import why_waiting
from matchmaking.queues.queries import find_queue, lately_dropped, pending_checks, standing_of, waiting_in
from matchmaking.queues.roles import roles_in
from matchmaking.queues.suspensions import until_when


def suggest_queues(call: Call, typed: str) -> Iterable[str]:
    return containing(typed, call.league.queues.filter(is_open=True).values_list("name", flat=True))


QUEUE = Option("queue", "Needed only if there are several.", suggest=suggest_queues)


@command("Who is waiting, and why you have no game yet.", QUEUE)
def queue(call: Call) -> Message:
    named = named_queue(call)
    queues = [named] if named else list(call.league.queues.filter(is_open=True))
    if not queues:
        return notice(f"{call.league.name} has no open queue. An organizer makes one on its pages.")
    lines, buttons = [], []
    for each in queues:
        lines += [*queue_lines(each), *_why_waiting(call, each)]
        buttons += queue_buttons(each) if len(queues) == 1 else [join_button(each)]
    own = standing_of(call.known_player) if call.known_player else None
    if own and own.ready_check:
        buttons = [*ready_check_card(own.ready_check).buttons, *buttons]
    if own and own.dropped:
        lines.append(f"For {plain(call.player.name)}: {plain(why_dropped(own.dropped))}")
    return Message(lines, buttons, again=("queue", {"queue_id": named.pk} if named else {}))


def suggest_roles(call: Call, typed: str) -> Iterable[str]:
    roles = roles_in(named_queue(call) or find_queue(call.league))
    *done, last = [part.strip() for part in typed.split(",")]
    left = [name for name in containing(last, roles.on_offer if roles else []) if name not in done]
    return [text for name in left if len(text := ", ".join([*done, name])) <= MAX_SUGGESTION_LENGTH]


@command(
    "Wait for a game.",
    QUEUE,
    Option("party", "Those who are to share your team: @mentions or names."),
    Option("roles", "Those you will play, favourite first. Left out, as last time.", suggest=suggest_roles),
    Option("keep_place", "Keep this place while you play in a smaller queue.", BOOLEAN),
    Option("rejoin", "Join again after each game.", BOOLEAN),
)
def join(call: Call) -> Message:
    chosen, player = named_queue(call) or find_queue(call.league), call.player
    party, small_print = players_in(call.league, call.options.get("party", ""))
    options = {"keeps_place": call.flag("keep_place"), "rejoins": call.flag("rejoin")}
    if not tickets.join(chosen, call.actor, player, party, roles=_roles(call, chosen), **options):
        return notice(
            f"You will{' not' * (not options['rejoins'])} join {chosen.name} again after this game."
        )
    names = listed(bold(each.name) for each in dict.fromkeys([player, *party]))
    roles = roles_in(chosen, [player.pk])
    playing = f" as {plain(listed(roles.of(player.pk), 'or'))}" if roles and roles.of(player.pk) else ""
    lines = [f"{names} joined {plain(chosen.name)}{playing}: {headcount(chosen)}.", *small_print]
    # The matcher may have been quicker than this answer.
    if check := standing_of(player).ready_check:
        card = ready_check_card(check)
        return replace(card, lines=[*lines, *card.lines])
    return Message([*lines, *(_why_waiting(call, chosen) if roles else [])], queue_buttons(chosen))


def _roles(call: Call, queue: Queue) -> list[str] | None:
    """A role's button joins with that role. While waiting, it adds the role or takes it away."""
    if "roles" in call.options:
        return re.split("[,/]", call.options["roles"])
    roles, place = roles_in(queue, [call.player.pk]), call.number("role")
    if not (roles and place is not None and (pressed := roles.on_offer[place : place + 1])):
        return None
    held = roles.of(call.player.pk) if waiting_in(queue).filter(player=call.player).exists() else []
    return ([role for role in held if role not in pressed] or held) if pressed[0] in held else held + pressed


@command("Stop waiting.", replace(QUEUE, description="Left out, every queue."))
def leave(call: Call) -> Message:
    left = tickets.leave(call.player, call.actor, named_queue(call))
    if not left:
        return notice("You were not waiting.")
    return Message([f"{bold(call.player.name)} left {plain(each.name)}: {headcount(each)}." for each in left])


@command("Say that you are here, when a game has been found.")
def ready(call: Call) -> Message:
    check = ready_checks.ready(_check(call), call.actor, call.player)
    if check.lobby:
        return cards.lobby_card(check.lobby)
    card = ready_check_card(check)
    return Message([f"{bold(call.player.name)} is ready.", *card.lines[1:]], card.buttons)


@command()
def decline(call: Call) -> Message:
    ready_checks.decline(_check(call), call.actor, call.player)
    call.player.refresh_from_db()
    cooldown = [f"They cannot queue {until_when(call.player)}."] if call.player.is_suspended else []
    return Message([f"{bold(call.player.name)} cannot play. The others keep their places.", *cooldown])


def named_queue(call: Call) -> Queue | None:
    if pk := call.number("queue_id"):
        return call.find(call.league.queues.all(), pk, "queue")
    return find_queue(call.league, call.options["queue"]) if call.options.get("queue") else None


def _check(call: Call) -> ReadyCheck:
    if pk := call.number("check"):
        return call.find(ReadyCheck.objects.filter(queue__league=call.league), pk, "ready check")
    if check := pending_checks(call.league).filter(tickets__player=call.player).first():
        return check
    dropped = lately_dropped(call.player)
    raise Conflict(
        why_dropped(dropped) if dropped else "No game is waiting for you. See /queue.", code="no_ready_check"
    )


def _why_waiting(call: Call, queue: Queue) -> list[str]:
    ticket = waiting_in(queue).filter(player__discord_id=call.user_id).first()
    reason = why_waiting(queue).get(ticket.pk) if ticket else None
    return [f"For {plain(ticket.player.name)}: {plain(reason.message)}"] if ticket and reason else []
