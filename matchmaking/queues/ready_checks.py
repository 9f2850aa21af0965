"""From a game that the matcher found to its lobby, and what becomes of those who do not get there."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from league.errors import Conflict, NotAllowed
from league.models import League, Player
from league.services.changes import EVENSIDE, Actor, log_event, writing
from league.work.dispatch import wake
from matchmaking.models import Lobby, Queue, ReadyCheck, Ticket
from matchmaking.queues.passes import FoundGame
from matchmaking.queues.queries import busy_among, live_lobbies, open_tickets, playing_among
from matchmaking.queues.teams import make_lobby

Outcome = Ticket.Outcome


def ready(check: ReadyCheck, actor: Actor, player: Player) -> ReadyCheck:
    """The last answer makes the lobby, which is then `check.lobby`. Answering twice changes nothing."""
    with writing(check.queue.league):
        ticket = _own_ticket(check, player)
        if ticket.is_ready:
            return check
        _check_pending(check)
        if check.deadline <= timezone.now():
            raise Conflict("The time to get ready is over.", code="ready_check_ended")
        check.tickets.filter(pk=ticket.pk).update(is_ready=True)
        _log(check, actor, "ready_check.answered", [player.pk])
        if not check.tickets.filter(is_ready=False).exists():
            _finish(check)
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
    with writing(league):
        if not ReadyCheck.objects.filter(pk=check.pk, status=ReadyCheck.Status.PENDING).exists():
            return
        absent = list(check.tickets.filter(is_ready=False).values_list("player", flat=True))
        _fail(check, EVENSIDE, absent)
        drop(open_tickets(league).filter(player__in=absent), EVENSIDE, Outcome.MISSED)


def start_checks(queue: Queue, games: Sequence[FoundGame]) -> None:
    """Call this while `writing`. A game whose players have moved on since it was found is left out."""
    league, now = queue.league, timezone.now()
    wanted = [ticket for game in games for ticket in game.tickets]
    free = queue.tickets.filter(pk__in=wanted, ended_at=None, ready_check=None)
    player_of = dict(free.values_list("pk", "player"))
    players = list(player_of.values())
    release(league, players)
    busy = busy_among(league, players)
    for game in games:
        if any(ticket not in player_of or player_of[ticket] in busy for ticket in game.tickets):
            continue
        deadline = now + timedelta(seconds=queue.ready_seconds)
        check = queue.ready_checks.create(
            teams=game.teams, rule=game.rule, eased=game.eased, deadline=deadline
        )
        Ticket.objects.filter(pk__in=game.tickets).update(
            ready_check=check, holds_player=True, is_ready=not queue.ready_seconds
        )
        if queue.ready_seconds:
            called = [player_of[ticket] for ticket in game.tickets]
            _log(check, EVENSIDE, "ready_check.started", called, deadline=deadline)
        else:
            _finish(check)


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
    tickets.update(outcome=outcome, ended_at=timezone.now(), holds_player=False)
    for check in ReadyCheck.objects.filter(pk__in=in_check).select_related("queue__league"):
        _fail(check, actor, in_check[check.pk])
    queues = list(Queue.objects.filter(pk__in=in_queue).select_related("league"))
    for queue in queues:
        action = "queue.left" if outcome == Outcome.LEFT else "queue.dropped_from"
        log_players(queue, actor, action, in_queue[queue.pk], reason=outcome.value)
    return queues


def log_players(queue: Queue, actor: Actor, action: str, players: list[int], **more: object) -> None:
    log_event(queue.league, actor, action, queue, after={"players": players, **more})


def wake_queue(queue: Queue) -> None:
    """A skill queue waits for its next pass: the more tickets that gather, the better its games."""
    if queue.rules.policy == "fill":
        wake("matchmaking.run_queue", queue.pk)


def _finish(check: ReadyCheck) -> None:
    queue, now = check.queue, timezone.now()
    tickets = {ticket.pk: ticket for ticket in check.tickets.all()}
    players = [ticket.player_id for ticket in tickets.values()]
    # Meanwhile an organizer may have removed one of the players, or seated them by hand.
    if len(tickets) < sum(map(len, check.teams)) or playing_among(queue.league, players):
        _fail(check, EVENSIDE, [])
        return
    check.lobby = make_lobby(check, [[tickets[ticket] for ticket in team] for team in check.teams])
    check.status, check.abandon_at = ReadyCheck.Status.PASSED, now + timedelta(minutes=queue.lobby_minutes)
    check.picks_by = now + timedelta(minutes=queue.draft_minutes) if check.lobby.is_drafting else None
    check.save(update_fields=["lobby", "status", "abandon_at", "picks_by"])
    check.tickets.update(outcome=Outcome.MATCHED, ended_at=now)
    _log(check, EVENSIDE, "ready_check.passed", players, lobby=check.lobby.pk)
    drop(open_tickets(queue.league).filter(player__in=players), EVENSIDE, Outcome.ELSEWHERE)


def _fail(check: ReadyCheck, actor: Actor, dropped: list[int]) -> None:
    check.status = ReadyCheck.Status.FAILED
    check.save(update_fields=["status"])
    check.tickets.filter(ended_at=None).update(ready_check=None, holds_player=False, is_ready=False)
    _log(check, actor, "ready_check.failed", dropped)
    wake_queue(check.queue)


def release(league: League, players: list[int]) -> None:
    """Let go of those whose last queue game is over, however it ended."""
    still_on = live_lobbies(league).filter(
        Q(seats__player=OuterRef("player")) | Q(status=Lobby.Status.DRAFTING),
        ready_check=OuterRef("ready_check"),
    )
    held = Ticket.objects.filter(player__in=players, holds_player=True, ended_at__isnull=False)
    held.exclude(Exists(still_on)).update(holds_player=False)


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
