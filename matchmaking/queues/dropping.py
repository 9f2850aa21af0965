"""Ending tickets that found no game, and what that means for their parties and ready checks."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db.models import QuerySet
from django.utils import timezone

from league.actors import EVENSIDE, Actor
from league.services.changes import log_event
from league.work.dispatch import wake
from matchmaking.models import Lobby, Queue, ReadyCheck, Ticket
from matchmaking.queues.queries import open_tickets, tickets_of

Outcome = Ticket.Outcome


def drop(tickets: QuerySet[Ticket], actor: Actor, outcome: Ticket.Outcome) -> list[Queue]:
    """Any ready check that they are in fails. Call this while `writing`."""
    rows = list(tickets.values_list("queue", "player", "ready_check", "party"))
    if not rows:
        return []
    in_queue, in_check = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
    for queue_id, player, check_id, _ in rows:
        in_queue[queue_id].append(player)
        if check_id:
            in_check[check_id].append(player)
    tickets.update(outcome=outcome, ended_at=timezone.now(), rejoins=False)
    for check in ReadyCheck.objects.filter(pk__in=in_check).select_related("queue__league"):
        fail_check(check, actor, in_check[check.pk], outcome)
    queues = list(Queue.objects.filter(pk__in=in_queue).select_related("league"))
    for queue in queues:
        action = "queue.left" if outcome == Outcome.LEFT else "queue.dropped_from"
        log_players(queue, actor, action, in_queue[queue.pk], reason=outcome.value)
        ask_the_rest(queue, {party for *_, party in rows})
    return queues


def ask_the_rest(queue: Queue, parties: Collection[str]) -> None:
    """They came to play together, so those who are left get no game until they say that they want one."""
    rest = queue.tickets.filter(ended_at=None, party__in=parties)
    if players := list(rest.values_list("player", flat=True)):
        rest.update(is_asked=True)
        log_players(queue, EVENSIDE, "queue.party_broke", players)


def leave_for_game(lobby: Lobby, actor: Actor, players: Sequence[int]) -> None:
    """Whoever is seated, by any route, stops waiting, unless they keep their place through a warm-up."""
    tickets = open_tickets(lobby.league).filter(player__in=players)
    if lobby.follows_a_game:
        # A wrong report may have ended the series, and sent these back to its queue.
        back = tickets.filter(queue=lobby.queue_id or 0, rejoins=True)
        tickets_of(lobby).filter(player__in=list(back.values_list("player", flat=True))).update(rejoins=True)
    if lobby.queue or lobby.follows_a_game:
        seats = lobby.queue.rules.seats if lobby.queue else lobby.seats.count()
        keeping = tickets.filter(keeps_place=True, ready_check=None).select_related("queue")
        tickets = tickets.exclude(pk__in=[each.pk for each in keeping if each.queue.rules.seats > seats])
    drop(tickets, actor, Outcome.ELSEWHERE)


def fail_check(check: ReadyCheck, actor: Actor, dropped: list[int], reason: Ticket.Outcome) -> None:
    check.status = ReadyCheck.Status.FAILED
    check.save(update_fields=["status"])
    check.tickets.filter(ended_at=None).update(ready_check=None, is_ready=False)
    log_check(check, actor, "ready_check.failed", dropped, reason=reason.value)
    wake_queue(check.queue)


def log_players(queue: Queue, actor: Actor, action: str, players: list[int], **more: object) -> None:
    log_event(queue.league, actor, action, queue, after={"players": players, **more})


def log_check(check: ReadyCheck, actor: Actor, action: str, players: list[int], **more: object) -> None:
    log_event(
        check.queue.league, actor, action, check, after={"queue": check.queue_id, "players": players, **more}
    )


def wake_queue(queue: Queue) -> None:
    """A skill queue waits for its next pass: the more tickets that gather, the better its games."""
    if queue.rules.policy == "fill":
        wake("matchmaking.run_queue", queue.pk)
