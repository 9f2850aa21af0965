"""Wishes, players' roles, and the mode's matching rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from evenside.web.picking import likely_players
from evenside.web.visits import Visit, league_action, league_page, refusals_on
from evenside.web.wish_forms import ABOUT, RolesForm, RulesForm, WishForm
from league.models import Role
from league.services.changes import writing
from matchmaking.models import Wish
from matchmaking.nights.queries import last_players, live_night
from matchmaking.wishes import services as wishes
from matchmaking.wishes.queries import roles_wish, rules_of, wishes_in_force

# Each has up to three fields, and Django reads at most 1,000 from one form.
PLAYERS_TO_CAST = 300


@league_page(Role.PLAYER)
def wish_list(request: HttpRequest, visit: Visit) -> HttpResponse:
    night = live_night(visit.mode)
    return visit.render(
        "matchmaking/wishes.html",
        night=night,
        wishes=list(wishes_in_force(visit.mode, night, organizer=visit.is_organizer)),
        kinds=[(kind, ABOUT[kind]) for kind in Wish.Kind],
        rules=rules_of(visit.mode),
    )


@league_page(Role.ORGANIZER)
def new_wish(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.GET.get("kind") not in Wish.Kind.values:
        return visit.redirect("wishes")
    kind = Wish.Kind(request.GET["kind"])
    form = WishForm(visit.posted(), visit.mode, kind, likely_players(visit, last_players(visit.mode)))
    if form.is_valid():
        with refusals_on(form):
            wishes.add_wish(visit.mode, visit.actor, kind, **form.cleaned_data)
            page = "roles" if kind == Wish.Kind.ROLES else "wishes"
            return visit.redirect(page, message="Added. It applies from the next teams on.")
    return visit.render("matchmaking/new_wish.html", form=form, kind=kind, about=ABOUT[kind])


@league_action(Role.ORGANIZER)
def change_wish(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    wish = get_object_or_404(visit.league.wishes.all(), pk=pk)
    visit.mode = wish.mode
    if "must" in request.POST:
        wishes.set_must(wish, visit.actor, request.POST["must"] == "yes")
    elif "drop" in request.POST:
        wishes.drop_wish(wish, visit.actor)
    return visit.redirect("wishes")


@league_page(Role.PLAYER)
def roles(request: HttpRequest, visit: Visit) -> HttpResponse:
    """An organizer sets anyone's roles, and a player their own."""
    wish = roles_wish(wishes_in_force(visit.mode, live_night(visit.mode), organizer=False))
    if not wish:
        return visit.redirect("wishes")
    players = [visit.player] if visit.player else []
    if visit.is_organizer:
        players = likely_players(visit, last_players(visit.mode))[:PLAYERS_TO_CAST]
    form = RolesForm(
        visit.posted(), [role for role, _ in wish.quotas], players, visit.mode.role_choices.all()
    )
    if form.is_valid():
        with refusals_on(form), writing(visit.league):
            for player, chosen, flexible in form.changes():
                wishes.choose_roles(visit.mode, visit.actor, player, chosen, flexible=flexible)
            return visit.redirect("wishes", message="Roles saved.")
    return visit.render("matchmaking/roles.html", form=form, wish=wish)


@league_page(Role.ORGANIZER)
def matching_rules(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = RulesForm(visit.posted(), instance=rules_of(visit.mode))
    if form.is_valid():
        with refusals_on(form):
            wishes.set_rules(visit.mode, visit.actor, **form.changes)
            return visit.redirect("matching_rules", message="Saved. It applies from the next teams on.")
    return visit.render("settings/form.html", form=form, title=f"Making teams in {visit.mode.name}")
