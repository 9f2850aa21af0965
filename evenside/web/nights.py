"""The gathering: who is here, tonight's games, and the next teams."""

import re
from datetime import timedelta
from operator import attrgetter
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from evenside.presenters.courts import view_courts
from evenside.presenters.games import view_games
from evenside.presenters.links import group_address
from evenside.presenters.recaps import recap_text
from evenside.web.lobbies import show, stage, submission
from evenside.web.paging import page_of
from evenside.web.picking import likely_players, may_mean, posted_names, with_ticked_guests
from evenside.web.visits import Visit, league_action, league_page
from league.errors import Refusal
from league.models import Mode, Role
from matchmaking.algorithms.request import MAX_TEAMS
from matchmaking.honours.votes import Ballot
from matchmaking.lobbies.making import make_lobby
from matchmaking.lobbies.matchups import TeamOrder
from matchmaking.lobbies.shapes import AS_MANY, Shape, shape_in
from matchmaking.models import Lobby, Night
from matchmaking.nights import services as nights
from matchmaking.nights import teams
from matchmaking.nights.happening import happening
from matchmaking.nights.queries import (
    coming_night,
    ids_here,
    last_players,
    live_night,
    shape_of,
    unplanned_night,
)
from matchmaking.nights.recaps import recap
from matchmaking.sign_ups.queries import SignUpList, with_lists

WISH_REFUSALS = ("wishes_conflict", "wishes_too_hard", "party_too_large")
PLANS_SHOWN = 60
# While the night goes on, so that its page costs no more at the end than at the start.
LIVE_GAMES_SHOWN, LIVE_ROWS_SHOWN = 12, 30
# For a mode without a team size: a crowd that fills two games of these is offered a round.
SMALL_TEAM = 3
RECAP_STAYS_FOR = timedelta(hours=1)
UNDO_LEAVING_FOR = timedelta(minutes=10)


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

    def __init__(self, data: Any, mode: Mode) -> None:
        super().__init__(data)
        self.mode, usual = mode, shape_in(mode)
        if usual.most:
            self.fields["sizes"].widget.attrs["placeholder"] = f"Usually {usual.most}"
        if usual.teams == AS_MANY:
            self.fields["teams"].widget.attrs["placeholder"] = "As many as the players fill"

    @property
    def shape(self) -> Shape:
        typed = self.cleaned_data
        sizes = [int(size) for size in re.findall(r"\d+", typed["sizes"])]
        return shape_in(self.mode, typed["teams"], sizes, typed["equal"])


@league_page(Role.ORGANIZER)
def make_teams(request: HttpRequest, visit: Visit) -> HttpResponse:
    night = _night_to_play(visit)
    form, ticked, blames_wishes = ShapeForm(visit.posted(), night.mode), set(visit.numbers("player")), False
    if form.is_valid():
        try:
            return _begin(visit, sorted(ticked), form.shape)
        except Refusal as refusal:
            visit.show_refusal(refusal)
            blames_wishes = refusal.code in WISH_REFUSALS
    night = _night_to_play(visit)
    usual, here = shape_of(night), ids_here(night) if night.pk else set()
    form.initial = {
        "teams": usual.teams or None,
        "sizes": " v ".join(map(str, usual.sizes)),
        "equal": usual.equal,
    }
    if not form.is_bound:
        ticked = here if here or night.is_planned else last_players(visit.mode, as_planned=False)
        if not ticked and request.GET.get("tick") == "all":
            # A new league's first list is most likely of those who are there.
            ticked = {player.pk for player in likely_players(visit, ())}
    elif visit.seen not in (None, night.version):
        # Keep these ticks, and take in who came or went while the form was open.
        before = set(visit.numbers("here"))
        ticked = (ticked - (before - here)) | (here - before)
    return visit.render(
        "matchmaking/make_teams.html",
        players=likely_players(visit, ticked),
        ticked=ticked,
        guests=posted_names(visit, "guest"),
        form=form,
        blames_wishes=blames_wishes,
        show_options=usual != shape_in(night.mode) or (form.is_bound and form.has_changed()),
        night=night,
        usual=usual,
        here=here,
        next_plan=visit.mode.nights.planned().first(),
    )


