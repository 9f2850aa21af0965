"""The gathering: who is here, tonight's games, and the next teams."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.views.decorators.http import require_POST

from evenside.presenters.games import view_games
from evenside.presenters.lobbies import naming_conflicts
from evenside.presenters.recaps import recap_text
from evenside.web.lobbies import likely_players, stage, submission
from evenside.web.paging import page_of
from evenside.web.visits import Visit, league_page
from league.errors import Refusal
from league.models import Role
from matchmaking.algorithms.request import MAX_TEAMS
from matchmaking.lobbies.queries import last_players, with_seats
from matchmaking.lobbies.shapes import Shape
from matchmaking.models import Lobby, Night
from matchmaking.nights import services as nights
from matchmaking.nights.queries import live_night, rounds_of, shape_of, single_lobbies
from matchmaking.nights.recaps import recap
from matchmaking.rounds.shown import show_round

WISH_REFUSALS = ("wishes_conflict", "wishes_too_hard", "party_too_large")


class ShapeForm(forms.Form):
    teams = forms.IntegerField(required=False, min_value=2, max_value=MAX_TEAMS, label="Number of teams")
    sizes = forms.RegexField(
        r"^\d{1,3}(?:\D{1,5}\d{1,3})*$",
        required=False,
        max_length=400,
        label="Players in a team",
        widget=forms.TextInput({"placeholder": "Everyone plays", "autocomplete": "off"}),
        help_text="5 for five a side, or 3 v 5 for uneven teams. The others take turns on the bench.",
        error_messages={"invalid": "Give one number, or one for each team, such as 3 v 5."},
    )
    equal = forms.BooleanField(
        required=False, label="Keep the teams the same size, and bench those left over"
    )

    @property
    def shape(self) -> Shape:
        typed = self.cleaned_data
        return Shape(typed["teams"] or 2, tuple(map(int, re.findall(r"\d+", typed["sizes"]))), typed["equal"])


@league_page(Role.ORGANIZER)
def make_teams(request: HttpRequest, visit: Visit) -> HttpResponse:
    usual, ticked, guests = shape_of(visit.mode.nights.first()), last_players(visit.mode), []
    initial = {"teams": usual.teams, "sizes": " v ".join(map(str, usual.sizes)), "equal": usual.equal}
    form = ShapeForm(visit.posted(), initial=initial)
    blames_wishes = False
    if request.method == "POST":
        ticked = {int(pk) for pk in request.POST.getlist("player") if pk.isdecimal() and len(pk) < 19}
        guests = [name for name in request.POST.getlist("guest") if name.strip()]
    if form.is_valid():
        references = [f"id:{pk}" for pk in sorted(ticked)] + guests
        try:
            return _begin(visit, references, form.shape)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            blames_wishes = refusal.code in WISH_REFUSALS
    return visit.render(
        "matchmaking/make_teams.html",
        players=likely_players(visit, ticked),
        ticked=ticked,
        guests=guests,
        form=form,
        blames_wishes=blames_wishes,
        show_options=usual != Shape() or (form.is_bound and form.has_changed()),
        night=live_night(visit.mode),
    )


@league_page()
def tonight(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Until someone is here, an organizer goes straight to the ticking. A page that is refreshing stays."""
    night = live_night(visit.mode)
    if (
        visit.is_organizer
        and "HX-Request" not in request.headers
        and not (night and night.attendances.exists())
    ):
        return visit.redirect("make_teams")
    if night:
        return visit.render("matchmaking/night.html", **_night(visit, night))
    return earlier_nights(request, visit)


def earlier_nights(request: HttpRequest, visit: Visit) -> HttpResponse:
    page = page_of(request, visit.mode.nights.all(), 30)
    return visit.render("matchmaking/nights.html", page=page, night=live_night(visit.mode))


