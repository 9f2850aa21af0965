"""The main places of a league, in the order of a group's week, and which of them a page belongs to."""

from dataclasses import dataclass
from typing import Any

from django import template
from django.template.context import Context

from evenside.web.visits import Visit

register = template.Library()


@dataclass(frozen=True)
class Place:
    label: str
    page: str
    # The other pages that belong to it.
    within: str = ""
    # Shown as a second row of tabs, on their own pages.
    parts: tuple["Place", ...] = ()

    def holds(self, page: str) -> bool:
        return page in (self.page, *self.within.split()) or any(part.holds(page) for part in self.parts)


_TONIGHT = Place("Tonight", "night", "make_teams")
_PLAY = (
    _TONIGHT,
    Place("Nights", "nights"),
    Place("Cups", "cups"),
    Place("Queues", "queues"),
    Place("Rounds", "rounds"),
)
_TABLE = (
    Place("Table", "table"),
    Place("Tiers", "tiers"),
    Place("Seasons", "seasons"),
    Place("Players", "players"),
)
PLACES = (
    Place("Next", "front", "sign_ups add_sign_ups plan_night change_plan"),
    Place(
        "Play",
        "night",
        "night_recap lobby new_draft wishes new_wish roles queue new_queue "
        "queue_roles queue_settings disputes "
        "round new_round round_leaders round_job round_methods sign_up_record "
        "set_courts court_schedule cup new_cup tie",
        _PLAY,
    ),
    Place(
        "Table",
        "table",
        "player edit_player merge_player anonymise_player review_names "
        "suspend_player tier_settings stats table_rules new_season edit_season",
        _TABLE,
    ),
    Place("Games", "games", "game new_game edit_game attach_stats record"),
    Place("Fairness", "fairness", "players_fairness player_fairness network simulator"),
)
# These can show all modes together.
_OVERALL = ("front", "table", "games", "player")
# A player belongs to every mode, unlike a game or a night.
_OF_A_PLAYER = ("player", "player_fairness")


@register.inclusion_tag("league/tabs.html", takes_context=True)
def tabs(context: Context) -> dict[str, Any]:
    visit = context["visit"]
    page = _page(visit)
    shown = [(place, _address(visit, place), place.holds(page)) for place in PLACES]
    return {"visit": visit, "tabs": shown, "is_deeper": not any(is_here for *_, is_here in shown)}


@register.inclusion_tag("league/subtabs.html", takes_context=True)
def subtabs(context: Context) -> dict[str, Any]:
    visit = context["visit"]
    page = _page(visit)
    place = next((place for place in PLACES if any(part.holds(page) for part in place.parts)), None)
    parts = [
        part
        for part in (place.parts if place else ())
        if part.page != "queues" or page == "queues" or visit.is_organizer or visit.has_queues
        if part.page != "tiers" or page == "tiers" or visit.mode.tiers.exists()
    ]
    return {"place": place, "tabs": [(part, visit.url(part.page), part.holds(page)) for part in parts]}


@register.inclusion_tag("league/modes.html", takes_context=True)
def mode_menu(context: Context) -> dict[str, Any]:
    visit = context["visit"]
    match, can_be_overall = visit.request.resolver_match, _page(visit) in _OVERALL
    together = "All titles" if visit.league.has_titles else "All modes"
    leaves_the_page = match and "pk" in match.kwargs and _page(visit) not in _OF_A_PLAYER
    return {
        "modes": visit.modes,
        "path": visit.url("front", mode="") if leaves_the_page else "",
        "together": together if can_be_overall else "",
        "current": together if can_be_overall and visit.is_overall else visit.mode.name,
    }


def _page(visit: Visit) -> str:
    match = visit.request.resolver_match
    return (match and match.url_name) or ""


def _address(visit: Visit, place: Place) -> str:
    if place.page in _OVERALL and visit.league.has_titles and "mode" not in visit.request.GET:
        return visit.url(place.page, mode="")
    if place.page in _OVERALL and "overall" in visit.request.GET:
        return visit.url(place.page, overall=1)
    # Between nights, a league with queues plays in those.
    may_queue = place.parts == _PLAY and visit.has_queues and not _TONIGHT.holds(_page(visit))
    return visit.url("queues" if may_queue and not visit.mode.nights.live().exists() else place.page)
