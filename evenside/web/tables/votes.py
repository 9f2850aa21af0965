from django.http import HttpRequest, HttpResponse

from evenside.web.nights import find_night
from evenside.web.visits import Visit, league_action
from league.errors import Refusal
from league.models import Role
from matchmaking.honours.votes import vote_for_best


@league_action(Role.PLAYER)
def vote(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    night = find_night(visit, pk)
    choice = visit.league.players.filter(pk__in=visit.numbers("choice")[:1]).first()
    if choice is None:
        raise Refusal("Choose someone who played that night.", code="bad_vote")
    vote_for_best(night, visit.actor.acting_for(), choice)
    return visit.back("night_recap", pk)
