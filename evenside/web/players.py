"""The roster, and editing a player."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from evenside.web.forms import PlayerForm
from evenside.web.name_lists import PastedRoster
from evenside.web.paging import page_of
from evenside.web.visits import Visit, league_action, league_page, refusals_on
from league.errors import Refusal
from league.models import Role
from league.names import search_pattern
from league.services import players
from league.services.roster import add_roster


@league_page()
def roster(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _roster_page(visit, PastedRoster(visit.league, request.POST))


@league_action(Role.ORGANIZER)
def add_players(request: HttpRequest, visit: Visit) -> HttpResponse:
    pasted = PastedRoster(visit.league, request.POST)
    if pasted.chosen:
        try:
            added, known = add_roster(visit.league, visit.actor, pasted.roster.entries)
        except Refusal as refusal:
            visit.show_refusal(refusal)
        else:
            return visit.redirect(
                "players", message=f"Players added: {added}." + (f" Already here: {known}." if known else "")
            )
    return _roster_page(visit, pasted)


def _roster_page(visit: Visit, pasted: PastedRoster) -> HttpResponse:
    everyone, wanted = visit.league.players, search_pattern(visit.request.GET.get("q", ""))
    headcount = everyone.count()
    return visit.render(
        "league/players.html",
        pasted=pasted,
        page=page_of(visit.request, everyone.filter(key__regex=wanted), 120),
        headcount=headcount,
        can_play=headcount > 1,
        is_starting=visit.is_organizer and not visit.league.games.exists(),
    )


@league_page(Role.ORGANIZER)
def edit_player(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    player = get_object_or_404(visit.league.players.all(), pk=pk)
    form = PlayerForm(visit.posted(), instance=player)
    if form.is_valid():
        with refusals_on(form):
            players.update_player(visit.league.players.get(pk=pk), visit.actor, **form.changes)
            return visit.redirect("player", pk, message="Saved.")
    return visit.render(
        "league/player_form.html", player=player, form=form, has_games=player.participations.exists()
    )


@league_action(Role.ORGANIZER)
def remove_player(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    player = get_object_or_404(visit.league.players.all(), pk=pk)
    players.delete_player(player, visit.actor)
    return visit.redirect("players", message=f"Removed {player.name}.")
