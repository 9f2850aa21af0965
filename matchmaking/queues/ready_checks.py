"""From a game that the matcher found to its lobby, and what becomes of those who do not get there."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from league.actors import EVENSIDE, Actor
from league.errors import Conflict, NotAllowed, Refusal
from league.models import Player
from league.services.changes import writing
from league.work.deadlines import watched_since
from matchmaking.contests.maps import new_contest
from matchmaking.lobbies.checks import moved_on
from matchmaking.lobbies.details import give_details
from matchmaking.lobbies.opening import LobbyRequest, new_turn, open_lobby
from matchmaking.lobbies.seating import Seating
from matchmaking.models import Lobby, Queue, ReadyCheck, Ticket
from matchmaking.queues.dropping import drop, fail_check, log_check
from matchmaking.queues.passes import FoundGame
from matchmaking.queues.queries import busy_among, open_tickets, pending_checks
from matchmaking.queues.suspensions import cool_down, note_dodges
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
                log_check(check, actor, "ready_check.answered", [player.pk])
    finish(check)
    return check


def decline(check: ReadyCheck, actor: Actor, player: Player) -> ReadyCheck:
    """The player leaves every queue. The others wait on, in the places that they had."""
    league = check.queue.league
    with writing(league):
        _own_ticket(check, player)
        _check_pending(check)
        _dodge(check, actor, [player.pk], Outcome.DECLINED)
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
            log_check(check, EVENSIDE, "ready_check.extended", absent, deadline=deadline)
        elif absent:
            _dodge(check, EVENSIDE, absent, Outcome.MISSED)


def start_checks(queue: Queue, games: Sequence[FoundGame], actor: Actor = EVENSIDE) -> list[ReadyCheck]:
    """Call this while `writing`. A game whose players have moved on since it was found is left out."""
    league, now = queue.league, timezone.now()
    wanted = [ticket for game in games for ticket in game.tickets]
    free = queue.tickets.filter(pk__in=wanted, ended_at=None, ready_check=None, is_asked=False)
    player_of = dict(free.values_list("pk", "player"))
    players = list(player_of.values())
    busy, checks = busy_among(league, players), []
    for game in games:
        if any(ticket not in player_of or player_of[ticket] in busy for ticket in game.tickets):
            continue
        deadline = now + timedelta(seconds=queue.ready_seconds)
        check = queue.ready_checks.create(
            teams=game.teams, rule=game.rule, eased=game.eased, deadline=deadline
        )
        checks.append(check)
        Ticket.objects.filter(pk__in=game.tickets).update(ready_check=check, is_ready=not queue.ready_seconds)
        if queue.ready_seconds:
            called = [player_of[ticket] for ticket in game.tickets]
            log_check(check, actor, "ready_check.started", called, deadline=deadline)
    return checks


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
                lobby = _open(queue, seating)
                queue.ready_checks.filter(pk=check.pk).update(lobby=lobby)
                log_check(check, EVENSIDE, "ready_check.passed", seating.players, lobby=lobby.pk)
    except Refusal:
        # One of the players has been merged or removed.
        with writing(queue.league):
            if pending.exists():
                fail_check(check, EVENSIDE, [], Outcome.LEFT)
    with suppress(ReadyCheck.DoesNotExist):
        check.refresh_from_db(fields=["status", "lobby"])


def _open(queue: Queue, seating: Seating) -> Lobby:
    contest = new_contest(queue)
    first_map = contest.maps[0] if contest and contest.maps else ""
    request = LobbyRequest(new_turn(queue.mode), seating, queue=queue, contest=contest, map=first_map)
    lobby = open_lobby(request, EVENSIDE)
    give_details(lobby, queue)
    return lobby


def _dodge(check: ReadyCheck, actor: Actor, players: list[int], outcome: Ticket.Outcome) -> None:
    dodgers = note_dodges(check.tickets.filter(player__in=players))
    drop(open_tickets(check.queue.league).filter(player__in=players), actor, outcome)
    cool_down(check.queue, dodgers)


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
