"""Tags and filters that every template has."""

import math
import re
from datetime import datetime
from typing import Any

from django import template
from django.db.models import Q
from django.template.context import Context
from django.utils import formats, timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from evenside.discord_links import oauth
from evenside.hosting.addresses import site_url
from evenside.presenters.games import GameView, TeamView
from evenside.presenters.links import qr_code
from evenside.presenters.lobbies import LobbyView
from evenside.presenters.sign_ups import headcount
from evenside.transfer.match_files import MatchOffer, match_offer
from evenside.web.charts import Figure, script_url
from evenside.web.crowds import POLL_SECONDS
from evenside.web.home import own_cards
from evenside.web.queues.waiting import news_for, visit_to_tell
from evenside.web.refreshing import ASK_AGAIN
from league.actors import Actor
from league.models import Game, Mode
from league.numbers import format_number
from matchmaking.lobbies.queries import for_organizers
from matchmaking.models import Lobby, Night, Report, Round
from matchmaking.queues.suspensions import until_when

register = template.Library()
register.filter(own_cards)

# Below this a gap is nothing on any rating scale.
SMALLEST = 0.0001
# As many as site.css has classes for.
HUES = 12


@register.simple_tag(takes_context=True)
def link(context: Context, name: str, *args: object, **query: object) -> str:
    """The address of a page of this league, in this mode."""
    return context["visit"].url(name, *args, **query)


@register.simple_tag(takes_context=True)
def live(context: Context, busy: bool = False) -> SafeString:
    """The attributes of the one region of a page that refreshes itself when the league changes.

    While `busy`, or while ratings lag, it has more to learn although nothing has changed. It first asks
    soon, for whoever has just tapped. A crowd's page then goes on at the usual pace.
    """
    visit = context["visit"]
    is_unfinished = busy or visit.updating
    is_hurried = (busy and visit.is_organizer) if visit.is_refresh else is_unfinished
    return format_html(
        'id="live" hx-get="{}" hx-trigger="every {}" hx-select="#live" hx-swap="outerHTML" '
        'hx-disinherit="*" data-revision="{}{}"',
        visit.request.get_full_path(),
        "500ms" if is_hurried else f"{POLL_SECONDS}s",
        visit.league.revision,
        ASK_AGAIN if is_unfinished else "",
    )


@register.simple_tag
def seen(subject: Lobby | Night | Round | None) -> SafeString:
    """Has a form say which version of its subject it was shown with."""
    return format_html('<input type="hidden" name="seen" value="{}">', subject.version if subject else 0)


@register.inclusion_tag("queues/own.html", takes_context=True)
def own_news(context: Context, on_lobby: int | None = None) -> dict[str, Any]:
    """What a queue has to tell the visitor, on whatever page they are. A refresh says which lobby's."""
    visit = context.get("visit")
    if on_lobby is None:
        visit, on_lobby = visit_to_tell(context["request"], visit), getattr(context.get("lobby"), "pk", 0)
    polling = {"csrf_token": context.get("csrf_token"), "poll_seconds": POLL_SECONDS}
    return news_for(visit, on_lobby) | polling if visit else {}


@register.inclusion_tag("matchmaking/parts/waiting.html", takes_context=True)
def waiting_lobbies(context: Context) -> dict[str, Any]:
    """For organizers. A cup's game, or a player's own that waits for the others, needs nothing from them."""
    visit = context["visit"]
    if not visit.is_organizer:
        return {}
    in_hand = Q(origin=Lobby.Origin.RECORDED, report__status=Report.Status.PENDING)
    in_hand |= Q(tie__isnull=False) | (~Q(court="") & Q(turn__night__in=visit.league.nights.live()))
    waiting = visit.league.lobbies.unfinished().exclude(in_hand).values_list("pk", flat=True)[:2]
    disputed = for_organizers(visit.league)
    return {"visit": visit, "waiting": list(waiting), "disputed": disputed.exists()}


@register.simple_tag(takes_context=True)
def shared(context: Context, name: str, *args: object) -> str:
    """The address of a page of this league, for the group's chat."""
    visit = context["visit"]
    return visit.link_to_share(visit.url(name, *args))


