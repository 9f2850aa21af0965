"""Joining and leaving queues."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from league.actors import EVENSIDE, Actor
from league.errors import Conflict, Refusal
from league.models import Player
from league.services.changes import writing
from league.work.deadlines import GRACE, watched_since
from matchmaking.lobbies.queries import live_seats
from matchmaking.models import Lobby, Queue, Ticket
from matchmaking.queues.dropping import ask_the_rest, drop, log_players, wake_queue
from matchmaking.queues.queries import parties_of, tickets_of, waiting_in
from matchmaking.queues.roles import read_roles
from matchmaking.queues.suspensions import check_not_suspended, cool_down, note_dodges
from matchmaking.wishes.services import choose_roles

# Twice what one pass is measured on. It keeps a pass, and its queries, within bounds.
MOST_WAITING = 10_000


def join(
    queue: Queue,
    actor: Actor,
    player: Player,
    party: Sequence[Player] = (),
    *,
    roles: Sequence[str] | None = None,
    keeps_place: bool | None = None,
    rejoins: bool | None = None,
) -> list[Ticket]:
    """A ticket for the player, and for each of the party who are to share their team.

    Joining again keeps the place in line, puts off its expiry, and answers for a party that has lost someone.
    What is None stays as it was. In one of this queue's games, `rejoins` speaks of the end of that game.
    """
    players = list(dict.fromkeys([player, *party]))
    given = {"keeps_place": keeps_place, "rejoins": rejoins}
    options = {name: value for name, value in given.items() if value is not None}
    with writing(queue.league):
        reload_queue(queue)
        _check_may_join(queue, actor, players)
        if roles is not None:
            chosen, flexible = read_roles(queue, roles)
            choose_roles(queue.mode, actor, player, chosen, flexible=flexible)
        if rejoins is not None and _playing_for(player, queue).update(**options):
            return []
        now = timezone.now()
        expires_at = now + timedelta(minutes=queue.ticket_minutes)
        if held := _place_held(queue, players):
            waiting_in(queue).filter(party=held).update(expires_at=expires_at, is_asked=False, **options)
            tickets = list(waiting_in(queue).filter(party=held))
            log_players(queue, actor, "queue.stayed_in", [ticket.player_id for ticket in tickets])
        else:
            _check_room(queue, players, keeps_place=bool(keeps_place))
            token = secrets.token_hex(8)
            tickets = Ticket.objects.bulk_create(
                Ticket(queue=queue, player=each, party=token, joined_at=now, expires_at=expires_at, **options)
                for each in players
            )
            log_players(queue, actor, "queue.joined", [each.pk for each in players])
        wake_queue(queue)
    return tickets


def leave(player: Player, actor: Actor, queue: Queue | None = None) -> list[Queue]:
    """One queue, or all. Returns those that they were in, or were to join again after their game.

    To leave a ready check oneself is to dodge it.
    """
    with writing(player.league):
        theirs = player.tickets.filter(queue=queue) if queue else player.tickets.all()
        tickets, later = theirs.filter(ended_at=None), theirs.filter(rejoins=True).exclude(ended_at=None)
        not_again = [ticket.queue for ticket in later]
        later.update(rejoins=False)
        dodged = tickets.exclude(ready_check=None).first() if actor.player == player else None
        dodgers = note_dodges(theirs.filter(pk=dodged.pk)) if dodged else []
        left = drop(tickets, actor, Ticket.Outcome.LEFT)
        if dodged:
            cool_down(dodged.queue, dodgers)
    return list(dict.fromkeys([*left, *not_again]))


def rejoin_after(lobby: Lobby) -> None:
    """Once its players are free, those who asked go to the back of the line. Call it while `writing`."""
    is_over = not lobby.is_unplayed and not lobby.league.contests.filter(
        pk=lobby.contest_id or 0, ended_at=None
    )
    if not (is_over and (again := tickets_of(lobby).filter(rejoins=True)).exists()):
        return
    parties = parties_of(tickets_of(lobby).select_related("player", "queue__league"))
    again.update(rejoins=False)
    # After a game that nobody reported, nobody is there.
    if lobby.cancelled_as == Lobby.Cancelled.ABANDONED:
        return
    seated = {seat.player_id for seat in lobby.seats.all()}
    for party in parties:
        back = [each.player for each in party if each.rejoins and each.player_id in seated]
        back, queue = [each for each in back if not (each.is_suspended or each.is_put_out)], party[0].queue
        with suppress(Refusal):
            if back:
                tickets = join(queue, EVENSIDE, back[0], back, keeps_place=party[0].keeps_place, rejoins=True)
                ask_the_rest(queue, [ticket.party for ticket in tickets if len(back) < len(party)])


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


def _check_may_join(queue: Queue, actor: Actor, players: Sequence[Player]) -> None:
    ids, team_size = [player.pk for player in players], queue.rules.team_size
    if not queue.is_open:
        raise Conflict(f"{queue.name} is closed.", code="queue_closed")
    if len(ids) > team_size:
        message = f"A party of {len(ids)} does not fit a team of {team_size}."
        raise Refusal(message, code="bad_party_size", field="party")
    if len(as_stored := queue.league.players.filter(pk__in=ids)) < len(ids):
        raise Refusal(f"Only players of {queue.league.name} can join.", code="unknown_player", field="player")
    for player in as_stored:
        check_not_suspended(player, actor)


def _check_room(queue: Queue, players: Sequence[Player], *, keeps_place: bool) -> None:
    for seat in live_seats(queue.league, [player.pk for player in players]):
        if not (keeps_place and seat.lobby.queue and queue.is_larger_than(seat.lobby.queue)):
            message = f"{seat.player.name} is playing in {str(seat.lobby).lower()}. Report that game first."
            raise Conflict(message, code="in_lobby")
    if waiting_in(queue).count() + len(players) > MOST_WAITING:
        raise Conflict(f"{queue.name} is full: {MOST_WAITING:,} are waiting.", code="queue_full")


def _playing_for(player: Player, queue: Queue) -> QuerySet[Ticket]:
    """The ticket that gave them the game that they are in."""
    lobby = queue.league.lobbies.live().filter(queue=queue, seats__player=player).first()
    return tickets_of(lobby).filter(player=player) if lobby else Ticket.objects.none()


def _place_held(queue: Queue, players: Sequence[Player]) -> str | None:
    """The party that these players are in already, if they are all in one."""
    held = list(waiting_in(queue).filter(player__in=players))
    if not held:
        return None
    if len(held) < len(players) or len({ticket.party for ticket in held}) > 1:
        message = f"{held[0].player.name} is already in {queue.name}, and must leave it to join a new party."
        raise Conflict(message, code="already_waiting")
    return held[0].party
