"""The teams of a game that a queue found."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from django.db import transaction

from league.errors import Refusal
from league.services.changes import EVENSIDE
from matchmaking.algorithms.wishes import Together
from matchmaking.lobbies.drafts import start_draft
from matchmaking.lobbies.making import create_lobby, open_lobby
from matchmaking.models import Lobby, Queue, ReadyCheck, Ticket
from matchmaking.queues.queries import parties_of

EASED = "Matched with newcomers counted as weaker than their rating. The odds use the ratings as they stand."


def make_lobby(check: ReadyCheck, teams: Sequence[Sequence[Ticket]]) -> Lobby:
    """By a draft or the balancer, with parties kept together.

    The matcher's own teams stand where it eased a newcomer's rating, which the balancer would undo, and where
    the league's standing musts cannot be kept: a queue must not stall for want of an organizer.
    """
    queue, lineup = check.queue, [[ticket.player_id for ticket in team] for team in teams]
    parties = [
        Together(tuple(ticket.player_id for ticket in party), must=True)
        for party in parties_of(chain(*teams))
        if len(party) > 1
    ]
    drafted = queue.teams_by == Queue.TeamsBy.DRAFT
    if queue.rules.team_size > 1 and (drafted or not check.eased):
        make = start_draft if drafted else create_lobby
        references = [f"id:{player}" for player in chain(*lineup)]
        with suppress(Refusal), transaction.atomic():
            return make(queue.mode, EVENSIDE, references, teams=len(teams), wishes=parties)
    matched_on = EASED if check.eased else ""
    return open_lobby(
        queue.mode, EVENSIDE, lineup, origin=Lobby.Origin.BALANCED, matched_on=matched_on, wishes=parties
    )
