from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.cache import never_cache

from evenside.discord_links import codes, logins, players, servers
from evenside.discord_links.oauth import authorize_url
from evenside.discord_links.status import status_of
from evenside.models.discord import BotDuty, DiscordLogin
from evenside.presence.duties import set_duty
from evenside.web.secrets import redirect_to_secret, render_with_secret
from evenside.web.visits import Visit, league_action, league_page
from league.errors import Refusal
from league.models import Role
from ratings.models import Tier

# View Channel, Send Messages, Connect, Move Members, Manage Channels and Manage Roles.
BOT_PERMISSIONS = "286264336"


@never_cache
@league_page(Role.PLAYER)
def discord_settings(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Every member connects their own account here. The rest is for organizers."""
    status = status_of(visit.league)
    asked = {"scope": "bot applications.commands", "permissions": BOT_PERMISSIONS}
    return render_with_secret(
        visit,
        "discord/settings.html",
        status=status,
        install_url=settings.DISCORD_APPLICATION_ID
        and authorize_url(**asked if status.has_bot else {"scope": "applications.commands"}),
        login=DiscordLogin.objects.filter(user=visit.account).first(),
        claims=[
            (claim, players.double_of(claim))
            for claim in visit.league.discord_claims.select_related("player")
        ],
        has_tiers=Tier.objects.filter(mode__league=visit.league).exists(),
        # The bot's work raises no revision, so the page asks often until it has had its first try.
        is_trying=visit.league.bot_duties.filter(due_at__lte=timezone.now()).exists() and status.has_bot,
    )


@league_action(Role.PLAYER)
def own_account(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not (user := visit.account):
        raise Refusal("Add a password first. Discord is connected to an account.")
    if "remove" in request.POST:
        logins.disconnect_account(user)
        return visit.redirect("discord_settings", message="Discord no longer logs you in.")
    about = "Send this in the league's server within 15 minutes. Give it to nobody: it opens your account."
    return redirect_to_secret(
        visit,
        "discord_settings",
        lambda: f"/connect code:{codes.issue_code(visit.league, user)}",
        about,
    )


@league_action(Role.ORGANIZER)
def server(request: HttpRequest, visit: Visit) -> HttpResponse:
    if "remove" in request.POST:
        servers.unbind_server(visit.league, visit.actor)
        return visit.redirect(
            "discord_settings", message="The server's commands no longer reach this league."
        )
    about = "Within 15 minutes, someone with the Manage Server permission sends this in the server."
    return redirect_to_secret(
        visit,
        "discord_settings",
        lambda: f"/bind code:{servers.issue_binding_code(visit.league, visit.actor)}",
        about,
    )


@league_action(Role.ORGANIZER)
def duty(request: HttpRequest, visit: Visit) -> HttpResponse:
    kind, is_on = request.POST.get("kind", ""), "remove" not in request.POST
    if kind not in BotDuty.Kind.values:
        raise Refusal("The bot has no such duty.")
    set_duty(
        visit.league, visit.actor, kind, is_on=is_on, channel=request.POST.get("channel") if is_on else None
    )
    return visit.redirect("discord_settings")


@league_action(Role.ORGANIZER)
def settle_claim(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    claim, approve = get_object_or_404(visit.league.discord_claims.all(), pk=pk), "approve" in request.POST
    players.settle_claim(claim, visit.actor, approve=approve)
    return visit.redirect("discord_settings", message="Approved." if approve else "Rejected.")
