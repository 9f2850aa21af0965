"""An organizer starts a game with those who are there."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils import timezone

from league.actors import Actor
from league.errors import Conflict
from league.services.changes import writing
from matchmaking.algorithms.teams import propose
from matchmaking.lobbies.checks import moved_on
from matchmaking.lobbies.matchups import load_matchup
from matchmaking.models import Queue, ReadyCheck, Ticket
from matchmaking.queues.dropping import log_players
from matchmaking.queues.passes import FoundGame
from matchmaking.queues.queries import free_parties
from matchmaking.queues.ready_checks import finish, start_checks
from matchmaking.queues.teams import team_order


def start_now(queue: Queue, actor: Actor) -> ReadyCheck:
    """The longest waiting, up to a full game, whatever their roles or ratings. They are asked as usual."""
    tickets: list[Ticket] = []
    for party in free_parties(queue, timezone.now()):
        if len(tickets) + len(party) <= queue.rules.seats:
            tickets += party
    if len(tickets) < (teams := queue.rules.team_count):
        message = f"It takes at least {teams} players who are free, and {queue.name} has {len(tickets)}."
        raise Conflict(message, code="too_few_players")
    game = FoundGame(_teams(queue, tickets), rule="short_handed", eased=False)
    with writing(queue.league):
        log_players(queue, actor, "queue.started_short", [ticket.player_id for ticket in tickets])
        if not (checks := start_checks(queue, [game], actor)):
            raise moved_on("One of these players has been called or has left meanwhile.")
    finish(checks[0])
    return checks[0]


def _teams(queue: Queue, tickets: Sequence[Ticket]) -> list[list[int]]:
    """For when the league's musts cannot be kept, so only the parties are musts here."""
    order = team_order(queue, tickets)
    request = load_matchup(queue.mode, order).request
    wishes = [wish if wish in order.wishes else replace(wish, must=False) for wish in request.wishes]
    ticket_of = {ticket.player_id: ticket.pk for ticket in tickets}
    best = propose(replace(request, wishes=wishes, count=1))[0]
    return [[ticket_of[player] for player in team] for team in best.teams]
