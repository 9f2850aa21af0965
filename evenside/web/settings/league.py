"""A league's own settings, its modes and its seasons."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from evenside.presets import add_mode
from evenside.web.league_forms import LeagueForm, ModeForm, NewModeForm
from evenside.web.visits import Visit, league_action, league_page, refusals_on
from league.errors import Refusal
from league.models import Role
from league.names import name_key
from league.queries.leagues import find_mode
from league.services import deletion, leagues
from ratings.services.presets import add_mode_like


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
    deletion.delete_league(visit.league)
    messages.success(request, f"Deleted {visit.league.name}.")
    return redirect("home")


@league_page(Role.ORGANIZER)
def new_mode(request: HttpRequest, visit: Visit) -> HttpResponse:
    default = find_mode(visit.league)
    form = NewModeForm(visit.posted(), default)
    if form.is_valid():
        fields = dict(form.cleaned_data)
        with refusals_on(form):
            if preset := fields.pop("preset"):
                visit.mode = add_mode(visit.league, visit.actor, preset=preset, **fields)
            else:
                visit.mode = add_mode_like(default, visit.actor, **fields)
            return visit.redirect("edit_mode", visit.mode.pk, message="Added, and set up as you see here.")
    return visit.render("settings/form.html", form=form, title="New mode")


@league_page(Role.ORGANIZER)
def edit_mode(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    visit.mode = get_object_or_404(visit.league.modes.all(), pk=pk)
    form = ModeForm(visit.posted(), visit.mode)
    if form.is_valid():
        with refusals_on(form):
            visit.mode = leagues.update_mode(visit.league.modes.get(pk=pk), visit.actor, **form.changes)
            return visit.redirect("settings", message="Saved.")
    return visit.render("settings/mode.html", form=form, mode=visit.mode)
