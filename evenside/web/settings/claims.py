"""The group link, who has which name, and shared tablets."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from evenside.web.paging import page_of
from evenside.web.secrets import redirect_to_link, render_with_secret
from evenside.web.visits import Visit, league_action, league_page
from league.errors import Refusal
from league.models import Device, Role
from league.names import search_pattern
from league.queries.devices import linkable_accounts, with_claims
from league.services import claims, devices, group_link
from league.services.leagues import update_league


@never_cache
@league_page(Role.ORGANIZER)
def claim_list(request: HttpRequest, visit: Visit) -> HttpResponse:
    sought = search_pattern(request.GET.get("q", ""))
    return render_with_secret(
        visit,
        "settings/claims.html",
        page=page_of(request, with_claims(visit.league).filter(key__regex=sought), 60),
        tablets=visit.league.devices.filter(kind=Device.Kind.TABLET),
        is_local=request.get_host().partition(":")[0] in ("127.0.0.1", "localhost"),
    )


@league_action(Role.ORGANIZER)
def change_group_link(request: HttpRequest, visit: Visit) -> HttpResponse:
    league, actor, message = visit.league, visit.actor, ""
    match request.POST.get("do"):
        case "make":
            group_link.set_group_link(league, actor)
        case "admit" | "admit_nobody" as choice:
            group_link.set_group_link(league, actor, admits_newcomers=choice == "admit")
        case "replace":
            group_link.replace_group_link(league, actor)
            message = "The old link no longer works. Everyone who has a name keeps it."
        case "stop":
            group_link.stop_group_link(league, actor)
        case "record" | "record_nothing" as choice:
            update_league(league, actor, players_record=choice == "record")
    return visit.redirect("claims", message=message)


@league_action(Role.ORGANIZER)
def change_tablets(request: HttpRequest, visit: Visit) -> HttpResponse:
    if removed := visit.numbers("remove"):
        for tablet in visit.league.devices.filter(kind=Device.Kind.TABLET, pk=removed[0]):
            devices.remove_device(tablet, visit.actor)
        return visit.redirect("claims", message="That tablet can no longer record games.")
    about = "Open this on the tablet. It works once, for a day."
    return redirect_to_link(
        visit, "claims", lambda: devices.issue_tablet_link(visit.league, visit.actor), about
    )


@league_page(Role.ORGANIZER)
def claim_page(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    player, actor = get_object_or_404(with_claims(visit.league), pk=pk), visit.actor
    match request.POST.get("do"):
        case "link":
            about = f"Send this to {player.name} alone. It works once, for 7 days."
            return redirect_to_link(visit, "claims", lambda: devices.issue_own_link(player, actor), about)
        case "reset":
            claims.reset_claim(player, actor)
            return visit.redirect("claims", message=f"No device or account is {player.name} any more.")
        case "put_out":
            replaces = "replace_link" in request.POST
            claims.put_out(player, actor, replace_link=replaces)
            more = " The group link is a new one." * replaces
            return visit.redirect("claims", message=f"{player.name} is put out.{more}")
        case "account":
            chosen = visit.numbers("user")
            is_kept = player.user_id in chosen
            user = player.user if is_kept else linkable_accounts(visit.league).filter(pk__in=chosen).first()
            if chosen and user is None:
                raise Refusal("That account is no longer a member, or has a player by now.")
            claims.link_account(player, actor, user)
            return visit.redirect("claim", pk, message="Saved.")
    return visit.render("settings/claim.html", player=player, accounts=linkable_accounts(visit.league))
