"""Saying who is good: one tap for each name."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from evenside.web.visits import Visit, league_action, league_page
from league.errors import Refusal
from league.models import Player, Role
from league.queries.devices import people
from ratings.queries.opinions import (
    FEWEST_PLAYERS,
    acquaintances,
    newcomers_for,
    opinions_by,
    progress_of,
    tiers_given,
)
from ratings.services import opinions

TIERS = ("First", "Early", "Middle", "Late", "Last")
# About three minutes of tapping. The rest of a large league is a link away.
NAMES_OFFERED = 40
FIELD = "tier-"


@dataclass(frozen=True)
class Invitation:
    # Empty where they are asked for the first time.
    newcomers: list[Player]


def invitation_for(visit: Visit) -> Invitation | None:
    """For the front page, in a mode that has teams to make."""
    mode, player = visit.mode, visit.player
    if not _may_give(visit) or visit.is_overall or mode.team_size == 1 or mode.scoring == mode.Scoring.PLACES:
        return None
    if given := opinions_by(mode, visit.actor):
        newcomers = newcomers_for(mode, player, given[0]) if player else []
        return Invitation(newcomers) if newcomers else None
    if not visit.league.players.all()[FEWEST_PLAYERS - 1 :].exists():
        return None
    return Invitation(newcomers_for(mode, player, None) if player else [])


@league_page(Role.PLAYER)
def page(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method != "POST":
        tiers = tiers_given(visit.mode, visit.actor, visit.device)
        return _form(visit, {player: number for number, tier in enumerate(tiers) for player in tier})
    ticked = _ticked(request)
    if "more" in request.POST and not ticked:
        return visit.redirect("opinions", everyone=1)
    try:
        return _save(visit, ticked)
    except Refusal as refusal:
        return _form(visit, ticked, refusal.message)


def _form(visit: Visit, ticked: dict[int, int], error: str = "") -> HttpResponse:
    request, mode, actor = visit.request, visit.mode, visit.actor
    own = next(iter(opinions_by(mode, actor)), None) if _may_give(visit) else None
    newcomers = newcomers_for(mode, visit.player, own) if visit.player else []
    most = opinions.MAX_PLACED if "everyone" in request.GET else NAMES_OFFERED
    likely = acquaintances(mode, visit.player, most)
    usual = set(likely[:NAMES_OFFERED])
    offered = list(dict.fromkeys([*ticked, *(each.pk for each in newcomers), *likely]))[: opinions.MAX_PLACED]
    others = people(visit.league).filter(is_put_out=False).exclude(pk=visit.player.pk if visit.player else 0)
    # By name and without ratings, so that the page does not put words in their mouth.
    rows = [(player, ticked.get(player.pk), player in newcomers) for player in others.filter(pk__in=offered)]
    has_given = own is not None and bool(own.placed)
    response = visit.render(
        "ratings/opinions.html",
        may_give=_may_give(visit),
        # Newcomers first, and among everyone those whom the first page did not hold.
        rows=sorted(rows, key=lambda row: (not row[2], most > NAMES_OFFERED and row[0].pk in usual)),
        tiers=TIERS,
        has_more=others.count() > len(rows) and most == NAMES_OFFERED == len(likely),
        needs_others=bool(newcomers and not ticked),
        is_borrowed=bool(ticked and not has_given and not error),
        has_given=has_given,
        is_elsewhere=has_given
        and not (own and own.tiers and (own.user, own.device) == (actor.user, visit.device)),
        is_waiting=own is not None and own.is_waiting,
        at_once=request.POST.get("at_once") == "yes"
        if error
        else has_given and own and own.kind == own.Kind.OPEN,
        progress=progress_of(mode),
        error=error,
    )
    # Or Back would show it to the next person on a shared screen. A refusal with no order in it may be kept.
    if not error or len(set(ticked.values())) > 1:
        add_never_cache_headers(response)
    return response


@league_action(Role.PLAYER)
def change(request: HttpRequest, visit: Visit) -> HttpResponse:
    if "clear" in request.POST:
        visit.actor.require(Role.ORGANIZER)
        opinions.clear_opinions(visit.mode, visit.actor)
        return visit.redirect("opinions", message="All opinions are cleared.")
    if "withdraw" in request.POST:
        opinions.withdraw_opinion(visit.mode, visit.actor)
        return visit.redirect("opinions", message="Your opinion is withdrawn.")
    opinions.pass_on_opinion(visit.mode, visit.actor)
    return visit.back()


def _may_give(visit: Visit) -> bool:
    return visit.is_organizer or visit.player is not None


def _ticked(request: HttpRequest) -> dict[int, int]:
    """Each player's tier, from 0 for the strongest."""
    tiers = [str(number) for number in range(len(TIERS))]
    return {
        int(pk): int(tier)
        for name, tier in request.POST.items()
        if (pk := name.removeprefix(FIELD)).isdecimal() and len(pk) < 19 and tier in tiers
    }


def _save(visit: Visit, ticked: dict[int, int]) -> HttpResponse:
    players = list(visit.league.players.filter(pk__in=ticked))
    tiers = [[each for each in players if ticked[each.pk] == number] for number in range(len(TIERS))]
    at_once = visit.request.POST.get("at_once") == "yes"
    count = opinions.give_opinion(visit.mode, visit.actor, tiers, at_once=at_once, device=visit.device)
    saved = f"Saved: you placed {count} players."
    if "more" in visit.request.POST:
        return visit.redirect("opinions", everyone=1, message=saved)
    if opinions_by(visit.mode, visit.actor)[0].is_waiting:
        needed = progress_of(visit.mode).needed
        more = "one more person has" if needed == 1 else f"{needed} more people have"
        return visit.redirect("front", message=f"{saved} It will count once {more} given or changed theirs.")
    return visit.redirect("front", message=f"{saved} Thank you.")