@register.simple_tag
def avatar(player_id: int, name: str) -> SafeString:
    """Initials, in a colour that stays theirs when they are renamed."""
    words = re.findall(r"[^\W_]+", name) or [name]
    initials = words[0][:1] + (words[-1][:1] if len(words) > 1 else "")
    # As an attribute they stay out of the page's text, and so out of what is copied or read aloud.
    return format_html(
        '<span class="avatar hue-{}" data-initials="{}" aria-hidden="true"></span>',
        # Neighbours on a roster get colours that are far apart.
        player_id * 5 % HUES,
        initials.upper(),
    )


@register.filter
def kits(owner: Mode | Lobby | GameView | None) -> str:
    """The classes that give the teams inside an element its colours."""
    return " ".join(f"kit{team}-{colour}" for team, colour in enumerate(owner.colours if owner else (), 1))


@register.filter
def team_name(mode: Mode, number: int) -> str:
    return mode.team_name(number, number)


@register.filter
def webcal(address: str) -> str:
    """A phone subscribes to this, where it would only download the plain address."""
    return f"webcal://{address.partition('://')[2]}"


register.filter(qr_code)
register.filter(headcount)
register.filter(until_when)
register.simple_tag(oauth.is_offered, name="has_discord_login")


@register.simple_tag(takes_context=True)
def match_on_offer(context: Context, lobby: Lobby) -> MatchOffer | None:
    return match_offer(lobby, context["visit"].actor, site_url(context["request"]))


@register.filter
def shown_to(lobby: Lobby, actor: Actor) -> LobbyView:
    return LobbyView(lobby, actor)


@register.inclusion_tag("parts/chart.html")
def chart(figure: Figure, label: str) -> dict[str, Any]:
    return {"figure": figure, "label": label, "script": script_url()}


@register.filter
def percent(share: float | None, decimals: int = 0) -> str:
    return "–" if share is None else f"{share:.{decimals}%}"


@register.filter
def number(value: float | None) -> str:
    return "" if value is None else format_number(value)


@register.filter
def rounded(value: float | None, decimals: int = 0) -> str:
    return "–" if value is None else f"{value:z.{decimals}f}".replace("-", "−")


@register.filter
def significant(value: float) -> str:
    """At least two significant digits, and never an exponent."""
    if value < SMALLEST:
        return f"< {SMALLEST}" if value else "0"
    return f"{value:,.{max(1 - math.floor(math.log10(value)), 0)}f}"


@register.filter
def gain(value: float | None, decimals: int = 0) -> str:
    """A signed change, coloured by its direction."""
    if value is None:
        return ""
    shown = round(value, decimals)
    direction, sign = ("up", "+") if shown > 0 else ("down", "−") if shown < 0 else ("level", "±")
    return format_html('<span class="gain {}">{}{}</span>', direction, sign, f"{abs(shown):.{decimals}f}")


@register.filter
def whole_scores(text: str) -> SafeString:
    """A line would otherwise break at the dash of a score."""
    *pieces, rest = re.split(r"(\(?\b\d+–\d+[,.)]?)", text)
    pairs = zip(pieces[::2], pieces[1::2], strict=True)
    return format_html("{}{}", format_html_join("", '{}<span class="unbroken">{}</span>', pairs), rest)


@register.filter
def when(game: Game) -> str:
    moment = game.played_at
    if moment is None:
        return "No date"
    if not isinstance(moment, datetime):
        return formats.date_format(moment, "D j M Y")
    return formats.date_format(timezone.localtime(moment) if moment.tzinfo else moment, "D j M Y, H:i")


@register.filter
def get(mapping: Any, key: object) -> Any:
    return mapping.get(key)


@register.filter
def spaced(name: str) -> str:
    return name.replace("_", " ")


@register.filter
def teams_listed(view: GameView, player_id: int | str) -> list[TeamView]:
    """The first three. On a player's page, theirs takes the place of the third if it came later."""
    teams = view.by_place
    theirs = [team for team in teams[3:] if player_id in team.player_ids]
    return [*teams[:2], *(theirs or teams[2:3])]
