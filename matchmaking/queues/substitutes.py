"""Filling a seat in a queue's lobby from those who wait."""

from django.utils import timezone

from league.errors import Conflict
from league.models import Player
from league.services.changes import Actor, log_event, writing
from matchmaking.lobbies.making import substitute
from matchmaking.models import Lobby, Queue, ReadyCheck, Ticket
from matchmaking.queues.queries import busy_among, live_lobbies, open_tickets, parties_of, waiting_in
from matchmaking.queues.ready_checks import drop, release


def call_substitute(lobby: Lobby, actor: Actor, leaving: Player) -> Player:
    """The longest waiting who joined alone takes the seat. Nobody else moves: the game may have begun."""
    league = lobby.league
    with writing(league):
        check = ReadyCheck.objects.filter(lobby=lobby).select_related("queue").first()
        if check is None:
            raise Conflict("This lobby did not come from a queue.", code="not_from_a_queue")
        if not live_lobbies(league).filter(pk=lobby.pk).exists():
            raise Conflict("This game is over.", code="lobby_ended")
        ticket = _next_in_line(check.queue)
        substitute(lobby, actor, leaving, ticket.player)
        release(league, [leaving.pk, ticket.player_id])
        Ticket.objects.filter(pk=ticket.pk).update(
            ready_check=check,
            is_ready=True,
            holds_player=True,
            outcome=Ticket.Outcome.MATCHED,
            ended_at=timezone.now(),
        )
        log_event(league, actor, "lobby.found_a_substitute_for", lobby, after={"players": [ticket.player_id]})
        drop(open_tickets(league).filter(player=ticket.player), actor, Ticket.Outcome.ELSEWHERE)
    return ticket.player


def _next_in_line(queue: Queue) -> Ticket:
    waiting = waiting_in(queue).filter(expires_at__gt=timezone.now())
    busy = busy_among(queue.league, waiting.order_by().values_list("player", flat=True))
    for ticket, *others in parties_of(waiting):
        if not others and ticket.player_id not in busy:
            return ticket
    raise Conflict(f"Nobody is waiting alone in {queue.name} to take the seat.", code="no_substitute")
