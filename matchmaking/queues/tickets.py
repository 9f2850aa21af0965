"""Joining and leaving queues."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from league.actors import EVENSIDE, Actor
from league.errors import Conflict, Refusal
from league.models import Player
from league.services.changes import writing
from league.work.deadlines import GRACE, watched_since
from matchmaking.lobbies.queries import live_seats
from matchmaking.models import Queue, Ticket
from matchmaking.queues.queries import open_tickets, waiting_in
from matchmaking.queues.ready_checks import drop, log_players, wake_queue

# Twice what one pass is measured on. It keeps a pass, and its queries, within bounds.
MOST_WAITING = 10_000


def join(queue: Queue, actor: Actor, player: Player, party: Sequence[Player] = ()) -> list[Ticket]:
    """A ticket for the player, and for each of the party who are to share their team.

    Joining again keeps the place in line, and puts off its expiry.
    """
    players = list(dict.fromkeys([player, *party]))
    with writing(queue.league):
        reload_queue(queue)
        _check_may_join(queue, players)
        now = timezone.now()
        expires_at = now + timedelta(minutes=queue.ticket_minutes)
        if held := _place_held(queue, players):
            waiting_in(queue).filter(party=held).update(expires_at=expires_at)
            tickets = list(waiting_in(queue).filter(party=held))
            log_players(queue, actor, "queue.stayed_in", [ticket.player_id for ticket in tickets])
        else:
            if waiting_in(queue).count() + len(players) > MOST_WAITING:
                raise Conflict(f"{queue.name} is full: {MOST_WAITING:,} are waiting.", code="queue_full")
            token = secrets.token_hex(8)
            tickets = Ticket.objects.bulk_create(
                Ticket(queue=queue, player=each, party=token, joined_at=now, expires_at=expires_at)
                for each in players
            )
            log_players(queue, actor, "queue.joined", [each.pk for each in players])
        wake_queue(queue)
    return tickets


def leave(player: Player, actor: Actor, queue: Queue | None = None) -> list[Queue]:
    """One queue, or all. The rest of their party keep their place. Returns the queues that they were in."""
    with writing(player.league):
        tickets = open_tickets(player.league).filter(player=player)
        return drop(tickets.filter(queue=queue) if queue else tickets, actor, Ticket.Outcome.LEFT)


def expire_tickets(queue: Queue) -> None:
    """Not those in a ready check, which has a deadline of its own."""
    overdue = waiting_in(queue).filter(ready_check=None, expires_at__lte=timezone.now())
    if overdue.exists():
        with writing(queue.league):
            overdue.filter(expires_at__lt=watched_since()).update(expires_at=timezone.now() + GRACE)
            drop(overdue, EVENSIDE, Ticket.Outcome.EXPIRED)


def reload_queue(queue: Queue) -> None:
    try:
        queue.refresh_from_db(fields=[field.name for field in Queue._meta.fields if not field.is_relation])
    except Queue.DoesNotExist:
        raise Conflict(f"{queue.name} has been removed.", code="queue_closed") from None


def _check_may_join(queue: Queue, players: Sequence[Player]) -> None:
    ids, team_size = [player.pk for player in players], queue.rules.team_size
    if not queue.is_open:
        raise Conflict(f"{queue.name} is closed.", code="queue_closed")
    if len(ids) > team_size:
        message = f"A party of {len(ids)} does not fit a team of {team_size}."
        raise Refusal(message, code="bad_party_size", field="party")
    if queue.league.players.filter(pk__in=ids).count() < len(ids):
        raise Refusal(f"Only players of {queue.league.name} can join.", code="unknown_player", field="player")
    if seat := live_seats(queue.league, ids).first():
        message = f"{seat.player.name} is playing in {str(seat.lobby).lower()}. Report that game first."
        raise Conflict(message, code="in_lobby")


def _place_held(queue: Queue, players: Sequence[Player]) -> str | None:
    """The party that these players are in already, if they are all in one."""
    held = list(waiting_in(queue).filter(player__in=players))
    if not held:
        return None
    if len(held) < len(players) or len({ticket.party for ticket in held}) > 1:
        message = f"{held[0].player.name} is already in {queue.name}, and must leave it to join a new party."
        raise Conflict(message, code="already_waiting")
    return held[0].party
