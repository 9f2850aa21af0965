"""How queues and ready checks look in a channel."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from evenside.presenters.discord.messages import (
    BLUE,
    GREEN,
    RED,
    Button,
    Message,
    bold,
    countdown,
    mention,
    name_lines,
    plain,
)
from league.errors import some_of
from league.models import League
from matchmaking.models import Queue, ReadyCheck
from matchmaking.queues.queries import pending_checks, waiting_in, with_players
from matchmaking.queues.roles import roles_in, with_roles

# The live message has no pages, so it shows this many of a queue's players, and of the games.
NAMES_SHOWN, GAMES_SHOWN = 18, 4


def headcount(queue: Queue) -> str:
    return _out_of(queue, waiting_in(queue).count())


def join_button(queue: Queue) -> Button:
    return Button(f"Join {queue.name}", "join", {"queue_id": queue.pk}, GREEN)


def role_buttons(queue: Queue) -> list[Button]:
    roles = roles_in(queue)
    names = roles.on_offer if roles else []
    # A role goes by its place, since its name might not fit in a button's id.
    return [Button(name, "join", {"queue_id": queue.pk, "role": at}, BLUE) for at, name in enumerate(names)]


def queue_buttons(queue: Queue) -> list[Button]:
    return [join_button(queue), Button("Leave", "leave", {"queue_id": queue.pk}), *role_buttons(queue)]


def queue_lines(queue: Queue, most: int | None = None) -> list[str]:
    waiting = list(waiting_in(queue).values_list("player", "player__name"))
    roles = roles_in(queue, [player for player, _ in waiting])
    names = [
        plain(f"{name} ({'/'.join(roles.of(player))})" if roles and roles.of(player) else name)
        for player, name in waiting[:most]
    ]
    names += [f"{len(waiting) - len(names):,} more"] * (len(waiting) > len(names))
    lacking = roles.lacking([player for player, _ in waiting]) if roles and waiting else ""
    lead = f"{bold(queue.name)}: {_out_of(queue, len(waiting))}. {plain(lacking)}"
    return [lead.strip(), *(name_lines("In line:", names) if names else [])]


def ready_check_card(check: ReadyCheck) -> Message:
    awaited = [ticket.player for ticket in check.tickets.filter(is_ready=False).select_related("player")]
    deadline = countdown(check.deadline)
    return Message(
        [
            f"{bold(check.queue.name)} has a game. Whoever is not ready loses their place {deadline}.",
            *name_lines("Waiting for", map(mention, awaited)),
        ],
        [
            Button("Ready", "ready", {"check": check.pk}, GREEN),
            Button("Can't play", "decline", {"check": check.pk}, RED),
        ],
        pings=awaited,
        commands=["-# Say `/ready`."],
    )


def live_card(league: League) -> Message:
    """Its buttons answer in private, so that no answer pushes it up the channel."""
    queues = list(with_roles(league.queues.filter(is_open=True)))
    checks = list(with_players(pending_checks(league)).reverse()[:GAMES_SHOWN])
    playing = league.lobbies.live().exclude(queue=None).select_related("mode")[: GAMES_SHOWN + 1]
    games = [f"{lobby} on {lobby.map}" if lobby.map else str(lobby) for lobby in playing]
    more = " and more" * bool(games[GAMES_SHOWN:])
    first, last = (
        list(map(_awaited, checks)),
        [f"Playing: {plain(', '.join(games[:GAMES_SHOWN]))}{more}"] * bool(games),
    )
    parts = [queue_lines(queue, NAMES_SHOWN) for queue in queues]
    lines = [*first, *chain(*parts), *last]
    if Message(lines).pages()[1:]:
        lines = [*first, *(headline for headline, *_ in parts), *last]
    buttons = [Button("Ready", "ready", {}, GREEN), Button("Can't play", "decline", {}, RED)] * bool(checks)
    buttons += [*map(join_button, queues), Button("Leave", "leave", {}), Button("My game", "teams", {})]
    return Message(lines or ["No queue is open."], quiet([*buttons, *_only_roles(queues)]))


def quiet(buttons: Sequence[Button]) -> list[Button]:
    return [replace(button, options=button.options | {"quiet": 1}) for button in buttons]


def _out_of(queue: Queue, waiting: int) -> str:
    return f"{waiting} waiting, and a game takes {queue.rules.seats}"


def _awaited(check: ReadyCheck) -> str:
    names = some_of([plain(each.player.name) for each in check.tickets.all() if not each.is_ready], 5)
    return f"{bold(check.queue.name)} has a game, if {names} get ready {countdown(check.deadline)}."


def _only_roles(queues: Sequence[Queue]) -> list[Button]:
    """With several role queues, nobody could tell whose they were. The answer to Join has them."""
    found = [buttons for queue in queues if (buttons := role_buttons(queue))]
    return found[0] if len(found) == 1 else []
