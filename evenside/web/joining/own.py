"""A person's own ways in: another device, a password, a calendar."""

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.text import slugify
from django.views.decorators.cache import never_cache

from evenside.web.accounts import SignUpForm
from evenside.web.browsers import browser_of
from evenside.web.secrets import redirect_to_link, render_with_secret
from evenside.web.visits import Visit, league_action, league_page, refusals_on
from league.models import Role
from league.services import devices


@never_cache
@league_page(Role.PLAYER)
def own_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    others = visit.player.devices.exclude(pk=visit.device.pk if visit.device else 0) if visit.player else []
    return render_with_secret(visit, "joining/own.html", others=others)


@league_action(Role.PLAYER)
def own_link(request: HttpRequest, visit: Visit) -> HttpResponse:
    player = visit.actor.acting_for()
    about = (
        f"Open this on your other device. It works once, for 7 days, and whoever opens it is {player.name}."
    )
    return redirect_to_link(visit, "own", lambda: devices.issue_own_link(player, visit.actor), about)


@league_action(Role.PLAYER)
def calendar_link(request: HttpRequest, visit: Visit) -> HttpResponse:
    about = "Subscribe to this address in your calendar. It is yours alone, and shows your answers."
    return redirect_to_link(
        visit,
        "own",
        lambda: devices.issue_calendar_link(visit.league, visit.actor, visit.player),
        about,
        "calendar",
    )


@league_action(Role.PLAYER)
def forget_device(request: HttpRequest, visit: Visit) -> HttpResponse:
    """This one, unless they name another of their own."""
    theirs = visit.actor.acting_for().devices.all()
    device = get_object_or_404(theirs, pk=named[0]) if (named := visit.numbers("device")) else visit.device
    if device:
        devices.remove_device(device, visit.actor)
    if device is None or device != visit.device:
        return visit.redirect("own", message="That device is no longer you.")
    return (
        redirect("join", visit.league.slug, visit.group_link.token) if visit.group_link else redirect("home")
    )


@league_page(Role.PLAYER)
def add_password(request: HttpRequest, visit: Visit) -> HttpResponse:
    if visit.account or visit.player is None or visit.player.user_id:
        return visit.redirect("own")
    form = SignUpForm(visit.posted(), initial={"username": slugify(visit.player.name, allow_unicode=True)})
    if form.is_valid():
        with refusals_on(form):
            user = form.save(commit=False)
            devices.add_account(visit.league, browser_of(request), user)
            auth.login(request, user)
            message = f"Your password is set. You can now log in anywhere as {user.username}."
            return visit.redirect("front", message=message)
    return visit.render("joining/password.html", form=form)
