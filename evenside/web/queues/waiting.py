"""Joining queues, and answering ready checks."""

from typing import Any

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from evenside.presenters.queues import why_dropped
from evenside.web.paging import page_of
from evenside.web.picking import posted_names, posted_player
from evenside.web.queues.cards import QueueCard
from evenside.web.visits import Visit, league_action, league_page
from league.models import Player, Role
from league.queries.leagues import role_in
from league.queries.players import find_players
from matchmaking.algorithms.queues.rules import MAX_TEAM_SIZE
from matchmaking.lobbies.queries import for_organizers, in_full, reported
from matchmaking.models import Queue, ReadyCheck, Report, Ticket
from matchmaking.queues import queries, ready_checks, tickets
from matchmaking.queues.passes import with_reasons
from matchmaking.queues.roles import with_roles
from matchmaking.queues.short_handed import start_now
from matchmaking.queues.substitutes import call_substitute

# What fits a phone. A queue's own page lists everyone, and any name can be typed.
TICKETS_SHOWN, GAMES_SHOWN, NAMES_OFFERED = 24, 10, 500
OPTIONS = ("keeps_place", "rejoins")


def visit_to_tell(request: HttpRequest, visit: Visit | None) -> Visit | None:
    """Whoever waits in a queue hears from it outside its league's pages too."""
    if not request.user.is_authenticated:
        return visit
    own = Ticket.objects.filter(player__user=request.user, ended_at=None)
    leagues = dict(own.values_list("queue", "player__league"))
    if not leagues or (visit and visit.league.pk in leagues.values()):
        return visit
    queue = Queue.objects.select_related("league", "mode").filter(pk=next(iter(leagues))).first()
    if queue and (role := role_in(queue.league, request.user)):
        visit = Visit(request, queue.league, role)
        visit.mode = queue.mode
    return visit


def news_for(visit: Visit, on_lobby: int) -> dict[str, Any]:
    """The context of "queues/own.html". A lobby's own page needs no link to it."""
    if not (visit.player and visit.has_queues):
        return {}
    if not queries.has_queued(visit.player):
        return {"visit": visit, "on_lobby": on_lobby}
    own = queries.standing_of(visit.player)
    lobby = own.lobby if own.lobby and own.lobby.queue_id and own.lobby.pk != on_lobby else None
    unanswered = reported(visit.league).filter(
        seats__player=visit.player, report__status=Report.Status.PENDING
    )
    dropped = None if own.lobby else own.dropped
    return {
        "visit": visit,
        "on_lobby": on_lobby,
        "check": own.ready_check,
        "own_lobby": lobby,
        "to_confirm": unanswered.exclude(report__votes__player=visit.player)
        .exclude(queue=None)
        .exclude(pk=on_lobby)
        .first(),
        "asked": next((ticket for ticket in own.tickets if ticket.is_asked), None),
        "dropped": dropped,
        "why": dropped and why_dropped(dropped),
    }


@league_page(Role.PLAYER, is_shared=True)
def own_news(request: HttpRequest, visit: Visit) -> HttpResponse:
    on = request.GET.get("on", "")[:18]
    return visit.render("queues/own_alone.html", on_lobby=int(on) if on.isdecimal() else 0)


@league_page()
def queues_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    league, player = visit.league, visit.player
    front = Prefetch(
        "tickets", queries.open_tickets(league).select_related("player")[:TICKETS_SHOWN], "front"
    )
    queues = list(queries.with_counts(with_roles(league.queues.all())).prefetch_related(front))
    suspended = league.players.filter(suspended_until__gt=timezone.now()).order_by("suspended_until")
    standing = queries.standing_of(player) if player else queries.Whereabouts([], None, None, None)
    own = {waiter.ticket.queue_id: waiter for waiter in with_reasons(standing.tickets)}
    checks = queries.with_players(queries.pending_checks(league))[:GAMES_SHOWN]
    return visit.render(
        "queues/queues.html",
        queues=[QueueCard(queue, queues, player, own.get(queue.pk)) for queue in queues],
        suspended=suspended[:TICKETS_SHOWN] if visit.is_organizer else [],
        standing=standing,
        own_reports=reported(league).filter(seats__player=player).select_related("report")[:GAMES_SHOWN]
        if player
        else [],
        checks=[check for check in checks if check != standing.ready_check],
        lobbies=in_full(league.lobbies.live().exclude(queue=None))[:GAMES_SHOWN],
        disputes=visit.is_organizer and for_organizers(league).count(),
        names=league.players.values_list("name", flat=True)[:NAMES_OFFERED] if visit.is_member else [],
    )


@league_page()
def queue_page(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    queue = queue_of(visit, pk)
    page = page_of(request, queries.waiting_in(queue), 100)
    return visit.render("queues/queue.html", queue=queue, page=page, waiters=with_reasons(page.rows))


@league_action(Role.PLAYER)
def join_queue(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    queue, names = queue_of(visit, pk), posted_names(visit, "party")
    party = find_players(visit.league, names[: MAX_TEAM_SIZE + 1])
    # An unticked box is not sent, so a form lists those that it has.
    options = {name: name in request.POST for name in OPTIONS if name in request.POST.getlist("asks")}
    roles = posted_names(visit, "role")
    is_own_word = "role" in request.POST and "player" not in request.POST
    tickets.join(
        queue,
        visit.actor,
        _acting_player(visit),
        party,
        roles=roles if roles or is_own_word else None,
        **options,
    )
    return visit.back("queues")


@league_action(Role.ORGANIZER)
def start_queue(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    check = start_now(queue_of(visit, pk), visit.actor)
    return visit.redirect("lobby", check.lobby_id) if check.lobby_id else visit.redirect("queues")


@league_action(Role.PLAYER)
def leave_queue(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    queue = queue_of(visit, pk)
    tickets.leave(_acting_player(visit), visit.actor, queue)
    return visit.redirect("queue", pk) if "player" in request.POST else visit.back("queues")


@league_action(Role.PLAYER)
def answer_check(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    check = get_object_or_404(ReadyCheck, queue__league=visit.league, pk=pk)
    answer = request.POST.get("answer")
    if answer == "everyone" and visit.is_organizer:
        ready_checks.ready(
            check, visit.actor, *(each.player for each in check.tickets.select_related("player"))
        )
    elif answer == "decline":
        ready_checks.decline(check, visit.actor, _acting_player(visit))
    else:
        ready_checks.ready(check, visit.actor, _acting_player(visit))
    return visit.back("queues")


@league_action(Role.PLAYER)
def substitute_from_queue(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobby, leaving = get_object_or_404(visit.league.lobbies.all(), pk=pk), _acting_player(visit)
    joining = call_substitute(lobby, visit.actor, leaving)
    messages.success(request, f"{joining.name} plays instead of {leaving.name}.")
    return visit.redirect("queues") if leaving == visit.player else visit.redirect("lobby", pk)


def _acting_player(visit: Visit) -> Player:
    return visit.actor.acting_for(posted_player(visit, "player"))


def queue_of(visit: Visit, pk: int) -> Queue:
    return get_object_or_404(visit.league.queues.select_related("mode"), pk=pk)
