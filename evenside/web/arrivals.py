"""Coming and going during a night."""

from django.http import HttpRequest, HttpResponse

from evenside.web.name_lists import PastedList
from evenside.web.nights import find_night
from evenside.web.picking import may_mean, posted_names
from evenside.web.visits import Visit, league_page
from league.models import Role
from league.queries.name_lists import lists_among
from league.queries.players import find_players
from league.services.players import with_guests
from league.sheets.chat.splitting import LINE_BREAK
from matchmaking.nights import services as nights


@league_page(Role.ORGANIZER)
def attendance(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    """It needs no version: "Ana has left" means the same whatever else has happened."""
    night, arrived = find_night(visit, pk), posted_names(visit, "arrived")
    if request.method != "POST":
        return visit.redirect("night_recap", pk)
    if "pasted" in request.POST or lists_among(visit.league, arrived):
        pasted = PastedList(visit.league, request.POST, _as_lines([*posted_names(visit, "pasted"), *arrived]))
        if not pasted.is_agreed:
            return visit.render("matchmaking/arrivals.html", night=night, pasted=pasted)
        arrived = [each.reference for each in pasted.chosen if not each.is_reserve]
    elif doubtful := next((name for name, near in may_mean(visit, arrived).items() if near), None):
        return visit.redirect("night", arrived=doubtful)
    left = find_players(visit.league, posted_names(visit, "left"))
    with with_guests(visit.league, visit.actor, arrived + posted_names(visit, "guest")) as came:
        nights.change_night(night, visit.actor, arrived=came, left=left)
    return visit.redirect("night")


def _as_lines(texts: list[str]) -> str:
    return "\n".join(texts).replace(f" {LINE_BREAK} ", "\n")
