"""Filling a seat in a queue's lobby from those who wait."""

from django.utils import timezone

from league.actors import Actor
from league.errors import Conflict
from league.models import Player
from league.services.changes import log_event, writing
from matchmaking.lobbies.changing import plan_substitution
from matchmaking.lobbies.checks import moved_on
from matchmaking.lobbies.queries import reload, roles_of
from matchmaking.lobbies.seating import log_teams, reseat
from matchmaking.models import Lobby, Queue, Ticket
from matchmaking.queues.queries import checks_of, free_parties
from matchmaking.queues.roles import roles_in


def call_substitute(lobby: Lobby, actor: Actor, leaving: Player) -> Player:
    """The longest waiting who joined alone takes the seat. Nobody else moves: the game may have begun."""
    reload(lobby)
    if lobby.queue is None:
        raise Conflict("This lobby did not come from a queue.", code="not_from_a_queue")
    if not lobby.league.lobbies.live().filter(pk=lobby.pk).exists():
        raise Conflict("This game is over.", code="lobby_ended")
    ticket = _next_in_line(lobby.queue, roles_of(lobby).get(leaving.pk, ""))
    seating = plan_substitution(lobby, leaving, ticket.player)
    with writing(lobby.league):
        check = checks_of(lobby).first()
        waiting = Ticket.objects.filter(pk=ticket.pk, ended_at=None, ready_check=None)
        if not waiting.update(
            ready_check=check, is_ready=True, outcome=Ticket.Outcome.MATCHED, ended_at=timezone.now()
        ):
            raise moved_on()
        reseat(lobby, actor, seating)
        log_teams(lobby, actor, "lobby.changed", seating)
        log_event(
            lobby.league, actor, "lobby.found_a_substitute_for", lobby, after={"players": [ticket.player_id]}
        )
    return ticket.player


def _next_in_line(queue: Queue, role: str) -> Ticket:
    alone = [ticket for ticket, *others in free_parties(queue, timezone.now()) if not others]
    roles = roles_in(queue, [ticket.player_id for ticket in alone]) if role else None
    for ticket in alone:
        if not (roles and roles.wish.must) or role in roles.wish.plays(ticket.player_id):
            return ticket
    who = f"Nobody who plays {role}" if alone else "Nobody"
    raise Conflict(f"{who} is waiting alone in {queue.name} to take the seat.", code="no_substitute")
