"""The teams of a game that a queue found."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from league.errors import Refusal
from matchmaking.algorithms.wishes import Together
from matchmaking.lobbies.making import plan_teams
from matchmaking.lobbies.matchups import TeamOrder
from matchmaking.lobbies.seating import Seating
from matchmaking.lobbies.shapes import Shape
from matchmaking.models import Queue, ReadyCheck, Ticket
from matchmaking.queues.queries import parties_of
from matchmaking.wishes.stored import dump_wishes
from ratings.queries.ladders import load_forecaster, official_ladder


def plan_lobby(check: ReadyCheck, teams: Sequence[Sequence[Ticket]]) -> Seating:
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
    players, drafted = [ticket.player for ticket in chain(*teams)], queue.teams_by == Queue.TeamsBy.DRAFT
    if queue.rules.team_size > 1 and (drafted or not check.eased):
        with suppress(Refusal):
            order = TeamOrder(
                players, Shape(len(teams)), parties, variety=True, captains="rating" if drafted else None
            )
            return plan_teams(queue.mode, order)
    ids = [*chain(*lineup)]
    return Seating(
        forecaster=load_forecaster(official_ladder(queue.mode), ids),
        teams=lineup,
        matched_on="eased" if check.eased else "",
        own_wishes=dump_wishes(parties, ids),
    )
