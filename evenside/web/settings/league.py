"""A league's own settings, its modes and its seasons."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from evenside.web.forms import LeagueForm, ModeForm
from evenside.web.visits import Visit, league_action, league_page, refusals_on
from league.errors import Refusal
from league.models import Role
from league.names import name_key
from league.services import leagues


@league_page(Role.ORGANIZER)
def overview(request: HttpRequest, visit: Visit) -> HttpResponse:
    return visit.render("settings/overview.html")


@league_page(Role.OWNER)
def edit_league(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = LeagueForm(visit.posted(), instance=visit.league)
    if form.is_valid():
        with refusals_on(form):
            leagues.update_league(visit.league, visit.actor, **form.changes)
            return visit.redirect("settings", message="Saved.")
    return visit.render("settings/league.html", form=form)


@league_action(Role.OWNER)
def delete_league(request: HttpRequest, visit: Visit) -> HttpResponse:
    if name_key(request.POST.get("name", "")) != name_key(visit.league.name):
        raise Refusal("To delete the league, type its name exactly.")
    leagues.delete_league(visit.league)
    messages.success(request, f"Deleted {visit.league.name}.")
    return redirect("home")


@league_page(Role.ORGANIZER)
def edit_mode(request: HttpRequest, visit: Visit, pk: int | None = None) -> HttpResponse:
    mode = get_object_or_404(visit.league.modes.all(), pk=pk) if pk else None
    form = ModeForm(visit.posted(), instance=mode)
    if form.is_valid():
        with refusals_on(form):
            if mode:
                visit.mode = leagues.update_mode(mode, visit.actor, **form.changes)
            else:
                visit.mode = leagues.create_mode(visit.league, visit.actor, **form.cleaned_data)
            return visit.redirect("settings", message="Saved.")
    return visit.render("settings/form.html", form=form, title=f"Mode: {mode}" if mode else "New mode")
