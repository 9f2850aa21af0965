"""Short ways to take players through a queue."""

from datetime import timedelta
from unittest.mock import patch

from django.core.cache import caches
from django.db.models import F
from django.utils import timezone

from league.actors import Actor
from league.models import Player, Role
from league.work import deadlines
from matchmaking.lobbies.queries import seats_by_team
from matchmaking.models import Contest, Lobby, ReadyCheck, Report, Ticket
from matchmaking.queues import services as queues
from matchmaking.queues import tickets
from matchmaking.queues.passes import with_reasons
from matchmaking.queues.queries import waiting_in
from tests.support.leagues import ACTOR, settle


def make_queue(mode, name="2v2", **values):
    return queues.create_queue(mode, ACTOR, name, **{"team_size": 2, **values})


def join(queue, *entries, **options):
    """Each entry is a name, or a party's names joined by "+". Then the matcher has its turn."""
    for entry in entries:
        first, *party = (queue.league.players.get(name=name) for name in entry.split("+"))
        tickets.join(queue, ACTOR, first, party, **options)
    settle()


def as_self(player):
    return Actor(player.name, Role.PLAYER, player)


def reasons(queue):
    """By name, why each waits."""
    return {each.ticket.player.name: each.reason for each in with_reasons(list(waiting_in(queue)))}


def line(queue):
    return [ticket.player.name for ticket in waiting_in(queue)]


def called(queue):
    return sorted(ticket.player.name for ticket in waiting_in(queue) if ticket.ready_check_id)


def teams_of(lobby):
    return [[seat.player for seat in seats] for seats in seats_by_team(lobby)]


def outcomes(player):
    return list(player.tickets.values_list("outcome", flat=True))


def let_pass(*, server_was_down=False, chores="", **time):
    """Move everything stored that far into the past, and catch up."""
    for model, fields in (
        (Ticket, ["joined_at", "expires_at", "ended_at"]),
        (ReadyCheck, ["deadline"]),
        (Contest, ["choose_by", "ended_at"]),
        (Player, ["suspended_until"]),
        (Report, ["deadline", "created_at"]),
        (Lobby, ["created_at", "ended_at", "picks_by", "abandon_at"]),
    ):
        model.objects.update(**{field: F(field) - timedelta(**time) for field in fields})
    caches["process"].clear()
    watched = timedelta() if server_was_down else timedelta(**time) + deadlines.LATEST
    with patch.multiple(deadlines, STARTED_AT=timezone.now() - watched, LATEST=watched):
        settle(chores)
