"""The teams of a game that a queue found."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from league.errors import Refusal
from matchmaking.algorithms.wishes import Together
from matchmaking.lobbies.making import plan_teams
from matchmaking.lobbies.matchups import TeamOrder, load_matchup
from matchmaking.lobbies.seating import Seating
from matchmaking.lobbies.shapes import Shape
from matchmaking.models import Queue, ReadyCheck, Ticket
from matchmaking.queues.queries import parties_of
from matchmaking.wishes.stored import dump_wishes
from ratings.queries.ladders import load_forecaster, official_ladder


def team_order(queue: Queue, tickets: Sequence[Ticket]) -> TeamOrder:
    parties = [
        Together(tuple(ticket.player_id for ticket in party), must=True)
        for party in parties_of(tickets)
        if len(party) > 1
    ]
    players, rules = [ticket.player for ticket in tickets], queue.rules
    return TeamOrder(players, Shape(rules.team_count), parties, variety=True, full_team=rules.team_size)


def plan_lobby(check: ReadyCheck, teams: Sequence[Sequence[Ticket]]) -> Seating:
    """By a draft or the balancer, with parties kept together.

    The matcher's own teams stand where it eased a newcomer's rating, which the balancer would undo, and where
    the league's standing musts cannot be kept: a queue must not stall for want of an organizer.
    """
    queue, lineup = check.queue, [[ticket.player_id for ticket in team] for team in teams]
    order, drafted = team_order(queue, [*chain(*teams)]), queue.teams_by == Queue.TeamsBy.DRAFT
    if len(order.players) > len(teams) and (drafted or not check.eased):
        with suppress(Refusal):
            return plan_teams(queue.mode, replace(order, captains="rating" if drafted else None))
    ids, matched_on = [*chain(*lineup)], "eased" if check.eased else ""
    if queue.mode.wishes.filter(night=None).exists():
        # So that they have their roles, and show what they break.
        with suppress(Refusal):
            matchup = load_matchup(queue.mode, order)
            return matchup.seating(matchup.explain(lineup), matched_on=matched_on)
    return Seating(
        forecaster=load_forecaster(official_ladder(queue.mode), ids),
        teams=lineup,
        matched_on=matched_on,
        own_wishes=dump_wishes(order.wishes, ids),
    )
