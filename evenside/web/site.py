"""The pages outside any league."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, F, Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views import defaults
from django.views.decorators.http import require_POST

from evenside.demo.removal import remove_demo_leagues
from evenside.presenters.errors import error_body, problem
from evenside.presets import start_league
from evenside.web.browsers import browser_of
from evenside.web.league_forms import NewLeagueForm
from evenside.web.visits import refusals_on
from league.actors import Actor
from league.models import League, User
from league.queries.devices import devices_of
from league.queries.leagues import is_organizer, leagues_of
from league.tokens import hash_token, new_token

# Enough for a second tap on the slowest line.
REPEAT_SECONDS = 600


def home(request: HttpRequest) -> HttpResponse:
    theirs = [each.league_id for each in devices_of(browser_of(request)) if not each.is_put_out]
    known = League.objects.filter(Q(pk__in=leagues_of(request.user)) | Q(pk__in=theirs))
    leagues = list(known.annotate(headcount=Count("players")).order_by("is_demo", "name"))
    context = {
        "leagues": leagues,
        "may_create": is_organizer(request.user),
        "has_demos": any(league.is_demo for league in leagues),
        "has_owner": User.objects.filter(is_superuser=True).exists(),
    }
    return render(request, "site/home.html", context)


@login_required
def new_league(request: HttpRequest) -> HttpResponse:
    if not (isinstance(request.user, User) and is_organizer(request.user)):
        raise PermissionDenied("Only organizers can start a league.")
    form = NewLeagueForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            return redirect("players", _start_once(request, request.user, form))
    return render(request, "site/new_league.html", {"form": form, "submission": new_token()})


def _start_once(request: HttpRequest, user: User, form: NewLeagueForm) -> str:
    """Returns the league's slug, which the second tap of two gets as well."""
    sent = (user.pk, request.POST.get("submission") or new_token(), request.POST.dict())
    key = f"new_league:{hash_token(repr(sent))}"
    with transaction.atomic():
        # There is no league to lock yet, so the second tap waits for the first at their account's row.
        User.objects.filter(pk=user.pk).update(is_active=F("is_active"))
        if (slug := cache.get(key)) is None:
            slug = start_league(Actor.of(user), **form.cleaned_data).slug
            cache.set(key, slug, REPEAT_SECONDS)
    return slug


@require_POST
@login_required
def remove_demos(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied("Only the site's owner can remove the demo leagues.")
    remove_demo_leagues()
    messages.success(request, "The demo leagues are gone.")
    return redirect("home")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(error_body(problem("not_found", "There is no such route.")), status=404)
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(
            error_body(problem("server_error", "Something went wrong. Try again.")), status=500
        )
    return defaults.server_error(request)
