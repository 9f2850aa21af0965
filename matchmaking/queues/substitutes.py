"""Filling a seat in a queue's lobby from those who wait."""

from django.utils import timezone

from league.actors import Actor
from league.errors import Conflict
from league.models import Player
from league.services.changes import log_event, writing
from matchmaking.lobbies.changing import plan_substitution
from matchmaking.lobbies.checks import moved_on
from matchmaking.lobbies.queries import reload
from matchmaking.lobbies.seating import log_teams, reseat
from matchmaking.models import Lobby, Queue, ReadyCheck, Ticket
from matchmaking.queues.queries import busy_among, parties_of, waiting_in


def call_substitute(lobby: Lobby, actor: Actor, leaving: Player) -> Player:
    """The longest waiting who joined alone takes the seat. Nobody else moves: the game may have begun."""
    reload(lobby)
    if lobby.queue is None:
        raise Conflict("This lobby did not come from a queue.", code="not_from_a_queue")
    if not lobby.league.lobbies.live().filter(pk=lobby.pk).exists():
        raise Conflict("This game is over.", code="lobby_ended")
    ticket = _next_in_line(lobby.queue)
    seating = plan_substitution(lobby, leaving, ticket.player)
    with writing(lobby.league):
        check = ReadyCheck.objects.filter(lobby=lobby).first()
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


def _next_in_line(queue: Queue) -> Ticket:
    waiting = waiting_in(queue).filter(expires_at__gt=timezone.now())
    busy = busy_among(queue.league, waiting.order_by().values_list("player", flat=True))
    for ticket, *others in parties_of(waiting):
        if not others and ticket.player_id not in busy:
            return ticket
    raise Conflict(f"Nobody is waiting alone in {queue.name} to take the seat.", code="no_substitute")
