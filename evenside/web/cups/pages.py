"""A cup's pages, and an organizer's word on it."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any

from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from evenside.presenters.cups import CupView, TieView
from evenside.presenters.lobbies import LobbyView
from evenside.web.paging import page_of
from evenside.web.visits import Visit, league_action, league_page
from league.actors import Actor
from league.errors import Refusal
from league.models import Role
from matchmaking.cups import rulings
from matchmaking.cups.queries import with_champions
from matchmaking.lobbies.queries import in_full
from matchmaking.models import CourtPlan, Cup, Tie

# Any other game is a tap away in the bracket.
GAMES_SHOWN = 8
# A round robin with more shows one round at a time.
FIXTURES_SHOWN = 70
# A screen has room for the bracket of the last 16. Until then it lists the ties that are being played.
ROUNDS_ON_SCREEN = 4


@dataclass(frozen=True)
class ToPlay:
    """The open ties that are the actor's to give a result for, their own first."""

    cup: CupView
    actor: Actor

    def seen_by(self, actor: Actor) -> "ToPlay":
        return ToPlay(self.cup, actor)

    @property
    def players(self) -> set[int]:
        return {player for each in self.cup.ties.values() if each.is_open for player in each.player_ids}

    @cached_property
    def _ties(self) -> list[TieView]:
        own = self.actor.player.pk if self.actor.player else None
        ties = [each for each in self.cup.ties.values() if each.is_open]
        ties = [each for each in ties if own in each.player_ids or self.actor.is_organizer]
        return sorted(
            ties, key=lambda each: (own not in each.player_ids, not (each.lobby and each.lobby.court))
        )

    @cached_property
    def shown(self) -> list[LobbyView]:
        ids = [each.lobby.pk for each in self._ties[:GAMES_SHOWN] if each.lobby]
        lobbies = in_full(self.cup.cup.league.lobbies.filter(pk__in=ids))
        return [LobbyView(each, self.actor) for each in sorted(lobbies, key=lambda each: ids.index(each.pk))]

    @property
    def more(self) -> int:
        return len(self._ties) - len(self.shown)


@league_page()
def cup_list(request: HttpRequest, visit: Visit) -> HttpResponse:
    cups = with_champions(visit.league.cups.order_by(F("ended_at").desc(nulls_first=True), "-id"))
    return visit.render("cups/list.html", page=page_of(request, cups, 30))


@league_page(is_shared=True)
def cup_page(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    shown = CupView(_find(visit, pk))
    return visit.render(
        "cups/cup.html",
        cup=shown.cup,
        draw=shown,
        to_play=ToPlay(shown, visit.actor),
        on_courts=CourtPlan.objects.filter(cup=shown.cup, night__in=visit.league.nights.live()).exists(),
        bracket=shown.bracket,
        is_in_groups=not all(group.is_complete for group in shown.groups),
        **_fixtures(shown, request.GET.get("round", "")[:4]),
    )


@league_page(is_shared=True)
def cup_screen(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    """As a visitor sees it."""
    visit.role = Role.VISITOR
    shown = CupView(_find(visit, pk))
    early, rounds = shown.bracket[:-ROUNDS_ON_SCREEN], shown.bracket[-ROUNDS_ON_SCREEN:]
    current = next((each for each in [*shown.fixtures, *early] if not each.is_over), None)
    if current:
        # Entrants who are ahead of the round have games too.
        ahead = [
            each for each in shown.in_order if each.is_open and each.tie.round > current.ties[0].tie.round
        ]
        current = replace(current, ties=current.ties + ahead)
    rows = rounds[0].slots if rounds else 0
    return visit.render(
        "cups/screen.html", cup=shown.cup, draw=shown, current=current, bracket=rounds, rows=rows
    )


@league_page()
def tie_page(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    tie = _find_tie(visit, pk)
    shown = CupView(tie.cup)
    if tie.number not in shown.ties:
        raise Http404
    lobbies = in_full(tie.lobbies.filter(pk__in=[each.pk for each in shown.ties[tie.number].lobbies]))
    games = [LobbyView(lobby, visit.actor) for lobby in lobbies]
    return visit.render("cups/tie.html", cup=tie.cup, each=shown.ties[tie.number], games=games)


@league_action(Role.ORGANIZER)
def change_cup(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    cup, actor, posted = _find(visit, pk), visit.actor, request.POST
    if "delete" in posted:
        rulings.delete_cup(cup, actor)
        return visit.redirect("cups", message="The cup is gone. Its games stay.")
    if "answer" in posted:
        rulings.answer(cup, actor, replay=posted["answer"] == "replay", seen=posted.get("asked"))
    elif "name" in posted:
        rulings.rename(cup, actor, str(posted["name"]))
    for field, is_withdrawn in (("withdraw", True), ("reinstate", False)):
        for seed in visit.numbers(field)[:1]:
            rulings.set_withdrawn(cup, actor, seed, is_withdrawn)
    return visit.redirect("cup", pk)


@league_action(Role.PLAYER)
def change_tie(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    tie, posted = _find_tie(visit, pk), request.POST
    if "winner" in posted:
        visit.actor.require(Role.ORGANIZER)
        sides = visit.numbers("side")
        winner, seen = next(iter(visit.numbers("winner")), None), (sides[0], sides[1]) if sides[1:] else None
        rulings.award(tie.cup, visit.actor, tie.number, winner, seen=seen)
    elif "now" in posted or "day" in posted:
        rulings.move_tie(
            tie.cup, visit.actor, tie.number, None if "now" in posted else _day(str(posted["day"]))
        )
    return visit.redirect("tie", pk)


def _find(visit: Visit, pk: int) -> Cup:
    cup = get_object_or_404(visit.league.cups.select_related("mode"), pk=pk)
    visit.mode = cup.mode
    return cup


def _find_tie(visit: Visit, pk: int) -> Tie:
    tie = get_object_or_404(
        Tie.objects.select_related("cup__mode", "cup__league"), cup__league=visit.league, pk=pk
    )
    visit.mode = tie.cup.mode
    return tie


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Refusal("Choose a day.", code="bad_date") from None


def _fixtures(shown: CupView, wanted: str) -> dict[str, Any]:
    rounds = shown.fixtures
    if sum(len(each.ties) for each in rounds) <= FIXTURES_SHOWN:
        return {"fixtures": rounds}
    current = next((number for number, each in enumerate(rounds, 1) if not each.is_over), len(rounds))
    number = min(max(int(wanted), 1), len(rounds)) if wanted.isdecimal() else current
    return {"fixtures": rounds[number - 1 : number], "round": number, "rounds": len(rounds)}