@league_page()
def night_page(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    return visit.render("matchmaking/night.html", **_night(visit, _find(visit, pk)))


@league_page()
def big_screen(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The same for everyone: it is often an organizer's laptop that the room is looking at."""
    visit.role = Role.VISITOR
    night = visit.mode.nights.first()
    return visit.render("matchmaking/screen.html", **(_night(visit, night) if night else {}))


@require_POST
@league_page(Role.ORGANIZER)
def attendance(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    arrived, left = (
        [name for name in request.POST.getlist(key) if name.strip()] for key in ("arrived", "left")
    )
    nights.change_attendance(_find(visit, pk), visit.actor, arrived=arrived, left=left, create_guests=True)
    return visit.redirect("night")


@require_POST
@league_page(Role.ORGANIZER)
def next_teams(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    return _next_teams(visit, _find(visit, pk), request.POST.get("way", ""))


@require_POST
@league_page(Role.ORGANIZER)
def end_night(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    nights.end_night(_find(visit, pk), visit.actor)
    return visit.redirect("night_recap", pk)


def _begin(visit: Visit, references: list[str], shape: Shape) -> HttpResponse:
    if (then := visit.request.POST.get("then")) in ("wishes", "new_draft"):
        nights.take_attendance(visit.mode, visit.actor, references, shape, create_guests=True)
        return visit.redirect(then)
    token = submission(visit.request)
    with naming_conflicts(organizer=True):
        nights.make_teams(visit.mode, visit.actor, references, shape, create_guests=True, token=token)
    return visit.redirect("night")


def _next_teams(visit: Visit, night: Night, way: str) -> HttpResponse:
    try:
        with naming_conflicts(organizer=True):
            nights.NEXT_TEAMS.get(way, nights.reshuffle)(night, visit.actor, token=submission(visit.request))
    except Refusal as refusal:
        messages.error(visit.request, refusal.message)
        if refusal.code in WISH_REFUSALS:
            return visit.redirect("wishes")
    return visit.redirect("night")


def _find(visit: Visit, pk: int) -> Night:
    night = get_object_or_404(visit.league.nights.select_related("mode", "league"), pk=pk)
    visit.mode = night.mode
    return night


def _night(visit: Visit, night: Night) -> dict[str, Any]:
    so_far = recap(night)
    came = list(night.attendances.select_related("player").order_by("player__key"))
    here = {row.player_id: row.player for row in came if row.is_here}
    rounds = rounds_of(night)
    context = {
        "night": night,
        "here": list(here.values()),
        "gone": [row.player for row in came if not row.is_here],
        "standings": so_far.standings,
        "games": view_games(night.mode, so_far.games[::-1]),
        "recap": recap_text(so_far),
        "rounds": rounds,
    }
    if not night.is_live:
        return context
    if visit.is_organizer:
        context["absent"] = [player for player in likely_players(visit, ()) if player.pk not in here]
    kept = single_lobbies(night).exclude(status=Lobby.Status.CANCELLED)
    lobby = with_seats(kept.select_related("mode", "game", "night")).first()
    if rounds:
        is_latest = not lobby or rounds[0].last_lobby > lobby.pk
        if is_latest or rounds[0].open_lobbies:
            context |= {"shown_round": show_round(rounds[0]), "waiting": rounds[0].open_lobbies}
        if is_latest and lobby and lobby.game:
            lobby = None
    if lobby:
        context |= stage(visit, lobby, here)
    if lobby and lobby.is_open:
        playing = {seat.player_id: seat.player for seat in lobby.seats.all()}
        placed = playing.keys() | {seat.player_id for seat in lobby.bench.all()}
        context["missing"] = [player for player in playing.values() if player.pk not in here]
        before = single_lobbies(night).filter(pk__lt=lobby.pk).exclude(seats=None).first()
        context["replaced"] = before if before and before.status == Lobby.Status.CANCELLED else None
        context["late"] = [player for player in here.values() if player.pk not in placed]
    return context


urlpatterns = [
    path("teams/", make_teams, name="make_teams"),
    path("night/", tonight, name="night"),
    path("night/screen/", big_screen, name="big_screen"),
    path("nights/", league_page()(earlier_nights), name="nights"),
    path("nights/<id:pk>/", night_page, name="night_recap"),
    path("nights/<id:pk>/attendance/", attendance, name="attendance"),
    path("nights/<id:pk>/teams/", next_teams, name="next_teams"),
    path("nights/<id:pk>/end/", end_night, name="end_night"),
]