@league_page(is_shared=True)
def tonight(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Until someone is here, an organizer goes straight to the ticking. A page that is refreshing stays."""
    night = live_night(visit.mode)
    if (
        visit.is_organizer
        and "HX-Request" not in request.headers
        and not (night and night.attendances.exists())
    ):
        return visit.redirect("make_teams")
    if night := night or (_just_ended(visit.mode) if visit.is_refresh else None):
        return visit.render("matchmaking/night.html", **_night(visit, night))
    return _earlier(visit)


def _just_ended(mode: Mode) -> Night | None:
    """Whoever was watching it goes on to see who won."""
    return mode.nights.begun().filter(ended_at__gt=timezone.now() - RECAP_STAYS_FOR).first()


@league_page()
def earlier_nights(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _earlier(visit)


def _earlier(visit: Visit) -> HttpResponse:
    nights = visit.mode.nights
    # With those that are called off, or have their teams already.
    later = nights.filter(Q(started_at=None) | Q(ended_at=None), starts_at__gt=timezone.now())
    to_come = nights.planned() | later
    return visit.render(
        "matchmaking/nights.html",
        page=page_of(visit.request, nights.begun().exclude(pk__in=later), 30),
        night=live_night(visit.mode),
        planned=[
            SignUpList(each, visit.player) for each in with_lists(to_come.order_by("starts_at"))[:PLANS_SHOWN]
        ],
    )


@league_page(is_shared=True)
def night_page(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    night = find_night(visit, pk)
    if not night.has_begun:
        return visit.redirect("sign_ups", pk)
    return visit.render("matchmaking/night.html", **_night(visit, night))


@league_page(is_shared=True)
def big_screen(request: HttpRequest, visit: Visit) -> HttpResponse:
    """As a visitor sees it, since it is often an organizer's laptop. A member's also lets the room in."""
    address = visit.group_link and group_address(request, visit.group_link)
    visit.role = Role.VISITOR
    night = live_night(visit.mode) or visit.mode.nights.begun().first()
    return visit.render("matchmaking/screen.html", address=address, **(_night(visit, night) if night else {}))


@league_action(Role.ORGANIZER)
def next_teams(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    make = teams.NEXT_TEAMS.get(request.POST.get("way", ""), teams.reshuffle)
    try:
        make(find_night(visit, pk), visit.actor, token=submission(request), seen=visit.seen)
    except Refusal as refusal:
        visit.show_refusal(refusal)
        if refusal.code in WISH_REFUSALS:
            return visit.redirect("wishes")
    return visit.redirect("night")


@league_action(Role.ORGANIZER)
def end_night(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    nights.end_night(find_night(visit, pk), visit.actor, seen=visit.seen)
    return visit.redirect("night_recap", pk)


def _begin(visit: Visit, ticked: list[int], shape: Shape) -> HttpResponse:
    sizes = shape.sizes_for(len(ticked) + len(posted_names(visit, "guest")))
    night = _night_to_play(visit)
    with with_ticked_guests(visit, ticked) as players:
        if night.is_hours_ahead and visit.request.GET.get("night") == "none":
            # A mode has one night at a time, and this one keeps its teams.
            order = TeamOrder(players, shape, variety=True)
            return show(visit, make_lobby(visit.mode, visit.actor, order, token=submission(visit.request)))
        if (then := visit.request.POST.get("then")) in ("wishes", "new_draft", "set_courts"):
            nights.change_night(night, visit.actor, arrived=players, left=None, shape=shape, seen=visit.seen)
            return visit.redirect(then)
        order, token = TeamOrder(players, shape), submission(visit.request)
        teams.make_teams(night, visit.actor, order, token=token, seen=visit.seen)
    if shape.most and not shape.sizes and min(sizes) < shape.most:
        played = " v ".join(map(str, sizes))
        messages.info(visit.request, f"Too few are here for teams of {shape.most}, so this is {played}.")
    return visit.redirect("night")


def _night_to_play(visit: Visit) -> Night:
    """The address may name a planned night to make teams for ahead of its day, or say that it is none."""
    wanted = visit.request.GET.get("night", "")[:18]
    if wanted == "none":
        return live_night(visit.mode) or unplanned_night(visit.mode)
    return find_night(visit, int(wanted)) if wanted.isdecimal() else coming_night(visit.mode)


def find_night(visit: Visit, pk: int) -> Night:
    night = get_object_or_404(visit.league.nights.select_related("mode", "league"), pk=pk)
    visit.mode = night.mode
    return night


def _night(visit: Visit, night: Night) -> dict[str, Any]:
    so_far, shows_all = recap(night), not night.is_live or "all" in visit.request.GET
    came = list(night.attendances.select_related("player").order_by("player__key"))
    here = {row.player_id: row.player for row in came if not row.left_at}
    gone_lately = (row for row in came if row.left_at and row.left_at > timezone.now() - UNDO_LEAVING_FOR)
    courts = view_courts(night, visit.actor)
    going_on = happening(night, has_courts=courts is not None)
    context: dict[str, Any] = {
        "night": night,
        "going_on": going_on,
        "courts": courts,
        "winners": so_far.winners,
        "came": came,
        "fills_two_games": len(here) >= 4 * (night.mode.team_size or SMALL_TEAM) and night.teams != AS_MANY,
        "here": list(here.values()),
        "just_left": max(gone_lately, key=attrgetter("left_at"), default=None),
        "table": so_far.table,
        "rows": so_far.table.rows[: None if shows_all else LIVE_ROWS_SHOWN],
        "ballot": Ballot(night),
        "overall": so_far.table.is_overall,
        "played": len(so_far.games),
        "games": view_games(so_far.games[::-1][: None if shows_all else LIVE_GAMES_SHOWN]),
        "cup_games": so_far.left_out,
        "recap": recap_text(so_far, visit.link_to_share(visit.url("night_recap", night.pk))),
        "all_rounds": night.mode.rounds.filter(turn__night=night).only("pk", "mode"),
    }
    if visit.is_organizer and night.is_live:
        typed = visit.request.GET.get("arrived", "")
        context |= {"absent": [each for each in likely_players(visit, ()) if each.pk not in here]}
        context |= {"typed": typed, "may_mean": may_mean(visit, [typed]).get(typed)}
    if lobby := going_on.current:
        context |= stage(visit, lobby, here, context["games"])
    if lobby and lobby.status in (Lobby.Status.OPEN, Lobby.Status.DRAFTING):
        placed = {seat.player_id for seat in lobby.turn.bench.all()} | going_on.playing
        context["late"] = [player for player in here.values() if player.pk not in placed]
    return context
