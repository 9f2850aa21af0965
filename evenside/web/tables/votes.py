from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from evenside.web.nights import find_night
from evenside.web.visits import Visit, league_action
from league.models import Role
from matchmaking.honours.votes import vote_for_best


@league_action(Role.PLAYER)
def vote(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    night = find_night(visit, pk)
    choice = get_object_or_404(visit.league.players.all(), pk__in=visit.numbers("choice")[:1])
    vote_for_best(night, visit.actor, visit.actor.acting_for(), choice)
    return visit.back("night_recap", pk)
