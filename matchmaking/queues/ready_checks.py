"""From a game that the matcher found to its lobby, and what becomes of those who do not get there."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from league.actors import EVENSIDE, Actor
from league.errors import Conflict, NotAllowed, Refusal
from league.models import League, Player
from league.services.changes import log_event, writing
from league.work.deadlines import watched_since
from league.work.dispatch import wake
from matchmaking.lobbies.checks import moved_on
from matchmaking.lobbies.opening import LobbyRequest, new_turn, open_lobby
from matchmaking.models import Queue, ReadyCheck, Ticket
from matchmaking.queues.passes import FoundGame
from matchmaking.queues.queries import busy_among, open_tickets, pending_checks
from matchmaking.queues.teams import plan_lobby

Outcome = Ticket.Outcome


def ready(check: ReadyCheck, actor: Actor, *players: Player) -> ReadyCheck:
    """The last answer makes the lobby, which is then `check.lobby`. Answering twice changes nothing."""
    with writing(check.queue.league):
        for player in players:
            ticket = _own_ticket(check, player)
            if not ticket.is_ready:
                _check_pending(check)
                check.tickets.filter(pk=ticket.pk).update(is_ready=True)
                _log(check, actor, "ready_check.answered", [player.pk])
    finish(check)
    return check


def decline(check: ReadyCheck, actor: Actor, player: Player) -> ReadyCheck:
    """The player leaves every queue. The others wait on, in the places that they had."""
    league = check.queue.league
    with writing(league):
        _own_ticket(check, player)
        _check_pending(check)
        drop(open_tickets(league).filter(player=player), actor, Outcome.DECLINED)
        check.refresh_from_db(fields=["status"])
    return check


def close_overdue(check: ReadyCheck) -> None:
    """Whoever has not answered by the deadline is away, and so leaves every queue."""
    league = check.queue.league
    finish(check)
    if not check.is_pending:
        return
    with writing(league):
        overdue = pending_checks(league).filter(pk=check.pk, deadline__lte=timezone.now())
        absent = list(
            Ticket.objects.filter(ready_check__in=overdue, is_ready=False).values_list("player", flat=True)
        )
        deadline = timezone.now() + timedelta(seconds=check.queue.ready_seconds)
        if absent and overdue.filter(deadline__lt=watched_since()).update(deadline=deadline):
            _log(check, EVENSIDE, "ready_check.extended", absent, deadline=deadline)
        elif absent:
            _fail(check, EVENSIDE, absent, Outcome.MISSED)
            drop(open_tickets(league).filter(player__in=absent), EVENSIDE, Outcome.MISSED)


def start_checks(queue: Queue, games: Sequence[FoundGame]) -> None:
    """Call this while `writing`. A game whose players have moved on since it was found is left out."""
    league, now = queue.league, timezone.now()
    wanted = [ticket for game in games for ticket in game.tickets]
    free = queue.tickets.filter(pk__in=wanted, ended_at=None, ready_check=None)
    player_of = dict(free.values_list("pk", "player"))
    players = list(player_of.values())
    busy = busy_among(league, players)
    for game in games:
        if any(ticket not in player_of or player_of[ticket] in busy for ticket in game.tickets):
            continue
        deadline = now + timedelta(seconds=queue.ready_seconds)
        check = queue.ready_checks.create(
            teams=game.teams, rule=game.rule, eased=game.eased, deadline=deadline
        )
        Ticket.objects.filter(pk__in=game.tickets).update(ready_check=check, is_ready=not queue.ready_seconds)
        if queue.ready_seconds:
            called = [player_of[ticket] for ticket in game.tickets]
            _log(check, EVENSIDE, "ready_check.started", called, deadline=deadline)


def drop(tickets: QuerySet[Ticket], actor: Actor, outcome: Ticket.Outcome) -> list[Queue]:
    """End tickets that found no game, and any ready check that they are in. Call this while `writing`."""
    rows = list(tickets.values_list("queue", "player", "ready_check"))
    if not rows:
        return []
    in_queue, in_check = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
    for queue_id, player, check_id in rows:
        in_queue[queue_id].append(player)
        if check_id:
            in_check[check_id].append(player)
    tickets.update(outcome=outcome, ended_at=timezone.now())
    for check in ReadyCheck.objects.filter(pk__in=in_check).select_related("queue__league"):
        _fail(check, actor, in_check[check.pk], outcome)
    queues = list(Queue.objects.filter(pk__in=in_queue).select_related("league"))
    for queue in queues:
        action = "queue.left" if outcome == Outcome.LEFT else "queue.dropped_from"
        log_players(queue, actor, action, in_queue[queue.pk], reason=outcome.value)
    return queues


def leave_for_game(league: League, actor: Actor, players: Sequence[int]) -> None:
    """Whoever is seated, by any route, stops waiting."""
    drop(open_tickets(league).filter(player__in=players), actor, Outcome.ELSEWHERE)


def log_players(queue: Queue, actor: Actor, action: str, players: list[int], **more: object) -> None:
    log_event(queue.league, actor, action, queue, after={"players": players, **more})


def wake_queue(queue: Queue) -> None:
    """A skill queue waits for its next pass: the more tickets that gather, the better its games."""
    if queue.rules.policy == "fill":
        wake("matchmaking.run_queue", queue.pk)


def finish(check: ReadyCheck) -> None:
    """If everyone is ready, make the teams with no lock held, and open their lobby."""
    queue, pending = check.queue, pending_checks(check.queue.league).filter(pk=check.pk)
    tickets = Ticket.objects.filter(ready_check__in=pending).select_related("player").in_bulk()
    if not all(ticket.is_ready for ticket in tickets.values()) or not (tickets or pending.exists()):
        return
    try:
        if len(tickets) < sum(map(len, check.teams)):
            raise moved_on()
        seating = plan_lobby(check, [[tickets[ticket] for ticket in team] for team in check.teams])
        with writing(queue.league):
            if pending.update(status=ReadyCheck.Status.PASSED):
                check.tickets.update(outcome=Outcome.MATCHED, ended_at=timezone.now())
                lobby = open_lobby(LobbyRequest(new_turn(queue.mode), seating, queue=queue), EVENSIDE)
                queue.ready_checks.filter(pk=check.pk).update(lobby=lobby)
                _log(check, EVENSIDE, "ready_check.passed", seating.players, lobby=lobby.pk)
    except Refusal:
        # One of the players has been merged or removed.
        with writing(queue.league):
            if pending.exists():
                _fail(check, EVENSIDE, [], Outcome.LEFT)
    with suppress(ReadyCheck.DoesNotExist):
        check.refresh_from_db(fields=["status", "lobby"])


def _fail(check: ReadyCheck, actor: Actor, dropped: list[int], reason: Ticket.Outcome) -> None:
    check.status = ReadyCheck.Status.FAILED
    check.save(update_fields=["status"])
    check.tickets.filter(ended_at=None).update(ready_check=None, is_ready=False)
    _log(check, actor, "ready_check.failed", dropped, reason=reason.value)
    wake_queue(check.queue)


def _own_ticket(check: ReadyCheck, player: Player) -> Ticket:
    try:
        check.refresh_from_db()
    except ReadyCheck.DoesNotExist:
        raise Conflict("This ready check is over.", code="ready_check_ended") from None
    if check.status == ReadyCheck.Status.FAILED:
        raise Conflict("This ready check was called off.", code="ready_check_ended")
    if ticket := check.tickets.filter(player=player).first():
        return ticket
    raise NotAllowed(f"{player.name} is not in this ready check.")


def _check_pending(check: ReadyCheck) -> None:
    if not check.is_pending:
        raise Conflict("This ready check is over: the teams have been made.", code="ready_check_ended")


def _log(check: ReadyCheck, actor: Actor, action: str, players: list[int], **more: object) -> None:
    log_event(
        check.queue.league, actor, action, check, after={"queue": check.queue_id, "players": players, **more}
    )
