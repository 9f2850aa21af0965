"""A planned night's list: answering, and the organizer's ticks."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from evenside.presenters.sign_ups import list_text
from evenside.web.nights import find_night
from evenside.web.paging import page_of
from evenside.web.picking import posted_player
from evenside.web.visits import Visit, league_action, league_page
from league.errors import Refusal
from league.models import Role
from matchmaking.nights.queries import live_night
from matchmaking.sign_ups import answers
from matchmaking.sign_ups.queries import list_of, open_marks, records


@league_page(is_shared=True)
def list_page(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    """Who will be where, and when, is for members alone, even in a public league."""
    night = find_night(visit, pk)
    if night.starts_at is None:
        return visit.redirect("night_recap", pk)
    listed = list_of(night, visit.player)
    return visit.render(
        "sign_ups/list.html",
        night=listed.night,
        listed=listed,
        chat_text=list_text(listed, visit.link_to_share(visit.url("sign_ups", pk))),
        has_started=night.time <= timezone.now(),
        is_next=visit.is_organizer and night == night.mode.nights.planned().first(),
        under_way=visit.is_organizer and live_night(night.mode),
    )


@league_action(Role.PLAYER)
def answer(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    """It needs no version: "In" means the same whatever else has happened."""
    night, actor = find_night(visit, pk), visit.actor
    player = posted_player(visit, "player") or actor.acting_for()
    match request.POST.get("answer"):
        case "in":
            answers.sign_up(night, actor, [player])
        case "out":
            answers.decline(night, actor, player)
        case "guest":
            answers.bring_guest(night, actor, player, request.POST.get("guest", ""))
        case _:
            raise Refusal("Choose In or Out.")
    return visit.back("sign_ups", pk)


@league_action(Role.ORGANIZER)
def mark(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    night, player = find_night(visit, pk), visit.actor.acting_for(posted_player(visit, "player"))
    marks = {name: request.POST[name] == "yes" for name in ("paid", "no_show") if name in request.POST}
    answers.mark(night, visit.actor, player, **marks)
    return visit.redirect("sign_ups", pk)


@league_page(Role.ORGANIZER)
def record_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    page = page_of(request, records(visit.league), 100)
    return visit.render("sign_ups/record.html", page=page, marked=open_marks(visit.league, page.rows))
