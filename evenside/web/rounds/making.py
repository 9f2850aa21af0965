"""Choosing a round's pool, its method or its leaders, and waiting for the draft."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django_htmx.http import HttpResponseClientRedirect

from evenside.web.picking import likely_players, players_by_id, posted_names, with_ticked_guests
from evenside.web.rounds.forms import LeadersForm, PoolForm, RoundForm
from evenside.web.visits import Visit, league_page, refusals_on
from league.errors import Refusal
from league.models import Role
from league.queries.players import lookup_players
from league.services.players import with_guests
from matchmaking.lobbies.queries import busy_seats
from matchmaking.nights.queries import last_players, live_night, players_gone
from matchmaking.rounds.ordering import MAKING, MAX_POOL, check_pool_size, order_round, usual_team_size
from ratings.queries.leaderboard import leaderboard

KEPT_OPTIONS = ("team_size", "graded", "mix_styles")


@league_page(Role.ORGANIZER)
def new_round(request: HttpRequest, visit: Visit) -> HttpResponse:
    earlier, pool = _earlier_order(visit), PoolForm(visit.posted())
    kept = {name: earlier[name] for name in KEPT_OPTIONS if earlier}
    form = RoundForm(visit.posted(), initial={"team_size": usual_team_size(visit.mode)} | kept)
    gone = {player.pk for player in players_gone(live_night(visit.mode))}
    active = [
        row.id for row in leaderboard(visit.mode).rows if row.active and row.games and row.id not in gone
    ]
    pool.fields["everyone"].label = f"Everyone active ({len(active):,}), instead of the ticks"
    if pool.is_valid():
        with refusals_on(pool):
            ids = _checked_pool(visit, active if pool.cleaned_data["everyone"] else visit.numbers("player"))
            if "leaders" in request.POST:
                references = [player.reference for player in players_by_id(visit, ids)]
                return _leaders_page(visit, LeadersForm(), references + posted_names(visit, "guest"))
            if form.is_valid():
                with with_ticked_guests(visit, ids) as players:
                    job = order_round(visit.mode, visit.actor, players, **form.cleaned_data)
                return visit.redirect("round_job", job.pk)
    ticked, playing = set(visit.numbers("player")), set[int]()
    if not pool.is_bound:
        ticked = set(earlier.get("players") or last_players(visit.mode)) - gone
        playing = {seat.player_id for seat in busy_seats(visit.league, ticked)}
    return visit.render(
        "rounds/new.html",
        pool=pool,
        form=form,
        players=likely_players(visit, ticked),
        ticked=ticked - playing,
        playing=playing,
        guests=posted_names(visit, "guest"),
        most=MAX_POOL,
    )


@league_page(Role.ORGANIZER)
def choose_leaders(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method != "POST":
        return visit.redirect("new_round")
    form, references = LeadersForm(request.POST, request.FILES), request.POST.getlist("member")
    check_pool_size(len(references))
    if form.is_valid():
        options = {name: form.cleaned_data[name] for name in ("method", "team_size", "seed", "by_rating")}
        with refusals_on(form), with_guests(visit.league, visit.actor, references) as players:
            leading = form.leading(visit.league, request.POST.getlist("leader"))
            job = order_round(visit.mode, visit.actor, players, leading=leading, **options)
            return visit.redirect("round_job", job.pk)
    return _leaders_page(visit, form, references)


@league_page(Role.ORGANIZER)
def round_job(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    job = get_object_or_404(visit.league.jobs.filter(kind=MAKING).defer("params"), pk=pk)
    if not job.is_done:
        return visit.render("rounds/job.html", job=job)
    round = visit.league.rounds.filter(job=job).only("pk").first()
    address = visit.url("round", round.pk) if round else visit.url("rounds")
    return HttpResponseClientRedirect(address) if "HX-Request" in request.headers else redirect(address)


def _earlier_order(visit: Visit) -> dict[str, Any]:
    """That of the job being tried again, or else the last round's, whose pool gives way to a night's."""
    asked = visit.request.GET.get("job", "")[:18]
    if asked.isdecimal() and (job := visit.league.jobs.filter(kind=MAKING, pk=int(asked)).first()):
        return job.params["order"]
    last = visit.mode.rounds.first()
    if last and live_night(visit.mode):
        return last.order | {"players": []}
    return last.order if last else {}


def _checked_pool(visit: Visit, ids: list[int]) -> list[int]:
    headcount = len(ids) + len(posted_names(visit, "guest"))
    check_pool_size(headcount)
    if not headcount:
        raise Refusal("Tick the players who are here, or paste a list.", code="too_few_players")
    return ids


def _leaders_page(visit: Visit, form: LeadersForm, references: list[str]) -> HttpResponse:
    known = lookup_players(visit.league, references)
    pool = [(each, known[each].name if each in known else each) for each in references]
    return visit.render(
        "rounds/leaders.html",
        form=form,
        pool=sorted(pool, key=lambda pair: pair[1].casefold()),
        leaders=set(visit.request.POST.getlist("leader")),
    )
