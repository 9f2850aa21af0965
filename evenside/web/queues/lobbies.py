"""Getting into a game: its map, and its details."""

from django.http import HttpRequest, HttpResponse

from evenside.web.lobbies import find_lobby
from evenside.web.visits import Visit, league_action
from league.models import Role
from league.services.changes import writing
from matchmaking.contests.maps import choose_map, set_map
from matchmaking.lobbies.details import set_details
from matchmaking.models import LobbyDetails


@league_action(Role.PLAYER)
def vote_or_ban(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    choose_map(find_lobby(visit, pk), visit.actor, request.POST.get("map", ""))
    return visit.back("lobby", pk)


@league_action(Role.PLAYER)
def change_details(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    """Only what was changed in this form, so that it does not undo what somebody else did meanwhile."""
    lobby, posted = find_lobby(visit, pk), request.POST
    typed = {name: posted[name] for name in (*LobbyDetails.FIELDS, "map") if name in posted}
    changes = {name: value for name, value in typed.items() if value != posted.get(f"old_{name}")}
    with writing(visit.league):
        if "map" in changes:
            visit.actor.require(Role.ORGANIZER)
            set_map(lobby, visit.actor, changes.pop("map"))
        set_details(lobby, visit.actor, **changes)
    return visit.back("lobby", pk)
