"""What the group link opens: the league's names, of which a person taps their own."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.views.decorators.cache import never_cache

from evenside.web.browsers import JOINS, address_of, ensure_browser, keep_browser, too_many_wrong_links
from evenside.web.visits import find_visit
from league.errors import Refusal
from league.models import GroupLink, League, Role, User
from league.names import MAX_NAME_LENGTH, search_pattern
from league.queries.devices import free_names, people
from league.queries.players import find_player, players_named
from league.services import group_link
from league.sheets.words import fold

# More are found by searching.
NAMES_SHOWN = 150
LOOKALIKES_SHOWN = 5


@never_cache
def join(request: HttpRequest, slug: str, token: str, page: str = "") -> HttpResponseBase:
    """Only a POST takes a name, since chat apps open links to preview them. `page` is where it then leads."""
    league = League.objects.filter(slug=slug).first()
    role, device = find_visit(request, league) if league else (None, None)
    query = request.GET.copy()
    query.pop("find", None)
    onward = (
        reverse("front", args=[slug]) + escape_uri_path(page) + (f"?{query.urlencode()}" if query else "")
    )
    link = group_link.find_group_link(league, token) if league else None
    user = request.user if isinstance(request.user, User) else None

    # An old message in the chat still works for those who are in.
    is_member = role is not None and role >= Role.PLAYER
    wants_name = link and user and not page and not link.league.players.filter(user=user).exists()
    if (is_member and not wants_name) or (device and device.is_tablet):
        return HttpResponseRedirect(onward)
    if link is None or (device and device.is_put_out):
        too_many = too_many_wrong_links(request)
        return too_many or render(request, "joining/replaced.html", status=404)

    browser, lookalikes = ensure_browser(request), []
    if request.method == "POST":
        if too_many := JOINS.refusal(request, f"join:{link.pk}:{address_of(request)}"):
            return too_many
        try:
            if not (lookalikes := _lookalikes(request, link.league)):
                _take_name(request, link, browser, user)
                return keep_browser(request, HttpResponseRedirect(onward))
        except Refusal as refusal:
            messages.error(request, refusal.message)
    own = device.player if device else None
    return keep_browser(
        request,
        _names_page(request, link, own=own, lookalikes=lookalikes, onward=onward, is_member=is_member),
    )


def _take_name(request: HttpRequest, link: GroupLink, browser: str, user: User | None) -> None:
    posted = request.POST
    if "look" in posted:
        group_link.look_on(link, browser)
        return
    if "player" in posted:
        player = group_link.claim_name(link, browser, user, find_player(link.league, posted["player"]))
    else:
        player = group_link.add_oneself(link, browser, user, posted.get("name", ""))
    messages.success(request, f"You are {player.name} here.", extra_tags="claimed")


def _lookalikes(request: HttpRequest, league: League) -> list[tuple[str, bool]]:
    """Names that a typed one is or resembles, and whether each is free.

    Somebody with games must not start again from none, nor a namesake take over another's.
    """
    name = request.POST.get("name", "").strip()
    if not name or request.POST.keys() & {"player", "look", "is_new"}:
        return []
    free = set(free_names(league).values_list("name", flat=True))
    if known := players_named(league, [name]).get(name):
        return [(known.name, True)] if known.name in free else []
    everyone = people(league).filter(is_put_out=False).values_list("name", flat=True)
    return [(each, each in free) for each in everyone if _may_be_one(name, each)][:LOOKALIKES_SHOWN]


def _may_be_one(typed: str, listed: str) -> bool:
    """Jose and José, or Tom and Tom Baker. Nobody misspells their own name, so Pia is not asked about Nia."""
    shorter, longer = sorted((set(fold(name).split()) for name in (typed, listed)), key=len)
    return bool(shorter) and shorter <= longer


def _names_page(
    request: HttpRequest, link: GroupLink, lookalikes: list[tuple[str, bool]], **context: object
) -> HttpResponse:
    typed = request.POST.get("name", "").strip()
    sought = request.GET.get("find", "").replace("\0", "")[:MAX_NAME_LENGTH]
    found = people(link.league).filter(key__regex=search_pattern(sought), is_put_out=False)
    free = free_names(link.league).filter(pk__in=found).order_by("is_guest", "key")
    shown = list(free[: NAMES_SHOWN + 1])
    context |= {
        "link": link,
        "free": shown[:NAMES_SHOWN],
        "taken": found.exclude(pk__in=free.values("pk"))[:NAMES_SHOWN],
        "may_search": sought or len(shown) > NAMES_SHOWN,
        "sought": sought,
        "typed": typed,
        "is_listed": lookalikes and players_named(link.league, [typed]),
        "lookalikes": lookalikes,
    }
    return render(request, "joining/names.html", context)
