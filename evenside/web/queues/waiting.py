"""Joining queues, and answering ready checks."""

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.views.decorators.http import require_POST

from evenside.web.paging import page_of
from evenside.web.visits import Visit, league_page
from league.errors import NotAllowed, Refusal
from league.models import Player, Role
from league.queries.players import find_player, find_players
from league.services.changes import writing
from matchmaking.algorithms.queues.rules import MAX_TEAM_SIZE
from matchmaking.lobbies.queries import with_seats
from matchmaking.lobbies.report_queries import for_organizers, open_reports
from matchmaking.models import Queue, ReadyCheck
from matchmaking.queues import queries, ready_checks, tickets
from matchmaking.queues.passes import with_reasons
from matchmaking.queues.substitutes import call_substitute

# What fits a phone. A queue's own page lists everyone, and any name can be typed.
TICKETS_SHOWN, GAMES_SHOWN, NAMES_OFFERED = 24, 10, 500


def acting_player(visit: Visit) -> Player:
    """The visitor's own player, or the one whom an organizer named."""
    named = visit.request.POST.get("player")
    player = visit.player if named is None else find_player(visit.league, named)
    if player is None:
        raise Refusal("Your account is not linked to a player. An organizer can link it.", code="no_player")
    if player != visit.player and not visit.is_organizer:
        raise NotAllowed("Only an organizer can act for another player.")
    return player


@league_page()
def queues_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    league, player = visit.league, visit.player
    front = Prefetch(
        "tickets", queries.open_tickets(league).select_related("player")[:TICKETS_SHOWN], "front"
    )
    queues = queries.with_counts(league.queues.select_related("mode")).prefetch_related(front)
    standing = queries.standing_of(player) if player else queries.Standing([], None, None)
    own = {waiter.ticket.queue_id: waiter for waiter in with_reasons(standing.tickets)}
    checks = queries.with_players(queries.pending_checks(league))[:GAMES_SHOWN]
    return visit.render(
        "queues/queues.html",
        queues=[(queue, queries.parties_of(queue.front), own.get(queue.pk)) for queue in queues],
        standing=standing,
        dropped=player and queries.lately_dropped(player),
        own_reports=open_reports(league).filter(lobby__seats__player=player)[:GAMES_SHOWN] if player else [],
        checks=[check for check in checks if check != standing.ready_check],
        lobbies=with_seats(queries.live_lobbies(league).filter(ready_check__isnull=False))[:GAMES_SHOWN],
        disputes=visit.is_organizer and for_organizers(league).count(),
        names=league.players.values_list("name", flat=True)[:NAMES_OFFERED] if visit.is_member else [],
    )


@league_page()
def queue_page(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    queue = queue_of(visit, pk)
    page = page_of(request, queries.waiting_in(queue), 100)
    return visit.render("queues/queue.html", queue=queue, page=page, waiters=with_reasons(page.rows))


@require_POST
@league_page(Role.PLAYER)
def join_queue(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    queue, names = queue_of(visit, pk), [name for name in request.POST.getlist("party") if name.strip()]
    party = find_players(visit.league, names[: MAX_TEAM_SIZE + 1])
    tickets.join(queue, visit.actor, acting_player(visit), party)
    return visit.redirect("queues")


@require_POST
@league_page(Role.PLAYER)
def leave_queue(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    queue = queue_of(visit, pk)
    tickets.leave(acting_player(visit), visit.actor, queue)
    return visit.redirect("queue", pk) if "player" in request.POST else visit.redirect("queues")


@require_POST
@league_page(Role.PLAYER)
def answer_check(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    check = get_object_or_404(ReadyCheck, queue__league=visit.league, pk=pk)
    answer = request.POST.get("answer")
    if answer == "everyone" and visit.is_organizer:
        with writing(visit.league):
            for ticket in check.tickets.select_related("player"):
                ready_checks.ready(check, visit.actor, ticket.player)
    elif answer == "decline":
        ready_checks.decline(check, visit.actor, acting_player(visit))
    else:
        ready_checks.ready(check, visit.actor, acting_player(visit))
    return visit.redirect("queues")


@require_POST
@league_page(Role.PLAYER)
def substitute_from_queue(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobby, leaving = get_object_or_404(visit.league.lobbies.all(), pk=pk), acting_player(visit)
    joining = call_substitute(lobby, visit.actor, leaving)
    messages.success(request, f"{joining.name} plays instead of {leaving.name}.")
    return visit.redirect("queues") if leaving == visit.player else visit.redirect("report", pk)


def queue_of(visit: Visit, pk: int) -> Queue:
    return get_object_or_404(visit.league.queues.select_related("mode"), pk=pk)


urlpatterns = [
    path("queues/", queues_page, name="queues"),
    path("queues/<id:pk>/", queue_page, name="queue"),
    path("queues/<id:pk>/join/", join_queue, name="join_queue"),
    path("queues/<id:pk>/leave/", leave_queue, name="leave_queue"),
    path("ready-checks/<id:pk>/", answer_check, name="answer_check"),
    path("lobbies/<id:pk>/from-queue/", substitute_from_queue, name="substitute_from_queue"),
]
