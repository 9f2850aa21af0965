"""One-time links that make a browser a player, or a shared tablet."""

from contextlib import suppress

from django.contrib import auth
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render

from evenside.web.browsers import ensure_browser, keep_browser
from league.errors import Conflict
from league.models import AccessLink, Player, Role, User
from league.queries.devices import device_in
from league.queries.leagues import role_in
from league.services import devices


def follow_device_link(request: HttpRequest, link: AccessLink) -> HttpResponseBase:
    assert link.league
    browser, player = ensure_browser(request), link.player
    user = request.user if isinstance(request.user, User) else None
    device = device_in(link.league, browser)
    # On a shared tablet, everyone would be that player.
    if player and ((user and player.user == user) or (device and device.is_tablet)):
        return redirect("front", link.league.slug)
    takes_player = user and player and _may_take(user, player)
    # Any other account would hide what the browser has become, and a tablet must not keep an organizer's.
    logs_out = user and not takes_player
    if request.method != "POST":
        context = {"link": link, "logs_out": logs_out, "takes_player": takes_player}
        return keep_browser(request, render(request, "joining/link.html", context))
    # The second half of a double tap finds the link spent, and ends where the first did.
    with suppress(Conflict):
        if player:
            devices.follow_own_link(link, browser, user if takes_player else None)
        else:
            devices.follow_tablet_link(link, browser)
        if logs_out:
            auth.logout(request)
    return keep_browser(request, redirect("front", link.league.slug))


def _may_take(user: User, player: Player) -> bool:
    """Not an organizer's account, whose rights would pass to the player's Discord id."""
    league = player.league
    is_linked = player.user_id or league.players.filter(user=user).exists()
    return not is_linked and (role_in(league, user) or Role.VISITOR) <= Role.PLAYER
